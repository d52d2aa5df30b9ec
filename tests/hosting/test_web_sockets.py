"""WebSocket on the game port: origins, limits, sign-in and compression."""

import asyncio
import json
import socket
import ssl
import struct

import websockets
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from rig import PATIENCE, Case, until
from test_ways_in import HELLO, PLAYED, ask, create, play


def bytes_received(link):
    """The kernel's count: `tcpi_bytes_received`, at byte 128 of `struct tcp_info`."""
    info = link.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 136)
    return struct.unpack_from("Q", info, 128)[0]


async def snapshot_of(server, scenario, **options):
    """Gives the snapshot's text, and how many bytes crossed the wire from the join to its answer."""
    async with websockets.connect(f"ws://{server.address}", max_size=None, **options) as link:
        await ask(link, HELLO)
        match = (await ask(link, {"type": "create", "scenario": scenario, "seed": "1"}))["match"]
        before = bytes_received(link)
        await link.send(json.dumps({"type": "join", "match": match}))
        lines = []
        while json.loads(line := await link.recv())["type"] != "ok":
            lines.append(line)
        return max(lines, key=len), bytes_received(link) - before


class GamePort(Case):
    def talk(self, server, conversation, **options):
        async def connected():
            async with websockets.connect(f"ws://{server.address}", **options) as link:
                return await conversation(link)

        return asyncio.run(connected())

    def test_it_plays_a_turn_with_and_without_tls_and_compression(self):
        certificate, key = self.certificate()
        plain, secure = self.serve("--threads", 3), self.serve("--tls-cert", certificate, "--tls-key", key)
        trust = ssl.create_default_context(cafile=certificate)
        for compression in ["deflate", None]:
            self.assertEqual(asyncio.run(play(f"ws://{plain.address}", compression=compression)), PLAYED)
            self.assertEqual(asyncio.run(play(f"wss://{secure.address}", ssl=trust, compression=compression)), PLAYED)

    def test_its_own_page_and_the_public_url_may_always_connect(self):
        server = self.serve("--allow-origin", "https://other.example", "--public-url", "https://play.example")
        url = f"ws://{server.address}"
        for origin in [f"http://{server.address}", "https://play.example", "https://other.example"]:
            self.assertTrue(asyncio.run(create(url, origin=origin)))
        for origin in [f"http://{server.http}", "https://stranger.example", "null"]:
            with self.assertRaisesRegex(websockets.InvalidHandshake, "403"):
                asyncio.run(create(url, origin=origin))

    def test_it_must_sign_in_and_in_time(self):
        async def conversation(link):
            self.assertEqual((await ask(link, HELLO))["code"], "unauthorized")
            self.assertEqual((await ask(link, {**HELLO, "password": "sesame"}))["type"], "ok")

        self.talk(self.serve("--password", "sesame"), conversation)
        bye = self.talk(self.serve("--hello-timeout", 1), lambda link: link.recv())
        self.assertEqual(json.loads(bye)["reason"], "timeout")

    def test_it_takes_one_place_among_the_game_connections(self):
        server = self.serve("--max-connections", 1)

        async def conversation(link):
            self.assertEqual((await ask(link, HELLO))["type"], "ok")
            self.assertEqual(server.connect().next()["reason"], "full")
            self.assertEqual(server.metric("fray_connections"), 1)

        self.talk(server, conversation)
        until(lambda: server.metric("fray_connections") == 0)

    def test_a_message_is_one_request_whatever_its_line_breaks(self):
        async def conversation(link):
            await link.send(json.dumps(HELLO, indent=2).replace("\n", "\r\n", 1) + "\n")
            self.assertEqual(json.loads(await link.recv())["type"], "ok")
            for faulty in ['{"type":"ping"}\n{"type":"ping"}', '{"type":"ping","id":"a\nb"}']:
                await link.send(faulty)
                self.assertEqual(json.loads(await link.recv())["code"], "bad_json")
            self.assertEqual((await ask(link, {"type": "ping", "id": "a\nb"}))["id"], "a\nb")

        self.talk(self.serve(), conversation)

    def test_answers_and_pongs_stay_whole_when_the_client_reads_late(self):
        ids = [f"{number:0{(40, 900, 3000, 20_000)[number % 7 % 4]}}" for number in range(400)]

        async def conversation(link):
            await ask(link, HELLO)
            link.transport.pause_reading()
            pongs = []

            async def send_all():
                for one in ids:
                    await link.send(json.dumps({"type": "ping", "id": one}))
                    pongs.append(await link.ping())

            sending = asyncio.create_task(send_all())
            await asyncio.sleep(0.5)
            link.transport.resume_reading()
            self.assertEqual([json.loads(await link.recv())["id"] for _ in ids], ids)
            await sending
            await asyncio.wait_for(pongs[-1], PATIENCE)

        server = self.serve("--rate-limit", 0)
        for compression in [None, "deflate"]:
            narrow = socket.socket()
            narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            narrow.connect(("127.0.0.1", int(server.address.rpartition(":")[2])))
            self.talk(server, conversation, sock=narrow, compression=compression, max_queue=None)

    def test_a_large_snapshot_is_compressed_for_those_who_offer(self):
        server = self.serve()
        text, sent = asyncio.run(snapshot_of(server, "swarm", compression=None))
        self.assertGreater(sent, len(text))
        # As Chromium offers it, and as Firefox does.
        for can_limit_its_window in [True, None]:
            offer = ClientPerMessageDeflateFactory(client_max_window_bits=can_limit_its_window)
            inflated, sent = asyncio.run(snapshot_of(server, "swarm", extensions=[offer]))
            self.assertEqual(json.loads(inflated)["state"]["map"], json.loads(text)["state"]["map"])
            self.assertLess(sent, len(inflated) / 4)

    def test_the_limit_on_a_request_counts_inflated_bytes_and_inflating_stops_soon_after(self):
        async def conversation(link):
            await ask(link, HELLO)
            self.assertEqual((await ask(link, {"type": "ping", "id": "x" * 70_000}))["code"], "too_large")
            self.assertEqual((await ask(link, {"type": "ping"}))["type"], "ok")
            self.assertEqual((await ask(link, "x" * 1_000_000))["code"], "too_large")
            await link.wait_closed()
            self.assertEqual(link.close_code, 1009)

        server = self.serve()
        self.talk(server, conversation)
        until(lambda: server.metric("fray_connections") == 0)
