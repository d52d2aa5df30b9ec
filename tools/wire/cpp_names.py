"""What the wire's definitions and fields are called in C++, and their types there."""

from .model import AnyJson, Definition, Fault, Field, ListOf, MapOf, Named, Scalar, Type, Wire

SCALARS = {"string": "std::string", "integer": "int", "int64": "std::int64_t", "number": "double", "boolean": "bool"}
USUAL_HEADERS = {"request": "lobby_requests", "message": "lobby", "event": "events"}


def full_name(definition: Definition) -> str:
    """Within fray::protocol: "event::DoorOpened"."""
    name: str = definition.hints.get("x-cpp-name", definition.tag.title().replace("_", ""))
    return f"{definition.family}::{name}" if definition.family else name


def namespace_of(definition: Definition) -> str:
    return full_name(definition).rpartition("::")[0]


def short_name(definition: Definition) -> str:
    return full_name(definition).rpartition("::")[2]


def member_name(field: Field) -> str:
    return str(field.hints.get("x-cpp-name", field.name))


def is_struct(definition: Definition) -> bool:
    return definition.alias is None and not definition.hints.get("x-inline")


def header_of(definition: Definition) -> str | None:
    """None for one that C++ has no name for, such as a set of words."""
    header: str | None = definition.hints.get("x-cpp-header", USUAL_HEADERS.get(definition.family))
    if header is None and is_struct(definition):
        raise Fault(f'wire.schema.json: {definition.name}: it needs an "x-cpp-header", such as "state"')
    return header


def is_json_text(field: Field) -> bool:
    return field.type == AnyJson() and "x-cpp-type" not in field.hints


class Types:
    """Spells types as the code in one namespace must."""

    def __init__(self, wire: Wire, namespace: str) -> None:
        self.wire = wire
        self.namespace = namespace
        self.sent_by_clients = {definition.name for definition in wire.with_all_used(wire.family("request"))}

    def name(self, definition: Definition) -> str:
        if namespace_of(definition) == self.namespace:
            return short_name(definition)
        name = full_name(definition)
        is_hidden = any(full_name(other) == f"{self.namespace}::{name}" for other in self.wire)
        return f"protocol::{name}" if is_hidden else name

    def spell(self, type_: Type) -> str:
        match type_:
            case Scalar(kind):
                return SCALARS[kind]
            case ListOf(item, length):
                return f"std::array<{self.spell(item)}, {length}>" if length else f"std::vector<{self.spell(item)}>"
            case MapOf(item):
                return f"std::map<std::string, {self.spell(item)}>"
            case Named("event"):
                return "Event"
            case Named(name):
                named = self.wire[name]
                is_plain_value = isinstance(named.alias, Scalar) or header_of(named) is None
                return self.spell(named.alias) if named.alias and is_plain_value else self.name(named)
        return "std::string"

    def is_optional(self, owner: Definition, field: Field) -> bool:
        if field.may_be_none or ("x-patches" in owner.hints and field.group):
            return True
        # A server must tell what a client left out from what it set to zero.
        return owner.name in self.sent_by_clients and not field.required and not field.read_only

    def of_member(self, owner: Definition, field: Field) -> str:
        value = field.hints.get("x-cpp-type") or self.spell(field.type)
        return f"std::optional<{value}>" if self.is_optional(owner, field) else value
