"""The schema's own text: its three lists of requests, messages and events filled in, and laid out in one way."""

import json
from typing import Any

from .model import TAG_FIELDS, Wire

WIDTH = 120


def schema_text(schema: dict[str, Any], wire: Wire) -> str:
    lists = {family: any_member_of(family, wire) for family in TAG_FIELDS}
    return laid_out({**schema, "$defs": {**schema["$defs"], **lists}}, indent="", taken=0) + "\n"


def any_member_of(family: str, wire: Wire) -> dict[str, Any]:
    field, members = TAG_FIELDS[family], wire.family(family)
    # An update stays valid with an event of a later version in it.
    tags: Any = {"type": "string"} if family == "event" else {"enum": [member.tag for member in members]}
    return {
        "$comment": f"./dev generate writes this from the definitions named {family}.*",
        "type": ["object"],
        "properties": {field: tags},
        "required": [field],
        "allOf": [{"if": {"properties": {field: {"const": member.tag}}}, "then": {"$ref": f"#/$defs/{member.name}"}}
                  for member in members],
    }


def laid_out(value: Any, indent: str, taken: int) -> str:
    """On one line if it fits after the `taken` columns."""
    line = json.dumps(value, ensure_ascii=False)
    if taken + len(line) < WIDTH or not isinstance(value, (dict, list)):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        starts = {key: f"{inner}{json.dumps(key)}: " for key in value}
        lines = [start + laid_out(value[key], inner, len(start)) for key, start in starts.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    lines = []
    for item in value:
        text = laid_out(item, inner, len(inner))
        is_word = isinstance(item, str) and " " not in item
        if lines and is_word and len(lines[-1]) + len(text) + 2 < WIDTH:
            lines[-1] += ", " + text
        else:
            lines.append(inner + text)
    return "[\n" + ",\n".join(lines) + f"\n{indent}]"
