"""A small pack under fog, with an author who edits it and a player who plays it."""

import copy
import json

from rig import FRAY, Case, run

EAST = {"kind": "move", "dir": "e"}
DRINK = {"kind": "use", "item": "potion"}
# The bat and the ghoul are behind a wall, so the player's ids are not the true ones: the rat is #4, and 2 to them.
CRYPT = {
    "format": 1, "name": "crypt",
    "actors": {
        "hero": {"hp": 30, "attack": 4, "items": {"potion": 2}, "skills": ["shout", "smite"]},
        "rat": {"hp": 12, "attack": 2, "ai": "guard"},
        "bat": {"hp": 5, "speed": 130, "ai": "wander"},
        "ghoul": {"hp": 20, "attack": 6, "ai": "idle"}},
    "skills": {"shout": {"cost": 0, "cancellable": True, "target": "self", "effects": [{"heal": 1}]},
               "smite": {"target": "enemy", "range": 3, "effects": [{"damage": 5}]}},
    "items": {"potion": {"target": "self", "effects": [{"damage": 5}]}},
    "scenarios": {"hall": {
        "map": ["#####################", "#.....*#............#", "#......#............#", "#####################"],
        "fog": True, "victory": "goal",
        "spawns": [{"actor": "hero", "team": "living", "seat": 0, "at": [1, 1]},
                   {"actor": "bat", "team": "dead", "at": [15, 1]},
                   {"actor": "ghoul", "team": "dead", "at": [19, 2]},
                   {"actor": "rat", "team": "dead", "at": [3, 1]}]}}}
STRIKE = {"kind": "attack", "target": 2}
# The hero kills the rat, and walks to the goal.
WIN = [EAST, STRIKE, STRIKE, STRIKE, EAST, EAST, EAST, EAST]


class Crypt(Case):
    def setUp(self):
        super().setUp()
        self.store = self.folder / "fray.db"
        self.pack = self.edit()

    def edit(self, **changes):
        """Writes the pack afresh, with changes such as actors_rat_hp=3."""
        pack = copy.deepcopy(CRYPT)
        for path, value in changes.items():
            section, name, field = path.split("_", 2)
            pack[section][name][field] = value
        return self.write("crypt/pack.json", json.dumps(pack)).parent

    def fray(self, status, *arguments):
        result = run(FRAY, *map(str, arguments))
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def play(self, player, actions):
        match = player.must("create", scenario="hall", seed=1)["match"]
        player.must("join", match=match)
        for seq, action in enumerate(actions, 1):
            player.must("command", seq=seq, action=action)
        return match

    def record(self, **matches):
        server = self.serve("--store", self.store, "--pack", self.pack)
        files = [self.write(f"matches/{name}.fray", "") for name in matches]
        for file, actions in zip(files, matches.values()):
            self.fray(0, "export", self.play(server.player(), actions), "--store", self.store, "-o", file)
        return files
