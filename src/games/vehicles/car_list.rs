//! The two forms that list a board's cars one to a line: Princeton's `jams.txt`, and Amsterdam's
//! CSV.

use super::layout::Vehicle;
use crate::games::notation::{Cell, Comments, MAX_SIDE, Row, Splitter, texts_ahead};
use crate::puzzle::{Input, InputError};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
/// How many lines may stand above the first car.
const HEAD_ROWS: usize = 24;

/// A board as a file gives it, before any vehicle is known to be the target.
pub(super) struct ParsedBoard {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) walls: Vec<usize>,
    /// Each with the cell to mark if something is wrong with it.
    pub(super) vehicles: Vec<(Vehicle, Cell)>,
    /// The cell to mark if something is wrong with the whole.
    pub(super) beginning: Cell,
    /// Whether it was all on one line.
    pub(super) is_folded: bool,
    pub(super) title: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Jams,
    Csv,
    /// Not a list of cars, but the board cell by cell.
    Picture,
}

impl Form {
    /// # Errors
    /// If it is a list of cars that does not say what its columns are.
    pub(super) fn of(input: &mut Input) -> Result<Self, InputError> {
        let rows = texts_ahead(input).map(|text| Splitter::default().split(&text));
        let rows: Vec<_> =
            rows.filter(|row| !row.is_blank() && !row.begins_with_hash()).take(HEAD_ROWS).collect();
        let is_jam = |pair: &[Row]| words(&pair[0]).len() == 1 && is_jam_car(&pair[1]);
        if rows.iter().any(is_header) {
            Ok(Self::Csv)
        } else if rows.windows(2).any(is_jam) {
            Ok(Self::Jams)
        } else {
            check_list(&rows).map(|()| Self::Picture)
        }
    }
}

/// Refuses `rows` if each is a car, with one orientation among its numbers.
fn check_list(rows: &[Row]) -> Result<(), InputError> {
    let is_car = |row: &&Row| {
        let numbers = row.filled().filter(|cell| cell.number().is_some()).count();
        (4..=7).contains(&row.len())
            && numbers + 2 >= row.len()
            && row.filled().any(is_orientation)
            && !row.filled().any(Cell::is_empty)
    };
    match rows.iter().find(is_car) {
        Some(car) if 2 * rows.iter().filter(is_car).count() > rows.len() => Err(car.error(
            "this looks like a list of cars without a header that names its columns; write one above it, such as `car,orientation,col,row,length`, and count from 1",
        )),
        _ => Ok(()),
    }
}

/// The cells of `row` before any comment.
fn words(row: &Row) -> Vec<Cell> {
    row.filled().take_while(|cell| !cell.text().starts_with('#')).cloned().collect()
}

fn is_jam_car(row: &Row) -> bool {
    matches!(&words(row)[..], [col, row, way, ..] if col.number().and(row.number()).is_some() && is_orientation(way))
}

/// Three of the five names are enough, so that a misspelt one is reported as that.
fn is_header(row: &Row) -> bool {
    let known = row.filled().filter(|cell| column_of(cell).is_some()).count();
    known >= 3 && (2 * known >= row.len() || row.text.text().matches([',', ';', '\t']).count() >= 4)
}

fn column_of(heading: &Cell) -> Option<usize> {
    let heading = heading.text().to_lowercase();
    COLUMNS.iter().position(|name| *name == heading.replace("column", "col"))
}

/// The rows that are not blank, up to where a board `ends_between` two.
fn take_rows(input: &mut Input, mut ends_between: impl FnMut(&Row, &Row) -> bool) -> Vec<Row> {
    let (mut comments, mut rows) = (Comments::default(), Vec::new());
    while let Some(line) = input.peek(0).filter(|_| rows.len() <= MAX_SIDE * MAX_SIDE) {
        let row = Splitter::default().split(&comments.strip(line));
        if rows.last().is_some_and(|last| ends_between(last, &row)) {
            break;
        }
        input.next();
        rows.extend((!row.is_blank()).then_some(row));
    }
    rows
}

/// Reads a name, a size, one `column row h|v length` line for each car, and a full stop.
pub(super) fn next_jam(input: &mut Input) -> Result<Option<ParsedBoard>, InputError> {
    let is_stop = |row: &Row| matches!(&words(row)[..], [stop] if stop.text() == ".");
    let mut rows = take_rows(input, |last, _| is_stop(last));
    rows.retain(|row| !is_stop(row) && !words(row).is_empty());
    let is_size = |row: &Row| matches!(&words(row)[..], [size] if size.number().is_some());
    let first_car = rows.iter().position(is_jam_car).unwrap_or(rows.len());
    let Some(size_line) = rows[..first_car].iter().rposition(is_size) else {
        let no_size = |car: &Row| Err(car.error("expected the size of the board before its cars"));
        return rows.get(first_car).map_or(Ok(None), no_size);
    };
    let size = words(&rows[size_line]).remove(0);
    let width = number(&size, 1, "the size")?;
    let mut vehicles = Vec::new();
    for (row, label) in rows[size_line + 1..].iter().zip(jam_labels()) {
        let [col, row, way, length] = &words(row)[..] else {
            let message = "expected a car as `column row h|v length`, or `.` to end the board";
            return Err(row.error(message));
        };
        vehicles.push((vehicle(&label, [way, col, row, length], 0)?, col.clone()));
    }
    let title = rows[..size_line].last().map(|row| row.text.text().trim().to_owned());
    Ok(Some(ParsedBoard { title, ..placed(vehicles, (width, width), size)? }))
}

/// X, then A to Z without it, then AA, AB and so on.
fn jam_labels() -> impl Iterator<Item = String> {
    fn spelled(number: usize) -> String {
        let Some(before) = number.checked_sub(1) else { return String::new() };
        format!("{}{}", spelled(before / 26), ('A'..='Z').nth(before % 26).unwrap_or('A'))
    }
    std::iter::once("X".to_owned()).chain((1..).map(spelled).filter(|label| label != "X"))
}

/// Reads a header and one line for each car, up to the next header.
pub(super) fn next_csv(
    input: &mut Input,
    size: Option<(usize, usize)>,
) -> Result<Option<ParsedBoard>, InputError> {
    let mut has_header = false;
    let rows = take_rows(input, |last, next| {
        has_header |= is_header(last);
        has_header && is_header(next)
    });
    let rows = rows.into_iter().filter(|row| !row.begins_with_hash() || is_car_called_hash(row));
    let rows: Vec<_> = rows.skip_while(|row| !is_header(row)).collect();
    let Some((header, cars)) = rows.split_first() else { return Ok(None) };
    let delimiter =
        b",;\t".iter().copied().find(|&mark| header.text.text().trim().contains(char::from(mark)));
    let fields = |row: &Row| delimiter.map_or_else(|| words(row), |mark| row.text.fields(mark));
    let headings = fields(header);
    let mut places = [0; COLUMNS.len()];
    for (number, place) in places.iter_mut().enumerate() {
        let mut found = (0..headings.len()).filter(|&at| column_of(&headings[at]) == Some(number));
        let (Some(at), None) = (found.next(), found.next()) else {
            return Err(header.error(format!("expected one column called `{}`", COLUMNS[number])));
        };
        *place = at;
    }

    let mut vehicles: Vec<(Vehicle, Cell)> = Vec::new();
    for car in cars {
        let cells = fields(car);
        let found = places.map(|at| cells.get(at));
        let [Some(name), Some(way), Some(col), Some(row), Some(length)] = found else {
            return Err(car.error(format!("expected a car, with {}", COLUMNS.join(", "))));
        };
        let label = name.label()?;
        if vehicles.iter().any(|(other, _)| other.label == label) {
            return Err(name.error(format!("car {label} is listed twice")));
        }
        vehicles.push((vehicle(label, [way, col, row, length], 1)?, name.clone()));
    }
    let extent = |(car, _): &(Vehicle, Cell)| (car.start + car.length).max(car.lane + 1);
    let width = vehicles.iter().map(extent).max().unwrap_or(1).min(MAX_SIDE);
    placed(vehicles, size.unwrap_or((width, width)), headings[places[0]].clone()).map(Some)
}

/// Whether `row` is a car whose label is `#`, and not a comment.
fn is_car_called_hash(row: &Row) -> bool {
    let numbers = row.filled().filter(|cell| cell.number().is_some()).count();
    let label = row.text.text().trim_start().trim_start_matches('"');
    label.starts_with('#')
        && !label[1..].starts_with(char::is_alphanumeric)
        && numbers >= 3
        && row.filled().any(is_orientation)
        && row.filled().count() == numbers + 2
}

/// The vehicle whose orientation, column, row and length are in these cells, counting from `base`.
fn vehicle(label: &str, cells: [&Cell; 4], base: usize) -> Result<Vehicle, InputError> {
    let ([way, col, row, length], label) = (cells, label.to_owned());
    let is_vertical = is_vertical(way)?;
    let (col, row) = (number(col, base, "a column")? - base, number(row, base, "a row")? - base);
    let (lane, start) = if is_vertical { (col, row) } else { (row, col) };
    Ok(Vehicle { label, is_vertical, lane, length: number(length, 2, "a length")?, start })
}

fn is_orientation(cell: &Cell) -> bool {
    is_vertical(cell).is_ok()
}

fn is_vertical(way: &Cell) -> Result<bool, InputError> {
    match &*way.text().to_lowercase() {
        "v" | "vertical" => Ok(true),
        "h" | "horizontal" => Ok(false),
        _ => Err(way.error("expected an orientation, H or V")),
    }
}

fn number(cell: &Cell, least: usize, what: &str) -> Result<usize, InputError> {
    let number = cell.number().filter(|number| (least..=MAX_SIDE).contains(number));
    number.ok_or_else(|| cell.error(format!("expected {what} from {least} to {MAX_SIDE}")))
}

/// Checks that the vehicles lie on the board, and apart.
fn placed(
    vehicles: Vec<(Vehicle, Cell)>,
    (rows, cols): (usize, usize),
    beginning: Cell,
) -> Result<ParsedBoard, InputError> {
    let mut owners = vec![None; rows * cols];
    for (vehicle, cell) in &vehicles {
        let label = &vehicle.label;
        for (row, col) in (0..vehicle.length).map(|step| vehicle.place(vehicle.start + step)) {
            if row >= rows || col >= cols {
                let message = format!("car {label} does not fit on a {rows}x{cols} board");
                return Err(cell.error(message));
            }
            if let Some(other) = owners[row * cols + col].replace(label) {
                return Err(cell.error(format!("car {label} overlaps car {other}")));
            }
        }
    }
    let walls = Vec::new();
    Ok(ParsedBoard { rows, cols, walls, vehicles, beginning, is_folded: false, title: None })
}
