"""What players may not do in a backend's matches, and on a server that is locked down."""

import json
import time

import jwt
from backend_rig import BackendCase, fight, hunt

SECRET = "a secret of thirty-two bytes, at least"
SKIRMISH = {
    "format": 1, "name": "skirmish",
    "actors": {"knight": {"hp": 9}, "mage": {"hp": 5}, "secret_boss": {"hp": 999, "skills": ["secret_skill"]}},
    "skills": {"secret_skill": {"effects": [{"heal": "1"}]}},
    "scenarios": {
        "open": {"map": ["..."], "classes": ["knight", "mage"], "player_setup": True, "spawns": [
            {"actor": "knight", "team": team, "at": [seat, 0], "seat": seat} for seat, team in enumerate("ab")]},
        "secret_level": {"map": ["."], "victory": "none", "spawns": [
            {"actor": "secret_boss", "team": "a", "at": [0, 0], "seat": 0}]}},
}


class SkirmishCase(BackendCase):
    def launch_with_skirmish(self, *flags):
        self.launch("--pack", self.write("skirmish/pack.json", json.dumps(SKIRMISH)).parent, *flags)


class Seats(SkirmishCase):
    def setUp(self):
        super().setUp()
        self.launch_with_skirmish("--jwt-key", self.write("jwt.key", SECRET), "--allow-guests")

    def account(self, subject):
        return self.server.player(token=jwt.encode({"sub": subject, "exp": time.time() + 3600}, SECRET))

    def test_only_its_ticket_opens_a_seat(self):
        created, other = self.create({"scenario": "open", "public": True}), self.create({"scenario": "open"})
        match, tickets = created["match"], created["tickets"]
        self.restart()
        stranger = self.server.player("Stranger")
        for fields in ({}, {"seat": 1}, {"ticket": ""}, {"ticket": other["tickets"][0]},
                       {"ticket": "0" + tickets[1][1:]}, {"ticket": tickets[1], "seat": 0}):
            self.assertEqual(stranger.outcome("join", match=match, **fields), "unauthorized", fields)
        aki = self.server.player()
        self.assertEqual(aki.must("join", match=match, ticket=tickets[1])["seat"], 1)
        self.assertEqual(stranger.outcome("join", match=match, ticket=tickets[1]), "match_full")
        self.assertNotEqual(stranger.must("quick_match", scenario="open")["match"], match)
        self.assertEqual(aki.must("join", match=match)["seat"], 1)
        aki.must("leave")
        self.assertEqual(stranger.outcome("join", match=match), "unauthorized")
        self.assertEqual(aki.must("join", match=match, ticket=tickets[1])["seat"], 1)
        self.assertNotIn(tickets[1], self.server.log())

    def test_only_its_subject_takes_a_seat(self):
        created = self.create({"scenario": "open", "seats": [{"open": True}, {"subject": "user-17"}]})
        match = created["match"]
        self.assertEqual(created["tickets"], [None, None])
        self.assertEqual(self.server.player("Anyone").must("join", match=match)["seat"], 0)
        for stranger in (self.account("user-18"), self.server.player("user-17")):
            self.assertEqual(stranger.outcome("join", match=match), "unauthorized")
        owner = self.account("user-17")
        self.assertEqual([found["match"] for found in owner.must("matches", mine=True)["matches"]], [match])
        self.assertEqual(owner.must("join", match=match)["seat"], 1)
        self.restart()
        seats = self.must("GET /v1/matches/{match}", match)["seats"]
        self.assertEqual([seat.get("subject") for seat in seats], [None, "user-17"])
        twice = {"scenario": "open", "seats": [{"subject": "user-17"}] * 2}
        self.assertEqual(self.outcome("POST /v1/matches", body=twice), "400 bad_request")

    def test_players_cannot_rearrange_a_backends_match(self):
        mage = {"class": "mage"}
        created = self.create({"scenario": "open"})
        aki = self.seated(created)
        self.assertEqual(aki.outcome("start", bots=True), "unauthorized")
        self.assertEqual(aki.outcome("choose_class", **mage), "unauthorized")
        self.assertEqual(aki.outcome("join", match=created["match"], **mage), "unauthorized")
        self.seated(created, seat=1).must("resign")
        self.assertEqual(aki.outcome("rematch"), "unauthorized")
        self.seated(self.create({"scenario": "open", "classes": True})).must("choose_class", **mage)

    def test_a_player_gives_a_setup_only_where_the_scenario_allows_and_never_a_ref(self):
        aki = self.server.player()
        weak = {"spawns": [{"index": 0, "hp": 2}]}
        self.assertEqual(aki.outcome("create", scenario="hunt", setup=weak), "unauthorized")
        self.assertEqual(aki.outcome("create", scenario="open", setup=hunt()["setup"]), "unauthorized")
        refusal = aki.ask("create", scenario="open", setup={"spawns": [{"index": 0, "actor": "maeg"}]})
        self.assertEqual(refusal["code"], "bad_request")
        self.assertIn('setup: /spawns/0/actor: unknown actor "maeg"; did you mean "mage"?', refusal["message"])
        match = aki.must("create", scenario="open", setup=weak, public=True)["match"]
        aki.must("join", match=match)
        self.assertEqual(aki.snapshot()["state"]["entities"][0]["hp"], 2)
        self.assertNotEqual(self.server.player("Bo").must("quick_match", scenario="open")["match"], match)
        aki.must("start", bots=True)
        aki.must("resign")
        self.assertEqual([result["creator"] for result in self.must("GET /v1/results")["results"]], ["player"])


class Locks(SkirmishCase):
    def test_each_switch_turns_off_its_own_request(self):
        for flag, refused in (("--no-seeds", "seed"), ("--no-rematch", "rematch"), ("--no-recordings", "recording")):
            aki = self.serve(flag).player()
            aki.start("duel")
            aki.must("resign")
            outcomes = {"seed": aki.outcome("create", scenario="duel", seed="1"),
                        "recording": aki.outcome("recording"), "rematch": aki.outcome("rematch")}
            self.assertEqual(outcomes, {**dict.fromkeys(outcomes, "ok"), refused: "unauthorized"})

    def test_a_locked_server_plays_a_backends_match_and_shows_no_more_of_its_packs(self):
        self.launch_with_skirmish("--no-create", "--no-recordings", "--no-seeds")
        aki = self.seated(self.create({"scenario": "open", "seed": "1", "seats": [{}, {"bot": True}]}))
        aki.must("resign")
        answers = [aki.ask(kind, scenario="secret_levle")
                   for kind in ("create", "quick_match", "rematch", "recording", "scenarios", "matches", "view")]
        self.assertEqual([answer.get("code") for answer in answers], ["unauthorized"] * 4 + [None] * 3)
        self.assertNotIn("secret", json.dumps(answers + aki.heard))
        self.assertEqual(fight(self.seated(self.create(hunt())))["winner"], "heroes")
