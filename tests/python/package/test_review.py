import pickle
from pathlib import Path

import battlesim as bs
import numpy as np
import pytest

RULES = bs.Rules(board=5, fleet=[3, 2])
FLAGS = "--board 5 --fleet 3,2 --against density --standard-error 0.8"


def total_of(losses):
    return next(row for row in losses.summary() if row["part"] == "total")


def test_a_function_is_reviewed_and_may_be_the_reference():
    def in_order(views):
        return views.candidates.reshape(len(views), -1).argmax(axis=1)

    mine = bs.Batched(in_order)
    losses = bs.review(mine, against="density", rules=RULES, games=40, standard_error=0.8)
    gap = bs.run([mine, "density"], rules=RULES, games=40).difference("in_order", "density")
    assert total_of(losses)["loss"] == pytest.approx(gap.mean)
    assert pickle.loads(pickle.dumps(losses)).mistakes == losses.mistakes
    mistake = losses.mistakes[0]
    advice = bs.analyze(mistake.position, rules=RULES, strategy="density").next_shots
    assert mistake.fired != mistake.reference == advice
    other_way = bs.review("density", against=mine, rules=RULES, games=40, worst=0)
    assert total_of(other_way)["loss"] == pytest.approx(-gap.mean)
    assert "searching" in [text.get_text() for text in losses.plot().axes[0].get_yticklabels()]


def test_a_reference_that_was_fitted_to_other_rules_is_pointed_out():
    with pytest.warns(UserWarning, match="tuned"):
        bs.review("hunt", rules=bs.Rules(board=5, fleet=[3, 2]), games=5, worst=0)


def test_a_log_is_graded_as_the_command_grades_it(sh):
    Path("log.csv").write_text("who,cell,result\nAnn,A1,miss\nAnn,A1,miss\nBob,C3,hit\n")
    line = f"battlesim review log.csv {FLAGS} --column player=who --expect sequential"
    printed = sh(f"{line} --format csv --per-shot shots.csv 2>/dev/null")
    with pytest.warns(UserWarning, match="not sunk in 2 of 2"):
        losses = bs.review(
            Path("log.csv"),
            rules=RULES,
            columns={"player": "who"},
            against="density",
            expect="sequential",
            standard_error=0.8,
        )
    assert losses.render("csv") == printed
    assert losses.per_shot.render("csv") == Path("shots.csv").read_text()
    assert np.array_equal(losses.per_shot.to_pandas()["result"], ["miss", "repeat", "hit"])


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"strategies": "hunt", "file": "log.csv"},
        {"strategies": "hunt", "per_shot": "shots.csv"},
        {"strategies": "hunt", "standard_error": 0},
        {"file": "log.csv", "games": 10},
        {"file": "absent.csv"},
    ],
)
def test_arguments_that_cannot_go_together_are_refused(arguments):
    with pytest.raises(bs.InputError):
        bs.review(**arguments)
