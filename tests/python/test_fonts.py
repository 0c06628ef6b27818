"""A figure that a program saves, without plot.py's command line, suits a journal too."""

import importlib
from pathlib import Path

from conftest import ROOT


def test_a_pdf_has_truetype_fonts_and_no_type_3(sh, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    catalogue = importlib.import_module("figures.catalogue")
    sh("battlesim --games 20 --strategy hunt --output run.csv")
    catalogue.figure_of("means", [Path("run.csv")]).savefig("means.pdf")
    pdf = Path("means.pdf").read_bytes()
    assert b"/CIDFontType2" in pdf and b"/Type3" not in pdf
