#!/usr/bin/env python3
"""Times the release build and prints games a second as a Markdown table.

In brackets is the cost of a shot, relative to classic rules on one thread. With --against, it is
the speed relative to that other build.
"""

import argparse
import csv
import os
import subprocess
import time

CASES = [
    "",
    "--threads 2",
    "--board 8",
    "--board 12",
    "--board 26",
    "--board 12 --fleet 6,4,4,2",
    "--touch corners",
    "--touch none",
    "--reveal hits",
    "--reveal sinks",
    "--reveal wrecks",
    "--reveal ships",
    "--rules compact",
    "--rules flotilla",
    "--rules russian",
    "BATTLESIM_SIMD=avx2",
    "BATTLESIM_SIMD=portable",
]


def measure(binary: str, strategy: str, case: str, games: int) -> tuple[float, float]:
    """Returns games a second and shots a game."""
    variable, is_variable, value = case.partition("=")
    flags = [] if is_variable else case.split()
    threads = [] if "--threads" in flags else ["--threads", "1"]
    command = [binary, "--strategy", strategy, "--games", str(games), "--format", "csv"]
    environment = os.environ | ({variable: value} if is_variable else {})
    start = time.perf_counter()
    done = subprocess.run(
        command + flags + threads, env=environment, capture_output=True, text=True, check=True
    )
    seconds = time.perf_counter() - start
    return games / seconds, float(next(csv.DictReader(done.stdout.splitlines()))["mean"])


def games_for(binary: str, strategy: str, case: str, seconds: float) -> int:
    games = 16
    while (rate := measure(binary, strategy, case, games)[0]) * seconds / 8 > games:
        games *= 8
    return int(rate * seconds) + 1


def column(binaries: list[str], strategy: str, seconds: float, rounds: int) -> list[str]:
    """The first of `binaries` is the one to measure, and any second the one to hold it against."""
    sizes = {}
    for case in CASES:
        try:
            sizes[case] = games_for(binaries[0], strategy, case, seconds)
        except subprocess.CalledProcessError:
            if "=" not in case:  # Not every CPU has every instruction set.
                raise
    best = [dict.fromkeys(sizes, (0.0, 0.0)) for _ in binaries]
    for _ in range(rounds):  # Turn about, so that a noisy moment does not fall on one case.
        for case, games in sizes.items():
            for binary, own in zip(binaries, best, strict=True):
                own[case] = max(own[case], measure(binary, strategy, case, games))
    classic = best[0][""][0] * best[0][""][1]
    cells = {}
    for case, (rate, shots) in best[0].items():
        relative = rate / best[1][case][0] if len(binaries) > 1 else classic / rate / shots
        cells[case] = f"{float(f'{rate:.3g}'):,.0f} ({relative:.2f})"
    return [cells.get(case, "") for case in CASES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategies", nargs="*", default=["random", "hunt", "parity", "density"])
    parser.add_argument("--binary", default="target/release/battlesim")
    parser.add_argument("--against", metavar="BINARY", help="another build, timed turn about")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each measurement")
    parser.add_argument("--rounds", type=int, default=3, help="the best one counts")
    args = parser.parse_args()
    binaries = [args.binary, *([args.against] if args.against else [])]
    columns = [column(binaries, name, args.seconds, args.rounds) for name in args.strategies]
    print("| setting |", " | ".join(f"`{name}`" for name in args.strategies), "|")
    print("|---|" + "---:|" * len(columns))
    for case, *cells in zip(CASES, *columns, strict=True):
        print("|", f"`{case}`" if case else "classic", "|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
