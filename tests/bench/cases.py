"""Each benchmark, as a function that runs it once."""

import json
import re
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from instructions import GAMES, instructions
from measuring import BUILD, PROGRAMS, WORKLOAD, Command, Figures, Server, output_of, running, serving, under_load

PEERS = BUILD / "peers"
LIBRARY = BUILD.parent / "clients/typescript/dist/index.js"
SHIPPED = BUILD.parent / "server/packs"
# A scenario of each shipped game that has turns.
SHIPPED_GAMES = ["dungeon/delve", "arena/hill", "deck/climb", "duel/bout", "expedition/trek", "tactics/rivals"]

MATCHES = 200
SECONDS = 6
# Node's compiler shares the server's core, and takes about this long to settle.
NODE_WARM_UP = 12


@contextmanager
def fray_server(durable: bool, *flags: object, pack: Path = WORKLOAD) -> Iterator[Server]:
    # Not in /tmp, which may be held in memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        store = Path(folder) / "fray.db" if durable else "memory"
        with serving([PROGRAMS / "fray", "serve", "--listen", "127.0.0.1:0", "--store", store, "--pack", pack,
                      "--rate-limit", 0, "--log-level", "error", *flags]) as server:
            yield server


def fray_load(server: Server, scenario: str, matches: int, seconds: float, *flags: object) -> Command:
    return [PROGRAMS / "fray", "load", "--connect", server.address, "--scenario", scenario, "--matches", matches,
            "--seconds", seconds, "--warm-up", 2, "--seed", "bench", "--json", *flags]


def fray(durable: bool = False, scenario: str = "field", threads: int = 1, matches: int = MATCHES,
         seconds: float = SECONDS, load: Command = ()) -> Figures:
    with fray_server(durable, "--threads", threads, "--max-connections", 20_000) as server:
        return under_load(server, fray_load(server, scenario, matches, seconds, *load), matches, seconds)


def shipped(scenario: str) -> Figures:
    with fray_server(True, "--threads", 1, pack=SHIPPED / scenario.partition("/")[0]) as server:
        return under_load(server, fray_load(server, scenario, MATCHES, SECONDS), MATCHES, SECONDS)


def relay() -> Figures:
    with serving([PROGRAMS / "bench-relay"]) as server:
        return under_load(server, fray_load(server, "field", MATCHES, SECONDS), MATCHES, SECONDS)


def under_node_load(server: Server, name: str, *more: object) -> Figures:
    bots = ["node", PEERS / f"{name}_bots.js", server.address, MATCHES, NODE_WARM_UP, SECONDS, *more]
    return under_load(server, bots, MATCHES, SECONDS)


def peer(name: str) -> Figures:
    with serving(["node", PEERS / f"{name}_server.js"]) as server:
        return under_node_load(server, name)


def workerd() -> Figures:
    # Its own program, and not the script that starts it, is the process to measure.
    program = output_of(["node", "--print", "JSON.stringify(require(process.argv[1]).default)",
                         PEERS / "node_modules/workerd"])
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        with running(0, [program, "serve", PEERS / "workerd.capnp", "--socket-addr=game=127.0.0.1:0",
                         f"--directory-path=folder={folder}", "--control-fd=1"]) as process:
            assert process.stdout is not None
            port = json.loads(process.stdout.readline())["port"]
            return under_node_load(Server(process, f"127.0.0.1:{port}"), "workerd")


def websocket(**options: bool) -> Figures:
    with fray_server(True, "--threads", 1) as server:
        return under_node_load(server, "fray", LIBRARY, json.dumps(options))


def long_match() -> Figures:
    """The server's memory as one durable match grows."""
    figures: Figures = {}
    with fray_server(True, "--threads", 1, "--http", "127.0.0.1:0") as server:
        metrics = f"http://{server.announced('http on ')}/metrics"
        with running(1, fray_load(server, "field", 1, 600)) as bots:
            for goal in (1_000, 50_000, 100_000):
                while stored_steps(metrics) < goal:
                    if bots.poll() is not None:
                        raise RuntimeError(f"the match did not reach {goal} steps")
                    time.sleep(0.05)
                figures[f"kib_at_{goal}"] = server.resident_kib()
    return figures


def stored_steps(metrics: str) -> float:
    with urllib.request.urlopen(metrics) as response:
        return float(re.findall(r"^fray_steps_total (\S+)", response.read().decode(), re.MULTILINE)[0])


def engine(case: str) -> Figures:
    report = output_of([PROGRAMS / "bench-engine", f"--benchmark_filter=^{case}/", "--benchmark_format=json"])
    return rate_of(report["benchmarks"][0])


def rot(actors: int, width: int, height: int, turns: int) -> Figures:
    return rate_of(output_of(["node", PEERS / "rot.js", actors, width, height, turns]))


def rate_of(result: Figures) -> Figures:
    return {"per_second": result["items_per_second"], "checksum": result["label"]}


CASES: dict[str, Callable[[], Figures]] = {
    "boardgame.io": partial(peer, "boardgameio"),
    "colyseus": partial(peer, "colyseus"),
    "workerd": workerd,
    "websocket": websocket,
    "websocket-lean": partial(websocket, legal=False, order=False),
    "relay": relay,
    "memory": fray,
    "sqlite": partial(fray, durable=True),
    "fog": partial(fray, durable=True, scenario="foggy_field"),
    "two-threads": partial(fray, threads=2),
    **{game.partition("/")[2]: partial(shipped, game) for game in SHIPPED_GAMES},
    "8000-matches": partial(fray, durable=True, matches=8000, seconds=15, load=("--rate", 8000)),
    "1000-spectators": partial(fray, matches=1, load=("--spectators", 1000)),
    "long-match": long_match,
    **{f"instructions-{game}": partial(instructions, game) for game in GAMES},
    "lua-call": partial(engine, "one_line_of_lua"),
    "rot-10": partial(rot, 10, 40, 25, 2_000_000),
    "engine-10": partial(engine, "wanderers/10"),
    "rot-10000": partial(rot, 10_000, 1000, 1000, 200_000),
    "engine-10000": partial(engine, "wanderers/10000"),
    "engine-100000": partial(engine, "wanderers/100000"),
    "tick": partial(engine, "tick_of_10000_objects/rules"),
    "tick-digested": partial(engine, "tick_of_10000_objects/digested"),
    "verify": partial(engine, "verify"),
    "recover": partial(engine, "recover/2499"),
    "recover-10x": partial(engine, "recover/24990"),
}
