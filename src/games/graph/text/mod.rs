//! Graphs in plain lines of text. Here it is decided which form such a text has.
//!
//! A form that names itself comes first. For the others, each reader asks for its own evidence,
//! and a text that two of them can read is refused.

mod adjacency_list;
mod edge_list;
mod header;
pub(super) mod matrix;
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
use crate::games::lease;
use crate::input::{Line, Result};
use crate::message::{Mention, Message, message};
use crate::puzzle::Setup;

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
    pub(super) fn given(setup: &Setup) -> Option<Self> {
        let name = setup.get(FORM.name)?;
        let all = [Self::EdgeList, Self::AdjacencyList, Self::Matrix];
        all.into_iter().find(|&form| FORM.choices[form as usize] == name)
    }

    /// `message`, followed by the option that selects this form.
    fn after(self, message: impl Into<Message>) -> Message {
        message![message, Mention::setting(FORM.name, FORM.choices[self as usize])]
    }

    pub(super) fn description(self) -> &'static str {
        ["an edge list", "an adjacency list", "an adjacency matrix"][self as usize]
    }

    /// The message for a text that may be either.
    pub(super) fn either(self, other: Self) -> Message {
        let [one, two] = [self, other].map(Self::description);
        other.after(self.after(format!("this may be {one} or {two}; say which with ")).then(" or "))
    }
}

/// A plain text, with the options and the limits for reading it.
pub(super) struct TextFile<'a> {
    pub(super) lines: &'a [Line],
    pub(super) setup: &'a Setup,
    pub(super) limits: Limits,
}

impl TextFile<'_> {
    fn draft(&self, form: &'static str) -> Draft {
        Draft::new(form, self.limits.clone())
    }
}

/// The graph in `file`, or `None` if it holds only comments.
pub(super) fn read(file: &TextFile<'_>) -> Result<Option<Draft>> {
    let _lease = lease(&file.limits, ROW_BYTES * file.lines.len())?;
    let mut rows = rows::uncut(file.lines)?;
    if rows.iter().all(|row| row.text.trim().is_empty()) {
        return Ok(None);
    } else if let Some(draft) = numbered::read(file, &rows)? {
        return Ok(Some(draft));
    }
    let may_have_statements = !is_from_networkx(file.lines);
    let statements = may_have_statements.then(|| statements::take(&mut rows, file.setup));
    let with_positions = positions::read_named(file.lines, &rows, |rows| read_typed(file, rows))?;
    let mut draft = with_positions.map_or_else(|| read_typed(file, rows), Ok)?;
    statements.iter().flatten().try_for_each(|statement| statement.apply(&mut draft))?;
    Ok(Some(draft))
}

/// The edge list, adjacency list or matrix in `rows`, which are some of the lines of `file`.
fn read_typed(file: &TextFile<'_>, mut rows: Vec<Row<'_>>) -> Result<Draft> {
    let (given, limits) = (Form::given(file.setup), &file.limits);
    if matches!(given, None | Some(Form::AdjacencyList))
        && let Some(draft) = adjacency_list::read(file, &rows)?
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
    if let Some(draft) = unmarked_list::read_multiline(file, &rows)? {
        return Ok(draft);
    }
    let is_joined = edge_list::is_joined(head(&rows));
    match given.map_or_else(|| form_of(file, &rows, is_joined), Ok)? {
        Form::Matrix => matrix::read(&rows, file.setup, limits),
        Form::AdjacencyList => unmarked_list::read(file, &rows),
        Form::EdgeList if is_joined => edge_list::read_joined(file, rows),
        Form::EdgeList => edge_list::read(file, &rows, delimiter),
    }
}

/// The one form whose evidence `rows` have. An edge list checks its own as it is read.
fn form_of(file: &TextFile<'_>, rows: &[Row<'_>], is_joined: bool) -> Result<Form> {
    if is_from_networkx(file.lines) {
        return Ok(Form::AdjacencyList);
    }
    let lists_neighbours = unmarked_list::has_evidence(rows);
    let first = || rows.iter().find(|row| row.words().len() > 1).unwrap_or(&rows[0]);
    let either = |one: Form, other| Err(first().error(one.either(other)));
    let Some(matrix) = Matrix::find(rows, file.setup) else {
        if lists_neighbours && edge_list::read(file, rows, ' ').is_ok() {
            return either(Form::EdgeList, Form::AdjacencyList);
        } else if lists_neighbours {
            return Ok(Form::AdjacencyList);
        }
        let is_edges = is_joined || header::Header::find(rows, ',').is_some();
        return Ok(if !is_edges && matrix::resembles(head(rows)) {
            Form::Matrix
        } else {
            Form::EdgeList
        });
    };
    if is_joined && !matrix.has_empty_diagonal() && matrix.names().is_none() {
        Ok(Form::EdgeList)
    } else if matrix.could_be_edges() {
        let is_edges = !lists_neighbours && matrix.is_surely_edges(file.setup);
        let ask = || Err(matrix.error(Form::EdgeList.either(Form::Matrix)));
        if is_edges { Ok(Form::EdgeList) } else { ask() }
    } else if lists_neighbours && matrix.names().is_none() {
        either(Form::AdjacencyList, Form::Matrix)
    } else {
        Ok(Form::Matrix)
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
    let names_itself = numbered::resembles(lines, &rows) || is_from_networkx(lines);
    if names_itself || adjacency_list::resembles(&rows) {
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
