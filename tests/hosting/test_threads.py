"""A connection moves to its match's thread, and its client cannot tell."""

import asyncio
import json
import ssl
import threading

import websockets

from rig import WAIT, Case

MATCHES = 12


def hops(matches):
    """Requests that go from match to match, to be sent without waiting for answers."""
    yield {"type": "hello", "protocol": 1, "name": "Aki"}
    for seq in (1, 2):
        for match in matches:
            yield {"type": "join", "match": match}
            yield {"type": "command", "seq": seq, "action": WAIT}


HEARD = ["ok"] + ["snapshot", "ok", "update", "ok"] * 2 * MATCHES


class Moves(Case):
    def host(self, *flags):
        return self.serve("--threads", 4, "--rate-limit", 0, "--store", self.folder / "fray.db", *flags)

    def test_over_tcp(self):
        server = self.host()
        creator, caller = server.player(), server.connect()
        matches = [creator.must("create", scenario="shrine")["match"] for _ in range(MATCHES)]
        caller.socket.sendall("".join(json.dumps(request) + "\n" for request in hops(matches)).encode())
        self.assertEqual([caller.next()["type"] for _ in HEARD], HEARD)

    def test_over_a_websocket_in_tls(self):
        certificate, key = self.certificate()
        url = f"wss://{self.host('--tls-cert', certificate, '--tls-key', key).http}"

        async def talk(requests, answers):
            async with websockets.connect(url, ssl=ssl.create_default_context(cafile=certificate)) as link:
                for request in requests:
                    await link.send(json.dumps(request))
                return [json.loads(await link.recv()) for _ in range(answers)]

        made = asyncio.run(talk([next(hops([])), *[{"type": "create", "scenario": "shrine"}] * MATCHES], MATCHES + 1))
        heard = asyncio.run(talk(hops([answer["match"] for answer in made[1:]]), len(HEARD)))
        self.assertEqual([message["type"] for message in heard], HEARD)

    def test_one_who_comes_to_a_busy_match_misses_no_update(self):
        server = self.host()
        player = server.player()
        match = player.start()
        enough = threading.Event()

        def play():
            seq = 0
            while not enough.is_set():
                player.must("command", seq=(seq := seq + 1), action=WAIT)

        thread = threading.Thread(target=play)
        thread.start()
        self.addCleanup(thread.join)
        self.addCleanup(enough.set)
        for _ in range(20):
            spectator = server.player("Bo")
            spectator.must("spectate", match=match)
            first = spectator.heard[0]["rev"]
            self.assertEqual([spectator.next()["rev"] - first for _ in range(5)], [1, 2, 3, 4, 5])
            spectator.close()
