"""Watching recordings and finished matches, and forking them, with the real programs."""

import json
import subprocess
from types import SimpleNamespace

from rig import FRAY, PATIENCE, WAIT, Caller, Case, run

SOUTH = {"kind": "move", "dir": "s"}
MIST = {
    "format": 1, "name": "mist", "actors": {"scout": {"hp": 9, "attack": "d4"}, "bat": {"hp": 1}},
    "scenarios": {"moor": {"map": ["............"], "fog": True, "sight": 2, "player_setup": True, "spawns": [
        {"actor": "scout", "team": "west", "at": [0, 0], "seat": 0},
        {"actor": "scout", "team": "east", "at": [11, 0], "seat": 1},
        {"actor": "bat", "team": "wild", "at": [6, 0]}]}},
}


def last(caller, type_):
    return [message for message in caller.heard if message["type"] == type_][-1]


def events(caller):
    return [event for message in caller.heard for event in message.get("events", [])]


class Watching(Case):
    def play_duel(self, server):
        """Five steps: the start, three moves, of which two are blows, and a resignation."""
        aki = server.player()
        match = aki.start("duel")
        self.states = [None, aki.snapshot()["state"]]
        for seq in (1, 2, 3):
            aki.must("command", seq=seq, action=SOUTH)
            self.states.append(aki.snapshot()["state"])
        aki.must("resign")
        return aki, match

    def play_moor(self, server):
        west, east = server.player("West"), server.player("East")
        match = west.start("moor")
        east.must("join", match=match)
        west.must("command", seq=1, action={"kind": "move", "dir": "e"})
        east.must("command", seq=1, action={"kind": "move", "dir": "w"})
        west.must("resign")
        east.must("resign")
        return west, match

    def serve_mist(self, *flags):
        return self.serve("--pack", self.write("mist/pack.json", json.dumps(MIST)).parent, *flags)

    def recording(self):
        aki, _ = self.play_duel(self.serve())
        return self.write("duel.fray", aki.must("recording")["text"])

    def watch_privately(self, file, *flags):
        process = subprocess.Popen([FRAY, "replay", "watch", file, *flags], text=True, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        self.assertRegex(line := process.stdout.readline(), r"^listening on 127\.0\.0\.1:\d+$")
        caller = Caller(SimpleNamespace(address=line.split()[-1], case=self))
        caller.must("hello", protocol=1, name="Aki")
        return process, caller

    def test_a_watcher_gets_the_tileset_that_the_players_got(self):
        server = self.serve()
        aki, bo = server.player(), server.player("Bo")
        match = aki.start("delve")
        image = aki.must("tileset")
        aki.must("resign")
        bo.must("watch", match=match)
        self.assertEqual(bo.must("tileset"), image)

    def test_a_seek_in_any_order_shows_what_the_player_saw(self):
        server = self.serve()
        _, match = self.play_duel(server)
        stranger = server.player("Bo")
        stranger.must("watch", match=match.lower(), team="blue")
        self.assertEqual(last(stranger, "snapshot")["players"], [{"seat": 0, "name": "Aki"}])
        for step in (4, 1, 3, 2):
            stranger.must("seek", step=step)
            self.assertEqual(stranger.snapshot()["state"], {**self.states[step], "legal": []})
        stranger.must("seek", step=99)
        self.assertEqual([last(stranger, "playback")[key] for key in ("step", "steps", "team")], [5, 5, "blue"])

    def test_steps_send_updates_and_stop_at_the_tick_or_the_end(self):
        aki, match = self.play_duel(self.serve())
        aki.must("watch", match=match)
        aki.heard.clear()
        aki.must("step")
        aki.must("step", until_tick=self.states[3]["tick"])
        self.assertEqual(last(aki, "playback")["step"], 3)
        aki.must("step", count=50)
        self.assertEqual([message["rev"] for message in aki.heard if "rev" in message], [1, 2, 3, 4, 5])
        self.assertEqual([events(aki)[index]["event"] for index in (0, -1)], ["started", "finished"])

    def test_a_teams_view_keeps_its_fog(self):
        west, match = self.play_moor(self.serve_mist())
        west.must("watch", match=match, step=1)
        self.assertEqual(last(west, "playback")["teams"], ["west", "east"])
        for team, seen in (("", ["west", "east", "wild"]), ("east", ["east"]), ("west", ["west"])):
            west.must("seek", team=team)
            self.assertEqual([entity["team"] for entity in last(west, "snapshot")["state"]["entities"]], seen)
        west.heard.clear()
        west.must("step", count=2)
        self.assertEqual([event["to"] for event in events(west) if event["event"] == "moved"], [[1, 0]])
        self.assertEqual(west.outcome("seek", team="wild"), "bad_request")

    def test_only_what_is_over_can_be_watched_and_a_refusal_changes_nothing(self):
        aki = self.serve().player()
        match = aki.start("duel")
        self.assertEqual(aki.outcome("watch", match=match), "wrong_status")
        self.assertEqual(aki.outcome("watch", match="NOSUCH"), "not_found")
        for request in ("watch", "seek", "step", "fork"):
            self.assertEqual(aki.outcome(request), "bad_request")
        aki.must("command", seq=1, action=WAIT)

    def test_a_fork_goes_its_own_way_recovers_and_records(self):
        store = str(self.folder / "fray.db")
        server = self.serve("--store", store)
        aki, match = self.play_duel(server)
        aki.must("watch", match=match, step=3)
        fork = aki.must("fork")
        self.assertEqual(last(aki, "snapshot")["state"], {**self.states[3], "seeded": True})
        aki.must("command", seq=fork["next_seq"], action={"kind": "move", "dir": "e"})
        before = aki.snapshot()
        server.process.kill()
        server.process.wait()

        back = self.serve("--store", store).connect()
        back.must("hello", protocol=1, token=aki.welcome["token"])
        self.assertEqual(back.must("join", match=fork["match"])["next_seq"], fork["next_seq"] + 1)
        self.assertEqual(back.snapshot(), before)
        file = self.folder / "fork.fray"
        run(FRAY, "export", fork["match"], "--store", store, "-o", file, check=True)
        self.assertIn("ok, 4 steps", run(FRAY, "replay", "verify", file).stdout)

    def test_a_forks_other_seats_go_to_bots_or_to_friends(self):
        server = self.serve_mist()
        west, match = self.play_moor(server)
        for step, wish, controls in ((0, {}, ["player", "bot"]), (2, {}, ["bot", "player"]),
                                     (2, {"seat": 0, "bots": False}, ["player", "player"])):
            west.must("watch", match=match, step=step)
            fork = west.must("fork", **wish)
            self.assertEqual(west.snapshot()["state"]["controls"], controls)
        friend = server.player("Cy")
        joined = friend.must("join", match=fork["match"])
        friend.must("command", seq=joined["next_seq"], action=WAIT)
        self.assertEqual(server.player("Di").outcome("join", match=fork["match"]), "match_full")

    def test_who_may_not_fork(self):
        server = self.serve()
        aki, match = self.play_duel(server)
        stranger = server.player("Bo")
        stranger.must("watch", match=match, step=2)
        self.assertEqual(stranger.outcome("fork"), "unauthorized")
        aki.must("watch", match=match, step=5)
        self.assertEqual(aki.outcome("fork"), "wrong_status")
        aki.must("seek", step=2)
        self.assertEqual(aki.outcome("fork", seat=1), "match_full")
        aki, match = self.play_duel(self.serve("--no-seeds"))
        aki.must("watch", match=match, step=2)
        self.assertEqual(aki.outcome("fork"), "unauthorized")

    def test_a_backends_heroes_are_forked_only_on_a_private_server(self):
        server = self.serve("--service-token", "secret")
        body = json.dumps({"scenario": "duel", "setup": {"spawns": [{"index": 0, "ref": "hero-77"}]}})
        made = json.loads(server.fetch("/v1/matches", "POST", body=body, headers={"Authorization": "Bearer secret"})[1])
        aki = server.player()
        aki.must("join", match=made["match"], ticket=made["tickets"][0])
        aki.must("resign")
        file = self.write("paid.fray", aki.must("recording")["text"])
        aki.must("watch", match=made["match"], step=1)
        self.assertEqual(aki.outcome("fork"), "unauthorized")
        _, alone = self.watch_privately(file)
        alone.must("watch", step=1)
        alone.must("fork")

    def test_the_private_server_shows_a_file_and_ends_with_its_stdin(self):
        process, aki = self.watch_privately(self.recording())
        aki.must("watch", step=2)
        aki.must("command", seq=aki.must("fork")["next_seq"], action=WAIT)
        aki.must("watch", step=4, team="blue")
        self.assertEqual(last(aki, "snapshot")["state"]["entities"], self.states[4]["entities"])
        aki.close()
        process.stdin.close()
        process.stdin = None
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_a_cut_or_edited_file_shows_its_good_steps_with_a_warning(self):
        text = self.recording().read_text()
        for damaged, steps, words in ((text[:text.index('{"step":4') + 30], 3, "cut off after step 3"),
                                      (text.replace('"dir":"s"', '"dir":"e"', 1), 1, "step 2 does not play")):
            _, aki = self.watch_privately(self.write("damaged.fray", damaged))
            aki.must("watch")
            self.assertEqual(last(aki, "playback")["steps"], steps)
            self.assertIn(words, last(aki, "playback")["warning"])
        refused = run(FRAY, "replay", "watch", self.write("notes.fray", "shopping list\n"))
        self.assertEqual((refused.returncode, refused.stdout), (2, ""))

    def test_an_operator_loads_a_recording_under_a_lasting_code(self):
        file = self.recording()
        servers = [self.serve("--recording", file) for _ in range(2)]
        first, second = (server.log().split("recording ")[1].split()[0] for server in servers)
        self.assertEqual(first, second)
        aki = servers[0].player()
        aki.must("watch", match=first, step=2)
        self.assertEqual(aki.must("fork")["seat"], 0)
