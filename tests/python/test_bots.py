import csv

import pytest


@pytest.mark.parametrize("touch", ["any", "corners", "none"])
@pytest.mark.parametrize("reveal", ["hits", "sinks", "names", "wrecks", "ships"])
def test_density_through_the_protocol_scores_as_the_built_in_one(sh, touch, reveal):
    sh(
        f"battlesim --board 9x8 --touch {touch} --reveal {reveal} --games 150 --per-game g.csv"
        ' --strategy "density,bot:python3 $ROOT/tests/python/density_bot.py"'
    )
    with open("g.csv") as file:
        scores = [(row["shots"], row["outcome"]) for row in csv.DictReader(file)]
    assert len(scores) == 300
    assert scores[::2] == scores[1::2]


def test_the_example_bot_is_sound_and_reproducible(sh):
    bot = '"bot:python3 $ROOT/examples/bot.py"'
    assert sh(f"battlesim bot check {bot} --rules russian").startswith("OK")
    for line in [f"--strategy {bot} --output -", f"duel hunt {bot}"]:
        one, five = (sh(f"battlesim {line} --games 200 --threads {threads}") for threads in (1, 5))
        assert one == five
