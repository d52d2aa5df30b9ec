"""The way with which docs/replays.md opens, through the real programs."""

import json

from crypt_rig import DRINK, EAST, STRIKE, Crypt
from rig import WAIT

TOKEN = "correct-horse-battery"


class FromBugToTest(Crypt):
    def test_a_marked_step_becomes_a_test_that_a_fix_passes_and_balancing_leaves_alone(self):
        server = self.serve("--store", self.store, "--pack", self.pack, "--admin-token", TOKEN)
        self.play(server.player("Aki"), [WAIT])
        bo = server.player("Bo")
        self.play(bo, [EAST, STRIKE, STRIKE, STRIKE, WAIT, EAST, DRINK])
        bo.must("mark", note="the potion hurt me")
        bo.must("command", seq=8, action=EAST)

        def admin(*words):
            return json.loads(self.fray(0, "admin", *words, "--json", "--http", server.http, "--admin-token", TOKEN))

        self.assertEqual(admin("list", "--player", "bo", "--until", "1h")["matches"], [])
        [found] = admin("list", "--player", "bo", "--since", "1h")["matches"]
        [mark] = admin("marks", "--match", found["match"])["marks"]
        self.assertEqual((mark["step"], mark["name"]), (8, "Bo"))

        file = self.pack / "tests/potion.json"
        self.fray(0, "replay", "cut", found["match"], "--store", self.store, "--mark", 1, "-o", file)
        self.fray(0, "test", self.pack)
        test = json.loads(file.read_text())
        drink = test["steps"][-1]
        self.assertEqual((test["note"], drink["do"]), ("Bo: the potion hurt me", DRINK))
        self.assertEqual((test["position"]["actors"]["hero #1"]["hp"], drink["actors"]), (24, {"hero #1": {"hp": 19}}))

        drink["events"][-1]["effect"] = "heal"
        drink["actors"]["hero #1"]["hp"] = 29
        file.write_text(json.dumps(test))
        self.assertIn("hp: expected 29, found 19", self.fray(1, "test", self.pack))
        fix = {"items_potion_effects": [{"heal": 5}]}
        self.fray(0, "test", self.edit(**fix))
        self.fray(0, "test", self.edit(**fix, actors_rat_speed=120, actors_rat_hp=20, actors_bat_speed=90,
                                       actors_hero_attack=3))

        recording = self.folder / "bo.fray"
        self.fray(0, "export", found["match"], "--store", self.store, "-o", recording)
        self.assertIn("mark 1    step 8, Bo: the potion hurt me\n", self.fray(0, "replay", "show", recording))
        self.assertIn("diverged", self.fray(1, "replay", "verify", recording, "--pack", self.pack))
