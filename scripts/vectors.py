#!/usr/bin/env python3
"""Shows whether a fast path of the release build has lost its vectors, and exits with 1 if so.

Vector code is much faster on wide vectors than on the portable ones, and scalar code is not. Each
case below takes another fast path, or another form of one. It needs an x86-64 CPU with AVX2.
"""

import argparse
import csv
import os
import subprocess
import sys
import time

CASES = [
    "--strategy random",
    "--strategy hunt",
    "--strategy hunt --board 26",
    "--strategy hunt --rules compact",
    "--strategy hunt --rules russian",
    "--strategy parity",
    "--strategy density",
    "--strategy density --board 12 --fleet 6,4,4,2",
    "--strategy density --board 26",
    "--strategy density --board 12 --fleet 9,5,2",
    "--strategy tuned",
    "--strategy tuned --board 26",
    "--strategy tuned --board 12 --fleet 9,5,2",
]
LEAST_GAIN = 1.25
ROUNDS = 3


def seconds(binary: str, case: str, level: str, games: int) -> float | None:
    """None where the CPU lacks this instruction set."""
    command = [binary, *case.split(), "--games", str(games), "--threads", "1", "--format", "csv"]
    start = time.perf_counter()
    done = subprocess.run(
        command, env=os.environ | {"BATTLESIM_SIMD": level}, capture_output=True, text=True
    )
    elapsed = time.perf_counter() - start
    if "this CPU has only" in done.stderr:
        return None
    if done.returncode or next(csv.DictReader(done.stdout.splitlines()))["games"] != str(games):
        sys.exit(f"{case}: {done.stderr}")
    return elapsed


def gains(binary: str, case: str) -> dict[str, float]:
    """How many times faster each instruction set of this CPU is than the portable one."""
    games = 1000
    while (seconds(binary, case, "portable", games) or 0) < 0.25:
        games *= 3
    best: dict[str, float] = {}
    for _ in range(ROUNDS):  # Turn about, so that a noisy moment does not fall on one of them.
        for level in ["portable", "avx2", "avx512"]:
            if elapsed := seconds(binary, case, level, games):
                best[level] = min(best.get(level, elapsed), elapsed)
    portable = best.pop("portable")
    return {level: portable / elapsed for level, elapsed in best.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/battlesim")
    args = parser.parse_args()
    any_lost = False
    for case in CASES:
        found = gains(args.binary, case)
        if not found:
            sys.exit("this CPU has only the portable path, so there is nothing to compare")
        is_lost = min(found.values()) < LEAST_GAIN
        any_lost |= is_lost
        figures = "  ".join(f"{level} {gain:4.2f}" for level, gain in found.items())
        print(f"{case:48}{figures}{'  LOST' if is_lost else ''}", flush=True)
    return int(any_lost)


if __name__ == "__main__":
    sys.exit(main())
