//! Seeded random boards of every game, written in each form that the game reads.

use std::fmt::Write;

use super::{cells, read};

const GAMES: [&str; 7] = ["rushhour", "traffic", "fifteen", "klotski", "sokoban", "grid", "graph"];
/// Set `BOARDS` in the environment for a longer run.
const BOARDS: u64 = 25;

type Cells = Vec<Vec<String>>;

struct Random(rand_mt::Mt64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        usize::try_from(self.0.next_u64() % end as u64).unwrap()
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    fn shuffled<T>(&mut self, mut all: Vec<T>) -> Vec<T> {
        (1..all.len()).for_each(|at| all.swap(at, self.below(at + 1)));
        all
    }

    /// Rows of cells, each picked from `marks`.
    fn grid(&mut self, (rows, cols): (usize, usize), marks: &[&str]) -> Cells {
        (0..rows).map(|_| (0..cols).map(|_| self.pick(marks).to_owned()).collect()).collect()
    }
}

/// One file, and what it must be read as.
struct Case {
    game: &'static str,
    text: String,
    options: Vec<(&'static str, String)>,
    cells: Cells,
    /// How its description ends.
    target: String,
}

fn replaced(cells: &Cells, pairs: &[(&str, &str)]) -> Cells {
    let cell = |cell: &String| {
        pairs.iter().find(|(old, _)| old == cell).map_or(&**cell, |(_, new)| new).to_owned()
    };
    cells.iter().map(|row| row.iter().map(cell).collect()).collect()
}

fn joined(cells: &Cells, separator: &str) -> String {
    cells.iter().map(|row| row.join(separator)).collect::<Vec<_>>().join("\n")
}

/// Nested lists between `brackets`, with `quote` round each cell.
fn nested(cells: &Cells, [open, close]: [&str; 2], quote: &str, between_rows: &str) -> String {
    let row = |row: &Vec<String>| {
        format!("{open}{quote}{}{quote}{close}", row.join(&format!("{quote}, {quote}")))
    };
    format!("{open}{}{close}", cells.iter().map(row).collect::<Vec<_>>().join(between_rows))
}

/// `cells` with each separator, and as lists.
fn separated(cells: &Cells, quote: &str) -> Vec<String> {
    let mut forms: Vec<_> = [" ", ",", ";", "\t"].map(|separator| joined(cells, separator)).into();
    forms.push(format!("board = {}", nested(cells, ["[", "]"], quote, ",\n  ")));
    forms.push(nested(cells, ["{", "}"], quote, ","));
    forms.push(format!("int[][] board = new int[][]{};", nested(cells, ["{", "}"], quote, ",\n")));
    forms
}

/// Puts `label` on the cells of a rectangle, if they are empty.
fn place(cells: &mut Cells, label: &str, [top, left, rows, cols]: [usize; 4]) -> bool {
    let body = || (top..top + rows).flat_map(|row| (left..left + cols).map(move |col| (row, col)));
    let is_free = |(row, col): (usize, usize)| {
        cells.get(row).and_then(|row| row.get(col)).is_some_and(|cell| cell == "-")
    };
    let fits = body().all(is_free);
    body().filter(|_| fits).for_each(|(row, col)| label.clone_into(&mut cells[row][col]));
    fits
}

/// Adds a piece for each of `labels` that finds room. No horizontal one is on `kept_row`.
fn fill(
    cells: &mut Cells,
    labels: &str,
    sizes: &[[usize; 2]],
    kept_row: usize,
    random: &mut Random,
) {
    for label in labels.split(' ') {
        for _ in 0..4 {
            let [rows, cols] = random.pick(sizes);
            let (top, left) = (random.below(cells.len()), random.below(cells[0].len()));
            if (top != kept_row || rows > 1) && place(cells, label, [top, left, rows, cols]) {
                break;
            }
        }
    }
}

const VEHICLES: [[usize; 2]; 4] = [[1, 2], [2, 1], [1, 3], [3, 1]];

fn cases(game: &'static str, cells: &Cells, target: &str, texts: Vec<String>) -> Vec<Case> {
    let (cells, target) = (|| cells.clone(), || target.to_owned());
    let case = |text| Case { game, text, options: Vec::new(), cells: cells(), target: target() };
    texts.into_iter().map(case).collect()
}

fn with(mut cases: Vec<Case>, name: &'static str, value: &str) -> Vec<Case> {
    for case in &mut cases {
        case.options.push((name, value.to_owned()));
    }
    cases
}

fn rush_hour(random: &mut Random) -> Vec<Case> {
    let target = random.pick(&["X", "r", "R", "Z", "*"]);
    let side = if "XrR".contains(target) { random.between(5, 9) } else { 6 };
    let (mut cells, exit_row) = (random.grid((side, side), &["-"]), (side - 1) / 2);
    place(&mut cells, target, [exit_row, random.below(side - 2), 1, 2]);
    let labels = random.pick(&["A B C D E F G H I J", "a b c d e f g h i j", "B A"]);
    fill(&mut cells, labels, &VEHICLES, exit_row, random);
    let rows: Vec<_> = cells.iter().map(|row| row.concat()).collect();
    let mut texts = separated(&cells, "'");
    texts.extend([
        rows.join("\n"),
        rows.join("\n").replace('-', "."),
        rows.concat(),
        format!("{rows:?}"),
    ]);
    let end = format!("car {target} must reach the right edge");
    let own = replaced(&cells, &[("-", "0")]);
    let own = cases("rushhour", &cells, &end, vec![joined(&own, ""), joined(&own, ",")]);
    cases("rushhour", &cells, &end, texts).into_iter().chain(with(own, "symbols", "0=-")).collect()
}

fn traffic_jam(random: &mut Random) -> Vec<Case> {
    let size = (random.between(4, 8), random.between(4, 8));
    let mut cells = random.grid(size, &["-"]);
    place(&mut cells, "0", [random.between(1, size.0 - 2), random.below(size.1), 2, 1]);
    fill(&mut cells, "1 2 3 4 5 10 11 20", &VEHICLES, usize::MAX, random);
    let end = "car 0 must reach the top edge";
    let own = joined(&replaced(&cells, &[("-", "0"), ("0", "R")]), " ");
    let own = with(cases("traffic", &cells, end, vec![own]), "symbols", "0=- R=0");
    cases("traffic", &cells, end, separated(&cells, "'")).into_iter().chain(own).collect()
}

fn klotski(random: &mut Random) -> Vec<Case> {
    let mut cells = random.grid((5, 4), &["-"]);
    place(&mut cells, "A", [random.below(4), random.below(3), 2, 2]);
    fill(&mut cells, "B C D E F G H", &[[1, 1], [1, 2], [2, 1]], usize::MAX, random);
    let mut texts = separated(&cells, "'");
    texts.extend([joined(&cells, ""), cells.concat().concat().replace('-', "@")]);
    cases("klotski", &cells, "block A must reach the bottom centre", texts)
}

fn tiles(random: &mut Random) -> Vec<Case> {
    let (rows, cols) = (random.between(2, 5), random.between(2, 5));
    let all = random.shuffled((0..rows * cols).map(|tile| tile.to_string()).collect());
    let cells: Cells = all.chunks(cols).map(<[_]>::to_vec).collect();
    let count = (rows * cols).to_string();
    let blank = random.pick(&["0", "_", "x", "X", "b", "*", "#", "-1", "blank", &count]);
    let written = replaced(&cells, &[("0", blank)]);
    let mut texts = separated(&written, if blank == "#" { "'" } else { "" });
    texts.push(format!("{rows} {cols}\n{}", joined(&written, " ")));
    texts.push(joined(&written, ",").replace('\n', ",\n") + ",");
    texts.extend((rows == cols && rows > 2).then(|| written.concat().join(" ")));
    texts.extend((rows * cols <= 9 && cols > 2 && blank.len() == 1).then(|| joined(&written, "")));
    cases("fifteen", &cells, "the goal is blank-last", texts)
}

/// The inside of `cells`, with walls all round.
fn walled(cells: Cells) -> Cells {
    let wall = || vec!["#".to_owned()];
    let edge = vec![vec!["#".to_owned(); cells[0].len() + 2]];
    let rows = cells.into_iter().map(|row| [wall(), row, wall()].concat()).collect();
    [edge.clone(), rows, edge].concat()
}

/// Puts each of `marks` on a cell of its own.
fn scatter(cells: &mut Cells, marks: &[&str], random: &mut Random) {
    let cols = cells[0].len();
    for (at, mark) in random.shuffled((0..cells.len() * cols).collect()).into_iter().zip(marks) {
        (*mark).clone_into(&mut cells[at / cols][at % cols]);
    }
}

fn sokoban(random: &mut Random) -> Vec<Case> {
    let size = (random.between(2, 6), random.between(4, 7));
    let mut cells = random.grid(size, &[" "]);
    let marks = ["@", "$", ".", "*", "#", "$", "."];
    scatter(&mut cells, &marks[..random.pick(&[3, 4, 5, 7])], random);
    let cells = walled(cells);
    let mut xml = String::from(
        "<?xml version=\"1.0\"?>\n<SokobanLevels><LevelCollection>\n<Level Id=\"1\">\n",
    );
    for row in &cells {
        writeln!(xml, "  <L>{}</L>", row.concat()).unwrap();
    }
    xml += "</Level></LevelCollection></SokobanLevels>";
    let dashed = joined(&cells, "").replace(' ', "-");
    let forms = [xml.to_lowercase(), xml.replace('\n', ""), xml, dashed.replace('\n', "|"), dashed];
    let case = |texts| cases("sokoban", &cells, "every box must reach a goal", texts);
    let letters = replaced(&cells, &[("#", "O"), ("@", "R"), ("$", "B"), (".", "S"), ("*", ".")]);
    let digits = [(" ", "0"), ("#", "1"), ("$", "2"), (".", "3"), ("@", "4"), ("*", "5")];
    let digits = replaced(&cells, &digits);
    let digits = ["", " ", ",", ";", "\t"].map(|separator| joined(&digits, separator));
    let all = [
        case([joined(&cells, "")].into_iter().chain(forms).collect()),
        with(case(vec![joined(&letters, "")]), "symbols", "O=# R=@ B=$ S=. .=*"),
        with(case(digits.into()), "symbols", "0=- 1=# 2=$ 3=. 4=@ 5=*"),
    ];
    all.into_iter().flatten().collect()
}

fn route(cells: &Cells) -> String {
    let place = |end: char| {
        let at = cells.concat().iter().position(|cell| cell.starts_with(end)).unwrap();
        format!("{},{}", at % cells[0].len(), at / cells[0].len())
    };
    format!("from {} to {}", place('S'), place('G'))
}

fn maze(random: &mut Random) -> Vec<Case> {
    let size = (random.between(2, 8), random.between(3, 8));
    let marks = random.pick(&[&["#", ".", "."][..], &["#", "."]]);
    let mut open = random.grid(size, marks);
    scatter(&mut open, &["S", "G", "."], random);
    let mut texts = separated(&open, "'");
    texts.push(joined(&open, ""));
    // Spaces down a whole side would be indentation, and in every second column, separators.
    let is_marked = |col: usize| open.iter().any(|row| row[col] != ".");
    let has_sides = is_marked(0) && is_marked(1) && is_marked(size.1 - 1);
    texts.extend(has_sides.then(|| joined(&open, "").replace('.', " ")));
    let own = joined(&replaced(&open, &[("#", "T"), (".", "o"), ("S", "1"), ("G", "2")]), "");
    let own = with(cases("grid", &open, &route(&open), vec![own]), "symbols", "T=# o=. 1=S 2=G");

    let closed = walled(open.clone());
    let wall = random.pick(&["#", "%", "*", "X", "x", "W", "O", "+", "=", "@", "█"]);
    let [start, goal] = random.pick(&[["S", "G"], ["S", "E"], ["A", "B"], ["s", "g"]]);
    let dotted = replaced(&closed, &[("#", wall), ("S", start), ("G", goal)]);
    let spaced = replaced(&dotted, &[(".", " ")]);
    let rows: Vec<_> = spaced.iter().map(|row| row.concat()).collect();
    let mut closed_texts = vec![rows.join("\n"), format!("maze = {rows:#?}"), joined(&spaced, ",")];
    closed_texts.push(joined(&spaced, " "));
    closed_texts.extend(["", " ", ";", "\t"].map(|separator| joined(&dotted, separator)));
    let all = [
        cases("grid", &open, &route(&open), texts),
        cases("grid", &closed, &route(&closed), closed_texts),
        own,
    ];
    all.into_iter().flatten().collect()
}

fn terrain(random: &mut Random) -> Vec<Case> {
    let size = (random.between(3, 8), random.between(2, 8));
    let marks = random.pick(&[&["#", "#", "1", "9"][..], &["#", "1", "2", "7"], &["#", "3", "25"]]);
    let mut cells = random.grid(size, marks);
    scatter(&mut cells, &["S4", "G5", "#", "#"], random);
    let (route, plain) = (route(&cells), replaced(&cells, &[("S4", "4"), ("G5", "5")]));
    let mut texts = separated(&plain, "'");
    texts.extend((!marks.contains(&"25")).then(|| joined(&plain, "")));
    let words: Vec<_> = route.split(' ').collect();
    let plain = with(with(cases("grid", &cells, &route, texts), "from", words[1]), "to", words[3]);
    plain.into_iter().chain(cases("grid", &cells, &route, vec![joined(&cells, " ")])).collect()
}

/// `text` as an editor or a teacher may save it.
fn saved(text: &str, random: &mut Random) -> String {
    let title = random.pick(&["", "", "Week three: informed search\n", "# made for the lab\n\n"]);
    let end = random.pick(&["", "\n", "\n\n// the end\n"]);
    format!("{title}{text}{end}").replace('\n', random.pick(&["\n", "\r\n", "\r"]))
}

fn check(make: fn(&mut Random) -> Vec<Case>) {
    let boards = std::env::var("BOARDS").map_or(BOARDS, |count| count.parse().unwrap());
    let mut faults = Vec::new();
    for seed in 0..boards {
        let random = &mut Random(rand_mt::Mt64::new(seed));
        for case in make(random) {
            let text = saved(&case.text, random);
            let options: Vec<_> =
                case.options.iter().map(|(name, value)| (*name, &**value)).collect();
            let other = random.pick(&GAMES);
            for game in [None, Some(other).filter(|other| *other != case.game).or(Some(case.game))]
            {
                let found = read(game, &text, &options);
                let is_right = match &found[..] {
                    _ if game.is_some_and(|game| game != case.game) => {
                        found.iter().all(Result::is_err)
                    }
                    [Ok(puzzle)] => {
                        (puzzle.game(), &cells(puzzle)) == (case.game, &case.cells)
                            && puzzle.description().ends_with(&case.target)
                    }
                    _ => false,
                };
                if !is_right {
                    faults.push(format!(
                        "{}\nas {game:?} {options:?}: {found:?}\n",
                        text.replace("\r\n", "\n").replace('\r', "\n")
                    ));
                }
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n")
    );
}

#[test]
fn rush_hour_boards() {
    check(rush_hour);
}

#[test]
fn traffic_jam_boards() {
    check(traffic_jam);
}

#[test]
fn klotski_boards() {
    check(klotski);
}

#[test]
fn tile_boards() {
    check(tiles);
}

#[test]
fn sokoban_levels() {
    check(sokoban);
}

#[test]
fn mazes() {
    check(maze);
}

#[test]
fn terrain_maps() {
    check(terrain);
}
