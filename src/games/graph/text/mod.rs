//! Graphs in plain lines of text. Here it is decided which form such a text has.
//!
//! A form that names itself comes first. For the others, each reader asks for its own evidence,
//! and a text that two of them can read is refused.

mod adjacency_list;
mod edge_list;
mod header;
pub(super) mod matrix;
mod neighbours;
mod numbered;
mod other_lines;
mod positions;
pub(super) mod rows;
mod statements;
mod unmarked_list;

use self::matrix::Matrix;
use self::rows::Row;
use super::draft::Draft;
use super::{FORM, values};
use crate::engine::Limits;
use crate::message::{Mention, Message, message};
use crate::puzzle::{InputError, Line, Setup};

/// A header stands among this many rows from the top.
const MAX_TITLES: usize = 50;
/// How many rows decide the delimiter and the form.
const HEAD_ROWS: usize = 300;
/// What a row and one of its fields take in memory.
const ROW_BYTES: usize = 72;
const FIELD_BYTES: usize = 16;

/// The forms that `--form` can name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    EdgeList,
    AdjacencyList,
    Matrix,
}

impl Form {
    const ALL: [Self; 3] = [Self::EdgeList, Self::AdjacencyList, Self::Matrix];

    pub(super) fn given(setup: &Setup) -> Option<Self> {
        Self::ALL.into_iter().find(|&form| setup.get(FORM.name) == Some(form.option()))
    }

    fn option(self) -> &'static str {
        FORM.choices[self as usize]
    }

    pub(super) fn description(self) -> &'static str {
        ["an edge list", "an adjacency list", "an adjacency matrix"][self as usize]
    }

    /// The message for a text that may be either.
    pub(super) fn either(self, other: Self) -> Message {
        let ([one, two], [first, second]) =
            ([self, other].map(Self::description), [self, other].map(Self::option));
        message![
            format!("this may be {one} or {two}; say which with "),
            Mention::setting("form", first),
            " or ",
            Mention::setting("form", second)
        ]
    }
}

/// The graph in `lines`, or `None` if they hold only comments.
pub(super) fn read(
    lines: &[Line],
    setup: &Setup,
    limits: &Limits,
) -> Result<Option<Draft>, InputError> {
    let mut lease = limits.budget().lease();
    lease.resize(ROW_BYTES * lines.len())?;
    let mut rows = rows::uncut(lines)?;
    if rows.iter().all(|row| row.text.trim().is_empty()) {
        return Ok(None);
    } else if let Some(draft) = numbered::read(lines, &rows, setup, limits)? {
        return Ok(Some(draft));
    }
    let statements =
        if is_from_networkx(lines) { Vec::new() } else { statements::take(&mut rows, setup) };
    let read = |rows| read_typed(lines, rows, setup, limits);
    let mut draft = match positions::read_named(&rows, read)? {
        Some(draft) => draft,
        None => read(rows)?,
    };
    statements.iter().try_for_each(|statement| statement.apply(&mut draft))?;
    Ok(Some(draft))
}

/// The edge list, adjacency list or matrix in `rows`, which are some of `lines`.
fn read_typed(
    lines: &[Line],
    mut rows: Vec<Row<'_>>,
    setup: &Setup,
    limits: &Limits,
) -> Result<Draft, InputError> {
    let given = Form::given(setup);
    if matches!(given, None | Some(Form::AdjacencyList))
        && let Some(draft) = adjacency_list::read(&rows, given.is_some(), limits)?
    {
        return Ok(draft);
    }

    let delimiter = rows::delimiter(head(&rows));
    let (mut lease, mut bytes) = (limits.budget().lease(), 0);
    for row in &mut rows {
        let marks = row.text.bytes().filter(|byte| b"\t ,;|".contains(byte)).count();
        bytes += FIELD_BYTES * (marks + 2).next_power_of_two();
        lease.resize(bytes)?;
        row.fields = rows::split(row.text, delimiter);
        limits.check()?;
    }
    if let Some(draft) = unmarked_list::read_multiline(&rows, setup, limits)? {
        return Ok(draft);
    }
    let is_joined = edge_list::is_joined(head(&rows));
    let form = match given {
        Some(form) => form,
        None => form_of(lines, &rows, is_joined, setup, limits)?,
    };
    match form {
        Form::Matrix => matrix::read(&rows, setup, limits),
        Form::AdjacencyList => unmarked_list::read(&rows, is_from_networkx(lines), limits),
        Form::EdgeList if is_joined => edge_list::read_joined(rows, setup, limits),
        Form::EdgeList => edge_list::read(lines, &rows, delimiter, setup, limits),
    }
}

/// The one form whose evidence `rows` have. An edge list checks its own as it is read.
fn form_of(
    lines: &[Line],
    rows: &[Row<'_>],
    is_joined: bool,
    setup: &Setup,
    limits: &Limits,
) -> Result<Form, InputError> {
    if is_from_networkx(lines) {
        return Ok(Form::AdjacencyList);
    }
    let lists_neighbours = unmarked_list::has_evidence(rows);
    let first = || rows.iter().find(|row| row.words().len() > 1).unwrap_or(&rows[0]);
    let either = |one: Form, other| Err(first().error(one.either(other)));
    match Matrix::find(rows, setup) {
        Some(matrix) if is_joined && !matrix.has_empty_diagonal() && !matrix.has_names() => {
            Ok(Form::EdgeList)
        }
        Some(matrix)
            if matrix.could_be_edges() && !lists_neighbours && matrix.is_surely_edges(setup) =>
        {
            Ok(Form::EdgeList)
        }
        Some(matrix) if matrix.could_be_edges() => {
            Err(matrix.error(Form::EdgeList.either(Form::Matrix)))
        }
        Some(matrix) if lists_neighbours && !matrix.has_names() => {
            either(Form::AdjacencyList, Form::Matrix)
        }
        Some(_) => Ok(Form::Matrix),
        None if lists_neighbours && edge_list::read(lines, rows, ' ', setup, limits).is_ok() => {
            either(Form::EdgeList, Form::AdjacencyList)
        }
        None if lists_neighbours => Ok(Form::AdjacencyList),
        None if !is_joined
            && header::Header::find(rows, ',').is_none()
            && matrix::resembles(head(rows)) =>
        {
            Ok(Form::Matrix)
        }
        None => Ok(Form::EdgeList),
    }
}

/// Whether `lines` begin with the comments that `write_adjlist` writes: a command, then the time.
fn is_from_networkx(lines: &[Line]) -> bool {
    lines.iter().take(HEAD_ROWS).any(|line| line.text().trim_start().starts_with("# GMT "))
}

fn head<'a, 'b>(rows: &'a [Row<'b>]) -> &'a [Row<'b>] {
    &rows[..rows.len().min(HEAD_ROWS)]
}

/// Whether `lines`, which begin a text, are more like a graph than like a board of another game.
pub(super) fn resembles(lines: &[Line]) -> bool {
    let Ok(mut rows) = rows::uncut(lines) else { return false };
    if numbered::resembles(lines, &rows)
        || is_from_networkx(lines)
        || adjacency_list::resembles(&rows)
    {
        return true;
    }
    let (delimiter, setup) = (rows::delimiter(&rows), Setup::default());
    for row in &mut rows {
        row.fields = rows::split(row.text, delimiter);
    }
    let has_letters =
        |row: &Row<'_>| row.words().first().is_some_and(|name| !values::is_number(name));
    Matrix::find(&rows, &setup)
        .is_some_and(|matrix| matrix.has_plain_names() && matrix.has_empty_diagonal())
        || header::Header::find(&rows, delimiter).is_some_and(|(_, header)| header.names_both_ends)
        || (unmarked_list::has_evidence(&rows) && rows.iter().all(has_letters))
        || edge_list::resembles(rows)
}
