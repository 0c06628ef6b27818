"""Tables for a paper, baselines and the page of HTML."""

import pickle
from pathlib import Path

import battlesim as bs
import pytest

SMALL = {"rules": bs.Rules(board=5, fleet=[3, 2]), "games": 60}
FLAGS = "--board 5 --fleet 3,2 --games 60 --strategy random,hunt"


def test_a_sweeps_table_is_the_commands_in_latex_and_in_a_notebook(sh):
    sweep = bs.sweep(
        "random,hunt", vary={"touch": ["any", "none"]}, baseline="random", change="touch", **SMALL
    )
    line = f"battlesim sweep {FLAGS} --vary touch=any,none --baseline random --change touch"
    assert sweep.render("latex") == sh(f"{line} --format latex --output s.csv")
    for copy in pickle.loads(pickle.dumps(sweep)), bs.load_sweep("s.csv").baseline("random"):
        assert copy.change("touch")._repr_html_() == sweep._repr_html_()
    last_row = sweep.render("markdown").splitlines()[-1].strip("| ").split(" | ")
    assert "".join(f"<td>{cell}</td>" for cell in last_row) in sweep._repr_html_()
    assert "60 games each, seed 1" in sweep._repr_html_()

    first, second = sweep.runs
    change, row = second.change(first, "hunt", "random"), sweep.summary()[-1]
    assert change.interval == pytest.approx((row["change_low"], row["change_high"]))


def test_a_notebook_keeps_the_zeros_of_a_rounded_number():
    standings = bs.tournament("random,hunt,density", **SMALL | {"games": 10})
    for line in standings.render("markdown").splitlines()[2:]:
        cells = "".join(f"<td>{cell.strip()}</td>" for cell in line.split("|")[1:-1])
        assert ".0</td>" in cells and cells in standings._repr_html_()


def test_a_run_takes_a_baseline_before_or_after_it_plays():
    results = bs.run("random,hunt", baseline="random", **SMALL)
    assert results.summary() == bs.run("random,hunt", **SMALL).baseline("random").summary()
    assert results.summary()[1]["gap"] == pytest.approx(results.difference("hunt", "random").mean)
    with pytest.raises(bs.InputError, match="unknown baseline"):
        bs.run("hunt", baseline="parity", games=10**12, keep_scores=False)


def test_a_report_is_the_commands_page(sh):
    standings = bs.tournament("random,hunt", output="t.csv", **SMALL)
    assert bs.report("t.csv", output="t.html") == sh("battlesim report t.csv --output -")
    with pytest.raises(bs.InputError, match="holds a report"):
        bs.report(standings, output="t.html")
    bs.report([standings, bs.run("hunt", **SMALL)], output="t.html", overwrite=True)
    assert Path("t.html").read_text(encoding="utf-8").count("<h2>") == 2
