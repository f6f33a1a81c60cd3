//! A grid with several places to visit: reading `--visit`, and showing which places are left.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::lines::PLACE;
use super::rules::Grid;
use super::{Place, place};
use crate::Problem;
use crate::games::options::{VISIT, option_error};
use crate::games::waypoints::{View, World};
use crate::input::Result;
use crate::puzzle::{Motion, Picture, Piece, Puzzle, Role, Scenery};

/// A larger map is shown as text.
const MOST_CELLS: usize = 512 * 512;
/// The costs of larger terrain are too small to read in a picture.
const MOST_LABELLED_CELLS: usize = 32 * 32;

/// The places in `1,2 3,4` or `(1, 2), (3, 4)`.
pub(super) fn parse(text: &str) -> Result<Vec<Place>> {
    let joined = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let words = joined.split(|mark: char| mark.is_whitespace() || ";/()[]\"".contains(mark));
    let fault =
        |word| option_error(&VISIT, format!(" is 'X,Y X,Y' on a grid, and `{word}` is not X,Y"));
    let words = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    words.map(|word| place(word).ok_or_else(|| fault(word))).collect()
}

/// The moves and the map of a [`Grid`]. Its start and its goal are not used.
pub(super) struct Cells {
    grid: Grid,
    /// Each stretch of wall in a row.
    walls: OnceLock<Vec<Piece>>,
}

impl Cells {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, walls: OnceLock::new() }
    }

    /// The row and the column.
    fn place(&self, node: usize) -> (usize, usize) {
        let (row, col) = self.grid.map.place(cell(node));
        (row as usize, col as usize)
    }

    /// The map with `path` under the marks of `view`. A finished walk is `@`, as on any grid.
    fn drawn(&self, view: &View<'_>, path: &[usize]) -> String {
        let is_at_end = view.goals == [view.at] || (view.goals.is_empty() && view.left.is_empty());
        let marks = [(path, b'*'), (&view.left, PLACE as u8), (view.goals, b'G')];
        let marks = marks
            .into_iter()
            .flat_map(|(nodes, mark)| nodes.iter().map(move |&node| (cell(node), mark)));
        let walker = (cell(view.at), if is_at_end { b'@' } else { b'S' });
        self.grid.map.drawn(marks.chain([walker]), true).join("\n")
    }

    fn walls(&self) -> Vec<Piece> {
        let mut walls = Vec::new();
        for (row, text) in self.grid.map.drawn([], false).iter().enumerate() {
            let mut col = 0;
            for run in text.as_bytes().chunk_by(|one, next| one == next) {
                walls.extend(
                    (run[0] == b'#')
                        .then(|| Piece::new("", Role::Wall, (row, col), (1, run.len()))),
                );
                col += run.len();
            }
        }
        walls
    }
}

#[allow(clippy::cast_possible_truncation, reason = "a map has fewer than 2^32 cells")]
fn cell(node: usize) -> u32 {
    node as u32
}

impl World for Cells {
    fn size(&self) -> usize {
        let (rows, cols) = self.grid.map.size();
        (rows + 2) * (cols + 2)
    }

    fn moves(&self, node: usize, visit: &mut dyn FnMut(usize, usize, f64)) {
        self.grid.successors(&cell(node), |action, next, cost| visit(action, next as usize, cost));
    }

    fn moves_into(&self, node: usize, visit: &mut dyn FnMut(usize, f64)) {
        self.grid.predecessors(&cell(node), |_, from, cost| visit(from as usize, cost));
    }

    fn is_directed(&self) -> bool {
        false
    }

    fn name(&self, node: usize) -> String {
        let (y, x) = self.place(node);
        format!("{x},{y}")
    }

    fn name_move(&self, action: usize) -> String {
        self.grid.name_move(&action)
    }

    fn motion(&self, action: usize) -> Option<Motion> {
        self.grid.motion(&action)
    }

    fn draw(&self, view: &View<'_>) -> String {
        self.drawn(view, &[])
    }

    fn write_file(&self, start: &View<'_>) -> String {
        self.draw(start)
    }

    fn draw_path(&self, start: &View<'_>, nodes: &[usize]) -> String {
        self.drawn(start, nodes)
    }

    fn to_json(&self, view: &View<'_>) -> Value {
        let pair = |&node: &usize| [self.place(node).1, self.place(node).0];
        let left: Vec<_> = view.left.iter().map(pair).collect();
        json!({ "at": pair(&view.at), "left": left, "goal": view.goals.first().map(pair) })
    }

    /// A tray, and not a cell of a map, because many states have the same cell.
    fn picture(&self, view: &View<'_>) -> Picture {
        let (rows, cols) = self.grid.map.size();
        if rows * cols > MOST_CELLS {
            return Picture::Text { text: self.draw(view) };
        }
        let piece = |label: &str, role, node| Piece::new(label, role, self.place(node), (1, 1));
        let mut pieces = self.walls.get_or_init(|| self.walls()).clone();
        if rows * cols <= MOST_LABELLED_CELLS {
            let is_bare =
                |node| node != view.at && !view.left.contains(&node) && !view.goals.contains(&node);
            let bare = self.grid.map.costs().filter(|&(node, _)| is_bare(node));
            pieces.extend(bare.map(|(node, cost)| piece(&cost.to_string(), Role::Tile, node)));
        }
        pieces.extend(view.left.iter().map(|&node| piece(&PLACE.to_string(), Role::Goal, node)));
        let goals = view.goals.iter().filter(|&&goal| goal != view.at);
        pieces.extend(goals.map(|&goal| piece("G", Role::PlacedTile, goal)));
        pieces.push(piece(if view.goals == [view.at] { "@" } else { "S" }, Role::Player, view.at));
        Picture::Tray { rows, cols, pieces, exit: None }
    }

    fn scenery(&self) -> Option<Scenery> {
        None
    }
}
