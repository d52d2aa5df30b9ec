"""The worst that one address can do within the default limits: what its connections send once, and again."""

import json
import selectors
import socket
import time
from dataclasses import dataclass

from rig import WAIT, endpoint

ADDRESS = "127.0.0.2"


def line(type_, **fields):
    return json.dumps({"type": type_, **fields}).encode() + b"\n"


@dataclass
class Way:
    connections: int
    once: bytes = b""
    again: bytes = b""
    reads: bool = True
    address: str = ADDRESS
    opening: bytes = line("hello", protocol=1, name="Greed")


def swarm(server, seconds=0):
    player = server.connect(source=ADDRESS)
    player.must("hello", protocol=1, name="Greed")
    match = player.start("swarm")
    time.sleep(seconds)
    return player, match


def yard(spawns, **terms):
    return line("create", scenario="yard", setup={"spawns": spawns}, **terms)


def spectating(server, **how):
    player, match = swarm(server)
    return Way(1000, line("spectate", match=match), **how)


def watching(server):
    player, match = swarm(server, seconds=3)
    player.must("resign")
    return Way(1000, line("watch", match=match), line("watch", match=match, step=37) + line("seek", step=9))


def resting(server):
    """Two hundred turns of rest are one step, and each is 640 turns of the wolves."""
    spawns = [{"index": 0, "hp": 1}, {"index": 1, "team": "blue"}, {"index": 2, "team": "blue"},
              {"actor": "wolf", "team": "blue", "at": "random", "count": 32, "stats": {"speed": 2000}}]
    player = server.connect(source=ADDRESS)
    token = player.must("hello", protocol=1, name="Greed")["token"]
    matches = [player.must("create", scenario="yard", setup={"spawns": spawns})["match"] for _ in range(500)]
    script = b"".join(line("join", match=match) + line("command", seq=1, action={"kind": "rest"}) for match in matches)
    return Way(8, line("hello", protocol=1, token=token), script)


def fighting(server):
    stats = {"max_hp": 30_000_000, "speed": 2000}
    packs = [{"actor": "wolf", "team": team, "at": "random", "count": 16, "stats": stats} for team in "ab"]
    return Way(1000, again=yard([{"index": 0, "stats": {"max_hp": 10**9}}, *packs], bots=1))


def large_pool(server):
    spawns = [{"index": 0, "pool": "p"},
              {"actor": "warden", "team": "blue", "seat": 0, "pool": "p", "at": [3, 4]},
              {"item": "laurel", "at": [2, 4], "count": 127}]
    return Way(1000, again=yard(spawns, bots=1))


def forking(server):
    player = server.connect(source=ADDRESS)
    token = player.must("hello", protocol=1, name="Greed")["token"]
    match = player.start("shrine")
    for seq in range(1, 3000):
        while player.outcome("command", seq=seq, action=WAIT) == "rate_limited":
            time.sleep(0.05)
    player.must("resign")
    return Way(100, line("hello", protocol=1, token=token), line("watch", match=match, step=2900) + line("fork"))


QUICK_SWARM = line("quick_match", scenario="swarm")
UPGRADE = (b"GET / HTTP/1.1\r\nHost: fray\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
           b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n")
EMPTY_PONG = b"\x8a\x80" + bytes(4)

# Each takes the server and the code of the neighbour's match.
WAYS = {
    "nothing": lambda server, match: Way(0),
    "56 swarms": lambda server, match: Way(56, QUICK_SWARM),
    "56 swarms, from the neighbour's address": lambda server, match: Way(56, QUICK_SWARM, address="127.0.0.1"),
    "swarms without end": lambda server, match: Way(1000, again=QUICK_SWARM),
    "spectators of a swarm": lambda server, match: spectating(server),
    "snapshots of a swarm, never read": lambda server, match: spectating(server, again=line("view"), reads=False),
    "watchers of a swarm, seeking": lambda server, match: watching(server),
    "setups with long runs": lambda server, match: resting(server),
    "setups with fights": lambda server, match: fighting(server),
    "setups with a pooled ledger": lambda server, match: large_pool(server),
    "setups full of errors": lambda server, match: Way(1000, again=yard([{"actr": 1}] * 700)),
    "forks of a long match": lambda server, match: forking(server),
    "listings": lambda server, match: Way(1000, line("create", scenario="cellar", public=True), line("matches")),
    "views and chat in the neighbour's match": lambda server, match: Way(
        1000, line("spectate", match=match), line("view") + line("chat", text="x" * 1000)),
    "lines of 64 KiB": lambda server, match: Way(1000, again=line("ping", id=[0] * 21_000)),
    "WebSocket frames with no request": lambda server, match: Way(1000, again=EMPTY_PONG * 1000, opening=UPGRADE),
    "lines of garbage": lambda server, match: Way(1000, again=b"{\n" * 1000),
}


def carry_out(way, address, seconds):
    """Sends as fast as the server takes it, for that long."""
    end = time.monotonic() + seconds
    selector = selectors.DefaultSelector()
    events = selectors.EVENT_WRITE * bool(way.again) | selectors.EVENT_READ * way.reads
    for _ in range(way.connections):
        link = socket.create_connection(endpoint(address), source_address=(way.address, 0))
        link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)
        link.sendall(way.opening + way.once)
        link.setblocking(False)
        selector.register(link, events, [b""])
    scratch = bytearray(1 << 20)
    while time.monotonic() < end:
        for key, ready in selector.select(0.1):
            link, unsent = key.fileobj, key.data
            try:
                if ready & selectors.EVENT_READ and link.recv_into(scratch) == 0:
                    raise ConnectionError
                if ready & selectors.EVENT_WRITE:
                    unsent[0] = unsent[0] or way.again * (1 + 2000 // len(way.again))
                    unsent[0] = unsent[0][link.send(unsent[0]):]
            except ConnectionError:
                selector.unregister(link)
                link.close()
