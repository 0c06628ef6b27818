#!/usr/bin/env python3
"""Holds tuned to density, and lookahead to the other strategies, under seeded random rules.

Prints a row for each rule set, and fails if tuned needs over 0.1% more shots than density, or if
another strategy's interval lies wholly below that of lookahead. Needs battlesim on the PATH.
"""

import argparse
import csv
import random
import subprocess
import sys

REVEALS = ["hits", "sinks", "names", "names", "wrecks", "ships", "labels"]
SIDES = [5, 6, 7, 8, 8, 9, 9, 10, 10, 11, 12, 12, 14, 16, 20, 26]


def random_rules(rng: random.Random) -> tuple[list[str], int]:
    """The flags of a fleet that fits easily, and the board's area."""
    while True:
        width = rng.choice(SIDES)
        height = max(3, width - rng.choice([0, 0, 0, 1, 3, 6]))
        longest = min(width, rng.randint(2, 7))
        fleet = [rng.randint(rng.choice([1, 2, 2]), longest) for _ in range(rng.randint(1, 7))]
        if 3 * (sum(fleet) + len(fleet)) <= width * height:
            break
    flags = {
        "board": f"{width}x{height}",
        "fleet": ",".join(map(str, sorted(fleet, reverse=True))),
        "touch": rng.choice(["any", "any", "corners", "none"]),
        "reveal": rng.choice(REVEALS),
        "salvo": rng.choice("1111111235"),
    }
    return [f"--{key}={value}" for key, value in flags.items()], width * height


def run(flags: list[str], strategies: str, games: int, seed: int) -> dict[str, dict[str, str]]:
    command = ["battlesim", *flags, f"--strategy={strategies}", f"--games={games}"]
    command += [f"--seed={seed}", "--format=csv"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return {row["strategy"]: row for row in csv.DictReader(printed.splitlines())}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=100)
    parser.add_argument("--seed", type=int, default=20270103)
    parser.add_argument("--games", type=int, default=300, help="of lookahead, on 100 cells")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(
        ["rules", "tuned_over_density", "lookahead", "margin", "rival", "its_mean", "ok"]
    )
    all_ok = True
    for _ in range(args.sets):
        flags, area = random_rules(rng)
        quick = run(flags, "density,tuned", 10_000_000 // area, args.seed)
        ratio = float(quick["tuned"]["mean"]) / float(quick["density"]["mean"])
        # On a large board, the others take far longer than lookahead.
        others = "parity,density,tuned" + (",posterior,adaptive" if area <= 81 else "")
        games = min(2 * args.games, max(args.games // 5, args.games * 100 // area))
        rivals = run([*flags, "--adjust"], f"lookahead,{others}", games, args.seed)
        own = rivals.pop("lookahead")
        rival = min(rivals.values(), key=lambda row: float(row["adjusted"]))
        ok = ratio <= 1.001 and float(own["adjusted_low"]) <= float(rival["adjusted_high"])
        mean, margin = float(own["adjusted"]), float(own["adjusted_high"]) - float(own["adjusted"])
        figures = [f"{ratio:.4f}", f"{mean:.3f}", f"{margin:.3f}"]
        its_mean = f"{float(rival['adjusted']):.3f}"
        table.writerow([" ".join(flags), *figures, rival["strategy"], its_mean, ok])
        sys.stdout.flush()
        all_ok &= ok
    return 0 if all_ok else 1


if __name__ == "__main__":
    sys.exit(main())
