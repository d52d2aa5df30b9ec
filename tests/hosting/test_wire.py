"""Real traffic against the published schema."""

import json
import random

import jsonschema
from rig import WAIT, Caller, Case
from rounds import FAINT, FOCUS, GUARD, ROUNDS, WITHDRAW, choose
from schemas import closed, published

SCHEMA = published("wire.schema.json")
SQUAD = {
    "format": 1, "name": "squad", "actors": {"knight": {"glyph": "K", "hp": 9}, "mage": {"glyph": "M", "hp": 5}},
    "scenarios": {"trio": {"map": ["..."], "classes": ["knight", "mage"], "spawns": [
        {"actor": "knight", "team": team, "at": [seat, 0], "seat": seat} for seat, team in enumerate("abb")]}},
}


def sampled(value):
    """Checking each of a scenario's thousands of objects would take minutes."""
    if isinstance(value, list):
        return [sampled(item) for item in value[::1 + len(value) // 50]]
    return {key: sampled(part) for key, part in value.items()} if isinstance(value, dict) else value


def flattened(definition):
    """With the fields that it takes from others as its own, since only then can it be closed."""
    if definition.get("type") != "object" or "allOf" not in definition:
        return definition
    parts = [flattened(SCHEMA["$defs"][part["$ref"].split("/")[-1]]) if "$ref" in part else part
             for part in definition["allOf"]] + [definition]
    return {"type": "object",
            "properties": {name: field for part in parts for name, field in part.get("properties", {}).items()},
            "required": [name for part in parts for name in part.get("required", [])]}


class Checker:
    def __init__(self):
        self.definitions = closed({name: flattened(one) for name, one in SCHEMA["$defs"].items()})
        events = [one["properties"]["event"] for name, one in self.definitions.items() if name.startswith("event.")]
        self.definitions["event"]["properties"]["event"] = {"anyOf": events}
        self.validators = {}
        self.seen = set()

    def kinds(self, side):
        return {f"{side}.{kind}" for kind in self.definitions[side]["properties"]["type"]["enum"]}

    def check(self, side, line):
        if side not in self.validators:
            schema = {"$ref": f"#/$defs/{side}", "$defs": self.definitions}
            self.validators[side] = jsonschema.Draft202012Validator(schema)
        self.validators[side].validate(line)
        self.seen.add(f"{side}.{line['type']}")


class Checked(Caller):
    def __init__(self, server, checker, **hello):
        super().__init__(server)
        self.checker = checker
        self.welcome = self.must("hello", protocol=1, **hello)

    def send(self, type_, **fields):
        self.checker.check("request", {"type": type_, **fields})
        super().send(type_, **fields)

    def next(self):
        message = super().next()
        self.checker.check("message", sampled(message))
        return message

    def await_message(self, type_):
        while self.next()["type"] != type_:
            pass


def play_turns(player, choices):
    legal = player.heard[0]["state"]["legal"]

    def is_accepted(type_, **fields):
        outcome = player.outcome(type_, **fields)
        # Where turns are open side by side, a bot may have moved since the legal list.
        was_overtaken = any(message["type"] == "update" for message in player.heard)
        excused = {"illegal_action", "cancel_refused", "not_your_turn"} if was_overtaken else set()
        assert outcome == "ok" or outcome in excused, (type_, fields, outcome)
        return outcome == "ok"

    for seq in range(1, 41):
        if not legal:
            break
        action = choices.choice(legal)
        player.must("threats")
        is_accepted("preview", action={name: action[name] for name in action if name != "cells"}, every_aim=True)
        if "cells" in action:
            action["at"] = choices.choice(action.pop("cells"))[:2]
        earlier = len(player.heard)
        if not is_accepted("command", seq=seq, action=action):
            break
        events = [event for message in player.heard[earlier:] for event in message.get("events", [])]
        player.heard.clear()
        legal = next((event["actions"] for event in reversed(events) if event["event"] == "legal"), None)
    player.must("view")


def play_real_time(player, choices):
    # No answer is awaited, since updates may come faster than they are checked.
    player.send("command", seq=1, action={"kind": "hold", "dir": choices.choice("nesw"), "slots": [0]})
    for _ in range(30):
        if any(event["event"] == "finished" for event in player.next().get("events", [])):
            break


class Wire(Case):
    def setUp(self):
        super().setUp()
        self.checker = Checker()

    def test_the_schema_is_valid_and_refuses_wrong_lines(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        lenient = jsonschema.Draft202012Validator(SCHEMA)
        update = {"type": "update", "match": "A", "rev": 1, "events": []}
        self.assertTrue(lenient.is_valid({**update, "later": 1}))
        for wrong in ({"type": "join"}, {**update, "rev": "1"}, {**update, "events": [{"event": "moved", "id": "me"}]},
                      {"type": "command", "seq": 1, "action": {"kind": "move", "dir": "up"}}):
            self.assertFalse(lenient.is_valid(wrong), wrong)

    def play_as_teammates(self, server):
        first, second, third, desktop = (Checked(server, self.checker, name=name) for name in "ABCD")
        match = first.must("create", scenario="trio")["match"]
        for player in first, second, third:
            player.must("join", match=match)
        first.must("preview", action=WAIT)
        first.must("threats")
        first.must("command", seq=1, action=WAIT)
        third.must("hurry", seat=1)
        third.must("ping_cell", at=[0, 0])
        desktop.must("claim_seat", seat_code=second.must("seat_code")["seat_code"])
        first.must("resign")
        third.must("rematch", **{"class": "mage"})

    def hear_of_a_turn(self, server):
        away, other = (Checked(server, self.checker, name=name, turns=True) for name in ("Di", "Ed"))
        match = away.must("create", scenario="trio", bots=1, timer={"turn_ms": 600_000})["match"]
        away.must("join", match=match)
        away.must("quick_match", scenario="trio")
        other.must("join", match=match)
        away.await_message("your_turn")

    def test_every_kind_of_request_and_message_fits(self):
        pack = self.write("squad/pack.json", json.dumps(SQUAD)).parent
        server = self.serve("--pack", pack, "--heartbeat", 1)
        aki = Checked(server, self.checker, name="Aki", presence=True)
        aki.must("ping", id="any")
        aki.must("scenarios", limit=1)
        match = aki.must("create", scenario="trio", public=True, seed=7, turn_limit=99, pausable=True, bots=0,
                         timer={"turn_ms": 600_000, "bank_ms": 1000, "on_expiry": "bot"})["match"]
        aki.must("join", match=match, seat=0)
        aki.must("choose_class", **{"class": "mage"})
        watcher = Checked(server, self.checker, name="Bo")
        watcher.must("spectate", match=match)
        watcher.must("matches", status="waiting")
        aki.must("start", bots=True)
        aki.must("chat", text="hello")
        aki.must("mark", note="odd")
        aki.must("matches", mine=True)
        aki.must("pause")
        self.assertEqual(aki.outcome("command", seq=1, action=WAIT, queue=True), "paused")
        aki.must("resume")
        newer = Checked(server, self.checker, token=aki.welcome["token"])
        newer.must("join", match=match)
        aki.await_message("displaced")
        newer.must("resign")
        newer.must("view")
        self.assertEqual(newer.outcome("tileset"), "not_found")
        newer.must("recording")
        newer.must("matches", mine=True)
        watcher.must("watch", match=match, step=1, team="b")
        watcher.must("step", count=1, until_tick=99)
        newer.must("watch", match=match)
        newer.must("seek", step=1, team="")
        newer.must("fork", seat=0, bots=False)
        newer.must("join", match=match)
        watcher.must("spectate", match=match)
        newer.must("rematch")
        newer.must("leave")
        watcher.must("quick_match", scenario="trio")
        self.play_as_teammates(server)
        self.hear_of_a_turn(server)
        Checked(server, self.checker, name="Cy", heartbeat=True).await_message("heartbeat")
        server.process.terminate()
        watcher.await_message("bye")
        self.assertEqual(self.checker.seen, self.checker.kinds("request") | self.checker.kinds("message"))

    def test_markers_fit_as_fog_lifts(self):
        self.write("squad/hall.tmx", """<map class="floor" width="5" height="1" tilewidth="8" tileheight="8">
          <objectgroup><object id="1" type="camera_zone" width="12" height="8"/>
          <object id="2" type="patrol" x="20" y="4"><polyline points="0,0 16,0"/></object></objectgroup></map>""")
        hall = {"map": "hall.tmx", "fog": True, "sight": 1, "victory": "none",
                "spawns": [{"actor": "knight", "team": "a", "at": [0, 0], "seat": 0}]}
        pack = self.write("squad/pack.json", json.dumps({**SQUAD, "scenarios": {"hall": hall}})).parent
        aki = Checked(self.serve("--pack", pack), self.checker, name="Aki")
        aki.must("join", match=aki.must("create", scenario="hall")["match"])
        self.assertEqual([marker["class"] for marker in aki.heard[0]["state"]["markers"]], ["camera_zone"])
        aki.heard.clear()
        aki.must("command", seq=1, action={"kind": "move", "dir": "e"})
        found = [event["markers"] for message in aki.heard for event in message.get("events", [])
                 if event["event"] == "markers"]
        self.assertEqual([[marker["points"] for marker in markers] for markers in found], [[[[2.5, 0.5], [4.5, 0.5]]]])

    def test_phases_sealed_choices_and_required_prompts_fit(self):
        server = self.serve("--pack", ROUNDS, "--rate-limit", 0)
        for scenario in "circle", "mist", "field":
            with self.subTest(scenario):
                aki, bo, cy, watcher = everyone = [Checked(server, self.checker, name=name) for name in "ABCD"]
                match = aki.must("create", scenario=scenario, timer={"turn_ms": 600_000})["match"]
                for player in aki, bo, cy:
                    player.must("join", match=match)
                watcher.must("spectate", match=match)
                self.assertTrue(aki.must("threats")["threats"])
                self.assertTrue(aki.must("preview", action={"kind": "march", "at": [0, 0]})["preview"]["path"])
                back = {"kind": "cancel"} if scenario == "field" else WITHDRAW
                for seq, action in enumerate([{"kind": "march", "at": [0, 0]}, back, FOCUS, FAINT], 1):
                    aki.must("command", seq=seq, action=action)
                    aki.must("view")
                cy.must("command", seq=1, action=WAIT)
                bo.must("command", seq=1, action=GUARD, queue=True)
                self.assertTrue(aki.snapshot()["state"]["turn"]["required"])
                aki.must("command", seq=5, action=choose(1))
                for caller in everyone:
                    caller.must("view")
                told = {event["event"] for message in aki.heard for event in message.get("events", [])}
                own = {"marched", "march_cancelled"} if scenario == "field" else {"orders", "resolving"}
                self.assertLessEqual({"phase", "turns", "deployed"} | own, told)

    def test_random_play_of_every_shipped_scenario_fits(self):
        server = self.serve("--rate-limit", 0)
        choices = random.Random(1)
        for scenario in server.player().must("scenarios")["scenarios"]:
            with self.subTest(scenario["name"]):
                player = Checked(server, self.checker, name="Aki")
                match = player.must("create", scenario=scenario["name"], seed=1, bots=scenario["seats"] - 1)["match"]
                player.must("join", match=match)
                (play_real_time if "tick_rate" in player.heard[0]["state"] else play_turns)(player, choices)
                player.close()
        self.assertIn("message.update", self.checker.seen)
