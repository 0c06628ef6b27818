"""Holds the manual to the product.

`sh` blocks are run. Each line of an `output` block must be printed by the page's `sh` blocks, apart
from "...". A `console` block needs a person or many minutes, so only its arguments are checked.
"""

import re
from pathlib import Path

import pytest
from conftest import PAGES, ROOT, blocks, page_name


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=page_name)


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages_with("sh")
def test_the_commands_of_a_page_run_and_print_what_it_shows(sh, page):
    for folder in ["scripts", "examples", "results"]:
        Path(folder).symlink_to(ROOT / folder)
    # The binary is built already, and `cargo test` has had its own turn.
    script = blocks(page, "sh").replace("cargo run --release -- ", "battlesim ")
    lines = [line for line in script.splitlines() if not line.startswith("cargo ")]
    printed = {line.rstrip() for line in sh("\n".join(["exec 2>&1", *lines])).splitlines()}
    assert [
        line for line in blocks(page, "output").splitlines() if line not in printed | {"...", ""}
    ] == []


@pages_with("console")
def test_the_commands_that_cannot_run_here_have_valid_arguments(sh, page):
    for line in blocks(page, "console").replace("\\\n", "").splitlines():
        if line.startswith("battlesim "):
            assert "Usage:" in sh(line.split(" #")[0] + " --help")


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=page_name)
def test_every_link_leads_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in PAGES[1:] if f"({page_name(page)})" not in readme] == []


def test_every_help_ends_with_examples(sh):
    commands = re.findall(
        r"^  ([a-z]+)  ", sh("battlesim --help").split("Options:")[0], re.MULTILINE
    )
    assert len(commands) > 15
    for command in {"", "bot check", *commands} - {"help"}:
        assert sh(f"battlesim {command} --help").split("\n\n")[-1].startswith("Examples:"), command
