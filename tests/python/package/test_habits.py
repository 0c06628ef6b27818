from pathlib import Path

import battlesim as bs
import pytest

TINY = bs.Rules(board=4, fleet=[3])


def test_the_best_habit_is_a_placer_and_an_expectation(tmp_path):
    value = bs.equilibrium(TINY, output=tmp_path / "best.json")
    assert value.exact and value.lower == value.upper == pytest.approx(5.684211)
    assert bs.Habit(tmp_path / "best.json") == value.habit
    assert bs.Habit.from_json(value.habit.to_json(TINY)) == value.habit
    optimum = bs.solve(rules=TINY, expect=value.habit)
    assert optimum.mean == pytest.approx(value.lower)
    row = bs.run(bs.Expecting(value.habit), rules=TINY, placer=value.habit).summary()[0]
    assert row["mean"] == pytest.approx(value.lower, abs=0.03)


def test_a_habit_is_learned_from_layouts_a_file_or_counts(tmp_path):
    rules = bs.Rules(board=6, fleet=[3, 2])
    layouts = bs.place(rules=rules, placer="edge", games=200)
    learned = bs.learn(layouts)
    assert learned.gain_interval[0] > 0
    assert bs.analyze(rules=rules, expect=learned.habit).chances[1:-1, 1:-1].max() < 0.03
    layouts.save(tmp_path / "seen.csv")
    assert bs.learn(tmp_path / "seen.csv", rules=rules).habit == learned.habit
    line = bs.Rules(board="3x1", fleet=[1])
    counted = bs.learn({"A1": 60_000, "B1": 30_000, "C1": 10_000}, rules=line)
    assert counted.gain is None
    chances = bs.analyze(rules=line, expect=counted.habit).chances
    assert chances[0] == pytest.approx([0.6, 0.3, 0.1], abs=0.01)


def test_a_habit_is_learned_from_another_programs_table(tmp_path):
    line, path = bs.Rules(board="2x1", fleet=[1]), tmp_path / "theirs.csv"
    path.write_text("who,square,seen\nann,A1,90\nann,B1,10\nbob,A1,5\nbob,B1,95\n")
    columns = {"cell": "square", "count": "seen"}
    learned = bs.learn(path, rules=line, columns=columns, where={"who": "ann"})
    assert learned.habit == bs.learn({"A1": 90, "B1": 10}, rules=line).habit


def test_bad_habits_are_refused():
    with pytest.raises(bs.InputError, match="cannot read edge"):
        bs.Habit(Path("edge"))
    with pytest.raises(bs.InputError, match="takes no 'expect'"):
        bs.run(bs.Expecting("edge", "hunt"), games=1)
    with pytest.raises(bs.InputError, match="impossible under the habit"):
        bs.analyze("E5 hit", expect="edge")
