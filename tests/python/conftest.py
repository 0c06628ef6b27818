"""These tests run the `battlesim` that is on the PATH."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    """All of a page's code in one language."""
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S))


@pytest.fixture
def sh(tmp_path, monkeypatch):
    """Runs a shell line in an empty folder, with the project at $ROOT, and returns its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROOT", str(ROOT))

    def run(line, status=0):
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", line], capture_output=True, text=True
        )
        assert done.returncode == status, f"{line}\n{done.stdout}\n{done.stderr}"
        return done.stderr if status else done.stdout

    return run
