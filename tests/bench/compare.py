"""Runs Fray's benchmarks and its peers' in turn, several times over, and prints their medians and ratios."""

import argparse
import statistics
import sys
from functools import partial
from pathlib import Path

from cases import CASES
from instructions import GAMES, instructions
from measuring import Figures

# A figure of one case over the same figure of another.
RATIOS = [
    *(("instructions", f"instructions-{game}", f"older-{game}") for game in GAMES),
    ("cpu_us", "sqlite", "relay"),
    ("cpu_us", "websocket", "colyseus"),
    ("cpu_us", "websocket-lean", "colyseus"),
    ("cpu_us", "websocket", "workerd"),
    ("cpu_us", "websocket", "boardgame.io"),
    ("cpu_us", "memory", "relay"),
    ("cpu_us", "fog", "sqlite"),
    ("cpu_us", "two-threads", "memory"),
    ("kib_per_match", "sqlite", "colyseus"),
    ("kib_per_match", "websocket", "colyseus"),
    ("per_second", "engine-10", "rot-10"),
    ("per_second", "engine-10000", "rot-10000"),
    ("per_second", "engine-10000", "engine-100000"),
    ("per_second", "tick", "tick-digested"),
    ("per_second", "verify", "memory"),
    ("per_second", "recover", "recover-10x"),
]


def median_of(runs: list[Figures]) -> Figures:
    medians = {name: statistics.median(run[name] for run in runs) for name in runs[0] if name != "checksum"}
    if "errors" in medians:
        medians["errors"] = sum(run["errors"] for run in runs)
    checksums = sorted({run["checksum"] for run in runs if "checksum" in run})
    return {**medians, **({"checksum": " BUT ALSO ".join(checksums)} if checksums else {})}


def line_of(case: str, figures: Figures) -> str:
    def text(value: float | str) -> str:
        return value if isinstance(value, str) else f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"

    return f"{case:20}" + "  ".join(f"{name} {text(value)}" for name, value in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="all, unless some are named: " + " ".join(CASES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--older", type=Path, metavar="FRAY", help="another build, whose instructions to count too")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    cases = {case: CASES[case] for case in arguments.cases or CASES}
    for game in GAMES:
        if arguments.older and f"instructions-{game}" in cases:
            cases[f"older-{game}"] = partial(instructions, game, arguments.older)
    runs: dict[str, list[Figures]] = {case: [] for case in cases}
    for _ in range(max(arguments.rounds, 1)):
        for case, results in runs.items():
            results.append(cases[case]())
            print(line_of(case, results[-1]), file=sys.stderr, flush=True)
    medians = {case: median_of(results) for case, results in runs.items()}
    print("\nMedians", *(line_of(case, figures) for case, figures in medians.items()), "\nRatios", sep="\n")
    for figure, case, other in RATIOS:
        if case in medians and other in medians:
            print(f"{figure:14}{case + ' / ' + other:36}{medians[case][figure] / medians[other][figure]:6.2f}")


if __name__ == "__main__":
    main()
