"""`density` as a bot, written from docs/methods/strategies.md and not from the built-in one."""

import sys
from collections import Counter

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def around(cells, steps):
    return {(x + dx, y + dy) for x, y in cells for dx, dy in steps}


class Game:
    def __init__(self, rules):
        width, height = map(int, rules["board"].split("x"))
        self.touch = rules["touch"]
        self.unshot = [(x, y) for y in range(height) for x in range(width)]
        self.afloat = [int(length) for length in rules["fleet"].split(",")]
        board = set(self.unshot)
        self.berths = {}
        for n in self.afloat:
            lines = {
                frozenset((x + i * dx, y + i * dy) for i in range(n))
                for x, y in board
                for dx, dy in [(1, 0), (0, 1)]
            }
            self.berths[n] = [line for line in lines if line <= board]
        self.hits, self.open, self.blocked, self.sunk_cells = set(), set(), set(), 0

    def shoot(self):
        scores = Counter()
        for length in self.afloat:
            for berth in self.berths[length]:
                if self.blocked.isdisjoint(berth):
                    weight = 8 ** min(4, len(berth & self.open))
                    for cell in berth:
                        scores[cell] += weight
        self.last = max((c for c in self.unshot if c not in self.blocked), key=scores.__getitem__)
        self.unshot.remove(self.last)
        return f"{chr(65 + self.last[0])}{self.last[1] + 1}"

    def hear(self, word, rest):
        if word == "miss":
            self.blocked.add(self.last)
            return
        self.hits.add(self.last)
        self.open.add(self.last)
        if self.touch == "none":
            self.blocked |= around([self.last], CORNERS)
        if word == "sunk":
            self.sink(rest)

    def runs(self, length):
        usable = self.hits - self.blocked
        return [berth for berth in self.berths[length] if self.last in berth and berth <= usable]

    def sink(self, rest):
        possible = sorted(length for length in set(self.afloat) if self.runs(length))
        if len(rest) == 2 or self.touch != "any":
            wrecks = self.runs(int(rest[0]) if rest else possible[-1])
            if len(rest) == 2:
                ends = {(ord(end[0]) - 65, int(end[1:]) - 1) for end in rest[1].split("-")}
                wrecks = [wreck for wreck in wrecks if ends <= wreck]
            self.afloat.remove(len(wrecks[0]))
            self.blocked |= wrecks[0] | around(wrecks[0], SIDES if self.touch != "any" else [])
        elif rest:
            self.afloat.remove(int(rest[0]))
            self.sunk_cells += int(rest[0])
            balanced = self.sunk_cells == len(self.hits)
            self.blocked |= (
                self.hits if balanced else frozenset.intersection(*self.runs(int(rest[0])))
            )
        else:
            self.blocked |= frozenset.intersection(*self.runs(possible[0]))
            self.open = set()
            if len(possible) == 1:
                self.afloat.remove(possible[0])


for line in sys.stdin:
    word, *rest = line.split()
    if word == "battlesim":
        print("ready Density", flush=True)
    elif word == "rules":
        rules = dict(setting.split("=") for setting in rest)
    elif word == "game":
        game = Game(rules)
    elif word == "shoot":
        print(game.shoot(), flush=True)
    elif word in ("miss", "hit", "sunk"):
        game.hear(word, rest)
    elif word == "over":
        print("done", flush=True)
