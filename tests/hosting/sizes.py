"""Inputs of any size, as the arguments of a `fray` command that reads them."""

import base64
import json
import zlib
from collections import namedtuple

from rig import FRAY, run

MEMORY_CAP_MIB = 512
HERO = {"actor": "hero", "team": "blue", "at": [0, 0], "seat": 0}


def pack(folder, scenario=None, **sections):
    actors = {"hero": {"hp": 9}, **sections.pop("actors", {})}
    scenarios = {"s": {"map": ["..."], "victory": "none", "spawns": [HERO], **(scenario or {})}}
    scenarios["s"] = {name: value for name, value in scenarios["s"].items() if value is not None}
    fields = {"format": 1, "name": "game", "actors": actors, "scenarios": scenarios, **sections}
    (folder / "pack.json").write_text(json.dumps(fields))
    return ["check", folder]


def hollow(file, size, opening=b""):
    """Zeros that take no room on the disk."""
    with file.open("wb") as out:
        out.write(opening)
        out.truncate(size)


def pack_bytes(folder, size):
    command = pack(folder, include=["more.json"])
    with (folder / "more.json").open("w") as out:
        out.write("{}" + " " * min(size, 16 << 20))
        out.truncate(size)
    return command


def nesting(folder, depth):
    (folder / "pack.json").write_text("[" * depth + "]" * depth)
    return ["check", folder]


def definitions(folder, count):
    return pack(folder, actors={f"a{number}": {"hp": 1} for number in range(count)})


def misspellings(folder, count):
    return pack(folder, actors={f"a{number}": {"hp": 1, "skills": [f"t{number}"]} for number in range(count)},
                skills={f"s{number}": {"effects": [{"heal": 1}]} for number in range(count)})


def spawns(folder, count):
    rats = [{"actor": "hero", "team": "red", "at": [number % 1000, 1 + number // 1000]} for number in range(count)]
    return pack(folder, {"map": ["." * 1000] * (2 + count // 1000), "spawns": [HERO, *rats]})


def crowd(folder, count):
    rats = {"actor": "hero", "team": "red", "at": [1, 1], "count": count}
    return pack(folder, {"map": ["." * 500] * 500, "spawns": [HERO, rats]})


def map_rows(folder, count):
    (folder / "map.txt").write_text(("." * 1000 + "\n") * count)
    return pack(folder, {"map": "map.txt"})


def generated_side(folder, side):
    return pack(folder, {"map": {"generate": {"size": [side, side]}}, "spawns": [{**HERO, "at": "start"}]})


def tiled_bomb(folder, mebibytes):
    packer = zlib.compressobj(9)
    megabyte = bytes(1 << 20)
    first = packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH)
    later = packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH)
    layer = {"type": "tilelayer", "width": 4, "height": 4, "encoding": "base64", "compression": "zlib",
             "data": base64.b64encode(first + later * (mebibytes - 1)).decode()}
    tiled = {"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 8, "tileheight": 8, "tilesets": [],
             "layers": [layer]}
    (folder / "map.tmj").write_text(json.dumps(tiled))
    return pack(folder, {"map": "map.tmj"})


def dice(folder, count):
    return pack(folder, actors={"rat": {"hp": 1, "attack": f"{count}d6"}})


def script_bytes(folder, size):
    (folder / "rules.lua").write_text(f"local text = string.rep('x', {size})\nreturn {{}}")
    return pack(folder, scripts=["rules.lua"])


def scripted_steps(folder, count):
    pack(folder)
    (folder / "tests").mkdir()
    test = {"name": "t", "scenario": "s", "steps": [{"do": "wait", "times": count}]}
    (folder / "tests/t.json").write_text(json.dumps(test))
    return ["test", folder]


def recorded_steps(folder, count):
    run(FRAY, *scripted_steps(folder, count), "--record", folder / "kept", check=True)
    return ["replay", "verify", folder / "kept"]


def recording_line(folder, size):
    hollow(folder / "long.fray", size, b'{"fray":"recording",')
    return ["replay", "verify", folder / "long.fray"]


def recording_nesting(folder, depth):
    (folder / "deep.fray").write_text('{"fray":"recording","pack":' + "[" * depth + "\n")
    return ["replay", "verify", folder / "deep.fray"]


def scripted_bytes(folder, size):
    command = scripted_steps(folder, 1)
    hollow(folder / "tests/t.json", size)
    return command


def config_bytes(folder, size):
    hollow(folder / "fray.json", size)
    return ["serve", "--listen", "127.0.0.1:0", "--store", "memory", "--config", folder / "fray.json"]


def key_bytes(folder, size):
    hollow(folder / "key", size)
    return ["serve", "--listen", "127.0.0.1:0", "--store", "memory", "--jwt-key", folder / "key"]


def sheet(folder, lines, **sections):
    (folder / "sheet.csv").write_text("\n".join(lines))
    return pack(folder, **(sections or {"tables": {"chart": "sheet.csv"}}))


def sheet_rows(folder, count):
    return sheet(folder, ["name,hp,speed", *(f"a{number},1,100" for number in range(count))],
                 rows={"actors": "sheet.csv"})


def sheet_columns(folder, count):
    return sheet(folder, [",".join(f"c{number}" for number in range(count)), "1," * count])


def sheet_cell(folder, size):
    return sheet(folder, ["name,text", 'a,"' + 'x""' * (size // 3) + '"'])


def sheet_cells(folder, count):
    header = "".join(f",c{number}" for number in range(100))
    return sheet(folder, [header, *(f"r{number}" + ",1" * 100 for number in range(count // 100))])


def sheet_uses(folder, count):
    sheet_cells(folder, 100_000)
    return pack(folder, tables={f"t{number}": "sheet.csv" for number in range(count)})


def formula_parts(folder, count):
    return pack(folder, actors={"rat": {"hp": 1, "attack": "1" + "*hp" * count}})


def formula_nesting(folder, depth):
    return pack(folder, actors={"rat": {"hp": 1, "attack": "(" * depth + "1" + ")" * depth}})


def formula_doubling(folder, count):
    return pack(folder, formulas={"f0": "1", **{f"f{number + 1}": f"f{number} + f{number}" for number in range(count)}})


def formula_chain(folder, count):
    return pack(folder, formulas={**{f"f{number}": f"f{number + 1}" for number in range(count)}, f"f{count}": "1"})


def named_formulas(folder, count):
    return pack(folder, formulas={f"f{number}": f"max({number}, hp) / 2" for number in range(count)})


def triggers(folder, count):
    trigger = {"when": "hit", "effects": [{"heal": 1}]}
    return pack(folder, actors={"rat": {"hp": 1, "triggers": [trigger] * count}})


def zone_items(folder, count):
    return pack(folder, zones={"pile": {}}, items={"card": {}},
                actors={"rat": {"hp": 1, "zones": {"pile": {"card": count}}}})


def list_entries(folder, count):
    return pack(folder, variables={"seen": [0] * count})


def script_chain(folder, count):
    (folder / "rules.lua").write_text("return {f = function(t) return t" + ".a" * count + " end}")
    return pack(folder, scripts=["rules.lua"])


def tmx(folder, content, size='width="4" height="4"', prologue=""):
    floor = '<properties><property name="terrain" value="floor"/></properties>'
    (folder / "map.tmx").write_text(
        f'{prologue}<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">{floor}{content}</map>')
    return pack(folder, {"map": "map.tmx"}, actors={"rat": {"hp": 1}})


def tmx_nesting(folder, depth):
    return tmx(folder, "<group>" * depth + "</group>" * depth)


def tmx_entities(folder, depth):
    entities = "".join(f'<!ENTITY e{number + 1} "{f"&e{number};" * 10}">' for number in range(depth))
    return tmx(folder, f'<objectgroup name="&e{depth};"/>', prologue=f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]>')


def tmx_spread(folder, distance):
    pits = "".join(f'<object type="water" x="{at}" y="{at}" width="8" height="8"/>' for at in (0, 8 * distance))
    return tmx(folder, f"<objectgroup>{pits}</objectgroup>", 'infinite="1" width="4" height="4"')


def tmx_objects(folder, count, shape='type="water" width="8" height="8"'):
    objects = (f'<object {shape} x="{number % 1000 * 8}" y="{8 + number // 1000 * 8}"/>' for number in range(count))
    return tmx(folder, f'<objectgroup>{"".join(objects)}</objectgroup>', 'width="1000" height="200"')


def tmx_lakes(folder, count):
    return tmx_objects(folder, count, 'type="water" width="8000" height="8000"')


def tmx_markers(folder, count):
    return tmx_objects(folder, count, 'type="camera_zone"')


def tmx_inheritance(folder, count):
    notes = "".join(f'<property name="note{number}" value="1"/>' for number in range(count))
    lake = f'<object type="water"><properties>{notes}</properties></object>'
    (folder / "lake.tx").write_text(f"<template>{lake}</template>")
    return tmx_objects(folder, count, 'template="lake.tx"')


def position(folder, **fields):
    pack(folder, {"map": ["." * 200] * 200}, actors={"rat": {"hp": 1, "speed": 0}})
    (folder / "tests").mkdir()
    actors = {"hero": {"seat": 0, "at": [0, 0], "turn": "open"}, **fields.pop("actors", {})}
    test = {"name": "t", "scenario": "s", "position": {"actors": actors, **fields}, "steps": [{"do": "wait"}]}
    (folder / "tests/t.json").write_text(json.dumps(test))
    return ["test", folder]


def position_actors(folder, count):
    return position(folder, actors={f"rat #{number + 2}": {"team": "blue", "at": [number % 200, 1 + number // 200]}
                                    for number in range(count)})


def position_side(folder, side):
    return position(folder, floors={"0": ["." * side] + ["."] * side})


def simulation(folder, *flags):
    pack(folder, {"map": None, "victory": "last_team", "spawns": [
        {"actor": "hero", "team": "blue", "seat": 0}, {"actor": "rat", "team": "red"}]},
        actors={"hero": {"hp": 9, "attack": "d4"}, "rat": {"hp": 9, "attack": "d4", "ai": "chase"}})
    return ["simulate", "s", "--pack", folder, "--bots", "basic", "--threads", "1", *flags]


def simulated_matches(folder, count):
    return simulation(folder, "--matches", str(count))


def swept_values(folder, count):
    return simulation(folder, "--sweep", f"/actors/rat/hp=1..{count}")


def page_bytes(folder, size):
    hollow(folder / "index.html", size)
    return ["serve", "--listen", "127.0.0.1:0", "--store", "memory", "--page", folder]


Oversize = namedtuple("Oversize", "make size complaint")
GIB = 1 << 30
OVERSIZE = [
    Oversize(pack_bytes, 4 * GIB, "8 MiB"),
    Oversize(nesting, 4_000_000, "nest"),
    Oversize(definitions, 300_000, "10,?000"),
    Oversize(misspellings, 9_000, "unknown skill"),
    Oversize(spawns, 150_000, "100,?000"),
    Oversize(crowd, 2_000_000_000, "200,?000"),
    Oversize(map_rows, 8_000, "1,?024"),
    Oversize(generated_side, 1_000_000, "1,?024"),
    Oversize(tiled_bomb, 4096, "/layers/0/data"),
    Oversize(dice, 2_000_000_000, "100"),
    Oversize(script_bytes, 2 * GIB, "rules.lua"),
    Oversize(scripted_steps, 2_000_000_000, "100,?000"),
    Oversize(scripted_bytes, 4 * GIB, "1 MiB"),
    Oversize(recording_line, 4 * GIB, "64 MiB"),
    Oversize(recording_nesting, 30_000_000, "nest"),
    Oversize(config_bytes, 4 * GIB, "at most 1 MiB"),
    Oversize(key_bytes, 4 * GIB, "at most 64 KiB"),
    Oversize(sheet_rows, 500_000, "10,?000"),
    Oversize(sheet_columns, 700_000, "256"),
    Oversize(sheet_cell, 8_000_000, "16,?384"),
    Oversize(sheet_cells, 990_000, "500,?000"),
    Oversize(sheet_uses, 9_000, "500,?000"),
    Oversize(formula_parts, 2_500_000, "256"),
    Oversize(formula_nesting, 4_000_000, "nest"),
    Oversize(formula_doubling, 9_000, "256"),
    Oversize(formula_chain, 9_000, "nest"),
    Oversize(triggers, 150_000, "32"),
    Oversize(zone_items, 1_000_000, "512"),
    Oversize(list_entries, 2_500_000, "256"),
    Oversize(script_chain, 4_000_000, "200"),
    Oversize(tmx_nesting, 500_000, "nest"),
    Oversize(tmx_entities, 30, "DOCTYPE"),
    Oversize(tmx_spread, 1_000_000, "1,?024"),
    Oversize(tmx_lakes, 100_000, "16,?777,?216"),
    Oversize(tmx_markers, 99_000, "1 MiB"),
    Oversize(tmx_inheritance, 9_000, "4,?194,?304"),
    Oversize(position_side, 150_000, "1,?024"),
    Oversize(simulated_matches, 2_000_000_000, "10,?000,?000"),
    Oversize(swept_values, 2_000_000_000, "100"),
    Oversize(page_bytes, 4 * GIB, "64 MiB"),
]

# Ten times each of these is still within its limit.
USUAL = {pack_bytes: 800_000, definitions: 999, spawns: 9_000, map_rows: 100, scripted_steps: 10_000,
         recorded_steps: 10_000, sheet_rows: 999, sheet_cells: 45_000, named_formulas: 999, tmx_objects: 10_000,
         tmx_markers: 700, position_actors: 1_800, simulated_matches: 2_000}
