"""The folders inside a library stack: a file includes only its own folder and those below it."""

import os
import re
import unittest
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]

# For each library in server/: its folders from the bottom up, and then the one name that may stand at its top.
LIBRARIES = {
    "engine": (["model", "world", "space", "rules", "ai", "turns", "codec"], "battle"),
    "host": (["base", "budget", "auth", "match", "lobby", "watch", "cluster", "session"], "host"),
}


def level_of(path, folders, top):
    """None for a file that has no place."""
    first, *rest = PurePosixPath(path).parts
    if rest:
        return folders.index(first) if first in folders else None
    return len(folders) if PurePosixPath(first).stem == top else None


def own_includes(library, path, text):
    """As paths within the library."""
    for include in re.findall(r'^\s*#\s*include\s*"([^"]+)"', text, re.MULTILINE):
        if include.startswith(f"fray/{library}/"):
            yield os.path.normpath(include.removeprefix(f"fray/{library}/"))
        elif not include.startswith("fray/"):
            yield os.path.normpath(PurePosixPath(path).parent / include)


def faults_of(library, folders, top, sources):
    faults = []
    for path, text in sorted(sources.items()):
        level = level_of(path, folders, top)
        if level is None:
            faults.append(f"{path} is in no listed folder")
            continue
        for include in own_includes(library, path, text):
            if (level_of(include, folders, top) or 0) > level:
                faults.append(f"{path} includes {include}, which is above it")
    return faults


class FolderOrder(unittest.TestCase):
    def test_every_library_stacks(self):
        for library, (folders, top) in LIBRARIES.items():
            with self.subTest(library):
                root = ROOT / "server" / library
                sources = {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*.[ch]pp")}
                self.assertEqual(faults_of(library, folders, top, sources), [])
                self.assertEqual({path.split("/")[0] for path in sources if "/" in path}, set(folders))

    def test_each_kind_of_fault_is_found(self):
        sources = {
            "all.hpp": '#include "fray/lib/high/a.hpp"',
            "high/a.hpp": '#include "fray/lib/low/deep/b.hpp"\n#include "fray/other/all.hpp"\n#include "near.hpp"',
            "high/c.cpp": '#include "fray/lib/all.hpp"',
            "loose.hpp": "",
            "low/d.cpp": '#include "../high/a.hpp"',
            "low/deep/b.hpp": '#include "fray/lib/high/a.hpp"',
            "new/e.hpp": "",
        }
        self.assertEqual(faults_of("lib", ["low", "high"], "all", sources), [
            "high/c.cpp includes all.hpp, which is above it",
            "loose.hpp is in no listed folder",
            "low/d.cpp includes high/a.hpp, which is above it",
            "low/deep/b.hpp includes high/a.hpp, which is above it",
            "new/e.hpp is in no listed folder",
        ])
