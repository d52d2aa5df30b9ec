"""A sealed choice is kept, and kept secret, by the real server."""

import re

from cluster_rig import ClusterCase
from rig import FRAY, WAIT, Case, run, until
from rounds import FAINT, FOCUS, GUARD, ROUNDS, WITHDRAW, Guest, Table, attack, choose

TOKEN = "a-token-for-these-tests"
FLAGS = "--pack", ROUNDS, "--rate-limit", 0, "--service-token", TOKEN, "--admin-token", TOKEN
MARCH = {"kind": "march", "at": [0, 0]}
COUNTS = re.compile(r'"(steps|next_seq)":\d+')


def fetch(server, path):
    return server.fetch(path, headers={"Authorization": f"Bearer {TOKEN}"})


def foe_of(player):
    return next(action["target"] for action in player.state()["legal"] if action["kind"] == "attack")


class Secrecy(Case):
    def pry(self, table):
        """All that the others can ask, whether it is allowed or not."""
        for caller in table.bo, table.cy, table.watcher:
            state = caller.state()
            # Under fog the fallen are out of sight.
            fox = next((entity["id"] for entity in state["entities"] if entity.get("seat") == 0), 99)
            for action in state["legal"] + [attack(fox), WITHDRAW, choose(0), {"kind": "cancel", "slot": 0}]:
                unaimed = {name: action[name] for name in action if name != "cells"}
                caller.ask("preview", action=unaimed)
                caller.ask("preview", action=unaimed, every_aim=True)
            for action in attack(99), choose(9), {"kind": "cancel", "slot": 0, "actor": fox}, {**WAIT, "actor": fox}:
                self.assertNotEqual(caller.attempt(action), "ok")
            caller.ask("threats")
            caller.ask("hurry", seat=0)
            for fields in {}, {"mine": True}, {"match": table.match}:
                caller.ask("matches", **fields)
            for request in "recording", "watch", "fork":
                self.assertNotEqual(caller.outcome(request, match=table.match), "ok")
        table.bo.join(table.match)

    def transcripts(self, scenario, choose_in_secret):
        """What each is sent, and what the HTTP routes say, without codes and times."""
        server = self.serve(*FLAGS)
        table = Table(server, scenario, public=True, timer={"turn_ms": 600_000})
        choose_in_secret(table)
        self.pry(table)
        told = {name: getattr(table, name).lines.copy.decode() for name in ("bo", "cy", "watcher")}
        match = f"matches/{table.match}"
        for name, path in [("status", match), ("recording", f"{match}/recording"), ("result", f"{match}/result"),
                           ("results", "results"), ("list", "admin/matches"), ("inspect", f"admin/{match}")]:
            told[name] = "%d %s" % fetch(server, f"/v1/{path}")
        for name in "status", "list", "inspect":
            self.assertRegex(told[name], f"^200 .*{table.match}")
        varying = rf'{table.match}|"(player|token|created|changed|deadline)":"[^"]*"|"turn_ms":\d+'
        return {name: re.sub(varying, "", text).splitlines() for name, text in told.items()}

    def assert_alike(self, *ways, counts_differ=False):
        for scenario in "circle", "mist":
            first, *others = (self.transcripts(scenario, way) for way in ways)
            for number, other in enumerate(others, 1):
                for name in first:
                    if counts_differ and name in ("status", "list", "inspect"):
                        first[name], other[name] = (COUNTS.sub("", "".join(told[name])) for told in (first, other))
                    with self.subTest(scenario=scenario, way=number, told=name):
                        self.assertEqual(first[name], other[name])

    def test_a_choice(self):
        self.assert_alike(lambda table: table.aki.act(attack(foe_of(table.aki))),
                          *(lambda table, action=action: table.aki.act(action)
                            for action in (GUARD, FAINT, MARCH, {"kind": "end_turn"})))

    def test_a_choice_that_is_withdrawn_and_made_again(self):
        self.assert_alike(lambda table: table.aki.act(GUARD, WITHDRAW, MARCH),
                          lambda table: table.aki.act(FAINT, WITHDRAW, FAINT))

    def test_choices_that_are_queued(self):
        self.assert_alike(lambda table: table.aki.act(GUARD, WAIT, queue=True),
                          lambda table: table.aki.act(MARCH, FAINT, queue=True))

    def test_a_queued_choice_that_is_sealed_as_the_next_round_opens(self):
        def queue(table, action):
            table.aki.act(WAIT, action, queue=True)
            table.bo.act(WAIT)
            table.cy.act(WAIT)

        self.assert_alike(lambda table: queue(table, GUARD), lambda table: queue(table, FAINT))

    def test_how_many_commands_a_choice_took(self):
        # An operator and a backend are told how many steps a match has stored.
        cancel = {"kind": "cancel", "slot": 0}
        self.assert_alike(lambda table: table.aki.act(GUARD),
                          lambda table: table.aki.act(FOCUS, cancel, FOCUS, WITHDRAW, FOCUS, GUARD),
                          lambda table: table.aki.act(FOCUS, GUARD, WAIT, queue=True), counts_differ=True)

    def test_an_answer_to_a_required_prompt(self):
        def answer(table, option):
            table.fell_both_foxes()
            table.aki.act(choose(option))

        self.assert_alike(lambda table: answer(table, 0), lambda table: answer(table, 1))

    def test_the_transcripts_differ_once_the_round_has_resolved(self):
        def resolve(table, action):
            table.aki.act(action)
            table.bo.act(WAIT)
            table.cy.act(WAIT)

        guarding, marching = (self.transcripts("circle", lambda table: resolve(table, one)) for one in (GUARD, MARCH))
        for name in "bo", "cy", "watcher", "inspect":
            self.assertNotEqual(guarding[name], marching[name], name)

    def test_a_backend_gets_the_recording_only_once_the_match_is_over(self):
        server = self.serve(*FLAGS)
        table = Table(server, "circle")
        table.aki.act(GUARD)
        status, refusal = fetch(server, f"/v1/matches/{table.match}/recording")
        self.assertEqual(status, 409)
        self.assertIn("sealed choices", refusal)
        table.bo.must("resign")
        status, recording = fetch(server, f"/v1/matches/{table.match}/recording")
        self.assertEqual(status, 200)
        self.assertIn('"kind":"cast"', recording)


class Keeping:
    """`interrupt` kills the server, and returns the one that takes its place."""

    def play_through(self, server, interrupt):
        table = Table(server, "circle")
        table.aki.act(FOCUS, FAINT)
        table.cy.act(GUARD, WITHDRAW)
        before = [player.snapshot() for player in (table.aki, table.bo, table.cy)]
        table.move_to(server := interrupt(server))
        self.assertEqual([player.snapshot() for player in (table.aki, table.bo, table.cy)], before)
        self.assertEqual(table.aki.choices(), [{**FOCUS, "actor": 1}, {**FAINT, "actor": 1}])
        table.bo.act(FAINT)
        table.cy.act(WAIT)
        self.assertEqual(len(table.bo.events("died")), 2)

        elk = table.aki.state()["entities"][2]["id"]
        table.aki.act(choose(1))
        table.move_to(interrupt(server))
        self.assertEqual(table.aki.choices(), [{**choose(1), "actor": 1}])
        table.bo.act(choose(0))
        self.assertEqual(table.aki.state()["turn"], {"seat": 0, "actor": elk})
        table.bo.must("resign")
        recording = self.write("kept.fray", table.bo.must("recording")["text"])
        self.assertEqual(run(FRAY, "replay", "verify", recording).returncode, 0)


class Crash(Case, Keeping):
    def test_choices_and_answers_survive_a_kill_and_then_resolve(self):
        flags = *FLAGS, "--store", self.folder / "fray.db"

        def restart(server):
            server.process.kill()
            server.process.wait()
            return self.serve(*flags)

        self.play_through(self.serve(*flags), restart)


class Failover(ClusterCase, Keeping):
    def test_choices_and_answers_survive_the_death_of_their_node(self):
        first, *spare = nodes = [self.node("--pack", ROUNDS) for _ in range(3)]
        until(lambda: all(node.metric("fray_other_nodes") == 2 for node in nodes))

        def fail_over(node):
            (match, owner), = self.owners().items()
            self.assertEqual(owner, node.address)
            node.process.kill()
            node.process.wait()
            heir = spare.pop()
            until(lambda: Guest(heir, name="Eve").outcome("matches", match=match) == "ok")
            return heir

        self.play_through(first, fail_over)
