"""The wire's definitions, in no particular language. Every emitter works from these."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

# Each family of definitions, and the field that tells its members apart.
TAG_FIELDS = {"request": "type", "message": "type", "event": "event"}


class Fault(Exception):
    """A mistake in the schema, the phrase table or a page's markers. Its text says where."""


@dataclass(frozen=True)
class Scalar:
    # "string", "integer", "int64", "number" or "boolean"
    kind: str
    # Empty if any value of that kind will do.
    values: tuple[str | int, ...] = ()


@dataclass(frozen=True)
class AnyJson:
    """A value whose shape is not the wire's business, such as a pack's `meta`."""


@dataclass(frozen=True)
class ListOf:
    item: "Type"
    length: int | None


@dataclass(frozen=True)
class MapOf:
    item: "Type"


@dataclass(frozen=True)
class Named:
    name: str


Type = Scalar | AnyJson | ListOf | MapOf | Named


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    description: str
    required: bool
    # Null or absence means "none". In other fields, absence means the default, or else false, zero or empty.
    may_be_none: bool
    # It may be written as null.
    nullable: bool
    default: Any
    # Only a server sends it.
    read_only: bool
    # The `allOf` entry that brought it in, by its title. Empty for a definition's own field.
    group: str
    # Its `x-` keywords.
    hints: Mapping[str, Any]


@dataclass(frozen=True)
class Definition:
    # Its key in `$defs`: "event.moved", "factor".
    name: str
    description: str
    hints: Mapping[str, Any]
    # What the name stands for, unless it is an object with fields.
    alias: Type | None = None
    base: str | None = None
    # Without the base's.
    fields: tuple[Field, ...] = ()
    # The fields of the base that it never has.
    absent: tuple[str, ...] = ()

    @property
    def family(self) -> str:
        """One of `TAG_FIELDS`, or empty."""
        return self.name.rpartition(".")[0]

    @property
    def tag(self) -> str:
        return self.name.rpartition(".")[2]


def name_in(type_: Type | None) -> str | None:
    if isinstance(type_, (ListOf, MapOf)):
        return name_in(type_.item)
    return type_.name if isinstance(type_, Named) else None


class Wire:
    def __init__(self, definitions: Iterable[Definition]) -> None:
        self.definitions = {definition.name: definition for definition in definitions}

    def __iter__(self) -> Iterator[Definition]:
        return iter(self.definitions.values())

    def __getitem__(self, name: str) -> Definition:
        return self.definitions[name]

    def family(self, family: str) -> list[Definition]:
        return [definition for definition in self if definition.family == family]

    def all_fields(self, definition: Definition) -> list[Field]:
        inherited = self.all_fields(self[definition.base]) if definition.base else []
        return [field for field in inherited if field.name not in definition.absent] + list(definition.fields)

    def resolved(self, type_: Type) -> Type:
        """With an alias replaced by what it stands for."""
        alias = self[type_.name].alias if isinstance(type_, Named) and type_.name in self.definitions else None
        return self.resolved(alias) if alias else type_

    def used_by(self, definition: Definition) -> list[Definition]:
        """Its base and the types of its fields. A field that holds any member of a family adds none."""
        names = [definition.base, name_in(definition.alias), *(name_in(field.type) for field in definition.fields)]
        return [self[name] for name in names if name and name not in TAG_FIELDS]

    def with_all_used(self, roots: Iterable[Definition]) -> list[Definition]:
        """Each comes after those that it uses."""
        found: dict[str, Definition] = {}

        def visit(definition: Definition, path: tuple[str, ...]) -> None:
            if definition.name in path:
                raise Fault(f"wire.schema.json: {definition.name} contains itself")
            if definition.name not in found:
                for used in self.used_by(definition):
                    visit(used, (*path, definition.name))
                found[definition.name] = definition

        for root in roots:
            visit(root, ())
        return list(found.values())
