"""A class as it is handed in, and what grading leaves behind."""

import json
import os
import signal
import subprocess
import sys
import tempfile

import pytest

import puzzle_search as ps

ROWS = "def h(board): return next(r for r, row in enumerate(board) if '0' in row)"


def test_every_student_gets_a_grade(jam, tmp_path):
    book = json.dumps({"cells": [{"cell_type": "code", "source": "%pwd\n" + ROWS}]})
    files = {"ann/lab.py": "def h(board): return 0", "bo/lab.ipynb": book, "cy/lab.pdf": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    grades = ps.grade(f"{tmp_path}/*/lab.py:h", jam)
    assert [(one.status, one.trivial, one.score) for one in grades] == [
        ("ok", True, 0),
        ("ok", False, 2),
        ("missing", None, 0),
    ]
    assert grades[1].expanded == ps.astar(jam, f"{grades[1].file}:h").expanded
    with pytest.raises(ValueError, match="names no function"):
        ps.grade(tmp_path / "ann/lab.py", jam)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_submission_ends_with_the_python_that_grades_it(jam, tmp_path):
    with tempfile.TemporaryDirectory(dir="/tmp") as shared:
        pipe = os.path.join(shared, "pipe")
        os.mkfifo(pipe)
        os.chmod(shared, 0o755)
        os.chmod(pipe, 0o666)
        (tmp_path / "a.py").write_text(f"import time\nheld = open({pipe!r}, 'w')\ntime.sleep(600)")
        code = (
            f"import puzzle_search as ps; ps.grade('a.py:h', ps.load({jam.source!r}), timeout=600)"
        )
        process = subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path)
        with open(pipe) as held:
            process.kill()
            assert (process.wait(), held.read()) == (-signal.SIGKILL, "")
