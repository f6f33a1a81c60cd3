//! An adjacency matrix: row i, column j is the cost of the edge from node i to node j.

use std::collections::HashSet;
use std::ops::Range;

use super::super::draft::Draft;
use super::super::values::{is_among, is_infinite, is_number};
use super::header::Header;
use super::rows::Row;
use super::{Form, MAX_TITLES};
use crate::engine::Limits;
use crate::games::options::{FROM, TO};
use crate::input::{InputError, Result};
use crate::message::Message;
use crate::puzzle::Setup;

type Names<'a> = Option<Vec<&'a str>>;

pub(in super::super) struct Matrix<'a> {
    body: Vec<&'a Row<'a>>,
    /// The field of each row in which its entries begin.
    first: usize,
    /// The names along the top and down the side. Without either, the nodes count from 0.
    columns: Names<'a>,
    rows: Names<'a>,
    /// Whether the names might be entries, or a title.
    has_doubtful_names: bool,
}

/// Whether `field` is a mark, and not a number, that stands for no edge.
fn is_blank(field: &str) -> bool {
    is_infinite(field) || is_among(field, &["", "-", "–", "—", ".", "_", "x", "nan", "false"])
}

pub(in super::super) fn is_no_edge(field: &str) -> bool {
    let is_zero_or_minus_one = |number: f64| number == 0.0 || (number + 1.0).abs() < f64::EPSILON;
    is_blank(field) || field.replacen(',', ".", 1).parse().is_ok_and(is_zero_or_minus_one)
}

fn is_entry(field: &str) -> bool {
    is_number(field) || is_blank(field) || field.eq_ignore_ascii_case("true")
}

/// Whether the fields of `row` from `first` on are `count` entries.
fn has_entries(row: &Row<'_>, first: usize, count: usize) -> bool {
    let entries = row.fields.get(first..first + count);
    row.filled().len() <= first + count
        && entries.is_some_and(|all| all.iter().all(|field| is_entry(field)))
}

/// The name down the side, which may have a colon after it.
fn name_in<'a>(row: &Row<'a>, field: usize) -> &'a str {
    row.fields[field].trim_end_matches(':')
}

fn are_distinct(names: &[&str]) -> bool {
    let mut seen = HashSet::new();
    names.iter().all(|name| !name.is_empty() && seen.insert(name))
}

impl<'a> Matrix<'a> {
    fn new(body: &[&'a Row<'a>], first: usize, columns: Names<'a>, rows: Names<'a>) -> Self {
        Self { body: body.to_vec(), first, columns, rows, has_doubtful_names: false }
    }

    /// The square matrix in `rows`, if all else in them is titles.
    pub(in super::super) fn find(rows: &'a [Row<'a>], setup: &Setup) -> Option<Self> {
        let width = rows.iter().map(|row| row.fields.len()).max()?;
        if rows.iter().filter(|row| !row.filled().is_empty()).count() > width + 2 * MAX_TITLES {
            return None;
        }
        let all: Vec<_> = rows.iter().collect();
        let filled: Vec<_> = rows.iter().filter(|row| !row.filled().is_empty()).collect();
        // An empty row is a node with no edges, if an empty cell means no edge.
        let has_empty_cell = |matrix: &Self| matrix.entries().any(|(.., entry)| entry.is_empty());
        let is_whole = |matrix: &Self| {
            filled.len() == all.len() || matrix.rows.is_some() || !has_empty_cell(matrix)
        };
        (0..filled.len().min(MAX_TITLES))
            .find_map(|at| Self::with_both_names(&filled, at))
            .or_else(|| Self::with_fewer_names(&filled, setup).filter(is_whole))
            .or_else(|| Self::with_fewer_names(&all, setup).filter(|_| filled.len() < all.len()))
    }

    /// The matrix under row `at`, if the names in that are the same as those down the side.
    fn with_both_names(rows: &[&'a Row<'a>], at: usize) -> Option<Self> {
        let header = rows[at].filled();
        let start = header.iter().position(|name| !name.is_empty())?;
        [start, start + 1].into_iter().find_map(|start| {
            let (columns, side) = (&header[start..], start.saturating_sub(1));
            let body = rows.get(at + 1..at + 1 + columns.len()).filter(|body| body.len() > 1)?;
            let name = |row| has_entries(row, side + 1, body.len()).then(|| name_in(row, side));
            let names: Vec<_> = body.iter().copied().map(name).collect::<Option<_>>()?;
            let known: HashSet<_> = columns.iter().collect();
            let mut matrix = Self::new(body, side + 1, Some(columns.to_vec()), Some(names.clone()));
            // Numbers along both sides may be the first row and column of a symmetric matrix.
            let corner = (start > 0).then(|| header[side]);
            let fills_diagonal =
                |corner| !names.contains(&"0") && matrix.diagonal().all(|entry| entry == corner);
            let is_symmetric = names.iter().all(|name| is_entry(name))
                && corner.is_some_and(|it| is_number(it) || (is_blank(it) && fills_diagonal(it)));
            let is_small = names.len() == 2 && corner.is_none() && !matrix.has_empty_diagonal();
            let counts_from_one = names.iter().zip(1..).all(|(name, at)| name.parse() == Ok(at));
            let is_doubtful = is_symmetric && counts_from_one && !corner.is_some_and(is_number);
            matrix.has_doubtful_names = is_doubtful;
            let are_same = are_distinct(&names) && names.iter().all(|name| known.contains(name));
            let is_matrix = are_same && (!is_symmetric || is_doubtful) && !is_small;
            let (above, below) = (&rows[..at], &rows[at + 1 + body.len()..]);
            (is_matrix && matrix.has_only_titles(above, below)).then_some(matrix)
        })
    }

    /// The matrix with names along one side, or none.
    fn with_fewer_names(rows: &[&'a Row<'a>], setup: &Setup) -> Option<Self> {
        let has_data = |row: &Row<'_>| {
            row.fields.len() > 1
                && row.fields[1..].iter().all(|field| is_entry(field))
                && row.words().iter().any(|word| is_entry(word))
        };
        let places: Vec<_> = (0..rows.len()).filter(|&at| has_data(rows[at])).collect();
        let middle = *places.get(places.len() / 2)?;
        let width = rows[middle].fields.len();
        let alike = || places.iter().map(|&at| rows[at]).filter(|row| row.fields.len() == width);
        // A spreadsheet may add empty columns on either side.
        let starts = alike().filter_map(|row| row.fields.iter().position(|it| !it.is_empty()));
        let (indent, end) = (starts.min()?, alike().map(|row| row.filled().len()).max()?);
        let around =
            |span: &Range<_>, has_side| Self::around(rows, middle, span.clone(), has_side, setup);
        let spans = [0..width, 0..end, indent..end];
        spans.iter().find_map(|span| around(span, false).or_else(|| around(span, true)))
    }

    /// The matrix that has the fields `span` of row `middle`. The first is a name if it `has_side`.
    fn around(
        rows: &[&'a Row<'a>],
        middle: usize,
        span: Range<usize>,
        has_side: bool,
        setup: &Setup,
    ) -> Option<Self> {
        let first = span.start + usize::from(has_side);
        let size = span.end.checked_sub(first).filter(|&size| size > 1)?;
        let is_body = |row: &&&Row<'_>| {
            has_entries(row, first, size) && !(has_side && row.fields[span.start].is_empty())
        };
        let mut top = middle - rows[..middle].iter().rev().take_while(is_body).count();
        let bottom = middle + rows[middle..].iter().take_while(is_body).count();
        // A row too many is the names of the columns, if those are numbers.
        let has_numbers_on_top = !has_side && bottom - top == size + 1;
        top += usize::from(has_numbers_on_top);
        let body = rows.get(top..bottom).filter(|body| body.len() == size)?;
        let names =
            has_side.then(|| body.iter().map(|row| name_in(row, span.start)).collect::<Vec<_>>());

        let is_whole = |name: &&str| name.parse::<usize>().is_ok();
        let widths = size - usize::from(size > 3)..=span.len();
        let heading = rows[..top].last().copied().filter(|row| widths.contains(&row.words().len()));
        // Words are a title, and no names, if the start is a number that is not among them.
        let has_names = |row: &&Row<'_>| {
            let start = setup.get(FROM.name);
            let is_by_number = start.is_some_and(|it| is_whole(&it) && !row.fields.contains(&it));
            !has_side
                && row.words().len() == size
                && are_distinct(&row.words())
                && has_numbers_on_top == row.words().iter().all(is_whole)
                && (has_numbers_on_top || !is_by_number)
        };
        let columns = heading.filter(has_names).map(|row| row.words().to_vec());
        let above = &rows[..top - usize::from(columns.is_some())];
        let matrix = Self::new(body, first, columns, names);

        // A table of edges may happen to be square. It then has numbers on its diagonal.
        let header = heading.and_then(|row| Header::of(row, ','));
        let has_edge_header = header.is_some_and(|it| it.names_both_ends || it.cost.is_some());
        let has_index = size > 3 && (0..size).all(|at| body[at].fields[first].parse() == Ok(at));
        let may_have_loops = !(has_side || has_numbers_on_top || has_index)
            && (heading.is_none() || matrix.columns.is_some());
        let is_matrix = (may_have_loops || matrix.has_empty_diagonal())
            && !has_edge_header
            && matrix.rows.as_deref().is_none_or(are_distinct)
            && (matrix.columns.is_some() || !has_numbers_on_top)
            && matrix.has_only_titles(above, &rows[bottom..]);
        is_matrix.then_some(matrix)
    }

    /// Whether the rows around it hold no data. The number of nodes may stand above.
    fn has_only_titles(&self, above: &[&Row<'_>], below: &[&Row<'_>]) -> bool {
        let is_name = |word: &str| self.names().is_some_and(|names| names.contains(&word));
        let is_data = |word: &str| is_number(word) || is_infinite(word) || is_name(word);
        let is_title = |row: &&Row<'_>| {
            let words = row.words();
            let data = words.iter().filter(|word| is_data(word)).count();
            words.is_empty() || 2 * data < words.len() + usize::from(words.len() == 2)
        };
        let is_size = |row: &&Row<'_>| {
            row.words().len() <= 2
                && row.words().iter().all(|word| word.parse() == Ok(self.body.len()))
        };
        // As `Week 3 2024`, where no row has a name.
        let is_numbered_title = |row: &&Row<'_>| {
            let word = row.words().first().copied().unwrap_or_default();
            let is_word =
                word.len() > 2 && word.chars().all(char::is_alphabetic) && !is_entry(word);
            is_word && row.words().len() <= 3 && self.names().is_none() && self.has_empty_diagonal()
        };
        above.iter().all(|row| is_title(row) || is_size(row) || is_numbered_title(row))
            && below.iter().all(is_title)
    }

    /// Each row, column and entry.
    fn entries(&self) -> impl Iterator<Item = (usize, usize, &'a str)> {
        let size = self.body.len();
        (0..size).flat_map(move |row| {
            (0..size).map(move |column| (row, column, self.body[row].fields[self.first + column]))
        })
    }

    fn diagonal(&self) -> impl Iterator<Item = &'a str> {
        self.body.iter().enumerate().map(|(at, row)| row.fields[self.first + at])
    }

    pub(super) fn has_empty_diagonal(&self) -> bool {
        self.diagonal().all(is_no_edge)
    }

    pub(super) fn names(&self) -> Option<&[&'a str]> {
        self.rows.as_deref().or(self.columns.as_deref())
    }

    /// Whether it has names that no board of numbers would have.
    pub(super) fn has_plain_names(&self) -> bool {
        let mut names = self.rows.iter().chain(&self.columns).flatten();
        self.body.len() > 2
            && (names.clone().count() > self.body.len() || names.any(|name| !is_entry(name)))
    }

    fn has_node(&self, name: &str) -> bool {
        let is_index = name.parse().is_ok_and(|node: usize| node < self.body.len());
        self.names().map_or(is_index, |names| names.contains(&name))
    }

    /// Whether each row also reads as `from to` or `from to cost`.
    pub(in super::super) fn could_be_edges(&self) -> bool {
        let is_end = |field: &&str| {
            field.parse::<usize>().is_ok() || (is_number(field) && !self.has_empty_diagonal())
        };
        let is_cost = |cost: &str| is_number(cost) && !cost.starts_with('-');
        let is_edge = |row: &&Row<'_>| match *row.words() {
            [from, to] => is_end(&from) && is_end(&to),
            [from, to, cost] => is_end(&from) && is_end(&to) && is_cost(cost),
            _ => false,
        };
        let has_letters =
            self.columns.as_ref().is_some_and(|names| !names.iter().all(|name| is_number(name)));
        let is_named = (self.rows.is_some() && self.columns.is_some())
            || (has_letters && self.has_empty_diagonal());
        let is_as_wide = |row: &&Row<'_>| row.words().len() == self.body[0].words().len();
        !is_named
            && self.body.iter().all(|row| is_edge(row) && is_as_wide(row))
            && self.entries().all(|(.., entry)| !entry.is_empty())
    }

    /// Whether one that [could be edges](Self::could_be_edges) is not a matrix. As a matrix it has
    /// loops or only two nodes; and it lacks the start or the goal, or as edges it has no loop,
    /// repeat or cost of 0.
    pub(in super::super) fn is_surely_edges(&self, setup: &Setup) -> bool {
        let mut ends = [FROM, TO].into_iter().filter_map(|option| setup.get(option.name));
        let mut seen = HashSet::new();
        let is_usual_edge = |row: &&Row<'a>| {
            matches!(row.fields[..], [from, to, cost]
                if from != to && !is_no_edge(cost) && seen.insert((from, to)))
        };
        (!self.has_empty_diagonal() || self.body.len() == 2)
            && (ends.any(|end| is_number(end) && !end.contains(',') && !self.has_node(end))
                || self.body.iter().all(is_usual_edge))
    }

    /// An error that marks its first row.
    pub(in super::super) fn error(&self, message: Message) -> InputError {
        self.body[0].error(message)
    }

    fn read(&self, limits: &Limits) -> Result<Draft> {
        if self.has_doubtful_names {
            return Err(self.error("the first row and column may be names of nodes, or costs; write `node` in the corner if they are names, or 0 if not".into()));
        }
        let mut draft = Draft::new(Form::Matrix.description(), limits.clone());
        let mut nodes = |names: Option<&[&'a str]>| {
            let node = |(at, row): (usize, &&Row<'a>)| match names {
                Some(names) => draft.declare(&row.name(names[at])?),
                None => draft.declare(&at.to_string()),
            };
            self.body.iter().enumerate().map(node).collect::<Result<Vec<_>, _>>()
        };
        let (from, to) = (nodes(self.names())?, nodes(self.columns.as_deref().or(self.names()))?);
        // Beside costs, `x` means no edge. With no costs it marks the edges, unless it fills the
        // diagonal.
        let is_x = |entry: &str| entry.eq_ignore_ascii_case("x");
        let has_marks =
            self.entries().all(|(.., entry)| is_no_edge(entry)) && !self.diagonal().all(is_x);
        let is_edge = |entry| if has_marks { is_x(entry) } else { !is_no_edge(entry) };
        for (row, column, entry) in self.entries().filter(|(.., entry)| is_edge(entry)) {
            let is_mark = has_marks || entry.eq_ignore_ascii_case("true");
            let cost = if is_mark { 1.into() } else { self.body[row].cost(entry)? };
            draft.join([from[row], to[column]], cost)?;
        }
        draft.lists_neighbours = true;
        Ok(draft)
    }
}

/// Whether most of `rows` are too many numbers for an edge.
pub(super) fn resembles(rows: &[Row<'_>]) -> bool {
    let is_filled = |field: &&&str| !field.is_empty() && is_entry(field);
    let is_long = |row: &&Row<'_>| row.fields.iter().skip(1).filter(is_filled).count() > 2;
    2 * rows.iter().filter(is_long).count() > rows.len()
}

/// Reads the matrix in `rows`, or says why there is none.
pub(in super::super) fn read(rows: &[Row<'_>], setup: &Setup, limits: &Limits) -> Result<Draft> {
    if let Some(matrix) = Matrix::find(rows, setup) {
        return matrix.read(limits);
    }
    let has_numbers = |row: &&Row<'_>| row.words().iter().filter(|word| is_entry(word)).count() > 1;
    let body: Vec<_> = rows.iter().filter(has_numbers).collect();
    let message = "expected an adjacency matrix: a row of numbers for each node";
    let middle = body.get(body.len() / 2).ok_or_else(|| InputError::new(message))?;
    let (height, width) = (body.len(), middle.fields.len());
    for row in &body {
        if let Some(field) = row.fields[1..].iter().find(|field| !is_entry(field)) {
            return Err(row.error_at(
                field,
                "expected a cost in this adjacency matrix; no edge is 0, -1, inf, - or nothing",
            ));
        }
    }
    Err(match body.iter().find(|row| row.fields.len() != width) {
    Some(row) => row.error(format!("this row has {} cells, and others have {width}; an adjacency matrix is square", row.fields.len())),
        None => body[0].error(format!("this table has {height} rows of {width} cells; an adjacency matrix is square, with the same names along both sides, and an edge list with more columns needs a header, such as `from,to,cost,road`")),
    })
}
