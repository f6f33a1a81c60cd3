//! What makes tiles a puzzle: the drawing, the move names, the heuristics and the default method.

use std::time::Duration;

use super::heuristics::{Displaced, LinearConflict, Manhattan};
use super::packing::Packing;
use super::pdb::{self, Broad, Indexed, Size, Small};
use super::place_tile::Beam;
use super::row_by_row;
use super::rules::Tiles;
use super::slide::Slide;
use crate::engine::{Algorithm, Stop};
use crate::games::notation::{draw_cells, read_runs};
use crate::puzzle::{Direction, Motion, NamedHeuristic, Picture, Piece, Puzzle, Role, Stage};
use crate::{Cost, Heuristic, Problem};

/// A board of up to this many cells has too few states to be worth a table.
const SMALL: usize = 9;

/// How long a shuffled board is worked on, if the user sets no limit.
const USUAL_TIME: Duration = Duration::from_millis(1200);

impl<T: Packing> Tiles<T> {
    /// The Manhattan distance, as a fraction of its average on random boards. Two cells of `n` in a
    /// line are on average `(n - 1 / n) / 3` apart.
    fn disorder(&self) -> f64 {
        let by_chance = [self.goal.rows, self.goal.cols]
            .map(|side| (side.to_f64() - side.to_f64().recip()) / 3.0);
        let distance = Manhattan::new(&self.goal).memo(self, &self.start()).to_f64();
        distance / ((by_chance[0] + by_chance[1]) * (self.cells() - 1).to_f64())
    }
}

impl<T: Packing> Puzzle for Tiles<T> {
    fn draw(&self, state: &T) -> String {
        let numbers: Vec<_> = self.unpacked(state).tiles.iter().map(u16::to_string).collect();
        draw_cells(&numbers, self.goal.cols, false).0
    }

    fn name_move(&self, slide: &Slide) -> String {
        slide.direction().name()[..1].to_uppercase()
    }

    fn read_solution(&self, text: &str) -> Option<Vec<String>> {
        read_runs(self, text)
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let tables = |name, about, size| {
            // The constant keeps the searches from being compiled for tables that cannot exist.
            if const { T::MOST_CELLS > pdb::MOST_CELLS } {
                NamedHeuristic::try_new(name, about, |_, _| Err::<Displaced, _>(pdb::too_large()))
            } else if const { T::MOST_CELLS > 16 } {
                NamedHeuristic::try_new(name, about, move |it, with| Broad::new(it, size, with))
            } else if size == Size::Small {
                NamedHeuristic::try_new(name, about, move |it, with| Small::new(it, size, with))
            } else {
                NamedHeuristic::try_new(name, about, move |it, with| Indexed::new(it, size, with))
            }
        };
        let plain = |tiles: &Self| Manhattan::new(&tiles.goal);
        let manhattan = "the sum of each tile's distance from its goal position";
        let conflict = "manhattan, plus two for each tile that must leave its row or column";
        let small = "pattern databases, built in under a second; up to 25 cells";
        let large = "larger pattern databases: up to 1 GB, built once";
        vec![
            NamedHeuristic::new("displaced", "the number of misplaced tiles", |_| Displaced),
            NamedHeuristic::new("manhattan", manhattan, plain),
            NamedHeuristic::new("linear-conflict", conflict, move |it| LinearConflict(plain(it)))
                .alias("bonus"),
            tables("pdb", small, Size::Small).needs_table(),
            tables("pdb-large", large, Size::Large).needs_table(),
        ]
    }

    fn best_heuristic(&self) -> &'static str {
        let has_tables = (SMALL + 1..=pdb::MOST_CELLS).contains(&self.cells());
        if has_tables { "pdb" } else { "linear-conflict" }
    }

    fn teaching_heuristic(&self) -> &'static str {
        "manhattan"
    }

    /// Each stage but the last ends after about as long as the next takes to get ready.
    fn plan(&self) -> Vec<Stage> {
        let ida_star = |heuristic| Stage::new(Algorithm::IdaStar, heuristic);
        let anytime = Stage::new(Algorithm::Anytime, self.best_heuristic());
        let quick = Stage::new(Algorithm::Anytime, "linear-conflict");
        let width = self.goal.rows.min(self.goal.cols);
        match self.cells() {
            cells if cells <= SMALL => vec![Stage::new(Algorithm::AStar, "manhattan")],
            cells if cells <= 16 && width > 2 => {
                // Hardly any shuffled board is solved before the tables are needed.
                let nodes =
                    if cells == 16 && self.disorder() > 2.0 / 3.0 { 2_000 } else { 100_000 };
                vec![ida_star("manhattan").max_nodes(nodes), ida_star("pdb")]
            }
            cells if cells > 16 && self.disorder() > 2.0 / 3.0 => {
                let proof =
                    (cells <= pdb::MOST_CELLS).then(|| ida_star("pdb").usual_time(Duration::ZERO));
                proof.into_iter().chain([quick.usual_time(USUAL_TIME)]).collect()
            }
            cells @ ..=pdb::MOST_CELLS => {
                let first = ida_star("linear-conflict").max_nodes(1_000_000);
                // On a board that is two cells wide, states repeat too often for IDA*.
                let proof = match width {
                    2 => Stage::new(Algorithm::AStar, "pdb").max_nodes(10_000_000),
                    _ => ida_star("pdb").max_nodes(40_000_000),
                };
                // That fraction varies more on a narrow board, so this one may be shuffled too.
                if cells >= 16 && width <= 3 && self.disorder() > 0.5 {
                    vec![first, proof.usual_time(USUAL_TIME), quick.usual_time(USUAL_TIME / 4)]
                } else {
                    vec![first, proof, anytime]
                }
            }
            cells => {
                vec![ida_star("linear-conflict").max_nodes(700_000_000 / cells as u64), anytime]
            }
        }
    }

    fn rough_solution(
        &self,
        effort: u32,
        spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let Some(beam) = Beam::of(effort, self.cells()) else { return Ok(None) };
        let path = row_by_row::solve(&self.unpacked(&self.start()), &self.goal, beam, spend)?;
        let slide = |two: &[usize]| {
            let leads_there = |&way: &_| self.goal.neighbour(two[0], way) == Some(two[1]);
            Some(Slide::new(two[0], Direction::ALL.into_iter().find(leads_there)?))
        };
        Ok(path.windows(2).map(slide).collect())
    }

    fn to_json(&self, state: &T) -> String {
        self.unpacked(state).tiles.chunks(self.goal.cols).collect::<serde_json::Value>().to_string()
    }

    fn picture(&self, state: &T) -> Picture {
        let (rows, cols) = (self.goal.rows, self.goal.cols);
        let piece = |cell: usize| {
            let tile = state.tile(cell);
            let role = if tile == self.goal.tiles[cell] { Role::PlacedTile } else { Role::Tile };
            Piece::new(tile.to_string(), role, (cell / cols, cell % cols), (1, 1))
        };
        let pieces = (0..self.cells()).filter(|&cell| state.tile(cell) != 0).map(piece).collect();
        Picture::Tray { rows, cols, pieces, exit: None }
    }

    fn motion(&self, slide: &Slide) -> Option<Motion> {
        Some(Motion::new(None, slide.direction(), 1))
    }
}
