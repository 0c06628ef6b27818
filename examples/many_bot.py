#!/usr/bin/env python3
"""bot.py's games, many at once: battlesim --strategy "bot:python3 examples/many_bot.py"."""

import random
import sys


class Game:
    """The game at one table. Cells are kept by name, such as "F7"."""

    def __init__(self, seed: int, cells: list[str]) -> None:
        # Using only this seed makes the results reproduce. A dict is a set that keeps its order.
        self.unshot = dict.fromkeys(random.Random(seed).sample(cells, len(cells)))
        self.leads: list[str] = []
        self.unanswered: list[str] = []

    def shoot(self) -> str:
        while self.leads:
            cell = self.leads.pop()
            if cell in self.unshot:
                del self.unshot[cell]
                break
        else:
            cell, _ = self.unshot.popitem()
        self.unanswered.append(cell)
        return cell


def name(x: int, y: int) -> str:
    return f"{chr(ord('A') + x)}{y + 1}"


def neighbours_on(board: str, land: list[str]) -> dict[str, list[str]]:
    """The four neighbours of each cell of water. Those off the water are never unshot."""
    width, height = map(int, board.split("x"))
    return {
        name(x, y): [name(x - 1, y), name(x + 1, y), name(x, y - 1), name(x, y + 1)]
        for y in range(height)
        for x in range(width)
        if name(x, y) not in land
    }


def main() -> None:
    rules: dict[str, str] = {}
    neighbours: dict[str, list[str]] = {}
    games: dict[str, Game] = {}
    replies: list[str] = []
    for line in sys.stdin:
        words = line.split() or [""]
        if line[0] == "@":
            table, word = words[0], words[1]
            if word == "shoot" and "salvo" in rules:
                cells = [games[table].shoot() for _ in range(int(words[2]))]
                replies.append(f"{table} {' '.join(cells)}\n")
            elif word == "shoot":
                replies.append(f"{table} {games[table].shoot()}\n")
            elif word in ("miss", "hit", "sunk"):
                game = games[table]
                cell = game.unanswered.pop(0)
                if word == "hit":
                    game.leads += neighbours[cell]
            elif word == "game":
                games[table] = Game(int(words[2]), list(neighbours))
            elif word == "over":
                replies.append(f"{table} done\n")
        elif words[0] == "go":  # The round is whole. One write for all tables saves the time.
            print("".join(replies), end="", flush=True)
            replies.clear()
        elif words[0] == "battlesim":
            print("can many salvo shapes land\nready Example Bot for Many", flush=True)
        elif words[0] == "rules":
            rules = dict(setting.partition("=")[::2] for setting in words[1:])
            neighbours = neighbours_on(rules["board"], rules.get("land", "").split(","))
        elif words[0] == "quit":
            break


if __name__ == "__main__":
    main()
