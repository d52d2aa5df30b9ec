"""The routes for a game's backend."""

import hashlib
import json
import resource
from concurrent.futures import ThreadPoolExecutor

from backend_rig import API, TOKEN, BackendCase, fight, hunt
from rig import FRAY, PRIMER, WAIT, run, until

CREATE = "POST /v1/matches"
STATUS = "GET /v1/matches/{match}"
RESULT = "GET /v1/matches/{match}/result"
RECORDING = "GET /v1/matches/{match}/recording"
START = "POST /v1/matches/{match}/start"
INPUT = "POST /v1/matches/{match}/inputs"
END = "POST /v1/matches/{match}/end"
FEED = "GET /v1/results"
CONTINUE = {"type": "boon", "ref": "hero-77", "skill": "second_wind"}


class Routes(BackendCase):
    def setUp(self):
        super().setUp()
        self.launch()

    def assert_verifies(self, match):
        recording = self.write("match.fray", self.must(RECORDING, match))
        verified = run(FRAY, "replay", "verify", recording)
        self.assertEqual(verified.returncode, 0, verified.stdout + verified.stderr)

    def test_every_route_needs_the_token_and_a_match_that_exists(self):
        plain = self.serve()
        self.crash()
        self.launch("--admin-token", TOKEN)
        for path, operations in API["paths"].items():
            (method,) = map(str.upper, operations)
            route = f"{method} {path}"
            self.assertEqual(self.outcome(route, "NOSUCH", token="wrong"), "401 unauthorized")
            self.assertEqual(self.server.fetch(path, method)[0], 401)
            self.assertEqual(plain.fetch(path, method, headers={"Authorization": "Bearer "})[0], 404)
            if "{match}" in path and not path.endswith("/control"):
                body = CONTINUE if route == INPUT else None
                self.assertEqual(self.outcome(route, "NO%ffSUCH", body), "404 not_found")
        self.assertNotIn(TOKEN, self.server.log())
        self.assert_will_not_start("--service-token needs --http", "--service-token", TOKEN)

    def test_a_setup_goes_in_and_a_result_comes_out(self):
        order = hunt(hp=20, items={"potion": 2}, experience=7, variables={"luck": -3})
        created = self.create(order)
        match = created["match"]
        canonical = json.dumps(order["setup"], sort_keys=True, separators=(",", ":"))
        self.assertEqual(created["setup_hash"], hashlib.blake2b(canonical.encode(), digest_size=32).hexdigest())
        player = self.seated(created)
        player.must("command", seq=1, action={"kind": "use", "item": "potion"})
        status = self.must(STATUS, match.lower())
        self.assertEqual((status["status"], status["connected"], status["actors"][0]["hp"]), ("running", [0], 30))
        self.assertEqual(self.outcome(RESULT, match), "409 wrong_status")
        self.assert_verifies(match)
        final = fight(player, seq=2)

        self.restart()
        result = self.must(RESULT, match)
        self.assertEqual(self.server.metric("fray_matches"), 0)
        self.assertEqual(self.must(FEED)["results"], [result])
        self.assertEqual([result[field] for field in ("winner", "reason", "creator", "pack_hash", "setup_hash")],
                         ["heroes", "last_team", "backend", created["pack_hash"], created["setup_hash"]])
        self.assertEqual(result["actors"], [{
            "ref": "hero-77", "kind": "hero", "team": "heroes", "seat": 0, "alive": True,
            "hp": final["entities"][0]["hp"], "max_hp": 40, "kills": 1, "experience": 17, "level": 2,
            "items": {"potion": 1}, "skills": [], "stats": {"max_hp": 40, "speed": 100}, "resources": {},
            "variables": {"luck": -3}}])
        self.assert_verifies(match)

    def test_a_key_makes_one_match_at_once_and_after_a_restart(self):
        key = "order 7: '雪' %s {}"
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(lambda _: self.create(hunt(), key), range(8)))
        self.assertEqual(answers, answers[:1] * 8)
        self.assertEqual(self.server.metric("fray_matches_created_total"), 1)
        self.assertEqual(self.outcome(CREATE, body=hunt(hp=1), key=key), "422 key_reused")
        self.assertNotEqual(self.create(hunt(), "order 8")["match"], answers[0]["match"])
        self.assertNotEqual(self.create(hunt())["match"], self.create(hunt())["match"])

        self.crash()
        self.server = self.serve("--service-token", TOKEN, "--store", self.folder / "fray.db", "--pack", PRIMER)
        self.assertEqual(self.create(json.dumps(hunt(), indent=2, sort_keys=True), key), answers[0])
        self.assertEqual(self.outcome(CREATE, body=hunt(), key="order 9"), "404 not_found")
        self.create({"scenario": "duel"}, "order 9")
        self.seated(answers[0])

    def test_a_wrong_order_is_refused_with_each_of_its_faults(self):
        for body, outcome, words in (
                ('{"scenario": "hunt",,}', "400 bad_json", "line 1"),
                ('{"scenario": "hunt", "scenario": "duel"}', "400 bad_json", "scenario"),
                (b'{"scenario": "\xff"}', "400 bad_json", "UTF-8"),
                ("[" * 9999, "400 bad_json", "deep"),
                ("null", "400 bad_request", "object"),
                ("", "400 bad_request", "scenario"),
                (" " * 2_000_000, "413 too_large", ""),
                ({"scenario": "hnut"}, "404 not_found", 'did you mean "hunt"'),
                ({"scenario": "hunt", "setpu": {}}, "400 bad_request", 'did you mean "setup"'),
                ({"scenario": "hunt", "setup": [], "turn_limit": 5}, "400 bad_request", "object"),
                ({"scenario": "hunt", "seed": 1.5}, "400 bad_request", "/seed"),
                ({"scenario": "hunt", "timer": {"turn_ms": 1}}, "400 bad_request", "turn_ms"),
                ({"scenario": "hunt", "seats": [{}, {}]}, "400 bad_request", "this match has 1"),
                ({"scenario": "hunt", "seats": [{"bot": True, "open": True}]}, "400 bad_request", "/seats/0"),
                ({"scenario": "hunt", "seats": [{"subject": "aki"}]}, "400 bad_request", "--jwt-key")):
            for key in (None, "a key"):
                with self.subTest(body=str(body)[:80], key=key):
                    status, answer = self.call(CREATE, body=body, key=key)
                    self.assertEqual(f"{status} {answer['code']}", outcome)
                    self.assertIn(words, answer["message"])
        problems = self.call(CREATE, body=hunt(hp="many", items={"potoin": 1}))[1]["problems"]
        self.assertEqual({(problem["file"], problem["location"]) for problem in problems},
                         {("setup", "/spawns/0/hp"), ("setup", "/spawns/0/items/potoin")})
        self.assertEqual(self.server.metric("fray_matches_created_total"), 0)

    def test_a_paid_continue_is_recorded_once(self):
        created = self.create(hunt(hp=1))
        match = created["match"]
        self.assertEqual(fight(self.seated(created))["status"], "running")
        self.assertTrue(self.must(STATUS, match)["awaits_continue"])
        misspelt = self.call(INPUT, match, {**CONTINUE, "skill": "second_wnd"})[1]
        self.assertIn('did you mean "second_wind"', misspelt["message"])
        self.assertEqual(len(self.call(INPUT, match, {**CONTINUE, "type": "bon"})[1]["problems"]), 1)
        self.assertEqual(self.outcome(INPUT, match, {**CONTINUE, "ref": "nobody"}, "pay-1"), "409 illegal_action")
        revived = self.must(INPUT, match, CONTINUE, "pay-1")
        self.assertEqual((revived["awaits_continue"], revived["actors"][0]["alive"]), (False, True))

        self.restart()
        again = self.must(INPUT, match, CONTINUE, "pay-1")
        self.assertEqual((again["duplicate"], again["steps"]), (True, revived["steps"]))
        self.assertEqual(self.outcome(INPUT, match, {"type": "resign", "seat": 0}, "pay-1"), "422 key_reused")
        self.assertEqual(self.must(INPUT, match, {"type": "resign", "seat": 0})["winner"], "wolves")
        self.assertEqual(self.outcome(INPUT, match, CONTINUE, "pay-2"), "409 wrong_status")
        self.assert_verifies(match)

    def test_a_player_who_declines_to_continue_loses(self):
        created = self.create(hunt(hp=1))
        player = self.seated(created)
        fight(player)
        player.must("resign")
        result = self.must(RESULT, created["match"])
        self.assertEqual((result["winner"], result["actors"][0]["alive"]), ("wolves", False))

    def test_a_backend_starts_and_ends_a_match(self):
        created = self.create({"scenario": "cellar", "seed": 7, "timer": {"turn_ms": 600_000}, "turn_limit": 99})
        match = created["match"]
        player = self.seated(created, seat=1)
        self.assertEqual(self.outcome(START, match), "409 wrong_status")
        started = self.must(START, match, {"bots": True})
        self.assertEqual([seat["controller"] for seat in started["seats"]], ["bot", "player"])
        self.assertIn('did you mean "blue"', self.call(END, match, {"winner": "bleu"})[1]["message"])
        self.assertEqual(self.must(END, match, {"winner": "blue"}, "end")["reason"], "ended")
        self.assertEqual(self.outcome(END, match, {"winner": "blue"}, "end"), "ok")
        self.assertEqual(self.outcome(END, match), "409 wrong_status")
        self.assertEqual(player.snapshot()["state"]["winner"], "blue")
        self.assert_verifies(match)

    def test_a_backend_hands_a_seat_to_a_bot_and_back(self):
        created = self.create({"scenario": "cellar"})
        match = created["match"]
        for seat in 0, 1:
            self.seated(created, seat=seat)
        for to in "bot", "player":
            status = self.must(INPUT, match, {"type": "control", "seat": 0, "to": to})
            self.assertEqual([seat["controller"] for seat in status["seats"]], [to, "player"])
        self.assertEqual(self.outcome(INPUT, match, {"type": "control", "seat": 2, "to": "bot"}), "400 bad_request")
        self.assert_verifies(match)

    def test_bots_finish_a_backends_match_with_nobody_watching(self):
        match = self.create({**hunt(), "seats": [{"bot": True}]})["match"]
        (result,) = until(lambda: self.must(FEED)["results"])
        self.assertEqual((result["match"], result["winner"]), (match, "heroes"))

    def test_the_feed_skips_nothing_while_matches_end_at_once(self):
        matches = [self.create(hunt())["match"] for _ in range(40)]
        read, cursor = [], ""
        with ThreadPoolExecutor(8) as pool:
            endings = [pool.submit(self.must, END, match) for match in reversed(matches)]
            while True:
                all_ended = all(ending.done() for ending in endings)
                page = self.must(FEED, query=f"?limit=3&after={cursor}")
                self.assertLessEqual(len(page["results"]), 3)
                if all_ended and not page["results"]:
                    break
                read += page["results"]
                cursor = page["next"]
        self.assertCountEqual([result["match"] for result in read], matches)
        self.assertEqual([result["actors"][0]["hp"] for result in read], [30] * 40)
        self.restart()
        self.assertEqual(self.must(FEED)["results"], read)
        self.assertEqual(self.must(FEED, query=f"?after={cursor}"), {"results": [], "next": cursor})
        for query in ("?after=x", "?after=-1", "?after=3", "?limit=0", "?limit=many"):
            self.assertEqual(self.outcome(FEED, query=query), "400 bad_request", query)

    def test_a_cursor_from_after_a_backup_is_refused_by_the_restored_store(self):
        first, second = self.create(hunt())["match"], self.create(hunt())["match"]
        backup = self.folder / "backup.db"
        run(FRAY, "backup", "--store", self.folder / "fray.db", "-o", backup, check=True)
        self.must(END, first)
        query = "?after=" + self.must(FEED)["next"]
        self.server = self.serve("--service-token", TOKEN, "--store", backup)
        self.assertEqual(self.outcome(FEED, query=query), "409 stale")
        self.must(END, second)
        self.assertEqual(self.outcome(FEED, query=query), "409 stale")

    def test_a_full_disk_gives_no_match_and_no_result(self):
        created = self.create({**hunt(), "turn_limit": 1})
        player = self.seated(created)
        usual = resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        self.assertEqual(self.outcome(CREATE, body=hunt(), key="k"), "503 unavailable")
        self.assertEqual(player.outcome("command", seq=1, action=WAIT), "unavailable")
        self.assertEqual(self.must(FEED)["results"], [])
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, usual)
        self.create(hunt(), "k")
        player.must("command", seq=1, action=WAIT)
        self.assertEqual([result["reason"] for result in self.must(FEED)["results"]], ["turn_limit"])
