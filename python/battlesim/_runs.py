"""Runs and sweeps."""

import os
from collections.abc import Iterable, Mapping

from _battlesim import native

from ._habits import Habit
from ._progress import Progress, listening
from ._report import StrPath
from ._results import Results, SweepResults
from ._rules import Rules, flag_text
from ._settings import Games, Placer, Settings
from ._strategies import Strategies, specs_of

DEFAULT_STRATEGIES = ("random", "hunt", "parity", "density")
MOST_SHOTS_KEPT = 10**7


def run(
    strategies: Strategies = DEFAULT_STRATEGIES,
    *,
    rules: Rules | str = "classic",
    games: Games = None,
    seed: int = 1,
    placer: Placer = "uniform",
    adjust: bool = False,
    until_precision: float | None = None,
    until_decided: bool = False,
    margin: float = 0.05,
    keep_scores: bool | None = None,
    output: StrPath | None = None,
    per_game: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    shard: str | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Results:
    """Plays each strategy on the same layouts, and ranks them by shots to win.

    Args:
        strategies: One or a list, or a dict that names them. Each is text as on the command
            line, such as "density:hit=4", or a `Batched`, a `Simple` or a `Bot`.
        games: For each strategy, 100,000 by default; "all" plays every layout once. With a
            goal, it is the cap.
        placer: "uniform", "sequential", "edge", "apart", "people", the Path of a layouts file,
            `Layouts` or a `Habit`.
        adjust: Also gives means with the luck taken out, which are far more precise.
        until_precision: Stops once every interval is within so many shots of its mean.
        until_decided: Stops once every pair is told apart, or is within `margin` shots.
        keep_scores: Whether to keep `Results.shots`. By default a run of a set length does, up to
            10,000,000 games in all.
        output: A results file, which is also saved along the way and on Ctrl-C.
        per_game: A file with a row for each game.
        resume: Goes on from `output`, if that is there.
        overwrite: Replaces an `output` that holds unfinished work.
        shard: The part to play, such as "2/8", for `merge`.
        threads: All cores by default. The results do not depend on it.
        progress: Whether to show it, which by default a terminal and a notebook do. Or a
            function that takes what is done and the total.

    Raises:
        InputError: An argument or a file is wrong.
        StrategyError: A strategy in Python broke the rules, or a bot did not start.
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, specs_of(strategies), placer, games, seed, threads, listener)
        settings.adjust, settings.shard, settings.per_game = adjust, shard, per_game
        settings.until_precision = until_precision
        settings.margin = margin if until_decided else None
        settings.save_to(output, resume, overwrite)
        why_not = why_no_shots(settings, keep_scores)
        return Results(native.run(settings, not why_not), why_not)


def why_no_shots(settings: Settings, keep_scores: bool | None) -> str:
    """Nothing, if the run is to keep each game's shots."""
    if keep_scores is not None:
        return "" if keep_scores else "this run had keep_scores=False"
    if settings.resume:
        return "a run with `resume` keeps no single games"
    has_goal = settings.until_precision is not None or settings.margin is not None
    if settings.placer == "all" or (has_goal and settings.games is None):
        return "a run of unknown length keeps no single games, unless it has keep_scores=True"
    if (settings.games or 100_000) * len(settings.strategies) > MOST_SHOTS_KEPT:
        return f"a run of over {MOST_SHOTS_KEPT:,} games keeps none, unless it has keep_scores=True"
    return ""


def sweep(
    strategies: Strategies | None = None,
    *,
    vary: Mapping[str, Iterable[object]],
    rules: Rules | str = "classic",
    games: Games = None,
    seed: int = 1,
    placer: Placer = "uniform",
    adjust: bool = False,
    until_precision: float | None = None,
    until_decided: bool = False,
    margin: float = 0.05,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    shard: str | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> SweepResults:
    """Does a `run`, with the same arguments, for every combination of the values in `vary`.

    Its keys are rules, board, fleet, touch, reveal, salvo, placer, and a built-in strategy's
    parameter such as "density:hit". For one of your own, list its variants by `with_parameters`.
    A setting that cannot be played gets a note.

        >>> len(sweep("density", vary={"board": [8, 10], "fleet": [[3, 2], [4]]}, games=9).runs)
        4
    """
    variations = [(key, value_texts(key, values)) for key, values in vary.items()]
    if strategies is None:
        strategies = () if any(":" in key for key in vary) else DEFAULT_STRATEGIES
    with listening(progress) as listener:
        settings = Settings.of(rules, specs_of(strategies), placer, games, seed, threads, listener)
        settings.adjust, settings.shard = adjust, shard
        settings.until_precision = until_precision
        settings.margin = margin if until_decided else None
        settings.save_to(output, resume, overwrite)
        return SweepResults(native.sweep(settings, variations))


def value_texts(key: str, values: Iterable[object]) -> list[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"give the values of '{key}' as a list, not as {values!r}")
    texts = []
    for value in values:
        if isinstance(value, tuple | list) and key != "fleet":
            raise TypeError(f"give a value of '{key}' as its flag takes it, not as {value}")
        if isinstance(value, Habit):
            raise TypeError(f'save {value}, and give "habit:PATH" as a value of {key!r}')
        is_layouts_file = key == "placer" and isinstance(value, os.PathLike)
        texts.append(f"file:{value}" if is_layouts_file else flag_text(value))
    return texts
