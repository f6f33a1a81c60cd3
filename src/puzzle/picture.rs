//! Boards and moves as plain data, so that they can be shown without knowing the game.

use serde::Serialize;

/// A board as shapes. Rows and columns count from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Picture {
    /// Text in a fixed-width font.
    Text {
        /// The lines.
        text: String,
    },
    /// Rectangular pieces in a tray.
    Tray {
        /// The tray's height in cells.
        rows: usize,
        /// The tray's width in cells.
        cols: usize,
        /// What lies in it.
        pieces: Vec<Piece>,
        /// The gap in its rim, if any.
        exit: Option<Exit>,
    },
    /// A cell of the puzzle's [`Scenery::Map`].
    Cell {
        /// The row.
        row: usize,
        /// The column.
        col: usize,
    },
    /// A node of the puzzle's [`Scenery::Graph`].
    Node {
        /// Its place in the list of names.
        index: usize,
    },
    /// A node of the puzzle's [`Scenery::Graph`], and the nodes that are left to visit. Many states
    /// have the same node.
    Visit {
        /// Its place in the list of names.
        index: usize,
        /// The places in that list of the nodes that are left.
        left: Vec<usize>,
    },
}

impl Picture {
    /// A tray of single cells, from rows of labels. `#` is a wall. `.`, a space and an empty label
    /// are floor. A short row ends in floor.
    #[must_use]
    pub fn of_cells(labels: &[Vec<String>]) -> Self {
        let mut pieces = Vec::new();
        for (row, line) in labels.iter().enumerate() {
            for (col, label) in line.iter().enumerate() {
                let role = match label.trim() {
                    "" | "." => continue,
                    "#" => Role::Wall,
                    _ => Role::Cell,
                };
                pieces.push(Piece::new(label.trim(), role, (row, col), (1, 1)));
            }
        }
        let cols = labels.iter().map(Vec::len).max().unwrap_or(0);
        Self::Tray { rows: labels.len().max(1), cols: cols.max(1), pieces, exit: None }
    }
}

/// A rectangle in a [`Picture::Tray`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// What is written on it.
    pub label: String,
    /// What it is.
    pub role: Role,
    /// Its top row.
    pub row: usize,
    /// Its left column.
    pub col: usize,
    /// Its height in cells.
    pub rows: usize,
    /// Its width in cells.
    pub cols: usize,
}

impl Piece {
    /// A piece with its top left corner at `(row, col)`, that measures `(rows, cols)`.
    pub fn new(
        label: impl Into<String>,
        role: Role,
        (row, col): (usize, usize),
        (rows, cols): (usize, usize),
    ) -> Self {
        Self { label: label.into(), role, row, col, rows, cols }
    }

    /// Which of `count` colours a [`Role::Cell`] has. The page computes the same number.
    pub(crate) fn colour_number(&self, count: usize) -> usize {
        self.label.chars().fold(0, |sum, letter| (10 * sum + letter as usize) % count)
    }
}

/// What a [`Piece`] is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// The piece that must get out.
    Target,
    /// Any other piece that slides; each gets a colour of its own.
    Block,
    /// A piece that never moves.
    Wall,
    /// A tile that is not where the goal has it.
    Tile,
    /// A tile that is where the goal has it.
    PlacedTile,
    /// An empty cell on which something has to end.
    Goal,
    /// Whoever walks about and pushes.
    Player,
    /// A cell with a label. Equal labels have the same colour, on every board.
    Cell,
}

/// A gap in the rim of a [`Picture::Tray`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exit {
    /// The side that it is in.
    pub side: Direction,
    /// Its first row or column.
    pub offset: usize,
    /// Its width in cells.
    pub width: usize,
}

impl Exit {
    /// A gap of `width` cells in `side`, from row or column `offset`.
    #[must_use]
    pub fn new(side: Direction, offset: usize, width: usize) -> Self {
        Self { side, offset, width }
    }
}

/// The fixed world of a puzzle whose states are places.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scenery {
    /// A grid.
    Map {
        /// Its rows, with `#` for a wall and `.` for open ground.
        rows: Vec<String>,
        /// The goal's row and column.
        goal: (usize, usize),
    },
    /// A weighted graph.
    Graph {
        /// The nodes' names.
        names: Vec<String>,
        /// From, to and cost. An undirected edge is listed once.
        edges: Vec<(usize, usize, f64)>,
        /// Whether edges go one way.
        directed: bool,
        /// The goal nodes.
        goals: Vec<usize>,
    },
}

impl Scenery {
    /// Whether it is a graph so large that no drawing of it could be read.
    pub(crate) fn is_a_tangle(&self) -> bool {
        matches!(self, Self::Graph { names, edges, .. } if names.len() > 40 || edges.len() > 100)
    }
}

/// A way to go on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Up, down, left, right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Its name in lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The cell next to `(row, col)` this way, if a board of `(rows, cols)` has it.
    #[must_use]
    pub fn step(
        self,
        (row, col): (usize, usize),
        (rows, cols): (usize, usize),
    ) -> Option<(usize, usize)> {
        let next = match self {
            Self::Up => (row.checked_sub(1)?, col),
            Self::Down => (row + 1, col),
            Self::Left => (row, col.checked_sub(1)?),
            Self::Right => (row, col + 1),
        };
        (next.0 < rows && next.1 < cols).then_some(next)
    }
}

/// A straight move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// The label of the piece that moves, or `None` if only one thing ever does.
    pub piece: Option<String>,
    /// Which way.
    pub direction: Direction,
    /// How many cells.
    pub distance: usize,
}

impl Motion {
    /// `piece` goes `distance` cells in `direction`.
    #[must_use]
    pub fn new(piece: Option<&str>, direction: Direction, distance: usize) -> Self {
        Self { piece: piece.map(str::to_owned), direction, distance }
    }
}
