"""The text of a generated header around its declarations."""

import re
import textwrap
from collections.abc import Iterable
from itertools import groupby

WIDTH = 120
STANDARD_HEADERS = {"int64_t": "cstdint"} | {
    name: name for name in ("array", "map", "optional", "string", "string_view", "variant", "vector")}


def comment(markdown: str, indent: str = "") -> list[str]:
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)
    return textwrap.wrap(text, WIDTH, initial_indent=f"{indent}// ", subsequent_indent=f"{indent}// ",
                         break_on_hyphens=False)


def header_text(about: str, includes: Iterable[str], declarations: Iterable[tuple[str, list[str]]]) -> str:
    """Each declaration is its namespace within fray::protocol, and its lines."""
    body = []
    for namespace, members in groupby(declarations, key=lambda declaration: declaration[0]):
        blocks = ["\n".join(lines) for _, lines in members]
        body += [f"namespace {namespace} {{", *blocks, f"}}  // namespace {namespace}"] if namespace else blocks
    standard = {STANDARD_HEADERS[name] for name in re.findall(r"std::(\w+)", "\n".join(body))}
    paragraphs = [
        "// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.\n"
        "// clang-format off\n#pragma once",
        "\n".join(f"#include <{name}>" for name in sorted(standard)),
        "\n".join(f'#include "fray/protocol/{name}.hpp"' for name in sorted(set(includes))),
        "\n".join([*comment(about), "namespace fray::protocol {"]),
        *body,
        "}  // namespace fray::protocol",
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
