//! Pieces in a tray. A cell is ten units, because some browsers garble text that is smaller than one.

use super::colours::{EXPANDED, GROUND, INK, TARGET, WALL};
use super::{Drawing, fill, label, rectangle};
use crate::Cost;
use crate::puzzle::{Direction, Exit, Piece, Role};

/// None is dark or red, as the target is.
const BLOCKS: [&str; 12] = [
    "#8ec5f4", "#f7d35e", "#8fd6b4", "#c7b1f2", "#f9b479", "#7fd5de", "#e9b3d6", "#c3d977",
    "#d8c3a0", "#a9b8f0", "#b9c4d0", "#fbe9a2",
];
const RIM: f64 = 1.5;

/// `route` is the rows and columns of a line, which is drawn under the dots and the player.
pub(super) fn draw(
    (rows, cols): (usize, usize),
    pieces: &[Piece],
    exit: Option<Exit>,
    route: &[(usize, usize)],
    side: f64,
) -> Drawing {
    let (width, height) = (units(cols), units(rows));
    let whole = [-RIM, -RIM, width + 2.0 * RIM, height + 2.0 * RIM];
    let mut shapes = rectangle(whole, 2.5, &fill(WALL));
    shapes += &rectangle([0.0, 0.0, width, height], 1.0, &fill(GROUND));
    if let Some(exit) = exit {
        let (along, length, depth) = (units(exit.offset), units(exit.width), 2.0 * RIM);
        let gap = match exit.side {
            Direction::Up => [along, -RIM, length, depth],
            Direction::Down => [along, height - RIM, length, depth],
            Direction::Left => [-RIM, along, depth, length],
            Direction::Right => [width - RIM, along, depth, length],
        };
        shapes += &rectangle(gap, 0.0, &fill(GROUND));
    }
    // A block's colour follows its label, so that it keeps it from board to board.
    let blocks = pieces.iter().filter(|piece| piece.role == Role::Block);
    let mut labels: Vec<_> = blocks.map(|piece| &piece.label).collect();
    labels.sort_unstable();
    let drawn = |one: &Piece| piece(one, labels.partition_point(|label| **label < one.label));
    let is_above =
        |one: &&Piece| !route.is_empty() && matches!(one.role, Role::Goal | Role::Player);
    shapes.extend(pieces.iter().filter(|one| !is_above(one)).map(drawn));
    if !route.is_empty() {
        let point =
            |&(row, col): &(usize, usize)| format!("{},{} ", units(col) + 5.0, units(row) + 5.0);
        let points: String = route.iter().map(point).collect();
        let stroke = format!(r#"stroke="{INK}" stroke-width="1.2" stroke-linejoin="round""#);
        shapes.extend([r#"<polyline fill="none" "#, &stroke, r#" points=""#, &points, r#""/>"#]);
    }
    shapes.extend(pieces.iter().filter(is_above).map(drawn));
    let scale = (side / width.max(height)).clamp(1.4, (side / 36.0).max(1.4));
    Drawing { area: whole, scale, shapes }
}

fn piece(piece: &Piece, rank: usize) -> String {
    let [x, y, width, height] = [piece.col, piece.row, piece.cols, piece.rows].map(units);
    let (body, ink) = match piece.role {
        Role::Wall => {
            let paint = fill(WALL) + r#" shape-rendering="crispEdges""#;
            return rectangle([x, y, width, height], 0.0, &paint);
        }
        Role::Goal => return rectangle([x + 3.2, y + 3.2, 3.6, 3.6], 1.8, &fill(EXPANDED)),
        Role::Player => {
            let disc = rectangle([x + 0.8, y + 0.8, 8.4, 8.4], 4.2, &fill(TARGET));
            return disc + &label((x + 5.0, y + 5.0), 5.5, "#fff", &piece.label);
        }
        Role::Target => (TARGET, "#fff"),
        Role::Block => (BLOCKS[rank % BLOCKS.len()], INK),
        Role::Cell => (BLOCKS[piece.colour_number(BLOCKS.len())], INK),
        Role::Tile => ("#f3dfb4", INK),
        Role::PlacedTile => ("#35526f", "#fff"),
    };
    let size = (1.3 * width / piece.label.chars().count().to_f64()).min(5.5);
    rectangle([x + 0.6, y + 0.6, width - 1.2, height - 1.2], 1.7, &fill(body))
        + &label((x + width / 2.0, y + height / 2.0), size, ink, &piece.label)
}

fn units(cells: usize) -> f64 {
    10.0 * cells.to_f64()
}
