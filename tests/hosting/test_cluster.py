"""What works across real nodes while nothing is wrong, and the commands that go with PostgreSQL."""

import asyncio
import json
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import websockets

from cluster_rig import PASSWORD, ClusterCase, free_port, url_at
from rig import FRAY, PATIENCE, PRIMER, WAIT, endpoint, run, until

TOKEN = "a-token-for-these-tests"


def call(node, method, path, body=None, **headers):
    status, text = node.fetch(path, method, body=body and json.dumps(body),
                              headers={"Authorization": f"Bearer {TOKEN}", **headers})
    return status, json.loads(text)


class Cluster(ClusterCase):
    def trio(self):
        nodes = [self.node("--service-token", TOKEN, "--admin-token", TOKEN, "--threads", 2) for _ in range(3)]
        until(lambda: all(node.metric("fray_other_nodes") == 2 for node in nodes))
        return nodes

    def test_tokens_lists_and_seats_are_the_same_on_every_node(self):
        one, two, three = self.trio()
        aki = one.player()
        match = aki.must("create", scenario="cellar", public=True)["match"]
        aki.must("join", match=match)
        bo = two.player("Bo")
        self.assertEqual([listed["match"] for listed in bo.must("matches")["matches"]], [match])
        bo.must("join", match=match)
        again = three.connect()
        again.must("hello", protocol=1, token=aki.welcome["token"])
        self.assertEqual(again.must("join", match=match)["seat"], 0)
        again.must("command", seq=1, action=WAIT)
        self.assertEqual(bo.next()["type"], "update")
        until(lambda: aki.next()["type"] == "displaced")
        self.assertEqual(self.owners(), {match: one.address})

    def test_quick_matches_pair_everyone_who_asks_at_once(self):
        seekers = [node.player() for node in self.trio() * 8]
        for seeker in seekers:
            seeker.send("quick_match", scenario="cellar")
        matches = [seeker.answer()["match"] for seeker in seekers]
        self.assertEqual({matches.count(match) for match in matches}, {2})

    def test_a_backend_may_ask_any_node(self):
        nodes = one, two, three = self.trio()
        with ThreadPoolExecutor(9) as pool:
            answers = list(pool.map(
                lambda node: call(node, "POST", "/v1/matches", {"scenario": "cellar"}, **{"Idempotency-Key": "k"}),
                nodes * 3))
        status, created = answers[0]
        self.assertEqual((status, answers), (200, [answers[0]] * 9))
        path = f"/v1/matches/{created['match']}"
        players = [node.player() for node in (two, three)]
        for player, ticket in zip(players, created["tickets"]):
            player.must("join", match=created["match"], ticket=ticket)
        for node in nodes:
            self.assertEqual(call(node, "GET", path)[1]["connected"], [0, 1])
            self.assertEqual(call(node, "GET", path + "/result")[1]["code"], "wrong_status")
            self.assertEqual(call(node, "GET", "/v1/matches/NOWHERE0")[0], 404)
        key = {"Idempotency-Key": "e"}
        ends = [call(node, "POST", path + "/end", {"winner": "vermin"}, **key)[1] for node in nodes]
        self.assertEqual([end.get("duplicate") for end in ends], [None, True, True])
        self.assertEqual([result["winner"] for result in call(one, "GET", "/v1/results")[1]["results"]], ["vermin"])

    def test_an_operator_reaches_every_node_through_one(self):
        nodes = one, two, three = self.trio()
        aki = two.player()
        match = aki.start()
        three.player(token=aki.welcome["token"])
        self.assertTrue(call(one, "GET", f"/v1/admin/matches/{match}")[1]["players"][0]["connected"])
        self.assertEqual(call(one, "POST", f"/v1/admin/players/{aki.welcome['player']}/kick")[1], {"connections": 2})
        self.assertEqual(call(one, "POST", "/v1/admin/packs/reload")[0], 200)
        for node in nodes:
            self.assertEqual(node.connect().outcome("hello", protocol=1, token=aki.welcome["token"]), "kicked")
            self.assertIn("reloaded the packs", node.log())

    def test_nodes_link_over_tls_at_the_address_that_they_advertise(self):
        cert, key = self.certificate()
        port = free_port()
        owner = self.serve("--store", self.database.url, "--tls-cert", cert, "--tls-key", key,
                           "--advertise", f"localhost:{port}", listen=f"127.0.0.1:{port}")
        other = self.node("--tls-cert", cert, "--tls-key", key)

        async def ask(node, **request):
            async with websockets.connect(f"wss://{node.http}", ssl=ssl.create_default_context(cafile=cert)) as link:
                for line in {"type": "hello", "protocol": 1, "name": "Aki"}, {**request, "id": 1}:
                    await link.send(json.dumps(line))
                while "id" not in (answer := json.loads(await link.recv())):
                    pass
                return answer

        match = asyncio.run(ask(owner, type="create", scenario="cellar"))["match"]
        self.assertEqual(asyncio.run(ask(other, type="join", match=match)).get("seat"), 0)
        self.assertEqual(self.owners(), {match: f"localhost:{port}"})

    def test_a_caller_without_the_key_gets_no_link(self):
        node = self.node()
        with socket.create_connection(endpoint(node.address), PATIENCE) as link, link.makefile("rb") as incoming:
            link.sendall(b"fray-link 1 " + b"A" * 26 + b"\n")
            length = incoming.read(4)
            link.sendall(length + incoming.read(int.from_bytes(length, "little")))
            # An open link would send beats.
            self.assertEqual(incoming.read(1), b"")
        node.player().start()

    def test_what_keeps_a_node_from_starting_is_said_without_the_password(self):
        nowhere = url_at(free_port())
        for words, *flags in [("Connection refused", "--store", nowhere),
                              ("does not exist", "--store", self.database.url + "x"),
                              ("not of the form", "--store", nowhere + "?colour=red"),
                              ("not an address", "--store", nowhere, "--advertise", "somewhere"),
                              ("not 0", "--store", nowhere, "--advertise", "localhost:0"),
                              ("needs a postgres://", "--advertise", "localhost:7777")]:
            with self.subTest(words):
                result = run(FRAY, "serve", "--listen", "127.0.0.1:0", *flags, cwd=self.folder)
                self.assertEqual(result.returncode, 2)
                self.assertIn(words, result.stderr)
                self.assertNotIn(PASSWORD, result.stderr)

    def test_a_migrated_player_plays_on(self):
        file = self.folder / "fray.db"
        alone = self.serve("--store", file, "--pack", PRIMER)
        aki = alone.player()
        match = aki.start()
        aki.must("command", seq=1, action=WAIT)
        alone.process.kill()
        alone.process.wait()
        migrated = run(FRAY, "migrate", "--store", file, "--to", self.database.url, check=True)
        self.assertIn("matches: 1, steps: 2", migrated.stdout)
        self.assertNotIn(PASSWORD, migrated.stdout)
        self.assertEqual(self.export(match)[0].read_text(), run(FRAY, "export", match, "--store", file, "-o-").stdout)
        again = self.node().player(token=aki.welcome["token"])
        self.assertEqual(again.must("join", match=match)["next_seq"], 2)
        again.must("command", seq=2, action=WAIT)
