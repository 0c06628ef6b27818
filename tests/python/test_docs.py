"""Runs the `sh` blocks of the manual. A `console` block holds what cannot run unattended."""

import re
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_the_commands_of_a_page_run(sh, page):
    for folder in ["scripts", "examples"]:
        Path(folder).symlink_to(ROOT / folder)
    # The binary is built already, and `cargo test` has had its own turn.
    script = "".join(blocks(page)).replace("cargo run --release -- ", "battlesim ")
    lines = [line for line in script.splitlines() if not line.startswith("cargo ")]
    assert lines
    sh("\n".join(lines))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_help_ends_with_examples(sh):
    commands = re.findall(
        r"^  ([a-z]+)  ", sh("battlesim --help").split("Options:")[0], re.MULTILINE
    )
    assert len(commands) > 15
    for command in {"", "bot check", *commands} - {"help"}:
        assert sh(f"battlesim {command} --help").split("\n\n")[-1].startswith("Examples:"), command
