"""Runs and sweeps."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor

from _battlesim import native

from ._arguments import Count, StrPath, dict_of, flag, optional_flag, optional_path, optional_text
from ._executors import submitting
from ._progress import Progress, listening
from ._results import Results, SweepResults
from ._rules import Rules
from ._settings import Names, Placer, Settings
from ._strategies import Strategies, named_strategies, spec_of_named, specs_of
from ._variations import split_variations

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
    executor: Executor | None = None,
    tasks: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Results:
    """Plays each strategy on the same layouts, and ranks them by shots to win.

    Args:
        strategies: Give one strategy, a list, or a dict that names them. Each is text as on the
            command line, such as "density:hit=4", or a `Batched`, a `Simple` or a `Bot`.
        games: Each strategy plays so many games, 100,000 by default. Text such as "10k" will do,
            and "all" plays every layout once. With a goal, this is the most that are played.
        placer: This says where the ships lie. It is "uniform", "sequential", "edge", "apart",
            "people", the Path of a layouts file, `Layouts` or a `Habit`.
        adjust: The results also get means with the luck taken out, which are far more precise.
        baseline: Gaps are taken from the strategy with this name, and not from the best.
        until_precision: The run stops once every interval is within so many shots of its mean.
        until_decided: The run stops once every pair of strategies is told apart, or is known to
            be within `margin` shots.
        keep_scores: This says whether to keep `Results.shots`. By default a run of a set length
            keeps them, up to 10,000,000 games in all.
        output: The results are saved in this file at the end, along the way and on Ctrl-C.
        per_game: This file gets a row for each game and strategy.
        resume: The run goes on from `output`, if that file exists.
        overwrite: The files are replaced whatever they hold. Without it, only a finished run of the
            same job with no more games is replaced. A file that a strategy reads never is.
        vouch: These strategies play as they did when `output` was written, though their identity
            has changed.
        shard: Only this part of the games is played, such as "2/8". `merge` joins the parts.
        executor: Its workers play the games. It is any `concurrent.futures.Executor`, such as a
            `ProcessPoolExecutor` or Dask's `client.get_executor()`. The results and the files are
            those of a run without it. It cannot go with `until_precision` or `until_decided`.
        tasks: The executor gets about so many tasks, by default 8 for each core of this machine.
        threads: By default every core is used, and with an `executor` one thread for each task.
            The results do not depend on it.
        progress: This says whether to show the progress, as a terminal and a notebook do by
            default. It may also be a function that takes the games played and the total.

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
        with submitting(executor, tasks, settings) as workers:
            return Results(native.run(settings, not why_not, workers), why_not)


def why_no_shots(settings: Settings, keep_scores: bool | None) -> str:
    """Says why the run will not keep the shots of each game. The text is empty if it will."""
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
    executor: Executor | None = None,
    tasks: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> SweepResults:
    """Does a `run`, with the same arguments, for every combination of the values in `vary`.

    The keys of `vary` are rules, board, fleet, land, touch, reveal, salvo and placer. A key may
    also be a strategy's parameter, such as "density:hit", or "mine:depth" for a strategy of your
    own that is named "mine". A setting that cannot be played gets a note.

    `change` is a key as for `SweepResults.change`.

        >>> len(sweep("density", vary={"board": [8, 10], "fleet": [[3, 2], [4]]}, games=9).runs)
        4
    """
    if strategies is None:
        has_parameter = any(":" in key for key in dict_of("vary", vary))
        strategies = () if has_parameter else native.DEFAULT_STRATEGIES
    named, variations = split_variations(named_strategies(strategies), vary)
    specs = [spec_of_named(one) for one in named]
    with listening(progress) as listener:
        settings = Settings.of(rules, specs, placer, games, seed, threads, listener)
        settings.adjust = flag("adjust", adjust)
        settings.shard = optional_text("shard", shard, SHARD)
        settings.baseline = optional_text("baseline", baseline)
        settings.change = optional_text("change", change)
        settings.set_goal(until_precision, until_decided, margin)
        settings.save_to(output, overwrite)
        settings.set_resume(resume, vouch)
        with submitting(executor, tasks, settings, variations) as workers:
            return SweepResults(native.sweep(settings, variations, workers))
