"""The exceptions and illegal shots of strategies in Python, during a tournament."""

import traceback


class Faults:
    """Keeps the fault of each strategy's earliest game. The standings count them all."""

    def __init__(self) -> None:
        self.earliest: dict[str, tuple[int, BaseException]] = {}

    def record(self, name: str, game: int, error: BaseException) -> None:
        # Threads reach the games in any order, and the report must not depend on that.
        if name not in self.earliest or game < self.earliest[name][0]:
            self.earliest[name] = game, error

    def tracebacks(self) -> dict[str, str]:
        faults = sorted(self.earliest.items())
        return {name: "".join(traceback.format_exception(error)) for name, (_, error) in faults}

    def warnings(self) -> list[str]:
        return [
            f"{name} forfeits each game in which it fails; its first fault was:\n{text}"
            for name, text in self.tracebacks().items()
        ]
