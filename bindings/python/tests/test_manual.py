"""The manual's examples, the docstrings' and the notebook, which runs in a real kernel."""

import doctest
import importlib
import inspect
import os
import pkgutil
import re
import shutil
import subprocess
import sys

import pytest

import puzzle_search as ps


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/rules.md", "docs/tutorial.md"]
)
def test_the_manual_shows_real_output(page, root, tmp_path, monkeypatch):
    shutil.copytree(root / "puzzles", tmp_path / "puzzles", copy_function=shutil.copyfile)
    monkeypatch.chdir(tmp_path)
    assert_sessions_hold((root / page).read_text("utf-8"))


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a Unix shell")
def test_the_page_on_adding_a_puzzle_can_be_followed(root, tmp_path, monkeypatch):
    page = (root / "docs" / "adding-a-puzzle.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    (tmp_path / "class").mkdir()
    for name, code in re.findall(r"`(\S+)`:\n\n```python\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(code)
    assert_commands_hold(page)
    assert_sessions_hold(page)


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a Unix shell")
def test_the_page_on_rules_shows_real_commands(root, monkeypatch):
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    assert_commands_hold((root / "docs" / "rules.md").read_text("utf-8"))


def assert_commands_hold(page):
    commands = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
    for example in re.split(r"(?m)^\$ ", commands)[1:]:
        command, _, shown = example.partition("\n")
        printed = subprocess.run(command, shell=True, capture_output=True, text=True, check=True)
        assert doctest.OutputChecker().check_output(shown, printed.stdout, doctest.ELLIPSIS)


def assert_sessions_hold(page):
    blocks = re.findall(r"```pycon\n(.*?)```", page, re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "the page", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 < tried


def test_the_docstrings_show_real_output():
    names = [f"puzzle_search.{module.name}" for module in pkgutil.iter_modules(ps.__path__)]
    failed, tried = zip(*map(doctest.testmod, [ps, *map(importlib.import_module, names)]))
    assert sum(failed) == 0 < sum(tried)


def test_all_that_is_public_is_listed_and_has_a_docstring():
    assert sorted(ps.__all__) == sorted(name for name in vars(ps) if not name.startswith("_"))
    for name in ps.__all__:
        assert not inspect.getdoc(getattr(ps, name)).startswith(f"{name}("), name


# Jupyter's own libraries leave warnings behind.
@pytest.mark.filterwarnings("ignore")
def test_the_notebook_runs_and_its_results_draw_themselves(root):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(root / "examples" / "traffic_jam.ipynb", as_version=4)
    slow = (
        "ps._call._QUIET_SECONDS = 0\nps.iddfs(ps.load('../puzzles/fifteen05.txt'), timeout=0.3);"
    )
    notebook.cells.append(nbformat.v4.new_code_cell(slow))
    where = {"metadata": {"path": root / "examples"}}
    nbclient.NotebookClient(notebook, timeout=120, resources=where).execute()

    *outputs, progress = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert (progress.output_type, progress.data) == ("display_data", {})
    assert all(output.get("name") != "stderr" for output in outputs)
    drawn = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    for part in "<svg", "7. car0 up", "is overestimated", "Nodes expanded", "<iframe", "dataframe":
        assert part in drawn
