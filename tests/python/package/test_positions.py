"""Drawings, clues, drawn layouts and the chances of many positions."""

import pickle
import re

import battlesim as bs
import numpy as np
import pytest

SMALL = bs.Rules(board=5, fleet=[3, 2])
DRAWING = [".....", "OXX..", "..X..", "...O.", "....."]


def test_every_call_takes_the_one_history():
    history = bs.History(drawing=DRAWING, clues="sunk = 1")
    assert bs.count(SMALL, shots=history) == bs.solve(history, rules=SMALL).layouts == 6
    analysis, layouts = (
        bs.analyze(history, rules=SMALL),
        bs.place("all", shots=history, rules=SMALL),
    )
    assert analysis.layouts == len(layouts) == 6
    assert np.allclose(analysis.chances, (layouts.ships > 0).mean(0))
    assert bs.count(SMALL, shots=pickle.loads(pickle.dumps(history))) == 6
    with pytest.raises(bs.InputError, match="`file`"):
        bs.analyze(history, rules=SMALL, file="shots.csv")


def test_a_question_is_one_line_over_drawn_layouts():
    question = bs.ask("B2:D4", rules=SMALL)
    assert np.allclose(question.chances * 956, [144, 116, 312, 212, 136, 36])
    assert question.exact and round(question.bits, 3) == 2.368
    layouts = bs.place(20_000, shots="", rules=SMALL, threads=2)
    assert layouts.exact and (layouts.weights == 1).all()
    found = np.bincount((layouts.ships[:, 1:4, 1:4] > 0).sum((1, 2))) / len(layouts)
    assert np.allclose(found, question.chances, atol=0.015)
    assert np.array_equal(bs.place(5, shots="", rules=SMALL, threads=1).ships, layouts.ships[:5])


def test_sinks_and_bits_are_arrays():
    analysis = bs.analyze("B1 hit", rules=bs.Rules(board="3x1", fleet=[2]))
    assert (analysis.sinks.tolist(), analysis.bits.tolist()) == ([[0.5, 0, 0.5]], [[1, 0, 1]])


@pytest.mark.parametrize("more", [{}, {"salvo": 3}, {"fleet": "HX/X.,2", "land": "C3"}], ids=str)
def test_a_recording_and_its_views_get_the_chances_of_analyze(more):
    rules, seen = bs.Rules(**{"board": 5, "fleet": [3, 2], **more}), []

    def spy(view):
        seen.append((view.game, view.history, bs.chances(view)))
        return view.pick(view.candidates)

    recording = bs.record(bs.Simple(spy), rules=rules, games=2)
    seen.sort(key=lambda position: position[0])
    labels = bs.chances(pickle.loads(pickle.dumps(recording)))
    assert labels.shape == (len(recording.actions), 5, 5)
    for (_, shots, chances), label in zip(seen, labels, strict=True):
        assert np.array_equal(label, chances)
        assert np.array_equal(label, bs.analyze(shots, rules=rules).chances)
    views = bs.Views(["A1 miss", "A2 hit"], rules=rules)
    expected = bs.analyze("A2 hit", rules=rules, expect="apart").chances
    assert np.array_equal(bs.chances(views, expect="apart")[1], expected)


def test_with_lettered_rows_the_arrays_lie_as_the_board_and_the_land_is_named_alike():
    wide = {"board": "5x3", "fleet": [2]}
    expected = bs.analyze("A3 miss", rules=bs.Rules(**wide, land="B1")).chances
    found = bs.analyze("C1 miss", rules=bs.Rules(**wide, land="A2"), letters="rows").chances
    assert np.array_equal(found, expected)
    history = bs.History(letters="rows", land="A5")
    assert bs.analyze(history, rules=bs.Rules(**wide)).chances[0, 4] == 0
    assert not bs.place(50, shots=history, rules=bs.Rules(**wide)).ships[:, 0, 4].any()


def test_questions_save_shots(sh):
    printed = sh("python $ROOT/examples/ask_questions.py --games 15")
    assert float(re.search(r"saved: (\S+)", printed)[1]) > 2


def test_drawn_layouts_print_with_the_numbers_that_the_shots_told():
    rules = bs.Rules(board="5x1", fleet=[2, 2], reveal="labels")
    layouts = bs.place(20, shots="A1 hit ship=2", rules=rules)
    assert [ship["from"] for ship in layouts.summary()[1::2]] == ["A1"] * 20


def test_weighted_draws_never_pass_for_exact_ones(tmp_path):
    rules = bs.Rules("russian", board=8)
    with pytest.warns(match="exact draws are out of reach"):
        layouts = bs.place(3, shots="A1 miss", rules=rules, placer="sequential")
    printed = [ship["weight"] for ship in layouts.summary()[::10]]
    assert np.allclose(printed, layouts.weights, atol=0)
    for use in (
        lambda: layouts.save(tmp_path / "drawn.csv"),
        lambda: bs.run("hunt", rules=rules, placer=layouts, games=3),
        lambda: bs.learn(layouts),
    ):
        with pytest.raises(bs.InputError, match="not exact"):
            use()
