"""The manual's reference tables. Each stands between `<!-- generated: KIND NAME -->` and `<!-- end -->`.

`section NAME` has a row for each definition of that section, `fields NAME` for each field of that definition, and
`values NAME` for each of its `x-values`.
"""

import re
from collections.abc import Iterable, Mapping

from .model import AnyJson, Definition, Fault, Field, ListOf, MapOf, Named, Scalar, Type, Wire, name_in

MARKED = re.compile(r"(?s)(<!-- generated: (\w+) (\S+) -->\n).*?(<!-- end -->)")
SCALARS = {"string": "text", "integer": "integer", "int64": "integer", "number": "number", "boolean": "boolean"}

Row = dict[str, str]


def filled_pages(wire: Wire, pages: Mapping[str, str]) -> dict[str, str]:
    """`pages` holds the text of each by its path."""
    markers = {(found[2], found[3]) for text in pages.values() for found in MARKED.finditer(text)}
    tables = Tables(wire, {name for kind, name in markers if kind == "fields"})
    for section, members in tables.sections.items():
        if ("section", section) not in markers:
            known = ", ".join(sorted(name for kind, name in markers if kind == "section"))
            raise Fault(f'wire.schema.json: {members[0].name}: "x-section" must be one of: {known}')
    return {path: filled_page(tables, path, text) for path, text in pages.items()}


def filled_page(tables: "Tables", path: str, text: str) -> str:
    def fill(found: re.Match[str]) -> str:
        start, kind, name, end = found.groups()
        rows = tables.rows(kind, name)
        if not rows:
            raise Fault(f"{path}: the schema has nothing for the table `{kind} {name}`")
        # Descriptions name the page in every link, since they do not know where they will stand.
        table = markdown(rows).replace(f"]({path.rpartition('/')[2]}#", "](#")
        return f"{start}\n{table}\n{end}"

    return MARKED.sub(fill, text)


def markdown(rows: list[Row]) -> str:
    columns = [column for column in rows[0] if any(row[column] for row in rows)]

    def line(cells: Iterable[str]) -> str:
        return "|" + "".join(" " + cell.replace("|", r"\|") + " |" if cell else " |" for cell in cells) + "\n"

    return line(columns) + "|---" * len(columns) + "|\n" + "".join(line(row[key] for key in columns) for row in rows)


def code_list(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def one_of(values: Iterable[str | int]) -> str:
    *others, last = (f"`{value}`" for value in values)
    return f"{', '.join(others)} or {last}" if others else last


def marked_name(field: Field) -> str:
    return f"`{field.name}`" if field.required else f"`{field.name}?`"


class Tables:
    def __init__(self, wire: Wire, with_own_table: set[str]) -> None:
        self.wire = wire
        self.with_own_table = with_own_table
        self.sections: dict[str, list[Definition]] = {}
        field_types = {name_in(field.type) for definition in wire for field in definition.fields}
        for definition in wire:
            is_whole = definition.alias is None and not definition.hints.get("x-inline")
            is_structure = is_whole and definition.name in field_types - with_own_table
            if definition.family or is_structure or "x-section" in definition.hints:
                self.sections.setdefault(self.section_of(definition), []).append(definition)

    @staticmethod
    def section_of(definition: Definition) -> str:
        if definition.family == "event":
            return "changing_events" if "x-change" in definition.hints else "other_events"
        usual = {"request": "playing", "message": "match_messages", "": "state_structures"}
        return str(definition.hints.get("x-section", usual[definition.family]))

    def rows(self, kind: str, name: str) -> list[Row]:
        if kind == "section":
            return [self.definition_row(definition) for definition in self.sections.get(name, [])]
        definition = self.wire.definitions.get(name)
        if definition and kind == "fields":
            return [self.field_row(field) for field in self.wire.all_fields(definition)]
        if definition and kind == "values":
            return [{name.rpartition("_")[2].title(): f"`{value}`", "Fields": code_list(about.get("fields", [])),
                     "Meaning": about.get("description", "")}
                    for value, about in definition.hints.get("x-values", {}).items()]
        return []

    def definition_row(self, definition: Definition) -> Row:
        heading = {"event": "Event", "": "Structure"}.get(definition.family, "`type`")
        return {
            heading: f"`{definition.tag}`" if definition.family else f"*{definition.name.replace('_', ' ')}*",
            "Fields": ", ".join(self.field_names(definition)),
            "Its `ok` has": self.answer(definition),
            "Meaning": " ".join(filter(None, [definition.description, *self.notes(definition)])),
            "Change to the state": definition.hints.get("x-change", ""),
        }

    def shorthand(self, definition: Definition) -> str | None:
        """What stands for the fields of its base, such as "labels"."""
        return self.wire[definition.base].hints.get("x-shorthand") if definition.base else None

    def listed_fields(self, definition: Definition) -> list[Field]:
        fields = definition.fields if self.shorthand(definition) else self.wire.all_fields(definition)
        return [field for field in fields if not (field.group and "x-patches" in definition.hints)]

    def field_names(self, definition: Definition) -> list[str]:
        shorthand = self.shorthand(definition)
        return [*map(marked_name, self.listed_fields(definition)), *([shorthand] if shorthand else [])]

    def notes(self, definition: Definition) -> list[str]:
        if definition.name in self.with_own_table:
            return []
        notes = []
        for field in self.listed_fields(definition):
            type_ = self.wire.resolved(field.type) if field.description else field.type
            values = f"{one_of(type_.values)}." if isinstance(type_, Scalar) and len(type_.values) > 1 else ""
            if note := " ".join(filter(None, [field.description, values])):
                notes.append(f"`{field.name}`: {note[0].lower()}{note[1:]}")
        return notes

    def answer(self, request: Definition) -> str:
        names = request.hints.get("x-answer", [])
        for name in names:
            if not any(field.name == name.rstrip("?") for field in self.wire["message.ok"].fields):
                raise Fault(f'wire.schema.json: {request.name}: "x-answer" has "{name}", which message.ok lacks')
        return code_list(names)

    def field_row(self, field: Field) -> Row:
        return {"Field": marked_name(field), "Of": field.group, "Value": self.value(field.type),
                "Meaning": field.description}

    def value(self, type_: Type) -> str:
        match type_:
            case Scalar(kind, values):
                return one_of(values) if values else SCALARS[kind]
            case ListOf(item):
                return f"list of {self.value(item)}"
            case MapOf(item):
                return f"{self.value(item)} by name"
            case Named(name):
                named = self.wire.resolved(type_)
                if isinstance(named, Scalar):
                    return self.value(named)
                return "" if named == AnyJson() else f"*{name.replace('_', ' ')}*"
        return "any JSON"
