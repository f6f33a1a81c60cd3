//! What makes Sokoban a puzzle: the drawing, the move names, the heuristics and the default method.

use super::floor::{Cell, place};
use super::heuristics::{Estimate, Kind};
use super::lurd;
use super::rules::{Level, Move, Position};
use crate::engine::Algorithm;
use crate::puzzle::{Motion, NamedHeuristic, Picture, Piece, Puzzle, Role, Stage};

/// With more boxes, a matching takes too long to work out for each position.
const MOST_TO_MATCH: usize = 64;

impl Level {
    /// Its rows and columns.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.ground.len(), self.ground.iter().map(Vec::len).max().unwrap_or(0))
    }

    fn marks(&self, position: &Position) -> Vec<Vec<u8>> {
        let mut rows = self.ground.clone();
        let boxes = position.boxes.iter().map(|&cell| (cell, *b"$*"));
        for (cell, marks) in boxes.chain([(position.player, *b"@+")]) {
            let mark = &mut rows[place(cell).0][place(cell).1];
            *mark = marks[usize::from(*mark == b'.')];
        }
        rows
    }
}

impl Puzzle for Level {
    fn draw(&self, position: &Position) -> String {
        String::from_utf8_lossy(&self.marks(position).join(&b'\n')).into_owned()
    }

    /// A step is its letter. A push, where only those count, is the box's row and column and the way.
    fn name_move(&self, &Move { cell, direction, is_push }: &Move) -> String {
        if self.counts_steps {
            return lurd::letter(direction, is_push).to_string();
        }
        format!("r{}c{} {}", place(cell).0, place(cell).1, direction.name())
    }

    fn title(&self) -> Option<String> {
        self.title.clone()
    }

    fn write_solution<'a>(&self, moves: impl Iterator<Item = &'a Move>) -> Option<String> {
        Some(lurd::write(self, moves))
    }

    fn read_solution(&self, text: &str) -> Option<Vec<String>> {
        lurd::read(self, text)
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let named = |name, kind, about| {
            NamedHeuristic::try_new(name, about, move |level, context| {
                Ok(Estimate::new(level, kind, &context.limits)?)
            })
        };
        let manhattan = "the Manhattan distance from each box to its nearest goal";
        let nearest = "each box's pushes to its nearest goal, around the walls";
        let deadlocks = "matching; a dead end if a box can never move, and is not on a goal";
        let corrals = "also deadlocks of up to four boxes; skips pushes that can be made later";
        vec![
            named("misplaced", Kind::Misplaced, "the boxes that are not on a goal"),
            named("manhattan", Kind::Manhattan, manhattan),
            named("nearest", Kind::Nearest, nearest),
            named("matching", Kind::Matching, "like nearest, but each box needs a different goal"),
            named("deadlocks", Kind::Deadlocks, deadlocks),
            named("corrals", Kind::Corrals, corrals),
        ]
    }

    fn best_heuristic(&self) -> &'static str {
        if self.boxes.len() <= MOST_TO_MATCH { "corrals" } else { "nearest" }
    }

    fn teaching_heuristic(&self) -> &'static str {
        if self.boxes.len() <= MOST_TO_MATCH { "deadlocks" } else { "nearest" }
    }

    fn plan(&self) -> Vec<Stage> {
        // A node takes longer the more boxes it has, and less if it is only a step.
        let share = |nodes: u64| {
            nodes * if self.counts_steps { 5 } else { 1 } / self.boxes.len().max(4) as u64
        };
        let stage = |algorithm| Stage::new(algorithm, self.best_heuristic());
        vec![
            Stage::new(Algorithm::AStar, self.teaching_heuristic()).max_nodes(share(80_000)),
            stage(Algorithm::AStar).max_nodes(share(8_000_000)),
            stage(Algorithm::Bidirectional).max_nodes(share(4_000_000)),
            stage(Algorithm::Anytime),
        ]
    }

    /// Each place is `[column, row]`, as on a grid.
    fn to_json(&self, position: &Position) -> String {
        let point = |&cell: &Cell| [place(cell).1, place(cell).0];
        let [boxes, goals] = [&position.boxes[..], &self.goals]
            .map(|cells| cells.iter().map(point).collect::<Vec<_>>());
        let rows = self.draw(position);
        let rows: Vec<_> = rows.lines().collect();
        serde_json::json!({"player": point(&position.player), "boxes": boxes, "goals": goals, "rows": rows}).to_string()
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut pieces = Vec::new();
        for (row, marks) in self.marks(position).iter().enumerate() {
            let mut col = 0;
            for run in marks.chunk_by(|&one, &next| one == b'#' && next == b'#') {
                let role = match run[0] {
                    b'#' => Some(Role::Wall),
                    b'.' => Some(Role::Goal),
                    b'$' => Some(Role::Tile),
                    b'*' => Some(Role::PlacedTile),
                    b' ' => None,
                    _ => Some(Role::Player),
                };
                let piece = |role| Piece::new(char::from(run[0]), role, (row, col), (1, run.len()));
                pieces.extend(role.map(piece));
                col += run.len();
            }
        }
        let (rows, cols) = self.size();
        Picture::Tray { rows, cols, pieces, exit: None }
    }

    fn motion(&self, step: &Move) -> Option<Motion> {
        self.counts_steps.then(|| Motion::new(None, step.direction, 1))
    }
}
