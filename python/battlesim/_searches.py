"""Searches for a strategy's best parameters and weights, and for its worst layouts."""

from collections.abc import Mapping

from _battlesim import native

from ._arguments import Count, StrPath, count_of, dict_of, flag, pair_of, real
from ._habits import Expecting, Habit
from ._layouts import Layouts
from ._progress import Progress, listening
from ._report import Report
from ._rules import Rules
from ._settings import Placer, Settings
from ._strategies import InPython, Strategy, spec_of
from ._weights import Trained, Weights, weights_of


class Tuning(Report):
    """This is what `tune` found, measured on games that the search never saw."""

    strategy: Strategy
    """This strategy has the fitted values, and is ready to `run`."""

    def __init__(self, report: native.Report, strategy: Strategy) -> None:
        super().__init__(report)
        self.strategy = strategy


class Training(Report):
    """This is what `train` learned, measured on games that it never saw."""

    weights: Weights
    strategy: Trained
    """This is `lookahead` with those weights, ready to `run`."""
    gain: float
    """So many shots are saved against the weights at the start. The table has the interval."""
    gain_on_tuned: float

    def __init__(
        self,
        report: native.Report,
        weights: native.Weights,
        habit: native.Habit,
        gains: list[float],
    ) -> None:
        super().__init__(report)
        self.weights = Weights._of(weights)
        self.strategy = Trained(self.weights, Expecting(Habit._of(habit)))
        self.gain, self.gain_on_tuned = gains


class HiddenLayouts(Report):
    """This is what `hide` found. Its figure is "layouts"."""

    layouts: Layouts
    """They serve as a `placer`."""

    def __init__(self, report: native.Report, layouts: native.Layouts) -> None:
        super().__init__(report)
        self.layouts = Layouts._of(layouts)

    def _figure_tables(self) -> dict[str, str]:
        return self.layouts._figure_tables()


def tune(
    strategy: Strategy = native.DEFAULT_TUNE_STRATEGY,
    *,
    ranges: Mapping[str, tuple[float, float]] | None = None,
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count = native.DEFAULT_TUNE_GAMES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    plain: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Tuning:
    """Searches for the parameters with the lowest mean. Other arguments are as for `run`.

    Args:
        ranges: For a strategy in Python, give the least and the greatest value of each parameter
            to search. The search starts from the strategy's own `parameters`.
        games: The whole search plays so many games.
        plain: The search goes by plain means, even where adjusted ones could be had.
    """
    spec = spec_of(strategy)
    ranges = dict_of("ranges", ranges)
    searched: list[tuple[str, float, float, float]] = []
    if isinstance(strategy, InPython):
        if not ranges or not ranges.keys() <= strategy.parameters.keys():
            known = ", ".join(strategy.parameters) or "none"
            message = f"give `ranges` for some of the strategy's `parameters`; it has {known}"
            raise native.InputError(message)
        spec = strategy._spec(list(ranges))
        for key, ends in ranges.items():
            start = real(f"parameters[{key!r}]", strategy.parameters[key])
            searched.append((key, start, *pair_of(f"ranges[{key!r}]", ends)))
    elif ranges or not isinstance(strategy, str):
        raise native.InputError("only a strategy in Python takes `ranges`, and a bot is not tuned")
    with listening(progress) as listener:
        settings = Settings.of(rules, [spec], placer, games, seed, threads, listener)
        report, name, values = native.tune(settings, searched, flag("plain", plain))
    if isinstance(strategy, InPython):
        found = dict(zip(ranges, values, strict=True))
        return Tuning(report, strategy.with_parameters(**found))
    return Tuning(report, name)


def train(
    *,
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count = native.DEFAULT_TRAIN_GAMES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    start: Weights | StrPath | None = None,
    output: StrPath | None = None,
    resume: bool = False,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Training:
    """Learns weights for `lookahead`. Other arguments are as for `run`.

    Args:
        games: The whole training plays so many games.
        start: Training starts from these weights, by default those that `lookahead` would use.
        output: This file gets the weights that measure best. Those on the way are saved beside it,
            as `mine.unchecked.json` for `mine.json`.
        resume: Training goes on from those after an interruption. Give the same `start` as before.
        overwrite: `output` is replaced whatever it holds.
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, [], placer, games, seed, threads, listener)
        settings.save_to(output, overwrite)
        settings.resume = flag("resume", resume)
        weights = None if start is None else weights_of("start", start)._native
        return Training(*native.train(settings, weights))


def hide(
    strategy: Strategy = native.DEFAULT_STRATEGY,
    *,
    layouts: Count = native.DEFAULT_HIDE_LAYOUTS,
    rules: Rules | str = native.DEFAULT_RULES,
    games: Count = native.DEFAULT_HIDE_GAMES,
    seed: int = native.DEFAULT_SEED,
    placer: Placer = native.DEFAULT_PLACER,
    output: StrPath | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> HiddenLayouts:
    """Searches for so many `layouts` that cost the strategy most, within a budget of `games`.

    It starts from those of `placer`, and `output` is a layouts file. Only `overwrite` replaces one.
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, [spec_of(strategy)], placer, games, seed, threads, listener)
        settings.save_to(output, overwrite)
        hidden = HiddenLayouts(*native.hide(settings, count_of("layouts", layouts)))
    hidden._note = hidden.layouts._note = f"seed {settings.seed}"
    return hidden
