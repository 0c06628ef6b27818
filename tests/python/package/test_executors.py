"""An executor's workers give the bytes of a single run."""

import os
import signal
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from pathlib import Path

import battlesim as bs
import numpy as np
import pytest
from conftest import ROOT
from distributed import Client, LocalCluster

TINY = bs.Rules(board="4x3", fleet=[2, 1])


def anywhere(view, bias=0):
    return view.pick(view.unshot + bias * np.eye(*view.rules.shape))


def by_neighbours(views):
    """Its shots depend on which games share its batch."""
    return views.best(np.roll(np.arange(12), len(views)))


def broken(view):
    return 1 // 0 if view.game == 25 else view.unshot.argmax()


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2) as executor:
        yield executor


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Stalling(Executor):
    """It plays the first few tasks at once, and never starts the others."""

    def __init__(self, played):
        self.played, self.futures = played, []

    def submit(self, function, *arguments):
        self.futures.append(Future())
        if len(self.futures) <= self.played:
            self.futures[-1].set_result(function(*arguments))
        return self.futures[-1]


def interrupt(done, total):
    if done:
        raise KeyboardInterrupt


def same_bytes(*pairs):
    return all(Path(a).read_bytes() == Path(b).read_bytes() for a, b in pairs)


@pytest.mark.parametrize(
    "settings",
    [
        {"games": 61},
        {"games": 61, "adjust": True, "placer": "edge"},
        {"games": 61, "shard": "2/3", "baseline": "mine"},
        {"games": 2},
        {"games": "all"},
        {"games": 30, "placer": bs.place(7, rules=TINY)},
        {"games": 30, "rules": bs.Rules(board=5, fleet="XX/X.,HX", land="A1", salvo=2)},
    ],
    ids=lambda settings: " ".join(settings),
)
def test_a_run_has_the_same_bytes(pool, settings):
    strategies = {"mine": bs.Simple(anywhere), "density": "density"}
    settings = {"rules": TINY, "keep_scores": True, "seed": 4} | settings
    alone = bs.run(strategies, output="a.csv", per_game="a-games.csv", **settings)
    files = {"output": "b.csv", "per_game": "b-games.csv"}
    split = bs.run(strategies, executor=pool, tasks=4, **files, **settings)
    assert same_bytes(("a.csv", "b.csv"), ("a-games.csv", "b-games.csv"))
    assert str(split) == str(alone) and (split.shots == alone.shots).all()


def test_no_game_of_a_simple_strategy_is_played_twice():
    first_shots, executor = [], Stalling(99)

    def noting(view):
        first_shots.extend([] if view.history else [view.game])
        return anywhere(view)

    bs.run(bs.Simple(noting), rules=TINY, games=20, executor=executor, tasks=4)
    assert first_shots == list(range(1, 21)) and len(executor.futures) == 4


def test_a_batched_strategy_sees_the_same_batches():
    executor = Stalling(99)
    settings = {"rules": TINY, "games": 4200, "keep_scores": False}
    split = bs.run(bs.Batched(by_neighbours), executor=executor, tasks=50, **settings)
    assert split.to_csv() == bs.run(bs.Batched(by_neighbours), **settings).to_csv()
    assert len(executor.futures) == 3


@pytest.mark.parametrize(
    "settings", [{"games": 25}, {"games": 25, "adjust": True}, {"games": "all"}]
)
def test_a_sweep_has_the_same_bytes(pool, settings):
    mine = bs.Simple(anywhere, parameters={"bias": 0})
    vary = {"board": ["1x2", "2x2", "3x2"], "touch": ["any", "none"]}
    vary |= {"anywhere:bias": [0, 2], "density:hit": [2, 8]}
    workers = {"executor": pool, "tasks": 6}
    alone = bs.sweep(mine, vary=vary, rules=TINY, output="a.csv", **settings)
    split = bs.sweep(mine, vary=vary, rules=TINY, output="b.csv", **workers, **settings)
    assert same_bytes(("a.csv", "b.csv")) and split.render("csv") == alone.render("csv")
    assert len(alone.runs) == 3


def test_ctrl_c_saves_and_cancels_and_the_run_resumes(pool):
    settings = {"strategies": bs.Simple(anywhere), "rules": TINY, "games": 40}
    bs.run(output="a.csv", per_game="a-games.csv", **settings)
    settings |= {"output": "b.csv", "per_game": "b-games.csv"}
    stalling = Stalling(1)
    with pytest.raises(KeyboardInterrupt):
        bs.run(executor=stalling, tasks=4, progress=interrupt, **settings)
    assert bs.load("b.csv").games == 10
    assert [future.cancelled() for future in stalling.futures] == [False, True, True, True]
    reports = []
    bs.run(executor=pool, resume=True, progress=lambda *both: reports.append(both), **settings)
    assert same_bytes(("a.csv", "b.csv"), ("a-games.csv", "b-games.csv"))
    assert reports[-1] == (40, 40)


def test_a_sweep_submits_every_setting_at_once_and_resumes():
    settings = {"vary": {"board": [3, 4, 5]}, "rules": TINY, "games": 40}
    bs.sweep(output="a.csv", **settings)
    stalling, rest = Stalling(1), Stalling(99)
    with pytest.raises(KeyboardInterrupt):
        bs.sweep(output="b.csv", executor=stalling, tasks=6, progress=interrupt, **settings)
    assert len(stalling.futures) == 6
    assert [run.games for run in bs.load_sweep("b.csv").runs] == [20, 0, 0]
    bs.sweep(output="b.csv", executor=rest, tasks=1, resume=True, **settings)
    assert same_bytes(("a.csv", "b.csv")) and len(rest.futures) == 3


def test_a_task_keeps_its_scores_for_a_per_game_file_of_any_length():
    class FirstOnly(Executor):
        def submit(self, function, *arguments):
            raise LookupError(function(*arguments))

    settings = {"rules": TINY, "games": 2 * 10**9, "per_game": "g.csv", "tasks": 10**6}
    with pytest.raises(LookupError, match='^{"Ok"'):
        bs.run("random", executor=FirstOnly(), **settings)


def test_a_workers_exception_comes_back_and_the_earlier_games_are_saved(pool):
    with pytest.raises(ZeroDivisionError) as caught:
        bs.run(bs.Simple(broken), rules=TINY, games=40, executor=pool, tasks=4, output="r.csv")
    assert "game 25" in caught.value.__notes__[0] and bs.load("r.csv").games == 20


def test_a_worker_with_another_strategy_is_refused():
    class Elsewhere(Stalling):
        def submit(self, function, *arguments):
            Path("bot.py").write_text(text + "# Another version.\n")
            return super().submit(function, *arguments)

    text = (ROOT / "examples/bot.py").read_text()
    Path("bot.py").write_text(text)
    bot = bs.Bot([sys.executable, "bot.py"], name="mine")
    with pytest.raises(bs.Error, match="a worker played.*mine"):
        bs.run(bot, rules=TINY, games=2, executor=Elsewhere(1), tasks=1)


def test_what_cannot_work_is_refused_before_any_task():
    executor = Stalling(0)
    Path("notes.txt").write_text("Mine")
    for call in (bs.run, lambda **settings: bs.sweep(vary={"board": [8]}, **settings)):
        for settings, cause in [
            ({"until_precision": 0.5}, "all the games at the start"),
            ({"until_decided": True}, "all the games at the start"),
            ({"output": "notes.txt"}, "overwrite"),
            ({"tasks": 0}, "`tasks` must be"),
        ]:
            with pytest.raises(bs.InputError, match=cause):
                call(executor=executor, **settings)
        with pytest.raises(bs.InputError, match="needs `executor`"):
            call(tasks=2)
        with pytest.raises(TypeError, match="get_executor"):
            call(executor=4)
    assert not executor.futures


def test_a_function_that_cannot_be_sent_is_named(pool):
    with pytest.raises(Exception, match="(?i)can't (pickle|get local).*lambda"):
        bs.run(bs.Simple(lambda view: 0), games=9, executor=pool)


def test_a_sweep_on_dask_survives_the_death_of_a_worker(tmp_path):
    client_process, marker = os.getpid(), tmp_path / "killed"

    def mortal(view, bias):
        if view.game == 17 and bias and os.getpid() != client_process and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return view.pick(view.unshot + bias * np.eye(*view.rules.shape))

    mine = bs.Simple(mortal, parameters={"bias": 0})
    settings = {"vary": {"board": [3, 4], "mortal:bias": [0, 5]}, "rules": TINY, "games": 40}
    bs.sweep([mine, "hunt"], output="a.csv", **settings)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        bs.sweep([mine, "hunt"], output="b.csv", executor=client.get_executor(), **settings)
    assert marker.exists() and same_bytes(("a.csv", "b.csv"))
