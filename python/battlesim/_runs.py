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
    """Plays solo games with each strategy on the same layouts, and ranks them by mean score.

    Args:
        strategies: One strategy, a list of them, or a dict from names to strategies. A strategy is
            text as on the command line, such as "density:hit=4", or a `Simple`, `Batched`, `Bot`,
            `Expecting` or `Trained`.
        rules: `Rules`, or the name of a preset.
        games: The number of games for each strategy, by default 100,000. You may write 1e6 or
            "10k". "all" plays every layout once. With `until_precision` or `until_decided`, this is
            an upper limit.
        seed: The number that fixes every layout and every random choice.
        placer: How the ships are placed. Give "uniform", "sequential", "edge", "apart" or "people",
            a `Habit`, `Layouts`, or the `Path` of a layouts file.
        adjust: Also compute adjusted means. They have most of the luck removed, so their intervals
            are much narrower.
        baseline: The name of the strategy from which gaps are measured. By default it is the best
            one.
        until_precision: Stop as soon as every 95% interval reaches at most this many shots to each
            side of its mean.
        until_decided: Stop as soon as, in every pair of strategies, one is known to be better or
            the two are known to differ by less than `margin`.
        margin: A difference that is too small to matter, in shots.
        keep_scores: Whether to keep the score of every game, for `Results.shots`. By default they
            are kept if the run has a fixed length of at most 10,000,000 games over all strategies,
            and does not use `resume`.
        output: A file in which to save the results. It is written during the run, at the end, and
            on Ctrl-C.
        per_game: A file in which to write a row for each game and strategy.
        resume: Go on from the file `output`, if it exists.
        overwrite: Replace the output files whatever they hold. Without this, a file is replaced
            only if it holds a finished run of the same job, with no more games than this one. A
            file that a strategy reads is never replaced.
        vouch: The names of strategies that seem to have changed since `output` was written, but
            that you know still play the same.
        shard: Play only one part of the games. "2/8" is the second of eight parts. `merge` joins
            the parts.
        executor: A `concurrent.futures.Executor` whose workers play the games, such as a
            `ProcessPoolExecutor` or Dask's `client.get_executor()`. It does not change the results.
            You cannot combine it with `until_precision` or `until_decided`.
        tasks: About how many tasks to give the executor. The default is 8 for each core of this
            machine.
        threads: The number of threads, which does not change the results. The default is one for
            each core, or one for each task of an executor.
        progress: Whether to show a progress line. By default it shows in a terminal or a notebook.
            You may also give a function, which is called with the number of games played and the
            total.

    Raises:
        InputError: An argument or a file is wrong.
        StrategyError: A Python strategy chose an illegal cell, or a bot did not start.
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
    """Plays a run for every combination of the values in `vary`.

    A combination that cannot be played gets a note in the results. `run` describes the arguments
    that are not listed here.

    Args:
        vary: A dict from each key to the list of its values. A key is "rules", "board", "fleet",
            "land", "touch", "reveal", "salvo" or "placer". It may also be a parameter of a
            strategy, such as "density:hit", or "mine:depth" for your own strategy named "mine".
        change: One of the keys. The results then show how each gap changes with it, as
            `SweepResults.change` does.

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
