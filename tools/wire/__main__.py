"""Rewrites the generated files that are stale. With --check it only names them, and exits with 1 if there are any."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from .cpp_fields import field_headers
from .cpp_structs import struct_headers
from .manual import filled_pages
from .model import Fault
from .phrases import check_phrases
from .reading import read_wire
from .schema_text import schema_text
from .typescript import typescript_files

SCHEMA = "protocol/wire.schema.json"
PHRASES = "protocol/phrases.json"
PAGES = ("docs/protocol.md", "docs/state.md")


def read_json(path: Path) -> Any:
    # The schema is written back, which would drop the first of two equal keys without a word.
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys = [key for key, _ in pairs]
        for key in keys:
            if keys.count(key) > 1:
                raise Fault(f'{path.name}: "{key}" comes twice in one object')
        return dict(pairs)

    try:
        return json.loads(path.read_text("utf-8"), object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise Fault(f"{path.name}: {error}") from error


def generated(root: Path) -> dict[str, str]:
    """The text of each file, by its path."""
    schema = read_json(root / SCHEMA)
    wire = read_wire(schema)
    phrases = read_json(root / PHRASES)
    check_phrases(wire, phrases)
    return {
        SCHEMA: schema_text(schema, wire),
        **struct_headers(wire, schema["x-cpp-headers"]),
        **field_headers(wire),
        **typescript_files(wire, phrases),
        **filled_pages(wire, {page: (root / page).read_text("utf-8") for page in PAGES}),
    }


def main() -> int:
    parser = argparse.ArgumentParser("./dev generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2], help="another checkout")
    flags = parser.parse_args()
    try:
        files = generated(flags.root)
    except (Fault, OSError) as fault:
        print(fault, file=sys.stderr)
        return 2
    stale = [path for path, text in files.items()
             if not (flags.root / path).exists() or (flags.root / path).read_text("utf-8") != text]
    for path in stale:
        if flags.check:
            print(f"{path} is stale; run ./dev generate", file=sys.stderr)
        else:
            (flags.root / path).parent.mkdir(parents=True, exist_ok=True)
            (flags.root / path).write_text(files[path], "utf-8")
            print(f"wrote {path}")
    return 1 if stale and flags.check else 0


sys.exit(main())
