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
    """The result of `tune`. Its table is measured on games that the search never saw.

    Attributes:
        strategy: The strategy with the fitted values, which you can pass to `run`.
    """

    strategy: Strategy

    def __init__(self, report: native.Report, strategy: Strategy) -> None:
        super().__init__(report)
        self.strategy = strategy


class Training(Report):
    """The result of `train`. Its gains are measured on games that the training never saw.

    Attributes:
        weights: The weights that were learned.
        strategy: `lookahead` with those weights, which you can pass to `run`.
        gain: The mean number of shots saved, compared with the starting weights. The table has its
            interval.
        gain_on_tuned: The mean number of shots saved, compared with the strategy `tuned`.
    """

    weights: Weights
    strategy: Trained
    gain: float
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
    """The result of `hide`. `plot` draws "layouts".

    Attributes:
        layouts: The layouts that were found, which you can pass as `placer`.
    """

    layouts: Layouts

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
    """Searches for the values of a strategy's parameters that give the lowest mean score.

    `run` describes the arguments that are not listed here.

    Args:
        strategy: A built-in strategy, or a `Simple` or `Batched` one that has `parameters`.
        ranges: For a Python strategy, the lowest and the highest value of each parameter to search,
            such as {"depth": (1, 5)}. The search starts from the strategy's own `parameters`.
        games: The number of games that the whole search plays.
        plain: Compare candidates by plain means. By default the search uses adjusted means if the
            placer allows it.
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
    """Trains the weights of the built-in strategy `lookahead` for some rules.

    `run` describes the arguments that are not listed here.

    Args:
        games: The number of games that the whole training plays.
        start: The weights to start from. By default they are those that `lookahead` uses under
            these rules.
        output: A file in which to save the best weights. During training, the latest weights are
            saved beside it: in `mine.unchecked.json` if this is `mine.json`.
        resume: Go on from those latest weights after an interruption. Give the same `start` as
            before.
        overwrite: Replace `output` whatever it holds.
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
    """Searches for the layouts on which a strategy needs the most shots.

    `run` describes the arguments that are not listed here.

    Args:
        layouts: The number of layouts to find.
        games: The number of games that the whole search plays.
        placer: Where the search gets its first layouts.
        output: A file in which to save the layouts.
        overwrite: Replace that file if it exists.
    """
    with listening(progress) as listener:
        settings = Settings.of(rules, [spec_of(strategy)], placer, games, seed, threads, listener)
        settings.save_to(output, overwrite)
        hidden = HiddenLayouts(*native.hide(settings, count_of("layouts", layouts)))
    hidden._note = hidden.layouts._note = f"seed {settings.seed}"
    return hidden
