"""Checks protocol/phrases.json against the wire, as docs/clients.md describes it.

That every event has an entry is left to the C++ build, which fails without one.
"""

import re
from typing import Any

from .model import AnyJson, Definition, Fault, MapOf, Named, Scalar, Type, Wire

TONES = ("", "good", "bad", "notice")
# A mark of a template, or the text between two.
TOKEN = re.compile(r"\{[^{}?|]*[?}]|[{}|]|[^{}|]+")


def check_phrases(wire: Wire, table: dict[str, Any]) -> None:
    for name, phrase in table["events"].items():
        if f"event.{name}" not in wire.definitions:
            raise Fault(f'phrases.json: the schema has no event "{name}"')
        Checker(wire, table, wire[f"event.{name}"], (name,)).phrase(phrase)


class Checker:
    """Checks an event's phrase, or a part as that event uses it."""

    def __init__(self, wire: Wire, table: dict[str, Any], event: Definition, path: tuple[str, ...]) -> None:
        self.wire = wire
        self.table = table
        self.event = event
        self.path = path

    def fault(self, text: str) -> Fault:
        return Fault(f"phrases.json: {': '.join(self.path)}: {text}")

    def phrase(self, phrase: Any) -> None:
        for case in phrase if isinstance(phrase, list) else [{"say": phrase}]:
            if not isinstance(case, dict) or "say" not in case or case.keys() - {"if", "say", "tone"}:
                raise self.fault('a case has "say", and may have "if" and "tone"')
            self.condition(case.get("if", ""))
            tone = case.get("tone", "")
            if "{" not in tone and tone not in TONES:
                raise self.fault(f'unknown tone "{tone}"; expected one of: {", ".join(TONES[1:])}')
            self.template(tone)
            if case["say"] is not None:
                self.template(case["say"])

    def template(self, template: Any) -> None:
        if not isinstance(template, str):
            raise self.fault("a phrase is text, null or a list of cases")
        # For each open choice, whether its "|" may still come.
        choices: list[bool] = []
        for token in TOKEN.findall(template):
            if token == "{" or (token == "}" and not choices) or (token == "|" and choices[-1:] != [True]):
                raise self.fault(f'a stray "{token}" in "{template}"')
            if token == "|":
                choices[-1] = False
            elif token == "}":
                choices.pop()
            elif token.startswith("{") and token.endswith("?"):
                self.condition(token[1:-1])
                choices.append(True)
            elif token.startswith("{@"):
                self.part(token[2:-1])
            elif token.startswith("{"):
                self.term(token[1:-1])
        if choices:
            raise self.fault(f'a "{{" is not closed in "{template}"')

    def part(self, name: str) -> None:
        if name not in self.table["parts"]:
            raise self.fault(f'unknown part "{name}"')
        if f"@{name}" in self.path:
            raise self.fault(f'the part "{name}" contains itself')
        Checker(self.wire, self.table, self.event, (*self.path, f"@{name}")).phrase(self.table["parts"][name])

    def condition(self, condition: str) -> None:
        for test in condition.split():
            left, is_comparison, right = test.removeprefix("!").partition("=")
            type_ = self.term(left)
            values = type_.values if isinstance(type_, Scalar) else ()
            for other in right.split(",") if is_comparison else []:
                if not re.fullmatch(r"'[^']*'", other):
                    self.term(other)
                elif values and other[1:-1] not in values:
                    raise self.fault(f"{left} is never {other}; it is one of: {', '.join(map(str, values))}")

    def term(self, term: str) -> Type:
        if not term:
            raise self.fault("a placeholder or a test is empty")
        path, *functions = term.split(":")
        type_: Type = Named(self.event.name)
        for name in path.split(".") if path else []:
            type_ = self.wire.resolved(self.member(type_, name))
        for function in functions:
            if function not in self.table["functions"]:
                raise self.fault(f'unknown function "{function}"')
        return AnyJson() if functions else type_

    def member(self, owner: Type, name: str) -> Type:
        if isinstance(owner, (AnyJson, MapOf)):
            return AnyJson()
        fields = self.wire.all_fields(self.wire[owner.name]) if isinstance(owner, Named) else []
        for field in fields:
            if field.name == name:
                return field.type
        raise self.fault(f'no field "{name}"; there are: {", ".join(field.name for field in fields) or "none"}')
