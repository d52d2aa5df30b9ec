"""Runs a server on core 0 and its load on core 1, and reads what the server spends from /proc."""

import json
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[object]
# Numbers by name, and a "checksum".
Figures = dict[str, Any]

BUILD = Path(__file__).parents[2] / "build"
PROGRAMS = BUILD / "release/bin"
PACKS = Path(__file__).parent / "packs"
WORKLOAD = PACKS / "workload"

MICROSECONDS_PER_TICK = 1e6 / os.sysconf("SC_CLK_TCK")


@contextmanager
def running(core: int, command: Command, **streams: Any) -> Iterator["subprocess.Popen[str]"]:
    pinned = ["taskset", "--cpu-list", str(core), *map(str, command)]
    environment = {**os.environ, "NODE_ENV": "production"}
    with subprocess.Popen(pinned, stdout=subprocess.PIPE, text=True, env=environment, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def output_of(command: Command) -> Any:
    with running(0, command, stderr=subprocess.PIPE) as process:
        output, errors = process.communicate()
    if process.returncode != 0:
        raise RuntimeError(errors)
    return json.loads(output)


def cpu_microseconds(task: Path) -> tuple[float, float]:
    """In user code, and in all."""
    user, system = map(int, (task / "stat").read_text().rpartition(")")[2].split()[11:13])
    return user * MICROSECONDS_PER_TICK, (user + system) * MICROSECONDS_PER_TICK


@dataclass
class Server:
    process: "subprocess.Popen[str]"
    address: str = ""

    def __post_init__(self) -> None:
        self.folder = Path(f"/proc/{self.process.pid}")
        self.address = self.address or self.announced("listening on ")

    def announced(self, opening: str) -> str:
        assert self.process.stdout is not None
        return next(line.removeprefix(opening).strip() for line in self.process.stdout if line.startswith(opening))

    def resident_kib(self) -> int:
        return int((self.folder / "status").read_text().split("VmRSS:")[1].split()[0])

    def cpu_by_thread(self) -> dict[str, float]:
        return {task.name: cpu_microseconds(task)[1] for task in (self.folder / "task").iterdir()}


@contextmanager
def serving(command: Command) -> Iterator[Server]:
    with running(0, command) as process:
        yield Server(process)


def under_load(server: Server, load: Command, matches: int, seconds: float) -> Figures:
    """The load says "measuring" after its warm-up, plays on for `seconds`, and prints its figures."""
    idle_kib = server.resident_kib()
    with running(1, load, stderr=subprocess.PIPE) as bots:
        assert bots.stderr is not None
        if not (line := bots.stderr.readline()).startswith("measuring"):
            raise RuntimeError(line + bots.stderr.read())
        start, before, threads_before = time.monotonic(), cpu_microseconds(server.folder), server.cpu_by_thread()
        # A little short, so that the last reading is taken while they still play.
        time.sleep(seconds - 0.1)
        end, after, threads = time.monotonic(), cpu_microseconds(server.folder), server.cpu_by_thread()
        loaded_kib = server.resident_kib()
        report = json.loads(bots.communicate()[0])
    commands = report["commands_per_second"] * (end - start)
    spent = [cpu - threads_before.get(thread, 0) for thread, cpu in threads.items()]
    return {
        "cpu_us": (after[1] - before[1]) / commands,
        "user_us": (after[0] - before[0]) / commands,
        "per_second": report["commands_per_second"],
        "kib_per_match": (loaded_kib - idle_kib) / matches,
        "busiest_thread_share": max(spent) / sum(spent),
        **({"p99_ms": report["latency_ms"]["p99"]} if "latency_ms" in report else {}),
        "errors": sum(report["errors"].values()),
        "checksum": report["checksum"],
    }
