"""Each function of the package gives what the command does."""

import csv
import io
import pickle
from pathlib import Path

import battlesim as bs
import numpy as np
import pytest

SMALL = bs.Rules(board=6, fleet=[3, 2])
FLAGS = "--board 6 --fleet 3,2"
TINY = bs.Rules(board="5x2", fleet=[2])

PAIRS = {
    "": lambda: bs.run(),
    "--games 2k --strategy density,tuned --adjust --seed 7 --rules compact": lambda: bs.run(
        ["density", "tuned"], games=2e3, adjust=True, seed=7, rules="compact"
    ),
    "--games 500 --strategy a=hunt,b=density:hit=3 --salvo 3 --within 60": lambda: bs.run(
        {"a": "hunt", "b": "density:hit=3"}, games=500, rules=bs.Rules(salvo=3)
    ).within(60),
    f"--games all --strategy density {FLAGS}": lambda: bs.run("density", games="all", rules=SMALL),
    "--strategy hunt --until-precision 0.2 --placer edge": lambda: bs.run(
        "hunt", until_precision=0.2, placer="edge"
    ),
    "--strategy hunt,parity --until-decided": lambda: bs.run("hunt,parity", until_decided=True),
    "sweep --vary board=1,6,7 --vary fleet=3+2,4 --games 200": lambda: bs.sweep(
        vary={"board": [1, 6, 7], "fleet": [(3, 2), [4]]}, games=200
    ),
    "sweep --vary density:hit=2,8 --games 200": lambda: bs.sweep(
        vary={"density:hit": [2, 8]}, games=200
    ),
    "duel hunt density --games 500 --placer-b edge --turns streak": lambda: bs.duel(
        "hunt", "density", games=500, placer_b="edge", rules=bs.Rules(turns="streak")
    ),
    "duel hunt parity --until-decided": lambda: bs.duel("hunt", "parity", until_decided=True),
    "tournament hunt parity density --games 300 --gauntlet": lambda: bs.tournament(
        ["hunt", "parity", "density"], games=300, gauntlet=True
    ),
    "analyze --shots 'E5 miss, F6 hit' --strategy tuned": lambda: bs.analyze(
        ["E5 miss", "F6 hit"], strategy="tuned"
    ),
    "solve --board 5x2 --fleet 2": lambda: bs.solve(rules=TINY),
    "solve --board 5x2 --fleet 2 --shots 'B2 miss'": lambda: bs.solve("B2 miss", rules=TINY),
    "solve --board 5x2 --fleet 2 --within 4": lambda: bs.solve_within(4, rules=TINY),
    "solve --board 5x2 --fleet 2 --worst --shots 'B2 miss'": lambda: bs.solve_worst(
        rules=TINY, shots="B2 miss"
    ),
    "solve --board 5x2 --fleet 2 --bounds": lambda: bs.solve_bounds(rules=TINY),
    "replay --strategy hunt --game 9 --seed 3": lambda: bs.replay("hunt", game=9, seed=3),
    "place --games 3 --rules russian": lambda: bs.place(3, rules="russian"),
    f"tune --strategy density --games 20k {FLAGS}": lambda: bs.tune(
        "density", games=20_000, rules=SMALL
    ),
    f"hide --output h.csv --overwrite --layouts 20 --games 5k {FLAGS}": lambda: bs.hide(
        layouts=20, games=5000, rules=SMALL
    ),
}


@pytest.mark.parametrize("line", PAIRS)
def test_a_call_gives_the_commands_bytes(sh, line):
    report, printed = PAIRS[line](), sh(f"battlesim {line} --format csv")
    assert report.render("csv") == printed
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [list(row) for row in report.summary()] == [list(row) for row in rows]
    assert report.to_pandas().shape == (len(rows), len(rows[0]))
    short = sh(f"battlesim {line} --format markdown")
    assert report.render("markdown") == short
    assert report._repr_html_().count("<tr>") == len(short.splitlines()) - 1


def test_a_replay_can_draw_one_shot(sh):
    assert bs.replay(game=2, shot=5, adjust=True).render() == sh(
        "battlesim replay --game 2 --shot 5"
    )
    with pytest.raises(bs.InputError, match="no shot 101"):
        bs.replay(shot=101)


def test_the_package_brings_the_command(sh):
    line = "--games 1000000 --strategy hunt"
    assert sh(f"python -m battlesim {line}") == sh(f"battlesim {line}")
    assert "unknown" in sh("python -m battlesim --strategy hnut", status=2).lower()


def test_files_pass_both_ways(sh):
    sh("battlesim --games 900 --adjust --output command.csv --per-game games.csv")
    bs.run(games=400, adjust=True, output="python.csv")
    results = bs.run(games=900, adjust=True, output=Path("python.csv"), resume=True)
    assert Path("python.csv").read_text() == Path("command.csv").read_text() == results.to_csv()
    assert bs.load("command.csv").summary() == results.summary()
    assert bs.compare("games.csv").render("csv") == sh("battlesim compare games.csv --format csv")

    for shard in (1, 2):
        bs.run(games=900, adjust=True, shard=f"{shard}/2", output=f"part{shard}.csv")
    assert bs.merge(Path().glob("part*.csv")).to_csv() == results.to_csv()

    sh("battlesim sweep --vary board=8,9 --games 50 --output sweep.csv")
    assert [run.rules.width for run in bs.load_sweep("sweep.csv").runs] == [8, 9]
    printed = sh(
        "battlesim tournament hunt parity --games 50 --ratings --output t.csv --format csv"
    )
    assert bs.load_standings("t.csv").ratings.render("csv") == printed


def test_another_programs_table_is_read(sh):
    Path("theirs.csv").write_text("agent;moves;won\na;40;1\na;42;1\nb;50;1\nb;54;1\nb;99;0\n")
    columns = {"shots": "moves", "strategy": "agent"}
    assert (
        abs(bs.compare("theirs.csv", columns=columns, where={"won": 1}).summary()[0]["difference"])
        == 11
    )
    with pytest.raises(ValueError, match="won"):
        bs.compare("theirs.csv", columns=columns)


def test_a_column_can_be_ignored(sh):
    Path("theirs.csv").write_text("strategy,shots,won\na,40,1\na,42,0\nb,50,1\nb,54,1\n")
    with pytest.raises(bs.InputError, match="won"):
        bs.compare("theirs.csv")
    assert abs(bs.compare("theirs.csv", ignore="won").summary()[0]["difference"]) == 11
    with pytest.raises(bs.InputError, match="are for files"):
        bs.analyze("A1 hit", ignore="won")


def test_shots_are_games_by_strategies():
    results = bs.run(["hunt", "density"], games=300, seed=5)
    assert results.shots.shape == (300, 2) and results.strategies == ["hunt", "density"]
    assert results.shots[16].tolist() == [
        bs.replay(name, game=17, seed=5).score for name in results.strategies
    ]
    gap = np.diff(results.shots).mean()
    assert results.difference("density", "hunt").mean == pytest.approx(gap)
    assert bs.compare(results).summary()[0]["paired"] is True
    assert results.worst_games["hunt"] == results.shots[:, 0].argmax() + 1
    assert results.distributions["hunt"][60] == (results.shots[:, 0] == 60).sum()


def test_a_huge_run_says_that_it_kept_no_shots():
    with pytest.raises(bs.Error, match="keep_scores=True"):
        bs.run("random", games=10**7 + 1, rules=TINY).shots  # noqa: B018


def test_exact_answers_agree_with_every_layout():
    ships = bs.place("all", rules=SMALL).ships > 0
    assert len(ships) == bs.count(SMALL) == bs.count(SMALL, threads=1)
    fitting = ships[~ships[:, 0, 1] & ships[:, 3, 2]]
    analysis = bs.analyze("B1 miss, C4 hit", rules=SMALL, threads=1)
    assert analysis.exact and analysis.layouts == len(fitting)
    assert analysis.chances == pytest.approx(fitting.mean(0))
    assert bs.count("classic") == 15_046_987_768
    assert bs.analyze(rules=bs.Rules(board="12x10")).chances.shape == (10, 12)


def test_layouts_serve_as_a_placer(sh):
    layouts = bs.place(40, rules=SMALL, seed=4)
    layouts.save("layouts.csv")
    dealt = bs.run("density", rules=SMALL, games=40, seed=4).shots
    for placer in (layouts, Path("layouts.csv"), pickle.loads(pickle.dumps(layouts))):
        assert (bs.run("density", rules=SMALL, games=40, placer=placer).shots == dealt).all()


def test_rules_are_values():
    for rules in [*map(bs.Rules, bs.presets()), bs.Rules(fleet={"Big One": 4, "Dinghy": 1})]:
        assert pickle.loads(pickle.dumps(rules)) == rules == eval(f"bs.{rules!r}")
    wide = bs.Rules(board="12x10")
    assert wide != bs.Rules()
    assert (wide.index("B3"), wide.index((2, 1)), wide.cell(25)) == (25, 25, "B3")


def test_every_figure_is_drawn():
    drawn = {
        "distribution won-by means": bs.run(games=200, adjust=True),
        "sweep gaps board-size": bs.sweep(vary={"board": [7, 8]}, games=50),
        "cross-table ratings": bs.tournament(["hunt", "parity", "density"], games=50),
        "chances": bs.analyze("A1 hit"),
        "layouts": bs.place(5),
        "replay": bs.replay(game=2),
    }
    for figures, report in drawn.items():
        for name in figures.split():
            figure = report.plot(name, title="Mine")
            assert figure.get_suptitle() == "Mine" and figure._repr_png_().startswith(b"\x89PNG")
            assert name == "chances" or "seed 1" in figure.get_supxlabel(), name
        with pytest.raises(bs.InputError, match=name):
            report.plot("pie")


def test_a_name_stays_text_in_a_notebook():
    page = bs.run({"a<script>": "hunt"}, games=5)._repr_html_()
    assert "a&lt;script&gt;" in page and "<script>" not in page


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bs.run("hnut"), "hunt"),
        (lambda: bs.run([]), "strateg"),
        (lambda: bs.run(len), "Batched"),
        (lambda: bs.run(games=0), "games"),
        (lambda: bs.run(games=2.5), "games"),
        (lambda: bs.run(games=float("nan")), "games"),
        (lambda: bs.run(seed=-1), "seed"),
        (lambda: bs.run(threads=0), "threads"),
        (lambda: bs.run(resume=True), "output"),
        (lambda: bs.run(until_precision=-1), "precision"),
        (lambda: bs.run(games="all", placer="edge"), "placer"),
        (lambda: bs.Rules("clasic"), "classic"),
        (lambda: bs.Rules(board=27), "26"),
        (lambda: bs.Rules(board=(10, 12)), "width by height"),
        (lambda: bs.sweep(vary={"board": "8,9"}), "list"),
        (lambda: bs.analyze("K1 hit"), "K1"),
        (lambda: bs.place("all"), "1,000,000"),
        (lambda: bs.load("no such file.csv"), "no such file.csv"),
        (lambda: bs.Layouts([["A1-A3", "A1-B1"]], rules=SMALL), "A1"),
        (lambda: bs.compare(), "files"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises((bs.InputError, TypeError), match=cause):
        call()


def test_a_duel_takes_two_fleets_and_gives_the_lengths_of_its_games() -> None:
    rules = bs.Rules(board="3x1", fleet=[1])
    duel = bs.duel("random", "random", rules=rules, fleet_a=[2], fleet_b="3", games=300)
    (pair,) = duel.summary()
    lengths = {row["turns"]: row["games"] for row in duel.lengths.summary()}
    assert lengths == {2: pair["b_wins"], 3: pair["draws"]}
    assert pair["mean_turns"] == pytest.approx((2 * lengths[2] + 3 * lengths[3]) / 300)
