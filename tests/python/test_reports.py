"""Tables and reports in the programs that read them: LaTeX and a browser."""

import importlib
import json
import re
import shlex
from pathlib import Path
from urllib.parse import unquote

from conftest import ROOT

NAMES = ["a_b & 50%", r"[\end{x}] $#^~ <img src> *|"]
SMALL = "--board 5 --fleet 3,2 --games 50"

# Runs in the browser, and leaves what it found as the page's title.
INSPECT = """<script>
const sticksOut = (text) => {
  const [box, frame] = [text, text.closest("svg")].map((one) => one.getBoundingClientRect());
  return box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
};
const all = (selector) => [...document.querySelectorAll(selector)];
document.title = encodeURIComponent(JSON.stringify({
  figures: all("svg").filter((figure) => figure.getBoundingClientRect().height > 100).length,
  cut: all("svg text").filter(sticksOut).map((text) => text.textContent),
  cells: all("td").map((cell) => cell.textContent),
  images: all("img").length,
  loaded: performance.getEntriesByType("resource").length,
}));
</script>"""


def test_latex_compiles_the_tables(sh):
    a, b = (shlex.quote(f"{name}=hunt") for name in NAMES)
    lines = [
        f"--strategy {a} --strategy random --strategy {b} --within 12",
        f"sweep --vary touch=any,none --strategy {a},random --baseline random --change touch",
        f"tournament {a} {b} random",
        f"duel {a} {b}",
    ]
    tables = [sh(f"battlesim {line} {SMALL} --format latex") for line in lines]
    assert all(r"a\_b \& 50\%" in table for table in tables)
    body = "\n".join(tables)
    Path("tables.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    )
    log = sh("pdflatex -halt-on-error -interaction=nonstopmode tables.tex")
    assert "Output written on tables.pdf" in log


def test_a_browser_shows_a_report_whole(sh):
    names = [*NAMES, *(f"pupil{number}" for number in range(10))]
    entrants = [shlex.quote(f"{name}=hunt") for name in names]
    strategies = f"--strategy {','.join(entrants)}"
    sh(f"battlesim {strategies} {SMALL} --output run.csv")
    sh(f"battlesim sweep --vary touch=any,none {strategies} {SMALL} --output sweep.csv")
    sh(f"battlesim tournament {' '.join(entrants)} {SMALL} --output class.csv")
    page = sh("battlesim report run.csv sweep.csv class.csv --output -")
    Path("report.html").write_text(page.replace("</body>", f"{INSPECT}</body>"))

    flags = "--headless --no-sandbox --disable-background-networking --user-data-dir=profile"
    shown = sh(f"chromium {flags} --dump-dom {Path('report.html').resolve().as_uri()}")
    found = json.loads(unquote(re.search("<title>(.*)</title>", shown)[1]))
    assert set(names) <= set(found.pop("cells"))
    assert found == {"figures": 7, "cut": [], "images": 0, "loaded": 0}


def test_a_report_has_the_colours_of_the_plots(sh, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    looks = importlib.import_module("figures.looks")
    names = [*looks.BUILT_IN_COLOURS, *(f"pupil{letter}" for letter in "abcdefghijk"), "Zoë"]
    rows = " ".join(f"--strategy {name}=hunt" for name in names)
    page = sh(
        f"battlesim {rows} --board 3 --fleet 2 --games 5 --output - | battlesim report - --output -"
    )
    assert re.findall(r'<circle .* fill="(.*)"', page) == list(map(looks.colour_of, names))
