"""A pack whose scripts misbehave, for the test and the benchmark of their containment."""

import json

BODIES = {
    "nothing": "",
    "endless_loop": "while true do end",
    "deep_recursion": "local function f() return 1 + f() end f()",
    "string_bomb": "local s = 'x' while true do s = s .. s end",
    "table_bomb": "local t = {} while true do t[#t + 1] = {} end",
}


def write_pack(case):
    """Each body is a skill in the scenario `casts`, and the AI of 20 monsters in the scenario of its own name."""
    functions = "".join(f"  {name} = function() {body} end,\n" for name, body in BODIES.items())
    case.write("runaways/bad.lua", "return {\n" + functions + "}\n")
    hero = {"actor": "hero", "team": "blue", "seat": 0}
    scenarios = {name: {"spawns": [hero, {"actor": name, "team": "red", "count": 20}]} for name in BODIES}
    pack = {
        "format": 1,
        "name": "runaways",
        "scripts": ["bad.lua"],
        "skills": {name: {"effects": [{"script": "bad." + name}]} for name in BODIES},
        "actors": {"hero": {"hp": 1, "skills": list(BODIES)},
                   **{name: {"hp": 1, "ai": {"script": "bad." + name}} for name in BODIES}},
        "scenarios": {"casts": {"victory": "none", "spawns": [hero]}, **scenarios},
    }
    return case.write("runaways/pack.json", json.dumps(pack)).parent
