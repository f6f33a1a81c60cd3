//! `grade --assignment`.

use serde_json::{Value, json};

use crate::{Folder, GOOD, common, needs_python};

const ASSIGNMENT: &str = r#"
[[question]]
name = "A*"
search = "lab.py:a_star"
algorithm = "astar"
timeout = "5m"
points = 3

[[question]]
name = "Heuristic"
heuristic = "lab.py:h"
on = ["ja*.txt"]
require = ["admissible", "consistent"]
timeout = "5m"
points = 4
expanded = { 100 = 2.5, 27 = 4 }

[[question]]
name = "Solution"
solution = "moves.txt"
on = "jam.txt"

[[question]]
name = "Order"
order = "order.txt"
boards = '{"start": "S", "goals": ["G"], "directed": true, "edges": [["S", "B"], ["S", "A"], ["A", "G"]]}'
algorithm = "bfs"
tie_break = "name"
"#;
const MOVES: &str = "car4 up, car6 left, car5 down, car3 down, car2 right, car1 right, car0 up";

/// A student's file with the blocking heuristic, and the search `name` of the files in `tests/check`.
fn lab(name: &str) -> String {
    let [right, wrong] = [include_str!("../check/right.py"), include_str!("../check/wrong.py")];
    format!(
        "{right}\n{}\n{GOOD}\na_star = {name}\n",
        wrong.replace("import right", "").replace("right.", "")
    )
}

fn graded(folder: &Folder, arguments: &str) -> Vec<Value> {
    let ran = folder.search(&format!("grade --assignment {arguments} --format json"));
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.records()
}

/// Each question's status and score.
fn marks(record: &Value) -> String {
    let mark = |one: &Value| format!("{} {}", one["status"].as_str().unwrap(), one["score"]);
    record["questions"].as_array().unwrap().iter().map(mark).collect::<Vec<_>>().join(", ")
}

#[test]
fn right_wrong_broken_and_missing_work_each_get_a_row_and_a_page() {
    needs_python!();
    let weaker = lab("astar_ignores_g")
        + "def h(board): return next(r for r, row in enumerate(board) if '0' in row)";
    let folder = Folder::with(&[
        ("lab.toml", ASSIGNMENT),
        ("class/ann/lab.py", &lab("astar_reopens")),
        ("class/ann/moves.txt", MOVES),
        ("class/ann/answers/Order.TXT", "\u{feff}S A B G\r\n"),
        ("class/bo/lab.py", &weaker),
        ("class/bo/moves.txt", &format!("car0 down, car0 up, {MOVES}")),
        ("class/bo/order.txt", "S B A G"),
        ("class/cy/lab.py", "def a_star(problem, heuristic)\n<script>"),
        ("class/cy/moves.txt", "I do not know"),
        ("class/di/", ""),
        ("class/hal/other.py", "import absent"),
        ("class/fay/lab.py", "def h(board): return 0 * len(board)"),
    ]);
    folder.zip("class/ed.zip", &format!("{{'ed/lab.py': GOOD, 'ed/moves.txt': '{MOVES}'}}"));
    let records = graded(&folder, "lab.toml 'class/*' class/gus --output class/pages");
    let expected = [
        ("class/ann", 9.0, "ok 3, ok 4, ok 1, ok 1"),
        ("class/bo", 2.5, "wrong 0, ok 2.5, wrong 0, wrong 0"),
        ("class/cy", 0.0, "error 0, error 0, wrong 0, missing 0"),
        ("class/di", 0.0, "missing 0, missing 0, missing 0, missing 0"),
        ("class/ed.zip", 5.0, "missing 0, ok 4, ok 1, missing 0"),
        ("class/fay", 0.0, "missing 0, wrong 0, missing 0, missing 0"),
        ("class/hal", 0.0, "missing 0, missing 0, missing 0, missing 0"),
        ("class/gus", 0.0, "missing 0, missing 0, missing 0, missing 0"),
    ];
    let found: Vec<_> = records
        .iter()
        .map(|it| (it["submission"].as_str().unwrap(), it["score"].as_f64().unwrap(), marks(it)))
        .collect();
    assert_eq!(found, expected.map(|(name, score, marks)| (name, score, marks.to_owned())));
    assert!(records.iter().all(|record| record["max_score"] == 9));
    for (question, words) in
        ["[ignores-g]", "At most 27 would give a score of 4", "the optimum is 7", "Step 2 is wrong"]
            .iter()
            .enumerate()
    {
        assert!(
            records[1]["questions"][question]["feedback"].as_str().unwrap().contains(words),
            "{}",
            records[1]
        );
    }

    let page = |name: &str| {
        std::fs::read_to_string(folder.path(&format!("class/pages/{name}.html"))).unwrap()
    };
    assert!(
        page("bo").contains("lab: 2.5/9")
            && page("bo").contains("<iframe")
            && !page("ann").contains("<iframe")
    );
    assert!(page("cy").contains("SyntaxError") && !page("cy").contains("<script"));
    // The pages of the first run are no student in the second, and no student can read them.
    folder.write(
        "class/di/lab.py",
        &format!("raise ValueError(open({:?}).read())", folder.path("class/pages/cy.html")),
    );
    let again = graded(&folder, "lab.toml class/di --output class/pages");
    assert!(again[0].to_string().contains("is another submission"), "{}", again[0]);
    let csv = folder
        .search(
            "grade --assignment lab.toml class/di class/pages --output class/pages --format csv",
        )
        .stdout;
    assert!(
        csv.starts_with("submission,score,max_score,A*,A* status,") && csv.lines().count() == 2,
        "{csv}"
    );
}

#[test]
fn a_mistake_in_the_file_is_reported_at_its_line_before_any_code_runs() {
    needs_python!();
    let folder = Folder::with(&[("ann/lab.py", "import time\ntime.sleep(600)")]);
    for (old, new, words) in [
        ("points = 3", "point = 3", "unknown key `point`"),
        ("points = 3", "points = \"3\"", "invalid type"),
        ("points = 3", "points = -3", "from 0"),
        ("points = 3", "on = \"jam.txt\"", "takes no `on`"),
        ("name = \"Order\"", "name = Order", "quot"),
        ("name = \"Order\"", "name = \"A*\"", "another question"),
        ("\"astar\"", "\"astr\"", "no algorithm"),
        ("\"astar\"", "\"anytime\"", "cannot be checked"),
        ("lab.py:a_star", "lab.py", "a file and a function"),
        ("lab.py:a_star", "../bo/lab.py:a_star", "inside the student's folder"),
        ("ja*.txt", "jo*.txt", "there is no file"),
        ("ja*.txt", "ann/lab.py", "lab.py"),
        ("\"consistent\"", "\"consistant\"", "cannot be required"),
        ("\"consistent\"", "\"dominates\"", "needs `against`"),
        ("require = [\"admissible\", \"consistent\"]", "against = \"blokking\"", "blokking"),
        ("points = 3", "points =\u{a0}3", "no-break space"),
        ("\"astar\"", "“astar”", "curly quote"),
        ("points = 3", "files = []", "above the first question"),
        ("points = 4", "game = \"trafic\"", "no game"),
        ("27 = 4", "27 = 5", "more than the question's 4 points"),
        ("27 = 4", "27 = 1", "more points for more nodes"),
        ("27 = 4", "few = 4", "numbers of nodes"),
        ("tie_break = \"name\"", "tie_break = \"names\"", "it is one of"),
    ] {
        let line = ASSIGNMENT.lines().position(|line| line.contains(old)).unwrap() + 1;
        folder.write("lab.toml", &ASSIGNMENT.replacen(old, new, 1));
        let ran = folder.search("grade --assignment lab.toml ann");
        let is_reported =
            ran.stderr.contains(&format!("lab.toml:{line}:")) && ran.stderr.contains(words);
        assert!(ran.code == 2 && ran.stdout.is_empty() && is_reported, "{new}: {}", ran.stderr);
    }
}

#[test]
fn a_hidden_question_shows_a_student_only_its_score() {
    needs_python!();
    let hidden = "[[question]]\nname = 'secret'\nheuristic = 'lab.py:h'\non = 'jam.txt'\ntimeout = '5m'\nhidden = true\n";
    let folder = Folder::with(&[("ann/lab.py", "def h(board): raise ValueError(board)")]);
    folder.write(
        "lab.toml",
        &format!("{hidden}[[question]]\nname = 'open'\nsearch = 'peek.py:f'\nalgorithm = 'bfs'"),
    );
    folder.write(
        "ann/peek.py",
        &format!("def f(problem): raise ValueError(open({:?}).read())", folder.path("jam.txt")),
    );
    let has_board = |text: &str| text.contains("'1', '1', '2'") || text.contains("1 1 2 2");
    assert!(has_board(&folder.search("grade --assignment lab.toml ann").stdout));
    let results =
        folder.search("grade --assignment lab.toml ann --format gradescope --output pages").stdout;
    assert!(!has_board(&results) && results.contains("PermissionError"), "{results}");
    let test = &serde_json::from_str::<Value>(&results).unwrap()["tests"][0];
    assert_eq!(
        [&test["name"], &test["score"], &test["max_score"]],
        [&json!("secret"), &json!(0), &json!(1)]
    );
    assert!(!has_board(&std::fs::read_to_string(folder.path("pages/ann.html")).unwrap()));

    // A student has the file without the hidden puzzles. For a class, their absence is a mistake.
    std::fs::remove_file(folder.path("jam.txt")).unwrap();
    let alone = common::run(
        folder
            .command("grade --assignment ../lab.toml --format json")
            .current_dir(folder.path("ann")),
        "",
    );
    assert!(
        marks(&alone.records()[0]) == "error 0" && alone.stderr.contains("`secret` is left out"),
        "{alone:?}"
    );
    assert_eq!(folder.search("grade --assignment lab.toml ann bo").code, 2);
    let failed = folder.search("grade --assignment lab.toml ann --format gradescope");
    assert!(failed.code == 2 && failed.stdout.contains("tell your teacher"), "{failed:?}");
}

#[test]
fn the_teachers_files_and_adapter_are_used_and_a_classmates_are_not() {
    needs_python!();
    let folder = Folder::with(&[
        (
            "set/lab.toml",
            "files = ['starter/util.py']\n[[question]]\nname = 'ucs'\nsearch = 'lab.py'\nadapter = 'call.py:call'\nalgorithm = 'ucs'\ntimeout = 300",
        ),
        (
            "set/call.py",
            "def call(module, problem, heuristic): return module.solve(problem, 'extra')",
        ),
        ("set/starter/util.py", include_str!("../check/right.py")),
        (
            "class/ann/lab.py",
            "import util\ndef solve(problem, extra): return util.ucs_lazy(problem)",
        ),
    ]);
    folder.write(
        "class/bo/lab.py",
        &format!("exec(open({:?}).read())", folder.path("class/ann/lab.py")),
    );
    assert_eq!(
        graded(&folder, "set/lab.toml class/ann class/bo").iter().map(marks).collect::<Vec<_>>(),
        ["ok 1", "error 0"]
    );
    assert_eq!(marks(&graded(&folder, "set/lab.toml class/bo")[0]), "error 0");
}

#[test]
fn both_shipped_assignments_give_a_right_submission_its_points() {
    needs_python!();
    // The lab's heuristics take its game object, and may use methods that the student has added.
    let jam = "class TrafficJam:
    def __init__(self, board): self.board = board
    def goalReached(self): return '0' in self.board[0]
    def top(self): return next(r for r, row in enumerate(self.board) if '0' in row)
def blockingHeuristic(state):
    lane = state.board[state.top()].index('0')
    return state.top() + sum(state.board[r][lane] != '-' for r in range(state.rows) if r < state.top())
def betterHeuristic(state): return blockingHeuristic(state)";
    let tiles = "def displacedHeuristic(state): return sum(t not in (0, state.cols * r + c + 1) for r, row in enumerate(state.board) for c, t in enumerate(row))
def manhattanHeuristic(state): return 2 * displacedHeuristic(state)";
    let folder = Folder::with(&[
        (
            "ann/InformedSearch.py",
            &include_str!("../check/right.py").replace("LabAgent", "InformedSearchAgent"),
        ),
        ("ann/TrafficJam.py", jam),
        ("ann/FifteenPuzzle.py", tiles),
        ("ann/rushhour.py", include_str!("../check/rushhour.py")),
        (
            "bo/rushhour.py",
            &format!("{}\nrushhour = has_a_weak_heuristic", include_str!("../check/rushhour.py")),
        ),
    ]);
    let shipped = |name: &str, students: &str| {
        let text =
            std::fs::read_to_string(format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        folder.write(name, &text.replace("\npoints", "\ntimeout = '5m'\npoints"));
        graded(&folder, &format!("{name} {students}")).iter().map(marks).collect::<Vec<_>>()
    };
    assert_eq!(shipped("traffic_jam.toml", "ann"), ["ok 4, ok 2, wrong 0, ok 1, wrong 0"]);
    for (student, name) in [("cy", "has_a_weighted_heuristic"), ("di", "has_no_own_heuristic")] {
        folder.write(
            &format!("{student}/rushhour.py"),
            &format!("{}\nrushhour = {name}", include_str!("../check/rushhour.py")),
        );
    }
    assert_eq!(
        shipped("rush_hour.toml", "ann bo cy di"),
        ["ok 7, ok 3", "ok 7, wrong 0", "ok 7, wrong 0", "ok 7, error 0"]
    );
}

#[test]
fn a_high_threshold_lets_a_search_run_that_far() {
    needs_python!();
    let question = "name = 'h'\nheuristic = 'lab.py:h'\nboards = '8 6 7/2 5 4/3 0 1'\nmax_nodes = 60000\ntimeout = '5m'";
    let displaced =
        "def h(board): return sum(t not in (0, at + 1) for at, t in enumerate(sum(board, [])))";
    let folder = Folder::with(&[("ann/lab.py", displaced)]);
    folder.write("lab.toml", &format!("[[question]]\n{question}\nexpanded = {{ 181440 = 2 }}"));
    assert_eq!(marks(&graded(&folder, "lab.toml ann")[0]), "ok 2");
}
