"""Battles of any size. Each writes its pack, and gives the actions to play. The last is the one to time."""

from sizes import HERO, pack

END_TURN = {"kind": "end_turn"}
CAST = {"kind": "cast", "slot": 0}
FIELD = ["." * 200] * 200
STILL = {"hp": 9, "speed": 0}
MEND = {"cancellable": True, "effects": [{"heal": "4 + power"}]}
MAPLESS_HERO = {"actor": "hero", "team": "blue", "seat": 0}


def without_map(folder, spawns, **sections):
    pack(folder, {"map": None, "spawns": spawns}, **sections)


def party(count, **fields):
    return [{**HERO, "at": [number % 200, number // 200], **fields} for number in range(count)]


def pooled_ledger(folder, count):
    laurels = {"item": "laurel", "at": [0, 0], "count": count}
    pack(folder, {"spawns": [*party(2, pool="p"), laurels]},
         items={"laurel": {"instant": True, "effects": [{"heal": 1}]}})
    return [END_TURN]


def status_on_pool(folder, count):
    pool = {"actor": "m", "team": "red", "pool": "p", "count": count}
    without_map(folder, [{**MAPLESS_HERO, "skills": ["hex"]}, pool], actors={"m": STILL},
                statuses={"frail": {"stats": {"max_hp": -1}}},
                skills={"hex": {"effects": [{"status": "frail", "to": "enemies"}]}})
    return [CAST]


def pools_struck(folder, count):
    pools = [{"actor": "m", "team": "red", "pool": f"p{number}"} for number in range(count)]
    without_map(folder, [{**MAPLESS_HERO, "skills": ["hail"]}, *pools], actors={"m": STILL},
                skills={"hail": {"effects": [{"damage": 1, "to": "enemies"}]}})
    return [CAST]


def legal_targets(folder, count):
    without_map(folder, [{**MAPLESS_HERO, "skills": ["mend"]}, {"actor": "m", "team": "red", "count": count}],
                actors={"m": STILL}, stats={"power": 3}, skills={"mend": MEND})
    return [CAST]


def scaled_factors(folder, count):
    effects = [{"damage": "1 - target.armor", "to": "enemies"}, {"status": "marked", "to": "enemies"}]
    without_map(folder, [{**MAPLESS_HERO, "skills": ["hail"]}, {"actor": "m", "team": "red", "count": count}],
                actors={"m": STILL}, stats={"armor": 0}, statuses={"marked": {}},
                skills={"hail": {"cancellable": True, "effects": effects}})
    return [CAST]


def cancellable_casts(folder, count):
    slots = 10
    without_map(folder, [{**MAPLESS_HERO, "skills": ["mend"] * slots}] * (count // slots), stats={"power": 3},
                skills={"mend": MEND})
    return [{**CAST, "actor": 1 + number // slots, "slot": number % slots} for number in range(count)]


def party_members(folder, count):
    pack(folder, {"map": FIELD, "spawns": party(count)})
    return [END_TURN]


def kinds_of_item(folder, count):
    names = [f"i{number}" for number in range(count)]
    pack(folder, {"spawns": [HERO, *({"item": name, "at": [0, 0]} for name in names)]},
         items={name: {"effects": [{"heal": 1}]} for name in names})
    return [{"kind": "pick_up"}]


def moves_under_fog(folder, count):
    slow_hero = {**HERO, "stats": {"speed": 1000 // count}}
    scout = {"actor": "scout", "team": "blue", "at": [5, 5]}
    items = {"item": "coin", "at": [150, 150], "count": 20 * count}
    pack(folder, {"map": FIELD, "fog": True, "sight": 1, "spawns": [slow_hero, scout, items]},
         actors={"scout": {"hp": 1, "speed": 1000, "ai": "wander"}}, items={"coin": {"effects": [{"heal": 1}]}})
    return [END_TURN]


def crowd_at_one_place(folder, count):
    wave = {"tick": 2, "spawns": [{"actor": "m", "team": "red", "at": [100, 100], "count": count}]}
    pack(folder, {"map": FIELD, "waves": [wave]}, actors={"m": STILL})
    return [END_TURN]


def auras(folder, count):
    pack(folder, {"map": FIELD, "spawns": party(count)}, stats={"power": 0}, statuses={"bold": {"stats": {"power": 1}}},
         actors={"hero": {"hp": 9, "aura": {"status": "bold", "radius": 1}}})
    return [END_TURN]


def triggers_of_a_round(folder, count):
    mending = {**STILL, "triggers": [{"when": "round_start", "effects": [{"add": "rounds", "value": 1}]}]}
    without_map(folder, [MAPLESS_HERO, {"actor": "m", "team": "red", "count": count}], actors={"m": mending},
                variables={"rounds": 0})
    return [END_TURN]


def monsters_under(mode, folder, count):
    monsters = [{"actor": "m", "team": "red", "at": [number % 100 * 2, 100 + number // 100 * 2]}
                for number in range(count)]
    pack(folder, {"map": FIELD, "turns": {"mode": mode}, "spawns": [HERO, *monsters]},
         actors={"m": {"hp": 9, "ai": "wander", "sight": 5}})
    return [{"kind": "wait"}]


def monsters_in_phases(folder, count):
    return monsters_under("phases", folder, count)


def monsters_at_once(folder, count):
    return monsters_under("simultaneous", folder, count)


def monsters_loose(folder, count):
    return monsters_under("loose", folder, count)


def hands_drawn(folder, count):
    player = {**STILL, "zones": {"pile": {"card": 10}, "hand": []}}
    without_map(folder, [{**MAPLESS_HERO, "skills": ["deal"]}, {"actor": "m", "team": "red", "count": count}],
                actors={"m": player}, zones={"pile": {}, "hand": {}}, items={"card": {}},
                skills={"deal": {"effects": [{"draw": 2, "from": "pile", "into": "hand", "to": "enemies"}]}})
    return [CAST]


BATTLES = {pooled_ledger: 2_000, status_on_pool: 500, pools_struck: 1_000, legal_targets: 1_000, scaled_factors: 400,
           cancellable_casts: 50, party_members: 400, kinds_of_item: 900, moves_under_fog: 100,
           crowd_at_one_place: 200, auras: 400, triggers_of_a_round: 1_000, monsters_in_phases: 400,
           monsters_at_once: 400, monsters_loose: 400, hands_drawn: 400}
