"""The TypeScript library's types, and its copy of the phrase table."""

import json
import re
import textwrap
from typing import Any

from .model import TAG_FIELDS, AnyJson, Definition, Field, ListOf, MapOf, Named, Scalar, Type, Wire

FOLDER = "clients/typescript/src/generated"
WIDTH = 120
# A browser has an `Event` and a `Request` of its own.
UNIONS = {"request": "ClientRequest", "message": "ServerMessage", "event": "GameEvent"}
JSON_TYPE = "export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };"


def type_name(name: str) -> str:
    """`event.door_opened` is `DoorOpenedEvent`."""
    family, _, tag = name.rpartition(".")
    return UNIONS.get(name) or "".join(word.capitalize() for word in [*tag.split("_"), family])


def type_text(type_: Type) -> str:
    if isinstance(type_, Named):
        return type_name(type_.name)
    if isinstance(type_, AnyJson):
        return "Json"
    if isinstance(type_, MapOf):
        return f"Record<string, {type_text(type_.item)}>"
    if isinstance(type_, ListOf):
        item = type_text(type_.item)
        if type_.length:
            return f"[{', '.join([item] * type_.length)}]"
        return f"({item})[]" if "|" in item else f"{item}[]"
    if type_.values:
        return " | ".join(json.dumps(value) for value in type_.values)
    return type_.kind if type_.kind in ("string", "boolean") else "number"


def comment(markdown: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown), WIDTH - 10, break_on_hyphens=False)
    if len(lines) <= 1:
        return [f"{indent}/** {line} */" for line in lines]
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]


def member(field: Field) -> list[str]:
    text = type_text(field.type) + (" | null" if field.nullable else "")
    return [*comment(field.description, "  "), f"  {field.name}{'' if field.required else '?'}: {text};"]


def declaration(definition: Definition) -> list[str]:
    name = type_name(definition.name)
    if definition.alias:
        values = tuple(definition.hints.get("x-values", ()))
        text = type_text(Scalar("string", values) if values else definition.alias)
        return textwrap.wrap(f"export type {name} = {text};", WIDTH, subsequent_indent="  ")
    base = type_name(definition.base) if definition.base else ""
    if definition.absent:
        base = f"Omit<{base}, {type_text(Scalar('string', definition.absent))}>"
    tag = [f'  {TAG_FIELDS[definition.family]}: "{definition.tag}";'] if definition.family else []
    members = [line for field in definition.fields for line in member(field)]
    return [f"export interface {name}{f' extends {base}' if base else ''} {{", *tag, *members, "}"]


def family_table(wire: Wire, family: str) -> list[str]:
    table = f"{family.capitalize()}s"
    return [f"/** Each {family}, by its `{TAG_FIELDS[family]}`. */", f"export interface {table} {{",
            *(f"  {definition.tag}: {type_name(definition.name)};" for definition in wire.family(family)), "}",
            f"export type {UNIONS[family]} = {table}[keyof {table}];"]


def answer_table(wire: Wire) -> list[str]:
    types = {field.name: type_text(field.type) for field in wire["message.ok"].fields}
    lines = ["/** What the `ok` of each request has. */", "export interface Answers {"]
    for request in wire.family("request"):
        members = "; ".join(f"{name}: {types[name.rstrip('?')]}" for name in request.hints.get("x-answer", []))
        lines.append(f"  {request.tag}: {f'{{ {members} }}' if members else 'object'};")
    return [*lines, "}"]


def file_text(source: str, blocks: list[list[str]]) -> str:
    heading = f"// Generated from protocol/{source} by ./dev generate. Do not edit."
    return "\n\n".join("\n".join(block) for block in [[heading], *blocks]) + "\n"


def typescript_files(wire: Wire, phrases: dict[str, Any]) -> dict[str, str]:
    members = [definition for definition in wire if definition.family]
    types = [comment(definition.description) + declaration(definition) for definition in wire.with_all_used(members)]
    tables = [family_table(wire, family) for family in TAG_FIELDS]
    phrase_tables = [[f"export const {part}: Record<string, Phrase> = {{",
                      *(f"  {name}: {json.dumps(phrase, ensure_ascii=False)},"
                        for name, phrase in phrases[part].items()),
                      "};"] for part in ("events", "parts")]
    return {
        f"{FOLDER}/wire.ts": file_text("wire.schema.json", [[JSON_TYPE], *types, *tables, answer_table(wire)]),
        f"{FOLDER}/phrases.ts": file_text("phrases.json", [
            ["export type Phrase = null | string | { if?: string; say: string | null; tone?: string }[];"],
            *phrase_tables]),
    }
