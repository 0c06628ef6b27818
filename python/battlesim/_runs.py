"""Runs and sweeps."""

import os
from collections.abc import Iterable, Mapping

from _battlesim import native

from ._arguments import (
    Count,
    StrPath,
    dict_of,
    flag,
    list_of,
    optional_flag,
    optional_path,
    optional_text,
)
from ._habits import Habit
from ._progress import Progress, listening
from ._results import Results, SweepResults
from ._rules import Rules, flag_text
from ._settings import Names, Placer, Settings
from ._strategies import Strategies, specs_of

MOST_SHOTS_KEPT = 10**7
SHARD = 'a str such as "2/8"'


def run(
    strategies: Strategies = native.DEFAULT_STRATEGIES,
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count | None = None,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    adjust: bool = False,
    baseline: str | None = None,
    until_precision: float | None = None,
    until_decided: bool = False,
    margin: float = native.DEFAULT_MARGIN,
    keep_scores: bool | None = None,
    output: StrPath | None = None,
    per_game: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    vouch: Names = (),
    shard: str | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Results:
    """Plays each strategy on the same layouts, and ranks them by shots to win.

    Args:
        strategies: One or a list, or a dict that names them. Each is text as on the command
            line, such as "density:hit=4", or a `Batched`, a `Simple` or a `Bot`.
        games: For each strategy, 100,000 by default. Text such as "10k" will do, and "all" plays
            every layout once. With a goal, it is the cap.
        placer: "uniform", "sequential", "edge", "apart", "people", the Path of a layouts file,
            `Layouts` or a `Habit`.
        adjust: Also gives means with the luck taken out, which are far more precise.
        baseline: The name of the strategy that gaps are taken from, in place of the best.
        until_precision: Stops once every interval is within so many shots of its mean.
        until_decided: Stops once every pair is told apart, or is within `margin` shots.
        keep_scores: Whether to keep `Results.shots`. By default a run of a set length does, up to
            10,000,000 games in all.
        output: A results file, which is also saved along the way and on Ctrl-C.
        per_game: A file with a row for each game.
        resume: Goes on from `output`, if that is there.
        overwrite: Replaces the files whatever they hold. Without it, only a finished run of the
            same job with no more games is replaced. A file that a strategy reads never is.
        vouch: The names of strategies that play as they did when `output` was written, though
            their identity has changed.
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
        settings.adjust = flag("adjust", adjust)
        settings.shard = optional_text("shard", shard, SHARD)
        settings.baseline = optional_text("baseline", baseline)
        settings.per_game = optional_path("per_game", per_game)
        settings.set_goal(until_precision, until_decided, margin)
        settings.save_to(output, overwrite)
        settings.set_resume(resume, vouch)
        why_not = why_no_shots(settings, optional_flag("keep_scores", keep_scores))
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
    if (settings.games or native.DEFAULT_GAMES) * len(settings.strategies) > MOST_SHOTS_KEPT:
        return f"a run of over {MOST_SHOTS_KEPT:,} games keeps none, unless it has keep_scores=True"
    return ""


def sweep(
    strategies: Strategies | None = None,
    *,
    vary: Mapping[str, Iterable[object]],
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count | None = None,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    adjust: bool = False,
    baseline: str | None = None,
    change: str | None = None,
    until_precision: float | None = None,
    until_decided: bool = False,
    margin: float = native.DEFAULT_MARGIN,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    vouch: Names = (),
    shard: str | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> SweepResults:
    """Does a `run`, with the same arguments, for every combination of the values in `vary`.

    `change` is a key as for `SweepResults.change`.

    Its keys are rules, board, fleet, touch, reveal, salvo, placer, and a built-in strategy's
    parameter such as "density:hit". For one of your own, list its variants by `with_parameters`.
    A setting that cannot be played gets a note.

        >>> len(sweep("density", vary={"board": [8, 10], "fleet": [[3, 2], [4]]}, games=9).runs)
        4
    """
    variations = [(key, value_texts(key, values)) for key, values in dict_of("vary", vary).items()]
    if strategies is None:
        strategies = () if any(":" in key for key in vary) else native.DEFAULT_STRATEGIES
    with listening(progress) as listener:
        settings = Settings.of(rules, specs_of(strategies), placer, games, seed, threads, listener)
        settings.adjust = flag("adjust", adjust)
        settings.shard = optional_text("shard", shard, SHARD)
        settings.baseline = optional_text("baseline", baseline)
        settings.change = optional_text("change", change)
        settings.set_goal(until_precision, until_decided, margin)
        settings.save_to(output, overwrite)
        settings.set_resume(resume, vouch)
        return SweepResults(native.sweep(settings, variations))


def value_texts(key: str, values: Iterable[object]) -> list[str]:
    texts = []
    for value in list_of(f"vary[{key!r}]", values):
        if isinstance(value, Habit):
            raise TypeError(f'save {value}, and give "habit:PATH" as a value of {key!r}')
        is_layouts_file = key == "placer" and isinstance(value, os.PathLike)
        texts.append(f"file:{value}" if is_layouts_file else flag_text(key, value))
    return texts
