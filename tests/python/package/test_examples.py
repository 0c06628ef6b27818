"""The package's examples, its page of the manual, and its docstrings."""

import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import battlesim as bs
import pytest
from conftest import PAGES, ROOT, blocks, page_name


def test_the_numpy_density_is_near_the_built_in_one(sh):
    table = sh("python $ROOT/examples/numpy_density.py")
    means = dict(re.findall(r"^(\w+) +([\d.]+) +[\d.]+ to", table, re.MULTILINE))
    assert abs(float(means["numpy_density"]) - float(means["density"])) < 1


def test_the_policy_learns_to_beat_parity(sh):
    printed = sh("python $ROOT/examples/train_policy.py --steps 3000 --games 2000")
    assert float(re.search(r"policy - parity: (\S+)", printed)[1]) < -1


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=page_name)
def test_the_python_of_a_page_runs_and_prints_what_it_shows(sh, page):
    """A `py` block holds what needs more than CI installs."""
    Path("page.py").write_text(blocks(page, "python"))
    printed = {line.rstrip() for line in sh("python page.py").splitlines()}
    assert [
        line for line in blocks(page, "printed").splitlines() if line not in printed | {"...", ""}
    ] == []


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "rust")], ids=page_name)
def test_the_rust_of_a_page_comes_from_the_examples_which_are_compiled(page):
    sources = "".join(path.read_text() for path in (ROOT / "examples").glob("*.rs"))
    assert [line for line in blocks(page, "rust").splitlines() if line not in sources] == []


def test_the_docstrings_examples_hold():
    names = {module.name for module in pkgutil.iter_modules(bs.__path__)} - {"__main__", "sb3"}
    modules = [bs, *(importlib.import_module(f"battlesim.{name}") for name in names)]
    results = [doctest.testmod(module) for module in modules]
    assert sum(one.attempted for one in results) > 5 and not any(one.failed for one in results)


def test_all_that_is_public_has_a_docstring():
    for name in bs.__all__:
        item = getattr(bs, name)
        members = inspect.getmembers(item, inspect.isroutine) if inspect.isclass(item) else []
        assert item.__doc__, name
        assert [key for key, own in members if key[0] != "_" and not own.__doc__] == []


def test_numpy_is_all_that_it_needs(sh):
    hidden = "sys.modules.update(dict.fromkeys(['gymnasium', 'pandas', 'matplotlib', 'scipy']))"
    line = f"import sys; {hidden}; import battlesim; print(battlesim.run('hunt', games=9).games)"
    assert sh(f'python -c "{line}"') == "9\n"
