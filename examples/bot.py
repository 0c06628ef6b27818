#!/usr/bin/env python3
"""A bot to copy from: battlesim --games 1000 --strategy "bot:python3 examples/bot.py"."""

import random
import sys

Cell = tuple[int, int]


def say(line: str) -> None:
    print(line, flush=True)  # Without the flush, battlesim never sees the line.


def name(x: int, y: int) -> str:
    return f"{chr(ord('A') + x)}{y + 1}"


def main() -> None:
    rules: dict[str, str] = {}
    board: list[Cell] = []
    unshot: list[Cell] = []
    leads: list[Cell] = []
    unanswered: list[Cell] = []
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        if word == "battlesim":
            say("can salvo shapes land\nready Example Bot")
        elif word == "rules":
            rules = dict(setting.partition("=")[::2] for setting in rest)
            width, height = map(int, rules["board"].split("x"))
            land = rules.get("land", "").split(",")
            board = [(x, y) for y in range(height) for x in range(width) if name(x, y) not in land]
        elif word == "game":  # Using only this seed makes the results reproduce.
            unshot, leads = random.Random(int(rest[0])).sample(board, len(board)), []
        elif word == "shoot":  # Under a salvo, a number follows.
            for _ in range(int(rest[0]) if "salvo" in rules else 1):
                leads = [cell for cell in leads if cell in unshot]
                unanswered.append((leads or unshot)[-1])
                unshot.remove(unanswered[-1])
            say(" ".join(name(x, y) for x, y in unanswered))
        elif word in ("miss", "hit", "sunk"):
            x, y = unanswered.pop(0)
            if word == "hit":
                leads += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        elif word == "over":
            say("done")
        elif word == "quit":
            break


if __name__ == "__main__":
    main()
