"""Counts a server's instructions in user space for one command. Any build of fray will do, such as an older one."""

import argparse
import json
import re
import tempfile
from pathlib import Path
from subprocess import PIPE

from measuring import PACKS, PROGRAMS, WORKLOAD, Command, Figures, running, serving

# The games are as 1.0.0 shipped them, so that every release plays the same packs.
GAMES = {"field": WORKLOAD, "delve": PACKS / "1.0.0/dungeon", "hill": PACKS / "1.0.0/arena"}
MATCHES = 20
COMMANDS = 150


def counted_run(game: str, commands: int, server: Path, load: Command, profile: Path) -> tuple[Figures, int]:
    """The load's report, and the instructions that callgrind counted."""
    with serving(["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}", server, "serve",
                  "--listen", "127.0.0.1:0", "--store", "memory", "--pack", GAMES[game], "--threads", 1,
                  "--rate-limit", 0, "--log-level", "error"]) as served:
        with running(1, [*load, "--connect", served.address, "--scenario", game, "--matches", MATCHES,
                         "--commands", commands, "--seconds", 3600, "--timeout", 600, "--seed", "bench", "--json"],
                     stderr=PIPE) as bots:
            report, errors = bots.communicate()
        if bots.returncode != 0:
            raise RuntimeError(report + errors)
        served.process.terminate()
        served.process.wait()
    return json.loads(report), int(re.findall(r"^totals: (\d+)", profile.read_text(), re.MULTILINE)[0])


def instructions(game: str, server: Path = PROGRAMS / "fray", load: Command = (PROGRAMS / "fray", "load"),
                 profiles: Path | None = None) -> Figures:
    """A run of one command in each match is taken from a long one, which cancels the cost of starting and stopping."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = profiles or Path(scratch)
        short, of_short = counted_run(game, 1, server, load, folder / f"{game}.short")
        long, of_long = counted_run(game, 1 + COMMANDS, server, load, folder / f"{game}.long")
    commands = long["commands"] - short["commands"]
    return {"instructions": (of_long - of_short) / commands,
            "bytes": (long["bytes_received"] - short["bytes_received"]) / commands, "checksum": long["checksum"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", type=Path, help="the fray program to count")
    parser.add_argument("games", nargs="*", metavar="GAME", help="all, unless some are named: " + " ".join(GAMES))
    parser.add_argument("--load", type=Path, help="the fray program whose bots play, if that one is too old")
    parser.add_argument("--profiles", type=Path, help="a folder in which to keep callgrind's files")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"there is no game {min(unknown)}")
    for game in arguments.games or GAMES:
        figures = instructions(game, arguments.server, (arguments.load or arguments.server, "load"), arguments.profiles)
        print(f"{game:8}{figures['instructions']:10,.0f} instructions{figures['bytes']:7,.0f} bytes  "
              f"checksum {figures['checksum']}", flush=True)


if __name__ == "__main__":
    main()
