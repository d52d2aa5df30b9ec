"""Runs Fray's benchmarks and its peers' in turn, several times over, and prints their medians and ratios."""

import argparse
import statistics
import sys

from cases import CASES
from measuring import Figures

# A figure of one case over the same figure of another.
RATIOS = [
    ("cpu_us", "memory", "boardgame.io"),
    ("cpu_us", "memory", "colyseus"),
    ("cpu_us", "memory", "relay"),
    ("cpu_us", "sqlite", "colyseus"),
    ("cpu_us", "fog", "sqlite"),
    ("cpu_us", "two-threads", "memory"),
    ("kib_per_match", "sqlite", "colyseus"),
    ("per_second", "engine-10", "rot-10"),
    ("per_second", "engine-10000", "rot-10000"),
    ("per_second", "engine-10000", "engine-100000"),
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

    return f"{case:16}" + "  ".join(f"{name} {text(value)}" for name, value in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="all, unless some are named: " + " ".join(CASES))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    runs: dict[str, list[Figures]] = {case: [] for case in arguments.cases or CASES}
    for _ in range(max(arguments.rounds, 1)):
        for case, results in runs.items():
            results.append(CASES[case]())
            print(line_of(case, results[-1]), file=sys.stderr, flush=True)
    medians = {case: median_of(results) for case, results in runs.items()}
    print("\nMedians", *(line_of(case, figures) for case, figures in medians.items()), "\nRatios", sep="\n")
    for figure, case, other in RATIOS:
        if case in medians and other in medians:
            print(f"{figure:14}{case + ' / ' + other:30}{medians[case][figure] / medians[other][figure]:6.2f}")


if __name__ == "__main__":
    main()
