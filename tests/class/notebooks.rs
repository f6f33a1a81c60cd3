//! A function in a Jupyter notebook.

use super::{Folder, GOOD, assert_says, notebook};
use crate::needs_python;

#[test]
fn only_what_the_function_needs_is_run() {
    needs_python!();
    let book = notebook(&[
        "%matplotlib inline\n!echo it's here\npip install numpy\nimport no_such_package, math\nfiles = !ls",
        "%%bash\nh=3",
        "from no_such_package import *\nmath.sqrt?",
        "def h(board): return 1000",
        "this is not Python",
        "ROWS = {}\nfor i in range(3):\n    ROWS[i] = i\ndef fill(table): table[3] = 3\nfill(ROWS)",
        "def more():\n    global ONE\n    ONE = (7\n% 6)\n    ROWS.update({4: 4, 5: 5})\n%time more()",
        "%%time\nCALLS = []\ndef h(board):\n    CALLS.append(1)\n    top = next(r for r, row in enumerate(board) if '0' in row)\n    lane = board[top].index('0')\n    return ROWS[top] + math.floor(ONE) * len({row[lane] for row in board[:top]} - {'-'})",
        "board = input()\nprint(h(board), ROWS)\nfor i in range(10**12): pass",
        "for h in (h, len):\n    exit()\nwhile True: pass",
    ]);
    let folder = Folder::with(&[("lab.ipynb", &book)]);
    assert_eq!(folder.grade("lab.ipynb:h")[0]["expanded"], 27);
    let ran = folder.search("jam.txt --heuristic lab.ipynb:h");
    assert!(ran.stdout.contains("Nodes expanded: 27"), "{ran:?}");
    let ran = folder.search("audit jam.txt --heuristic blocking --against lab.ipynb:h");
    assert!(ran.stdout.contains("equal on every state"), "{ran:?}");
}

#[test]
fn a_mistake_that_the_function_depends_on_is_reported_with_its_cell() {
    needs_python!();
    let folder = Folder::with(&[
        ("a.ipynb", &notebook(&[GOOD, "def h(board)\n    return 1"])),
        ("b.ipynb", &notebook(&["T = {}", "T[0] = 1 / 0", "def h(board): return len(T)"])),
        ("c.ipynb", &notebook(&["def blocking(board): return 1"])),
        ("d.ipynb", "<html>"),
    ]);
    let records = folder.grade("'*.ipynb:h'");
    assert_says(&records[0], "\"a.ipynb, code cell 2\", line 1");
    assert_says(&records[1], "T[0] = 1 / 0");
    assert_says(&records[2], "no such function; it has blocking");
    assert_says(&records[3], "is not a Jupyter notebook");
}

#[test]
fn a_table_is_complete_however_it_is_filled() {
    needs_python!();
    let book = notebook(&[
        "import heapq\nT = [[], [], [], [], []]\nfor i, row in enumerate(T):\n    row.append(i)",
        "first = T[0]",
        "first.append(1)",
        "def put(row): heapq.heappush(row, 1)\ndef fill(table): put(row=table[1])\nfill(T)",
        "first = input()\nfirst.strip()\nfor f in (put, fill): f.calls = input()",
        &format!("{GOOD}assert 0"),
        "blocking = h\ndef h(board):\n    assert T == [[0, 1], [1, 1], [2], [3], [4]], T\n    return blocking(board)",
    ]);
    let record = &Folder::with(&[("lab.ipynb", &book)]).grade("lab.ipynb:h")[0];
    assert_eq!(record["expanded"], 27, "{record}");
}

/// Each notebook has `blocking` in its first cell, and `h` must come out equal to it.
#[test]
fn what_students_do_around_the_function_costs_them_nothing() {
    const COUNTED: &str = "calls = 0\ncache = {}\ndef h(b):\n    global calls\n    calls += 1\n    return cache.setdefault(str(b), blocking(b))";
    const SCALED: &str = "class Scale:\n    k = 0\n    def build(self):\n        self.k = 1\n        return 5\nscale = Scale()\ndef h(b): return scale.k * blocking(b)";
    const PLAIN: &str = "def h(b): return blocking(b)";
    needs_python!();
    let books: [&[&str]; 13] = [
        &["def h(b):\n    h.calls += 1\n    return blocking(b)\nh.calls = 0"],
        &["import math\nmath.K = 1", "def h(b): return math.K * blocking(b)"],
        &[SCALED, "print('Size:', scale.build())"],
        &[SCALED, "size = scale.build()"],
        &[COUNTED, "for name in ['/content/jam']:\n    calls = 0\n    print(h(open(name)), calls)"],
        &[COUNTED, "def run(f):\n    cache.clear()\n    f(input())", "run(h)"],
        &[
            "def h(b): return K * blocking(b)",
            "def main():\n    global K\n    K = 1\n    return h\nmain()",
        ],
        &["h = lambda b: blocking(b)", "for name, h in [('mine', h), ('zero', int)]: input()"],
        &[PLAIN, "w, h = 8, 6"],
        &["import no_such_package\ndef h(b): return no_such_package.h(b)", PLAIN],
        &["!pip install one \\\n    two\nimport math", "def h(b): return math.floor(blocking(b))"],
        &[&format!("%%writefile lab.py\n{PLAIN}"), "from lab import h"],
        &["%%writefile util.py\ndef base(b): return blocking(b)", "from util import base as h"],
    ];
    let (folder, first) = (Folder::with(&[]), GOOD.replace("def h", "def blocking"));
    for (number, cells) in books.iter().enumerate() {
        folder.write(&format!("{number}.ipynb"), &notebook(&[&[&*first], *cells].concat()));
    }
    let records = folder.grade("'*.ipynb:h'");
    assert_eq!(records.len(), books.len());
    for record in records {
        assert_eq!(record["expanded"], 27, "{record}");
    }
}
