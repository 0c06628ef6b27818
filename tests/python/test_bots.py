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


@pytest.mark.parametrize(
    "rules",
    ["", "--board 12x7 --reveal ships", "--touch none --reveal wrecks", "--rules salvo"],
)
def test_the_example_for_many_plays_the_games_of_the_plain_example(sh, rules):
    def played(example, threads):
        sh(f"cp $ROOT/examples/{example} bot.py")  # Results have the command in them.
        run = f"battlesim {rules} --games 500 --threads {threads} --strategy 'bot:python3 bot.py'"
        duel = f"battlesim duel hunt 'bot:python3 bot.py' {rules} --games 5"
        games = "cut -d, -f1-5 g.csv"  # The two bots differ in their identities.
        return sh(f"{run} --per-game g.csv --overwrite --format csv && {games} && {duel} --log -")

    assert played("many_bot.py", 1) == played("many_bot.py", 3) == played("bot.py", 2)
    assert "with the same scores" in sh(
        f"battlesim bot check python3 $ROOT/examples/many_bot.py {rules}"
    )
