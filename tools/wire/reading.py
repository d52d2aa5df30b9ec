"""From JSON Schema to the model. It refuses what the emitters could not express."""

from typing import Any

from .model import TAG_FIELDS, AnyJson, Definition, Fault, Field, ListOf, MapOf, Named, Scalar, Type, Wire

Json = dict[str, Any]

KEYWORDS = {
    "x-answer", "x-change", "x-cpp-header", "x-cpp-members", "x-cpp-name", "x-cpp-namespace", "x-cpp-type",
    "x-cpp-wraps", "x-inline", "x-optional", "x-patches", "x-section", "x-shorthand", "x-values",
}
NULL = {"type": "null"}


def read_wire(schema: Json) -> Wire:
    defs = schema["$defs"]
    return Wire(Reader(defs, name).definition() for name in defs if name not in TAG_FIELDS)


def is_nullable(schema: Json) -> bool:
    return NULL in schema.get("anyOf", []) or (isinstance(schema.get("type"), list) and "null" in schema["type"])


class Reader:
    """Reads one entry of `$defs`."""

    def __init__(self, defs: Json, name: str) -> None:
        self.defs = defs
        self.name = name
        self.family, _, self.tag = name.rpartition(".")

    def fault(self, text: str) -> Fault:
        return Fault(f"wire.schema.json: {self.name}: {text}")

    def definition(self) -> Definition:
        schema = self.defs[self.name]
        description, hints = schema.get("description", ""), self.hints(schema)
        self.check_tag(schema)
        if "properties" not in schema and "allOf" not in schema:
            return Definition(self.name, description, hints, alias=self.type(schema))
        base = None
        fields = self.fields(schema, group="")
        for part in schema.get("allOf", []):
            target = self.target(part) if "$ref" in part else None
            if target is None or self.defs[target].get("x-inline"):
                shared = self.defs[target] if target else part
                if "title" not in shared:
                    raise self.fault('a group of fields in "allOf" needs a "title"')
                fields += self.fields(shared, shared["title"])
            elif base is None:
                base = target
            else:
                raise self.fault(f'it can have one base, so {base} or {target} must be "x-inline"')
        absent = tuple(name for name, field in schema.get("properties", {}).items() if field is False)
        return Definition(self.name, description, hints, base=base, fields=tuple(fields), absent=absent)

    def check_tag(self, schema: Json) -> None:
        if not self.family:
            return
        if self.family not in TAG_FIELDS:
            raise self.fault(f"the part before the dot must be one of: {', '.join(TAG_FIELDS)}")
        field = TAG_FIELDS[self.family]
        if schema.get("properties", {}).get(field) != {"const": self.tag} or field not in schema.get("required", []):
            raise self.fault(f'it must require the property "{field}": {{"const": "{self.tag}"}}')

    def fields(self, schema: Json, group: str) -> list[Field]:
        properties, required = schema.get("properties", {}), schema.get("required", [])
        for name in required:
            if name not in properties:
                raise self.fault(f'it requires "{name}", which is not among its properties')
        # The code that sends and receives a line sees to these.
        envelope = {TAG_FIELDS.get(self.family), "id" if self.family == "request" else None}
        return [self.field(name, {} if field is True else field, name in required, group)
                for name, field in properties.items() if field is not False and name not in envelope]

    def field(self, name: str, schema: Json, required: bool, group: str) -> Field:
        return Field(name, self.type(schema), schema.get("description", ""), required,
                     may_be_none=is_nullable(schema) or schema.get("x-optional", False),
                     nullable=is_nullable(schema), default=schema.get("default"),
                     read_only=schema.get("readOnly", False), group=group, hints=self.hints(schema))

    def hints(self, schema: Json) -> Json:
        hints = {key: value for key, value in schema.items() if key.startswith("x-")}
        for key in hints.keys() - KEYWORDS:
            raise self.fault(f'unknown keyword "{key}"; expected one of: {", ".join(sorted(KEYWORDS))}')
        if "x-values" in hints and "enum" in schema and list(hints["x-values"]) != schema["enum"]:
            raise self.fault('"x-values" must describe the values of "enum", in their order')
        return hints

    def target(self, schema: Json) -> str:
        name: str = schema["$ref"].removeprefix("#/$defs/")
        if name not in self.defs:
            raise self.fault(f'nothing is defined at "{schema["$ref"]}"')
        return name

    def type(self, schema: Json) -> Type:
        if "$ref" in schema:
            return Named(self.target(schema))
        if "anyOf" in schema:
            choices = [choice for choice in schema["anyOf"] if choice != NULL]
            if len(choices) != 1:
                raise self.fault('"anyOf" can only pair one type with null')
            return self.type(choices[0])
        if "enum" in schema or "const" in schema:
            values = tuple(schema.get("enum") or [schema["const"]])
            return Scalar("string" if isinstance(values[0], str) else "integer", values)
        if "properties" in schema:
            raise self.fault('an object with fields needs an entry of its own in "$defs"')
        listed = schema.get("type", [])
        kinds = [kind for kind in ([listed] if isinstance(listed, str) else listed) if kind != "null"]
        if kinds == ["array"]:
            length = schema.get("minItems") if schema.get("minItems") == schema.get("maxItems") else None
            return ListOf(self.type(schema.get("items", {})), length)
        if kinds == ["object"]:
            item = self.type(schema.get("additionalProperties", {}))
            return item if item == AnyJson() else MapOf(item)
        if len(kinds) != 1:
            return AnyJson()
        if kinds[0] not in ("string", "integer", "number", "boolean"):
            raise self.fault(f'unknown type "{kinds[0]}"')
        return Scalar("int64" if schema.get("format") == "int64" else kinds[0])
