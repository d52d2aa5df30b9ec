"""The headers that declare the wire's structs, constants and variants."""

import json
import textwrap
from collections.abc import Iterator, Mapping

from .cpp_file import WIDTH, comment, header_text
from .cpp_names import Types, full_name, header_of, is_json_text, member_name, namespace_of, short_name
from .model import TAG_FIELDS, Definition, Fault, Field, ListOf, Named, Scalar, Wire

ZEROS = {"integer": "0", "int64": "0", "number": "0", "boolean": "false"}


def struct_headers(wire: Wire, headers: Mapping[str, str]) -> dict[str, str]:
    """`headers` says what each is about."""
    for definition in wire:
        if header_of(definition) not in (None, *headers):
            raise Fault(f'wire.schema.json: {definition.name}: "x-cpp-header" must be one of: {", ".join(headers)}')
    return {f"protocol/{name}.hpp": struct_header(wire, name, about) for name, about in headers.items()}


def struct_header(wire: Wire, header: str, about: str) -> str:
    own = [definition for definition in wire.with_all_used(wire) if header_of(definition) == header]
    includes = {header_of(used) for definition in own for used in wire.used_by(definition)}
    if any(field.type == ListOf(Named("event"), None) for definition in own for field in definition.fields):
        includes.add("events")
    declarations = [declaration(wire, definition) for definition in own]
    match header:
        case "events":
            declarations.append(("event", variant("Event", [short_name(event) for event in wire.family("event")])))
            declarations.append(("", ["using event::Event;"]))
        case "request_kinds":
            includes |= {header_of(request) for request in wire.family("request")}
            declarations.append(("", variant("Request", [full_name(request) for request in wire.family("request")])))
        case "lobby":
            about_notices = comment("News of a match that is no part of its battle, and so has no `rev`.")
            declarations.append(("", about_notices + variant("Notice", messages_among(own))))
        case "message_kinds":
            includes.add("lobby")
            declarations.append(("", variant("Message", [*messages_among(own), "Notice"])))
    return header_text(about, (name for name in includes if name and name != header), declarations)


def messages_among(definitions: list[Definition]) -> list[str]:
    return [full_name(definition) for definition in definitions if definition.family == "message"]


def variant(name: str, members: list[str]) -> list[str]:
    start = f"using {name} = std::variant<"
    return textwrap.wrap(", ".join(members) + ">;", WIDTH, initial_indent=start, subsequent_indent=" " * len(start))


def declaration(wire: Wire, definition: Definition) -> tuple[str, list[str]]:
    namespace, name, hints = namespace_of(definition), short_name(definition), definition.hints
    types = Types(wire, namespace)
    if "x-cpp-namespace" in hints:
        namespace = hints["x-cpp-namespace"]
        lines = [f'inline constexpr std::string_view {value} = "{value}";' for value in hints["x-values"]]
    elif "x-cpp-wraps" in hints:
        lines = [f"struct {name} {{", f"  std::string {hints['x-cpp-wraps']};", "};"]
    elif isinstance(definition.alias, Scalar):
        lines = [f"inline constexpr {types.spell(definition.alias)} {name} = {definition.alias.values[0]};"]
    elif definition.alias:
        lines = [f"using {name} = {types.spell(definition.alias)};"]
    else:
        lines = list(struct(wire, types, definition))
    return namespace, comment(definition.description) + lines


def struct(wire: Wire, types: Types, definition: Definition) -> Iterator[str]:
    name = short_name(definition)
    yield f"struct {name} : {types.name(wire[definition.base])} {{" if definition.base else f"struct {name} {{"
    if definition.family:
        yield f'  static constexpr std::string_view {TAG_FIELDS[definition.family]} = "{definition.tag}";'
    group = ""
    for field in definition.fields:
        if field.group != group:
            group = field.group
            yield from ["", f"  // Of {group}:"]
        remark = " As JSON text, or empty." if is_json_text(field) else ""
        yield from comment((field.description + remark).strip(), "  ")
        yield f"  {types.of_member(definition, field)} {member_name(field)}{initializer(types, definition, field)};"
    if "x-cpp-members" in definition.hints:
        yield from ["", *(f"  {line}" for line in definition.hints["x-cpp-members"])]
    # A client's model of the state is compared with a snapshot.
    if definition in wire.with_all_used([wire["state"]]):
        yield from ["", f"  friend bool operator==(const {name}&, const {name}&) = default;"]
    yield "};"


def initializer(types: Types, owner: Definition, field: Field) -> str:
    if types.is_optional(owner, field):
        return ""
    if isinstance(field.default, list):
        return "{" + ", ".join(map(json.dumps, field.default)) + "}"
    if field.default is not None:
        return f" = {json.dumps(field.default)}"
    type_ = types.wire.resolved(field.type)
    if isinstance(type_, Scalar) and type_.kind in ZEROS:
        if isinstance(field.type, Named) and len(type_.values) == 1:
            return f" = {types.name(types.wire[field.type.name])}"
        return f" = {ZEROS[type_.kind]}"
    return "{}" if isinstance(type_, ListOf) and type_.length else ""
