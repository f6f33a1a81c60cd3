//! From text to the start and the goal of each puzzle.

use std::collections::{HashSet, VecDeque};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::arrangement::{Arrangement, Goal};
use super::grammar::{Size, TileRows, check_end, tile};
use super::recipe;
use crate::games::notation::{
    Body, Cell, Entries, Finder, Found, Json, Lists, MAX_SIDE, Role, Row, announced_size,
    texts_ahead, words,
};
use crate::message::{Mention, message};
use crate::puzzle::{Input, InputError, Line};

/// A goal for several boards must come within this many lines, as those before it wait for it.
const GOAL_WITHIN: usize = 300;

pub(super) struct Reader {
    grammar: TileRows,
    finder: Finder<TileRows>,
    size: Option<Size>,
    /// What a recipe is shuffled from.
    shuffled_from: Goal,
    /// All that is left of a file that labels a goal.
    paired: Option<VecDeque<Result<Labelled, InputError>>>,
}

/// A board, and what its file says about it.
pub(super) struct Labelled {
    pub(super) board: Arrangement,
    pub(super) goal: Option<Arrangement>,
    role: Option<Role>,
    line: Line,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe<'a> {
    #[serde(borrow)]
    size: &'a RawValue,
    moves: &'a RawValue,
    seed: &'a RawValue,
}

impl Reader {
    pub(super) fn new(input: &mut Input, size: Option<Size>, shuffled_from: Goal) -> Self {
        let grammar = TileRows::for_file(input);
        let mut reader =
            Self { grammar, finder: Finder::new(grammar), size, shuffled_from, paired: None };
        let mut labels = (0..GOAL_WITHIN).map_while(|skip| Some(Role::of_line(input.peek(skip)?)));
        let mut has_start = false;
        let has_goal = labels.any(|role| {
            has_start |= role == Some(Role::Start);
            role == Some(Role::Goal) || (has_start && role == Some(Role::End))
        });
        if has_goal {
            let all = std::iter::from_fn(|| reader.next_board(input).transpose()).collect();
            reader.paired = Some(paired(all));
        }
        reader
    }

    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<Labelled>, InputError> {
        if let Some(paired) = &mut self.paired {
            return paired.pop_front().transpose();
        }
        match self.next_board(input)? {
            Some(late) if late.role == Some(Role::Goal) && self.finder.boards_found() > 1 => {
                let fault = "this goal is too far below the boards that it is for; put it first, or give it with ";
                Err(late.line.whole_error(message![fault, Mention::option("goal")]))
            }
            board => Ok(board),
        }
    }

    fn next_board(&mut self, input: &mut Input) -> Result<Option<Labelled>, InputError> {
        let Some(Found { headings, opening: line, body }) = self.finder.next(input)? else {
            return Ok(None);
        };
        let (board, goal) = match body {
            Body::Object(json) => self.object(&json)?,
            Body::Rows(rows) => {
                let size = size_above(&headings, rows.first().map_or(0, Row::len))?;
                check_end(&rows, input.peek(0))?;
                (self.grammar.arrangement(rows, size.or(self.size))?, None)
            }
        };
        Ok(Some(Labelled { board, goal, role: Role::of_board(&line, &headings), line }))
    }

    /// A `board` or a `start`, perhaps with a `goal` and a `size`; or else a recipe.
    fn object(&self, json: &Json) -> Result<(Arrangement, Option<Arrangement>), InputError> {
        let ranged = |raw, what: &str, range: std::ops::RangeInclusive<u64>| {
            let expected = format!("{what} from {} to {}", range.start(), range.end());
            let number = json.value(raw, &expected).ok().filter(|number| range.contains(number));
            number.ok_or_else(|| json.cell(raw).error(format!("expected {expected}")))
        };
        let square = |raw| {
            let side = ranged(raw, "a size", 2..=MAX_SIDE as u64)?;
            Ok::<_, InputError>(usize::try_from(side).unwrap_or(MAX_SIDE))
        };
        let (mut start, mut goal, mut size) = (None, None, self.size);
        for (key, value) in json.parse::<Entries<'_>>()?.0 {
            let name: String = json.value(key, "a name")?;
            let earlier = match (&*name, Role::of(&name)) {
                ("moves" | "seed", _) => {
                    let Recipe { size, moves, seed } = json.parse()?;
                    let (cols, seed) = (square(size)?, json.value::<i128>(seed, "a whole number")?);
                    let moves = ranged(moves, "a number of moves", 0..=recipe::MAX_MOVES)?;
                    let solved = self.shuffled_from.arrangement(cols, cols)?;
                    return Ok((recipe::shuffled(solved, moves, seed.unsigned_abs()), None));
                }
                ("size", _) => size.replace(square(value).map(|side| (side, side))?).and(None),
                ("board", _) | (_, Some(Role::Start)) => start.replace(value),
                (_, Some(_)) => goal.replace(value),
                _ => {
                    let message = format!("unknown field `{name}`; expected {FIELDS}");
                    return Err(json.cell(key).error(message));
                }
            };
            if earlier.is_some() {
                return Err(json.cell(key).error("this is given twice"));
            }
        }
        let board = |raw| {
            let mut lists = Lists::in_object(json, raw)?;
            match (lists.next(), lists.is_empty()) {
                (Some(rows), true) => self.grammar.arrangement(rows, size),
                _ => Err(json.cell(raw).error("expected one board")),
            }
        };
        let start = start.ok_or_else(|| json.error(format!("expected {FIELDS}")))?;
        Ok((board(start)?, goal.map(board).transpose()?))
    }
}

const FIELDS: &str = "a `board` or a `start`, perhaps with a `goal`; or `size`, `moves` and `seed`";

/// The size that the last of `headings` gives. A lone number that does not suit the `width` of
/// the first row only counts the boards.
fn size_above(headings: &[Line], width: usize) -> Result<Option<Size>, InputError> {
    let last = headings.iter().rfind(|line| !line.text().trim_start().starts_with(['#', '/']));
    let size = last.and_then(|line| announced_size(line.text()));
    let (Some(line), Some((rows, cols))) = (last, size) else { return Ok(None) };
    if rows == cols && width != cols && Some(width) != rows.checked_mul(cols) {
        Ok(None)
    } else if [rows, cols].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
        Ok(Some((rows, cols)))
    } else {
        Err(line.whole_error(format!("expected the size of a board, from 2 to {MAX_SIDE}")))
    }
}

/// Gives each board its goal. A goal is for the boards after it if the file begins with one, and
/// otherwise for those before it; a file's only goal is for all.
fn paired(all: Vec<Result<Labelled, InputError>>) -> VecDeque<Result<Labelled, InputError>> {
    // The board that cannot be read may be the goal of any other.
    let mut boards: Vec<_> = match all.into_iter().collect() {
        Ok(boards) => boards,
        Err(error) => return [Err(error)].into(),
    };
    let has_start = boards.iter().any(|one: &Labelled| one.role == Some(Role::Start));
    let is_goal =
        |one: &Labelled| one.role == Some(Role::Goal) || (has_start && one.role == Some(Role::End));
    let goals: Vec<_> =
        boards.iter().filter(|one| is_goal(one)).map(|one| one.board.clone()).collect();
    if goals.is_empty() || goals.len() == boards.len() {
        return boards.into_iter().map(Ok).collect();
    }
    let comes_first = is_goal(&boards[0]);
    if !comes_first {
        boards.reverse();
    }
    let mut goal = goals.first().filter(|_| goals.len() == 1).cloned();
    let mut puzzles = Vec::new();
    for one in boards {
        if is_goal(&one) {
            goal = Some(one.board);
        } else if let Some(goal) = one.goal.clone().or_else(|| goal.clone()) {
            puzzles.push(Ok(Labelled { goal: Some(goal), ..one }));
        } else {
            let message = "this board has no goal after it, as the others have";
            puzzles.push(Err(one.line.whole_error(message)));
        }
    }
    if !comes_first {
        puzzles.reverse();
    }
    puzzles.into()
}

/// Whether the first of `lines` is `0 1 2 3`, and the second is not a board of those tiles. The
/// first then names the columns of a table.
fn is_top_of_a_table(lines: &[Cell]) -> bool {
    let [top, next] = [&lines[0], &lines[1]].map(|line| {
        let text = line.text().split('#').next().unwrap_or_default();
        words(text, ",;").take(MAX_SIDE).collect::<Vec<_>>()
    });
    top.len().isqrt().pow(2) == top.len()
        && top.len() >= 4
        && top.iter().enumerate().all(|(at, word)| word.parse() == Ok(at))
        && (top.len()..=top.len() + 1).contains(&next.len())
        && next.iter().any(|word| word.parse::<f64>().is_ok())
        && next.iter().any(|word| !word.parse().is_ok_and(|tile: usize| tile > 0))
        && (next.len() > top.len() || !top[1..].iter().all(|word| next.contains(word)))
}

/// Whether `input` begins with a recipe, or with numbers that are mostly different.
pub(super) fn resembles(input: &mut Input) -> bool {
    let lines: Vec<_> = texts_ahead(input).take(16).collect();
    let found = Finder::new(TileRows::for_file(input)).next(input).ok().flatten();
    match found.map(|found| found.body) {
        None => false,
        Some(Body::Rows(_)) if lines.windows(2).any(is_top_of_a_table) => false,
        Some(Body::Object(json)) => {
            let has = |key: &str| json.text().contains(&format!("\"{key}"));
            let is_known = |key| matches!(key, "\"board\"" | "\"size\"") || Role::of(key).is_some();
            let entries = json.parse::<Entries<'_>>().map_or(Vec::new(), |entries| entries.0);
            let is_graph = entries.iter().any(|(key, _)| !is_known(key.get()))
                || entries.iter().any(|(_, value)| value.get().contains(['{', '"']));
            let has_tile_key = ["board\"", "size\"", "seed\""].into_iter().any(has);
            !json.has_pieces() && !has("edges") && (has_tile_key || (has("goal") && !is_graph))
        }
        Some(Body::Rows(rows)) => {
            let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).collect();
            let tiles: Vec<_> = cells.iter().filter_map(|cell| tile(cell)).collect();
            let distinct: HashSet<_> = tiles.iter().collect();
            (tiles.len() > 4 || rows.len() > 1 || distinct.len() == 4)
                && tiles.len() >= 3
                && 2 * tiles.len() > cells.len()
                && 10 * distinct.len() >= 7 * tiles.len()
        }
    }
}
