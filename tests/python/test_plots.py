import re
from pathlib import Path

import pytest

PLOT = "python3 $ROOT/scripts/plot.py"
RUN = "battlesim --games 2000 --strategy hunt,density"
REVIEW = "battlesim review --games 50 --strategy hunt,parity --against density"
SWEEP = "battlesim sweep --games 200 --strategy hunt,density --vary board=4,7,8"
ISLAND = "--board 6 --fleet 3x2,hx/x. --land 'a1:b2 e5'"


@pytest.mark.parametrize(
    ("figure", "source", "words"),
    [
        ("distribution", f"{RUN} --output -", ["shots to win", "board 10x10", "2,000 games"]),
        ("won-by", f"{RUN} --output -", ["share of games won", "density"]),
        ("means", f"{RUN} --output -", ["95% interval", "hunt"]),
        ("means", f"{RUN} --adjust --output -", ["luck taken out", "plain", " ± 0.04"]),
        ("board-size", f"{RUN} --output -; {RUN} --board 7 --output -", ["side of the board"]),
        ("layouts", "battlesim place --games 50 --format csv", ["50 layouts"]),
        ("chances", "battlesim analyze --format csv", ["exact", "21.4"]),
        ("cross-table", "battlesim tournament hunt parity random --format csv", ["opponent"]),
        ("ratings", "battlesim tournament hunt random --ratings --format csv", ["Elo", "hunt"]),
        ("sweep", f"{SWEEP} --vary touch=any,none --output -", ["touch none", "7x7", "density"]),
        ("sweep", f"{SWEEP} --adjust --format csv", ["adjusted mean", "8x8", "reveal names"]),
        ("gaps", f"{SWEEP} --vary reveal=hits,sinks --format csv", ["paired gap", "reveal hits"]),
        ("means", f"{RUN} {ISLAND} --output -", ["fleet 3x2+HX/X.", "land A1:B2 E5"]),
        (
            "layouts",
            f"battlesim place {ISLAND} --format csv",
            ["ships of 6+3 cells", "<!-- land -->"],
        ),
        ("sweep", f"{SWEEP} --vary land=none,B2 --output -", ["land none", "land B2"]),
        ("losses", f"{REVIEW} --format csv", ["against density", "1 afloat", "blunders", "hunt"]),
        ("cost", "cat $ROOT/results/cost.csv", ["lookahead", "100 µs"]),
    ],
)
def test_each_figure_is_drawn_from_real_output(sh, figure, source, words):
    sh(f"({source}) > in.csv; {PLOT} {figure} in.csv --title 'My $title' -o out.svg")
    drawing = Path("out.svg").read_text()
    assert all(word in drawing for word in [*words, "My $title"])


def test_a_spreadsheets_file_draws_the_same_and_a_cut_one_is_refused(sh):
    text = sh(f"{RUN} --output - | tee clean.csv")
    Path("saved.csv").write_text("\ufeffMy run\r\n" + text.replace(",", ";"), encoding="utf-8")
    Path("cut.csv").write_text("\n".join(text.splitlines()[:-3]))
    sh(f"{PLOT} means clean.csv -o a.png; {PLOT} means saved.csv -o b.png; cmp a.png b.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "cut short" in sh(f"{PLOT} means cut.csv", status=2)


def test_an_exact_mean_has_no_error_bar(sh):
    sh("battlesim --board 4 --fleet 3 --games all --strategy hunt,optimal --output all.csv")
    sh(f"{PLOT} means all.csv -o out.svg")
    assert Path("out.svg").read_text().count("±") == 1


def test_exactness_comes_from_the_file_and_not_from_a_name(sh):
    text = sh("battlesim --board 4 --fleet 3 --games all --strategy hunt,optimal --output -")
    Path("renamed.csv").write_text(text.replace("hunt", "tuned").replace("optimal", "mine"))
    Path("named.csv").write_text(text)
    labels = []
    for name in ["named", "renamed"]:
        sh(f"{PLOT} means {name}.csv -o out.svg")
        labels.append(re.findall(r"[\d.]+ ± [\d.]+", Path("out.svg").read_text()))
    assert len(labels[0]) == 1
    assert labels[1] == labels[0]


def test_a_repeated_list_has_the_commands_interval(sh):
    sh("battlesim place --games 100 --output list.csv")
    run = "battlesim --strategy density --placer file:list.csv --games 1050 --format csv"
    row = sh(f"{run} --output r.csv").splitlines()[1].split(",")
    sh(f"{RUN} --output - >> r.csv; {PLOT} means r.csv -o out.svg")
    mean, high = float(row[2]), float(row[4])
    assert f"{mean:.1f} ± {high - mean:.1f}" in Path("out.svg").read_text()


def test_text_that_is_not_utf_8_is_refused_only_where_it_is_used(sh):
    text = "strategy,shots,count,note\nRené,30,4,\nRené,32,4,\n"
    Path("r.csv").write_text(text, encoding="cp1252")
    assert "line 2: 'strategy' is not in UTF-8" in sh(f"{PLOT} means r.csv", status=2)
    Path("a.csv").write_text(text, encoding="utf-16")
    Path("b.csv").write_bytes(text.encode()[:-1] + b"d\xe9j\xe0\n")
    sh(f"{PLOT} means a.csv -o a.svg; {PLOT} means b.csv -o b.svg; cmp a.svg b.svg")
    assert all(word in Path("a.svg").read_text(encoding="utf-8") for word in ["René", "31.00 ±"])


def test_a_table_from_r_draws_the_same(sh):
    header = "strategy,shots,count,salvo,adjusted_high"
    Path("a.csv").write_text(f"{header}\nNA,30,4,2,\nNA,32,4,2,\n")
    Path("b.csv").write_text(f'"",{header}\n"1",NA,30,4,2,NA\n"2",NA,32,4,2.00,NA\n"3",NA,NA\n')
    sh(f"{PLOT} means a.csv -o a.svg; {PLOT} means b.csv -o b.svg; cmp a.svg b.svg")
    assert "31.00 ±" in Path("b.svg").read_text(encoding="utf-8")


def test_rows_of_two_players_are_not_added_up(sh):
    Path("r.csv").write_text("strategy,player,shots,count\na,p,30,4\na,q,30,9\n")
    assert "line 3: only 'player'" in sh(f"{PLOT} means r.csv", status=2)


def test_a_refusal_lists_the_columns_that_were_seen(sh):
    Path("r.csv").write_text("agent,moves\na,40\n")
    assert "'agent', 'moves'" in sh(f"{PLOT} means r.csv", status=2)


def test_settings_that_change_together_share_an_axis(sh):
    sh("battlesim sweep --games 50 --vary rules=classic,russian,compact --output r.csv")
    sh(f"{PLOT} sweep r.csv -o out.svg")
    assert Path("out.svg").read_text().count('id="axes_') == 1


def test_a_contest_file_with_a_disqualified_bot_draws(sh):
    contest = "battlesim tournament hunt parity 'a$b$=random' broken=bot:false --games 50"
    sh(f"{contest} --output c.csv --ratings --format csv > r.csv", status=1)
    sh(f"{PLOT} cross-table c.csv -o c.svg; {PLOT} ratings r.csv -o r.svg")
    assert "broken" not in Path("c.svg").read_text()
    assert all(word in Path("r.svg").read_text() for word in ["not rated: broken", "a$b$"])
