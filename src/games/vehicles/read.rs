//! From text to a [`Layout`].

use super::car_list::{self, Form, ParsedBoard};
use super::layout::{Layout, Variant, Vehicle};
use super::{target, unread};
use crate::games::cells::neighbours;
use crate::games::notation::{Board, Cell, LabelledBoards, Pieces, with_symbols_advice};
use crate::games::options::{self, Metric};
use crate::puzzle::{Input, InputError, Setup};

pub(super) struct Reader {
    variant: Variant,
    metric: Metric,
    size: Option<(usize, usize)>,
    target: Option<String>,
    boards: Option<LabelledBoards>,
    /// Whether the file lists cars, once that is known.
    form: Option<Form>,
}

impl Reader {
    pub(super) fn new(variant: Variant, setup: &Setup) -> Result<Self, InputError> {
        let (metric, size) = (options::metric(setup), options::size(setup)?);
        let target = setup.get(options::TARGET.name).map(str::to_owned);
        Ok(Self { variant, metric, size, target, boards: None, form: None })
    }

    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<Layout>, InputError> {
        let form = self.form.map_or_else(|| Form::of(input), Ok)?;
        let parsed = match *self.form.insert(form) {
            Form::Jams => car_list::next_jam(input)?,
            Form::Csv => car_list::next_csv(input, self.size)?,
            Form::Picture => {
                let new = || LabelledBoards::new(input, pieces(self.variant), self.size);
                let board = self.boards.get_or_insert_with(new).next(input)?;
                board.as_ref().map(parse_board).transpose()?
            }
        };
        parsed.map(|parsed| self.layout_of(parsed)).transpose()
    }

    /// What `--stats` calls the form of the file.
    pub(super) fn form_name(&self) -> &'static str {
        match self.form {
            Some(Form::Jams) => "a jams.txt list",
            Some(Form::Csv) => "a CSV list",
            _ => "a drawing",
        }
    }

    /// The first argument, if the last board stood in the assignment's `rushhour(1, [...])`.
    pub(super) fn heuristic_of_call(&self) -> Option<&'static str> {
        let mut lines = self.boards.as_ref()?.opening().iter();
        let (_, arguments) = lines.find_map(|line| line.text().split_once("rushhour("))?;
        let first = arguments.split(',').next()?.trim();
        ["0", "1"].into_iter().find(|&number| number == first)
    }

    fn layout_of(&self, parsed: ParsedBoard) -> Result<Layout, InputError> {
        let ParsedBoard { rows, cols, walls, mut vehicles, beginning, is_folded, title } = parsed;
        // Numbers go first, by value; then the other labels.
        vehicles.sort_by_cached_key(|(Vehicle { label, .. }, _)| {
            (label.parse::<u64>().map_or(u128::MAX, u128::from), label.clone())
        });
        let cars: Vec<_> = vehicles.iter().map(|(vehicle, _)| vehicle).collect();
        let target = match &self.target {
            Some(label) => target::named(&cars, label),
            None => target::unnamed(&cars, self.variant, (rows, cols), is_folded),
        };
        let target = target.map_err(|message| beginning.error(message))?;
        let (vehicle, cell) = &vehicles[target];
        if vehicle.is_vertical != (self.variant == Variant::TrafficJam) {
            let expected = match self.variant {
                Variant::RushHour => "horizontal, to leave on the right",
                Variant::TrafficJam => "vertical, to leave at the top",
            };
            let message = format!("the target, car {}, must be {expected}", vehicle.label);
            return Err(cell.error(message));
        }
        let vehicles = vehicles.into_iter().map(|(vehicle, _)| vehicle).collect();
        let empty = Layout::empty(self.variant, self.metric, (rows, cols));
        Ok(Layout { title, walls, vehicles, target, ..empty }.with_ranges())
    }
}

fn pieces(variant: Variant) -> Pieces {
    /// In Rush Hour a row of walls above or below the board changes nothing.
    fn is_square_inside_walls(board: &Board) -> bool {
        let rows = board.cells.chunks(board.cols).filter(|row| !row.iter().all(Cell::is_wall));
        is_square(board) || (board.cols >= 4 && rows.count() == board.cols)
    }
    fn is_square(board: &Board) -> bool {
        board.cols >= 4 && board.rows == board.cols
    }
    Pieces {
        has_singles: false,
        unfolded: |_| None,
        is_valid: |board| parse_board(board).is_ok(),
        is_usual: if variant == Variant::RushHour { is_square_inside_walls } else { is_square },
        check_form: unread::check_picture,
    }
}

fn parse_board(board: &Board) -> Result<ParsedBoard, InputError> {
    let mut regions = board.regions()?;
    let is_wall = |cell: &usize| board.cells[*cell].is_wall();
    let mut walls: Vec<_> = (0..board.cells.len()).filter(is_wall).collect();
    if is_in_fogleman_notation(board) {
        let crosses = regions.iter().filter(|region| region.label == "x");
        let places = crosses.flat_map(|region| &region.places);
        walls.extend(places.map(|(row, col)| row * board.cols + col));
        regions.retain(|region| !matches!(region.label, "o" | "x"));
    }
    let mut vehicles = Vec::new();
    for region in &regions {
        let (label, first) = (region.label, board.at(region.places[0]));
        let [(row, col), (height, width)] = board.rectangle(region).map_err(|stray| {
            let fault =
                format!("car {label} is bent or split; expected its cells in one straight line");
            let is_large = region.places.len() > 4;
            stray.error(if is_large { with_symbols_advice(fault) } else { fault.into() })
        })?;
        let (is_vertical, length) = (height > 1, height * width);
        if length == 1 {
            let fault = format!("car {label} has only one cell; expected two or more");
            return Err(first.error(with_symbols_advice(fault)));
        }
        if height.min(width) > 1 {
            let fault = format!("car {label} is {height}x{width}; expected it to be one cell wide");
            return Err(first.error(fault));
        }
        let (lane, start) = if is_vertical { (col, row) } else { (row, col) };
        let vehicle = Vehicle { label: label.to_owned(), is_vertical, lane, length, start };
        vehicles.push((vehicle, first.clone()));
    }
    let Board { rows, cols, is_folded, .. } = *board;
    let beginning = board.cells[0].clone();
    Ok(ParsedBoard { rows, cols, walls, vehicles, beginning, is_folded, title: None })
}

/// In Fogleman's database, `o` is empty and `x` a wall among capitals. A grid that has other marks
/// for empty cells keeps both letters as labels.
fn is_in_fogleman_notation(board: &Board) -> bool {
    let any = |test: fn(&Cell) -> bool| board.cells.iter().any(test);
    let is_other =
        |cell: &Cell| cell.text().contains(char::is_lowercase) && !matches!(cell.text(), "o" | "x");
    any(|cell| cell.text().contains(char::is_uppercase))
        && !any(is_other)
        && (board.is_folded || !any(Cell::is_empty))
}

/// Whether `input` looks like a file of `variant`: most labels lie next to another of their kind,
/// and the target or the style of the labels is that game's.
pub(crate) fn resembles(input: &mut Input, variant: Variant) -> bool {
    match Form::of(input) {
        Ok(Form::Picture) => {}
        _ if variant == Variant::RushHour => return true,
        Ok(Form::Csv) => return input.any(|line| line.text().starts_with('0')),
        _ => return false,
    }
    // The reader's error about a broken list or grid is the same for every game.
    let Some(rows) = LabelledBoards::sample(input, pieces(variant)) else {
        return variant == Variant::RushHour;
    };
    let at = |(row, col): (usize, usize)| rows.get(row)?.get(col)?.as_deref();
    let places = (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |col| (row, col)));
    let (mut labels, mut joined) = (Vec::new(), 0);
    for place in places {
        let Some(label) = at(place) else { continue };
        joined += usize::from(neighbours(place).map(at).contains(&Some(label)));
        labels.push(label);
    }
    let numbers = labels.iter().filter(|label| label.parse::<u32>().is_ok()).count();
    let is_numbered = 2 * numbers > labels.len();
    2 * joined > labels.len()
        && match variant {
            Variant::RushHour => !is_numbered || labels.contains(&"X"),
            Variant::TrafficJam => labels.contains(&"0") || (is_numbered && !labels.contains(&"X")),
        }
}
