"""Checking real traffic against the published descriptions."""

import json

import jsonschema
from rig import PRIMER

ROOT = PRIMER.parents[2]


def published(name):
    return json.loads((ROOT / "protocol" / name).read_text())


def closed(schema):
    """A published schema allows fields of later versions. Today's server must send none that it leaves out."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(part) for key, part in schema.items()}
    is_record = schema.get("type") == "object" and "properties" in schema
    return {"additionalProperties": False, **copy} if is_record else copy


def validate(value, schema, **definitions):
    jsonschema.Draft202012Validator({**schema, **definitions}).validate(value)
