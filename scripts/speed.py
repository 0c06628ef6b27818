#!/usr/bin/env python3
"""Times the release build, and prints its games a second as a Markdown table.

The time to start is left out. With --against, each cell also has the speed relative to that build.
"""

import argparse
import csv
import functools
import os
import subprocess
import time

STRATEGIES = ["random", "hunt", "parity", "density", "tuned", "lookahead"]
# These follow the presets. A case is some flags, or one environment variable.
OTHER_CASES = [
    "--salvo 5",
    "--touch none",
    "--board 26",
    "--adjust",
    "--threads 2",
    "BATTLESIM_SIMD=avx2",
    "BATTLESIM_SIMD=portable",
]


def preset_cases(binary: str) -> list[str]:
    table = subprocess.check_output([binary, "presets", "--format", "csv"], text=True)
    return [f"--rules {row[0]}" for row in list(csv.reader(table.splitlines()))[1:]]


def seconds_for(binary: str, strategy: str, case: str, games: int) -> float:
    variable, is_variable, value = case.partition("=")
    flags = [] if is_variable else case.split()
    threads = [] if "--threads" in flags else ["--threads", "1"]
    command = [binary, "--strategy", strategy, "--games", str(games), "--format", "csv"]
    environment = os.environ | ({variable: value} if is_variable else {})
    start = time.perf_counter()
    subprocess.run(command + flags + threads, env=environment, capture_output=True, check=True)
    return time.perf_counter() - start


@functools.cache
def start_up(binary: str, strategy: str, case: str) -> float:
    return seconds_for(binary, strategy, case, 1)


def playing_time(binary: str, strategy: str, case: str, games: int) -> float:
    return seconds_for(binary, strategy, case, games) - start_up(binary, strategy, case)


def games_for(binary: str, strategy: str, case: str, seconds: float) -> int:
    """Enough games to play for so long, and for at least as long as the start takes."""
    starting = start_up(binary, strategy, case)
    seconds, games = max(seconds, starting), 16
    # A shorter trial would be lost in the noise of the start.
    while (playing := playing_time(binary, strategy, case, games)) < max(seconds / 4, starting):
        games *= 6
    return int(games * seconds / playing) + 1


def cell(binaries: list[str], strategy: str, case: str, seconds: float, rounds: int) -> str:
    """The first of `binaries` is the one to measure, and any second the one to hold it against."""
    try:
        games = games_for(binaries[0], strategy, case, seconds)
    except subprocess.CalledProcessError:
        if "=" in case:  # Not every CPU has every instruction set.
            return ""
        raise
    # Turn about, so that a noisy moment does not fall on one build.
    times = [
        [playing_time(binary, strategy, case, games) for binary in binaries] for _ in range(rounds)
    ]
    ours, *theirs = (min(of_one_build) for of_one_build in zip(*times, strict=True))
    rate = f"{float(f'{games / ours:.2g}'):,.0f}"
    return f"{rate} ({theirs[0] / ours:.2f})" if theirs else rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategies", nargs="*", default=STRATEGIES)
    parser.add_argument("--binary", default="target/release/battlesim")
    parser.add_argument("--against", metavar="BINARY", help="another build, timed turn about")
    parser.add_argument("--case", action="append", help="as --case='--board 8'; may be repeated")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each measurement")
    parser.add_argument("--rounds", type=int, default=3, help="the best one counts")
    args = parser.parse_args()
    binaries = [args.binary, *([args.against] if args.against else [])]
    print("| Setting |", " | ".join(f"`{name}`" for name in args.strategies), "|")
    print("|---|" + "---:|" * len(args.strategies))
    for case in args.case or preset_cases(args.binary) + OTHER_CASES:
        cells = [cell(binaries, name, case, args.seconds, args.rounds) for name in args.strategies]
        print(f"| `{case}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
