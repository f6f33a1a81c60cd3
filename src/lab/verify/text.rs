//! Finding the steps of a solution among the other lines of its file.

use serde::Deserialize;

use super::boards::{self, Drawing};
use super::list::{SEPARATORS, WRAPPING};
use super::menu::Menu;
use super::names::{direction, signed};
use super::nodes::Nodes;
use crate::Problem;
use crate::puzzle::{AnyPuzzle, Game, InputError, Line, Setup};

/// How the lines begin that solving prints around a solution. A node of such a name is no remark.
const REMARKS: [&str; 15] = [
    "Order:",
    "Title:",
    "Read as ",
    "Total ",
    "Nodes ",
    "Peak frontier:",
    "Method:",
    "Start estimate:",
    "Time:",
    "Not proven shortest",
    "Unsolvable",
    "Stopped",
    "Closest (cost ",
    "Interrupted",
    "note: ",
];

pub(super) enum Written {
    /// One move or several.
    Moves(Line, String),
    /// An entry in a list of JSON.
    Name(Line, String),
    /// A name that the game has read from its own notation.
    Exact(Line, String),
    Board(Option<Line>, Drawing),
}

pub(super) fn is_remark(text: &str) -> bool {
    REMARKS.iter().any(|start| text.trim().starts_with(start))
}

/// The steps in `lines`. The start's own board is not one. `is_empty` says that the solution has
/// no move by its own account, and needs none.
pub(super) fn read(
    lines: &[Line],
    game: Option<&Game>,
    setup: &Setup,
    puzzle: &AnyPuzzle,
    nodes: Option<&Nodes>,
    is_empty: bool,
) -> Result<Vec<Written>, InputError> {
    let is_kept = |line: &&Line| !is_remark(line.text()) || is_node(line.text().trim(), nodes);
    let lines: Vec<_> = lines.iter().filter(is_kept).cloned().collect();
    let listed = |line: &Line| {
        let numbered = || numbered_action(line.text()).filter(|_| puzzle.runs_user_code());
        moves_on(line, nodes).or_else(numbered).map(str::to_owned)
    };
    let moves = |lines: &[Line]| {
        let step = |line: &Line| Some(Written::Moves(line.clone(), listed(line)?));
        lines.iter().filter_map(step).collect::<Vec<_>>()
    };
    if let Some(steps) = record(&lines).or_else(|| nodes.is_none().then(|| table(&lines))?) {
        return steps;
    }
    // A trace of no moves has no list of them.
    if is_empty {
        return Ok(Vec::new());
    }
    let lists_moves =
        |line: &Line| line.text().trim().starts_with("Moves:") && moves_on(line, nodes).is_some();
    if let Some(first) = lines.iter().position(lists_moves) {
        return Ok(moves(&lines[first..]));
    }

    // A node's name is no puzzle, whatever the graph's reader would make of it.
    let boards =
        game.filter(|_| nodes.is_none()).map(|game| boards::read(&lines, game, setup, puzzle));
    let mut boards = boards.into_iter().flatten().peekable();
    if boards.peek().is_some() {
        let start = puzzle.draw(&puzzle.start());
        boards.next_if(|(_, board)| board.as_ref() == Ok(&start));
        return Ok(boards.map(|(line, board)| Written::Board(line, board)).collect());
    }

    // Only where a move needs a direction can a title be told from a move that is not legal.
    let has_directions = !puzzle.runs_user_code()
        && Menu::new(puzzle, &puzzle.start()).moves().iter().any(|legal| legal.motion.is_some());
    let is_heading =
        |line: &&Line| listed(line).is_none_or(|text| has_directions && is_title(&text));
    let body = &lines[lines.iter().take_while(is_heading).count()..];
    let steps = moves(&body[..body.len() - body.iter().rev().take_while(is_heading).count()]);
    if steps.is_empty() && !puzzle.is_goal(&puzzle.start()) {
        return Err(InputError::new("there is no solution in it; expected boards or moves"));
    }
    Ok(steps)
}

/// The steps of `written`, if it is all in the game's own notation.
pub(super) fn in_own_notation(written: &[Written], puzzle: &AnyPuzzle) -> Option<Vec<Written>> {
    let Written::Moves(first, _) = written.first()? else { return None };
    let texts = written
        .iter()
        .map(|step| if let Written::Moves(_, text) = step { Some(&**text) } else { None });
    let names = puzzle.read_solution(&texts.collect::<Option<Vec<_>>>()?.join("\n"))?;
    Some(names.into_iter().map(|name| Written::Exact(first.clone(), name)).collect())
}

/// The letters in `written`, each as often as a count before it says. In a game's own notation, a
/// move may be several letters, and people may count those.
pub(super) fn letters(written: &[Written]) -> usize {
    let runs = written.iter().flat_map(|step| {
        let text = if let Written::Moves(_, text) = step { text } else { "" };
        text.split_inclusive(char::is_alphabetic).filter(|run| run.ends_with(char::is_alphabetic))
    });
    let count = |run: &str| run.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1);
    runs.map(count).fold(0, usize::saturating_add)
}

/// The `moves` of a JSON object, such as solving prints.
fn record(lines: &[Line]) -> Option<Result<Vec<Written>, InputError>> {
    #[derive(Deserialize)]
    struct Object {
        moves: Option<Vec<String>>,
    }
    let first = lines.iter().position(|line| !line.is_blank())?;
    let (line, text) = (&lines[first], Line::joined(lines));
    if !line.text().trim_start().starts_with('{') || !text.contains("\"moves\"") {
        return None;
    }
    let fault = match serde_json::from_str(&text) {
        Ok(Object { moves: Some(names) }) => {
            return Some(Ok(names.into_iter().map(|it| Written::Name(line.clone(), it)).collect()));
        }
        Ok(_) => "this record holds no solution: its `moves` is null".to_owned(),
        Err(error) => format!("expected one record with a list of `moves`: {error}"),
    };
    Some(Err(InputError::new(fault)))
}

/// The rows under a header with the columns `car` and `move`. No label holds a separator or a
/// quote, so a field ends at the next separator.
fn table(lines: &[Line]) -> Option<Result<Vec<Written>, InputError>> {
    fn fields(line: &Line) -> impl Iterator<Item = &str> {
        line.text().split(SEPARATORS).map(|field| field.trim().trim_matches(WRAPPING))
    }
    let (header, car, amount) = lines.iter().enumerate().find_map(|(index, line)| {
        let column = |name| fields(line).position(|field| field.eq_ignore_ascii_case(name));
        Some((index, column("car")?, column("move")?))
    })?;
    let is_row = |line: &&Line| {
        fields(line).find(|field| !field.is_empty()).is_some_and(|first| !first.starts_with('#'))
    };
    let step = |line: &Line| {
        let field = |column| fields(line).nth(column).filter(|field| !field.is_empty());
        let amount = field(amount).map(without_comment).filter(|amount| signed(amount).is_some());
        let (car, amount) = (field(car).zip(amount))
            .ok_or_else(|| line.whole_error("expected a car and a whole number, such as `A,-2`"))?;
        Ok(Written::Moves(line.clone(), format!("{car},{amount}")))
    };
    Some(lines[header + 1..].iter().filter(is_row).map(step).collect())
}

/// What is left of `line` without a heading such as `Moves:` or `3.`, and without a comment. In a
/// graph a comment is left in, as only following the names can tell it from a part of one.
fn moves_on<'a>(line: &'a Line, nodes: Option<&Nodes>) -> Option<&'a str> {
    let whole = line.text().trim();
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    let is_one_of = |heading: &str, words: &[&str]| {
        let word = heading.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        words.contains(&&*word.to_lowercase())
    };
    let is_heading = |text| is_one_of(text, &["", "step", "move", "moves", "solution", "path"]);
    let numbered = [". ", ") "].into_iter().find_map(|mark| {
        whole.split_once(mark).filter(|(number, _)| is_number(number)).map(|(_, rest)| rest)
    });
    // `Moves: 7` is a count even where there is a node 7.
    let headed = whole.split_once(':').filter(|&(heading, rest)| {
        is_heading(heading) && !(is_number(rest) && is_one_of(heading, &["moves", "solution"]))
    });
    let mut lists = [Some(whole), numbered, headed.map(|(_, rest)| rest)].into_iter().flatten();
    if let Some(list) = lists.find(|list| is_node(list.trim(), nodes)) {
        return Some(list.trim());
    }

    let text = match without_comment(whole).trim().split_once(':') {
        _ if whole.starts_with('#') => "",
        Some((_, rest)) if rest.is_empty() || (rest.starts_with(' ') && is_number(rest)) => "",
        Some((heading, _)) if is_heading(heading) => &whole[heading.len() + 1..],
        _ => numbered.unwrap_or(whole),
    };
    let text = if nodes.is_some() { text } else { without_full_stop(without_comment(text).trim()) };
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// The `2` of `Step 1: 2` or `1: 2`. In a built-in game, such a number is a count.
fn numbered_action(text: &str) -> Option<&str> {
    let (heading, rest) = text.split_once(':')?;
    let word = heading.trim().strip_suffix(|c: char| c.is_ascii_digit())?;
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').to_lowercase();
    Some(rest.trim()).filter(|rest| !rest.is_empty() && ["", "step", "move"].contains(&&*word))
}

/// Whether `line` begins with a node, perhaps after a heading or a number.
pub(super) fn lists_nodes(line: &Line, nodes: Option<&Nodes>) -> bool {
    moves_on(line, nodes).is_some_and(|text| is_node(text, nodes))
}

fn is_node(text: &str, nodes: Option<&Nodes>) -> bool {
    nodes.is_some_and(|nodes| nodes.lead(text))
}

fn without_full_stop(text: &str) -> &str {
    text.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphanumeric)).unwrap_or(text)
}

fn without_comment(text: &str) -> &str {
    if text.trim_start().starts_with('#') { "" } else { text.split(" # ").next().unwrap_or(text) }
}

/// Whether `text` has two words or more, and no direction.
fn is_title(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    let is_direction = |word: &str| direction(word).is_some();
    let is_prose =
        |word: &&str| !word.starts_with("car") && word.contains(|c| !"UDLRudlr".contains(c));
    words().filter(is_prose).count() > 1 && !words().any(is_direction)
}
