"""No file is lost, no strategies are mixed, and no figure misleads."""

import shutil
import sys
import warnings
from pathlib import Path

import battlesim as bs
import pytest
from conftest import ROOT

TINY = bs.Rules(board=3, fleet=[2])
# With fewer layouts, `lookahead` would first try its rivals on them all.
SMALL = bs.Rules(board=6, fleet=[3, 2], salvo=2)
FEW = {"rules": SMALL, "games": 20}
WEIGHTS = ROOT / "core/src/strategies/lookahead/weights/shipped/general.json"

pytestmark = [
    pytest.mark.usefixtures("sh"),
    pytest.mark.filterwarnings("ignore:.*(other rules|plays as)"),
]


def shards(*strategies):
    for number, strategy in enumerate(strategies, 1):
        bs.run(strategy, shard=f"{number}/2", output=f"{number}.csv", **FEW)
    return ["1.csv", "2.csv"]


WRITERS = {
    "run": lambda path, **more: bs.run(output=path, **FEW, **more),
    "per_game": lambda path, **more: bs.run(per_game=path, **FEW, **more),
    "sweep": lambda path, **more: bs.sweep(vary={"board": [6]}, output=path, **FEW, **more),
    "duel": lambda path, **more: bs.duel("hunt", "hunt", output=path, **FEW, **more),
    "log": lambda path, **more: bs.duel("hunt", "hunt", log=path, **FEW, **more),
    "tournament": lambda path, **more: bs.tournament("hunt,parity", output=path, **FEW, **more),
    "merge": lambda path, **more: bs.merge(shards("hunt", "hunt"), output=path, **more),
    "train": lambda path, **more: bs.train(rules=TINY, games=2000, output=path, **more),
    "hide": lambda path, **more: bs.hide(rules=TINY, layouts=2, games=99, output=path, **more),
    "learn": lambda path, **more: bs.learn(bs.place(2, rules=TINY), output=path, **more),
    "equilibrium": lambda path, **more: bs.equilibrium(TINY, output=path, **more),
    "Results": lambda path, **more: bs.run(**FEW).save(path, **more),
    "SweepResults": lambda path, **more: bs.sweep(vary={"board": [6]}, **FEW).save(path, **more),
    "Standings": lambda path, **more: bs.duel("hunt", "hunt", **FEW).save(path, **more),
    "Layouts": lambda path, **more: bs.place().save(path, **more),
    "Habit": lambda path, **more: bs.Habit("edge").save(path, **more),
    "Weights": lambda path, **more: bs.Weights(WEIGHTS).save(path, **more),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_only_overwrite_replaces_a_file(writer):
    notes = Path("notes.txt")
    notes.write_text("my notes")
    with pytest.raises(bs.InputError, match="overwrite"):
        WRITERS[writer](notes)
    assert notes.read_text() == "my notes"
    WRITERS[writer](notes, overwrite=True)
    assert notes.read_text() not in ("", "my notes")


@pytest.mark.parametrize(
    ("make", "path"),
    [
        (bs.Trained, "weights.json"),
        (lambda path: bs.Trained(bs.Weights(path)), "weights.json"),
        (bs.Expecting, "habit.json"),
        (lambda path: bs.Expecting(bs.Habit(Path(path))), "habit.json"),
        (lambda path: bs.Trained(WEIGHTS, bs.Expecting(path)), "habit.json"),
        (lambda path: bs.Trained(WEIGHTS, f"lookahead:expect={path}"), "habit.json"),
        (lambda path: bs.Bot([sys.executable, path]), "bot.py"),
    ],
)
def test_no_output_replaces_the_file_of_a_strategy(make, path):
    shutil.copy(WEIGHTS, "weights.json")
    shutil.copy(ROOT / "examples/bot.py", "bot.py")
    bs.Habit("edge").save("habit.json", SMALL)
    before, strategy = Path(path).read_text(), make(path)
    for call in (bs.run, lambda entrants, **more: bs.duel(strategy, "hunt", **more)):
        with pytest.raises(bs.InputError, match="both an input and an output"):
            call({"mine": strategy}, output=path, overwrite=True, **FEW)
    assert Path(path).read_text() == before


def test_no_output_replaces_the_file_of_a_placer_or_of_what_is_learned():
    bs.Habit("edge").save("habit.json", SMALL)
    bs.place(3, rules=SMALL).save("seen.csv")
    refused = pytest.raises(bs.InputError, match="both an input and an output")
    for placer, path in [(bs.Habit("habit.json"), "habit.json"), (Path("seen.csv"), "seen.csv")]:
        with refused:
            bs.run("hunt", placer=placer, output=path, overwrite=True, **FEW)
    with refused:
        bs.learn("seen.csv", rules=SMALL, output="seen.csv", overwrite=True)


def test_a_strategy_from_files_has_the_identity_of_its_text():
    bs.Habit("edge").save("habit.json", SMALL)
    ways = [
        bs.Trained(WEIGHTS, bs.Expecting("habit.json")),
        f"lookahead:expect=habit.json:weights={WEIGHTS}",
    ]
    assert len({bs.run({"mine": way}, **FEW).to_csv() for way in ways}) == 1


def density(views, bias=0):
    return views.pick(views.unshot + bias)


def biased(bias):
    return bs.Batched(density, parameters={"bias": bias})


NAMESAKES = {
    "built in": ("density", bs.Batched(density)),
    "parameters": (biased(1), biased(2)),
    "function": (bs.Batched(density), bs.Batched(lambda views: views.best(views.unshot))),
    "habit": (bs.Expecting("edge"), bs.Expecting("apart")),
}


@pytest.mark.parametrize("kind", NAMESAKES)
def test_another_strategy_of_the_same_name_is_refused_unless_vouched_for(kind):
    first, second = ({"density": strategy} for strategy in NAMESAKES[kind])
    refused = pytest.raises(bs.InputError, match="another strategy under the name 'density'")
    for call in (bs.run, lambda *given, **more: bs.sweep(*given, vary={"board": [6]}, **more)):
        saved = {"rules": SMALL, "output": "r.csv"}
        call(first, games=10, overwrite=True, **saved)
        with refused:
            call(second, games=20, resume=True, **saved)
        call(first, games=20, resume=True, **saved)
        assert (
            call(second, games=30, resume=True, vouch="density", **saved).summary()[0]["games"]
            == 30
        )
    files = shards(first, second)
    with refused:
        bs.merge(files)
    assert bs.merge(files, vouch=["density"]).games == 20


def test_a_contest_knows_a_function_from_the_built_in_strategy():
    mine, resumed = bs.Batched(density), {"output": "c.csv", "resume": True, **FEW}
    duel = bs.duel("density", "hunt", **resumed)
    with pytest.raises(bs.InputError, match="another strategy"):
        bs.duel(mine, "hunt", **resumed)
    assert bs.duel(mine, "hunt", vouch="density", **resumed).summary() == duel.summary()

    resumed["output"] = "t.csv"
    first = bs.tournament("density,hunt", **resumed)
    assert bs.tournament([mine, "hunt"], vouch="density", **resumed).summary() == first.summary()
    with pytest.warns(UserWarning, match="'density' has changed"):
        again = bs.tournament([mine, "hunt"], **resumed)
    assert again.summary() == bs.tournament([mine, "hunt"], **FEW).summary()


def test_a_name_that_cannot_be_checked_is_pointed_out():
    def strip_identities(path):
        lines = Path(path).read_text().splitlines()
        Path(path).write_text("".join(line.rpartition(",")[0] + "\n" for line in lines))

    mine, saved = {"mine": "hunt"}, {"output": "r.csv", "overwrite": True, **FEW}
    for call in (bs.run, lambda *given, **more: bs.sweep(*given, vary={"board": [6]}, **more)):
        call(mine, **saved)
        strip_identities("r.csv")
        with pytest.warns(UserWarning, match="matched by its name"):
            call(mine, output="r.csv", resume=True, **FEW)
    files = shards(mine, mine)
    strip_identities(files[0])
    with pytest.warns(UserWarning, match="matched by its name"):
        bs.merge(files)


def test_an_interrupted_training_resumes():
    shutil.copy(ROOT / "tests/data/format-1/weights.json", "w.unchecked.json")
    settings = {
        "rules": bs.Rules(board=5, fleet=[3, 2], salvo=2),
        "games": 2000,
        "output": "w.json",
    }
    with pytest.raises(bs.InputError, match="interrupted training"):
        bs.train(**settings)
    assert bs.train(resume=True, **settings).weights == bs.Weights("w.json")
    assert not Path("w.unchecked.json").exists()


APART = bs.Rules(board=8, fleet=[3, 2], touch="none")


@pytest.mark.parametrize(
    "call",
    [
        lambda: bs.run("tuned", rules=APART, games=1),
        lambda: bs.sweep("tuned", rules=APART, vary={"board": [8]}, games=1),
        lambda: bs.duel("hunt", "tuned", rules=APART, games=1),
        lambda: bs.replay("tuned", rules=APART),
        lambda: bs.record("tuned", rules=APART, games=1),
        lambda: bs.aim("tuned", bs.View(rules=APART)),
    ],
)
def test_it_is_said_where_tuned_plays_as_density(call):
    with pytest.warns(UserWarning, match="tuned plays as density") as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]


def test_nothing_is_said_of_rules_that_a_sweep_does_not_play():
    with warnings.catch_warnings(action="error"):
        bs.sweep("tuned", rules=APART, vary={"rules": ["classic"]}, games=1)


def test_the_difference_is_that_of_the_table():
    results = bs.run("hunt,density", rules=bs.Rules(board=5, fleet=[3]), games=200, adjust=True)
    rows = {row["strategy"]: row for row in results.summary()}
    for adjusted, column in [(None, "adjusted"), (True, "adjusted"), (False, "mean")]:
        gap = results.difference("hunt", "density", adjusted=adjusted).mean
        assert gap == pytest.approx(rows["hunt"][column] - rows["density"][column])
    assert f"{results.difference('hunt', 'density').mean:.2f}" in str(results)
