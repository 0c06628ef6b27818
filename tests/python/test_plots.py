import ast
import importlib
import re
from pathlib import Path

import pytest
from conftest import ROOT

PLOT = "python3 $ROOT/scripts/plot.py"
RUN = "battlesim --games 2000 --strategy hunt,density"
REVIEW = "battlesim review --games 50 --strategy hunt,parity --against density"
SWEEP = "battlesim sweep --games 200 --strategy hunt,density --vary board=4,7,8"
ISLAND = "--board 6 --fleet 3x2,hx/x. --land 'a1:b2 e5'"


@pytest.mark.parametrize(
    ("figure", "source", "words"),
    [
        ("distribution", f"{RUN} --output -", ["shots to win", "2,000 games each, seed 1"]),
        ("won-by", f"{RUN} --output -", ["share of games won", "density", "not adjusted"]),
        ("means", f"{RUN} --output -", ["95% interval", "hunt"]),
        ("means", f"{RUN} --adjust --output -", ["luck taken out", "for luck", " ± 0.04"]),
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
        ("replay", "battlesim replay --game 2 --format csv", ["sunk", "seed not recorded"]),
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


@pytest.fixture
def draw(sh, monkeypatch):
    """Draws a kind of figure from what a command prints, in this process."""
    monkeypatch.syspath_prepend(ROOT / "scripts")
    catalogue = importlib.import_module("figures.catalogue")

    def figure(kind, source, **words):
        sh(f"({source}) > in.csv")
        return catalogue.figure_of(kind, [Path("in.csv")], **words)

    return figure


def legend_of(figure):
    """Each name in the legend, with its line."""
    (legend,) = figure.legends
    names = [text.get_text() for text in legend.get_texts()]
    return dict(zip(names, legend.legend_handles, strict=True))


def heights_of(axes):
    return [list(drawn.lines[0].get_ydata()) for drawn in axes.containers]


def ticks_of(axes):
    return [text.get_text() for text in axes.get_xticklabels()]


@pytest.mark.parametrize("ending", ["--output -", "--format csv"])
def test_a_swept_parameter_runs_along_the_axis(sh, draw, ending):
    sweep = "battlesim sweep --games 50 --strategy hunt --vary density:hit=32,2,8"
    figure = draw("sweep", f"{sweep} {ending}")
    (axes,) = figure.axes
    assert (axes.get_xlabel(), ticks_of(axes)) == ("density:hit", ["2", "8", "32"])
    assert list(legend_of(figure)) == ["hunt", "density"]
    table = sh(f"{sweep} --format csv").splitlines()[1:]
    hunt, high, low, middle = (float(line.split(",")[8]) for line in table)
    assert heights_of(axes) == [[hunt] * 3, [low, middle, high]]


@pytest.mark.parametrize(
    ("names", "ticks", "lines"),
    [
        (["a:x=1", "a"], ["1", "default"], ["a"]),
        (["a:x=2:y=5", "a:x=-1:y=5", "bot:b:x=1"], ["-1", "2"], ["a:y=5", "bot:b:x=1"]),
        (["a", "a:x=1:y=2"], [""], ["a", "a:x=1:y=2"]),
    ],
)
def test_only_a_whole_grid_of_values_is_a_swept_parameter(draw, names, ticks, lines):
    rows = "".join(f"{name},30,4\n" for name in names)
    figure = draw("sweep", f"echo 'strategy,shots,count\n{rows}'")
    assert (ticks_of(figure.axes[0]), list(legend_of(figure))) == (ticks, lines)


def test_a_strategy_keeps_its_colour(draw):
    few = draw("won-by", "battlesim --games 20 --strategy mine=hunt,parity --output -")
    more = "battlesim sweep --games 20 --strategy density,parity,other=hunt,mine=random"
    many = legend_of(draw("sweep", f"{more} --vary board=7,8 --output -"))
    colours = {name: line.get_color() for name, line in legend_of(few).items()}
    assert colours == {name: many[name].get_color() for name in ["mine", "parity"]}
    assert colours == {"mine": "#00B8C4", "parity": "#009E73"}


@pytest.mark.parametrize("kind", ["distribution", "won-by", "sweep", "gaps", "board-size"])
def test_twelve_lines_differ_and_their_legend_covers_nothing(draw, kind):
    names = ",".join(f"pupil{number}=hunt" for number in range(1, 13))
    boards = "7" if kind in ("distribution", "won-by") else "7,8"
    sweep = f"battlesim sweep --games 20 --strategy {names} --vary board={boards} --output -"
    figure = draw(kind, sweep)
    lines = legend_of(figure).values()
    assert len({line.get_marker() for line in lines}) == 12
    assert len({(line.get_color(), str(line._unscaled_dash_pattern)) for line in lines}) == 12
    figure.draw_without_rendering()
    box = figure.legends[0].get_window_extent()
    assert not any(box.overlaps(axes.get_window_extent()) for axes in figure.axes)
    assert "20 games each, seed 1, not adjusted" in figure.get_supxlabel().replace("\n", " ")


@pytest.mark.parametrize("flags", ["", "--adjust"])
def test_gaps_are_the_same_from_a_results_file_and_from_the_table(draw, flags):
    sweep = (
        f"battlesim sweep --games 40 --board 5 --fleet 3,2 --seed 7 --vary touch=any,none {flags}"
    )
    of_file = draw("gaps", f"{sweep} --output -")
    of_table = draw("gaps", f"{sweep} --format csv", note="seed 7")

    def points(figure):
        return [line.get_xydata().tolist() for line in figure.axes[0].get_lines()]

    assert points(of_file) == points(of_table) and max(heights_of(of_file.axes[0])[0]) > 1
    for figure in (of_file, of_table):
        caption = figure.get_supxlabel()
        assert "seed 7" in caption and "not recorded" not in caption
        assert ("adjusted for luck" in caption) == bool(flags)


def test_gaps_says_what_it_lacks(sh):
    sh("battlesim --games 20 --output run.csv")
    sh("battlesim sweep --games 20 --vary board=8 --output s")
    assert "only the results file of a sweep" in sh(f"{PLOT} gaps run.csv", status=2)
    assert "put battlesim on the PATH" in sh(f"BATTLESIM=./missing {PLOT} gaps s", status=2)


def test_a_replay_is_drawn_on_its_layout(sh):
    shots = len(sh(f"battlesim replay {ISLAND} --game 3 --format csv | tee g.csv").splitlines()) - 1
    sh(f"battlesim place {ISLAND} --games 3 --output three.csv")
    sh(f"battlesim place {ISLAND} --seed 2 --output other.csv")
    sh(f"{PLOT} replay g.csv three.csv --note 'game 3' -o out.svg")
    words = [f"board 6x6, {shots} shots, game 3", "<!-- ship -->", "<!-- land -->"]
    assert all(word in Path("out.svg").read_text() for word in words)
    assert "no layout agrees" in sh(f"{PLOT} replay g.csv other.csv", status=2)


def test_the_script_as_one_file_draws_the_same_pdf(sh):
    sh(f"{RUN} --output r.csv; battlesim example plot.py --output plot.py")
    sh(f"{PLOT} means r.csv -o a.pdf; python3 plot.py means r.csv -o b.pdf; cmp a.pdf b.pdf")
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    # A name that two modules define would be replaced there without a word.
    tree = ast.parse(Path("plot.py").read_text(encoding="utf-8"))
    names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names += [node.targets[0].id for node in tree.body if isinstance(node, ast.Assign)]
    assert len(names) == len(set(names))
