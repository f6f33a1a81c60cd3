//! What makes a board a puzzle: its drawing, its move names, its heuristics and its default method.

use super::better::Better;
use super::blocking::Blocking;
use super::layout::Variant;
use super::pdb::{MOST_STATES, PatternDatabase};
use super::plans;
use super::rules::Jam;
use super::track::Move;
use super::words::Words;
use crate::Problem;
use crate::engine::Algorithm;
use crate::games::notation::draw_cells;
use crate::puzzle::{
    Direction, Exit, Motion, NamedHeuristic, Picture, Piece, Puzzle, Restatement, Role, Stage,
};

/// A hard board with more vehicles than this has too many states to prove a solution optimal.
const PROVABLE_CARS: u64 = 32;
/// In a board of more cells than this, so few vehicles meet that a search of plans is faster.
const CROWDED_CELLS: usize = 81;

impl<W: Words> Puzzle for Jam<W> {
    fn draw(&self, state: &W) -> String {
        let layout = &self.layout;
        let (rows, width) =
            draw_cells(&self.labels(state), layout.cols, layout.variant == Variant::RushHour);
        if layout.variant == Variant::RushHour {
            return rows;
        }
        let indent = layout.vehicles[layout.target].lane * (width + 1);
        format!("{:indent$}|{:width$}|\n {}", "", "", rows.replace('\n', "\n "))
    }

    fn name_move(&self, action: &Move) -> String {
        let vehicle = &self.layout.vehicles[usize::from(action.vehicle)];
        let (label, direction) = (&vehicle.label, vehicle.direction(action.distance > 0).name());
        match action.distance.abs() {
            1 => format!("car{label} {direction}"),
            distance => format!("car{label} {direction} {distance}"),
        }
    }

    fn title(&self) -> Option<String> {
        self.layout.title.clone()
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let blocking = "the target's own moves, plus the vehicles in its way";
        let better = "the cost of moving the blocking vehicles, and those that block them";
        let pdb = "pattern database: exact distances with only the important vehicles";
        let pdb = NamedHeuristic::try_new("pdb", pdb, |jam, context| {
            Ok(PatternDatabase::new(jam, MOST_STATES, &context.limits)?)
        });
        vec![
            NamedHeuristic::new("blocking", blocking, Blocking::new)
                .about_in("rushhour", "one plus the vehicles in the target's way; 0 at the goal")
                .alias("0"),
            NamedHeuristic::new("better", better, Better::new).alias("1"),
            pdb.needs_table(),
        ]
    }

    fn teaching_heuristic(&self) -> &'static str {
        "blocking"
    }

    fn plan(&self) -> Vec<Stage> {
        let astar = |heuristic| Stage::new(Algorithm::AStar, heuristic);
        let anytime = Stage::new(Algorithm::Anytime, "better");
        match self.layout.vehicles.len() as u64 {
            // A 6x6 board has so few states that `better` costs more than it saves.
            _ if self.layout.rows * self.layout.cols <= 36 => vec![astar("blocking")],
            cars if cars <= PROVABLE_CARS => {
                vec![astar("better").max_nodes(50_000), astar("pdb").max_nodes(6_000_000), anytime]
            }
            // An expansion costs about as the square of the number of vehicles.
            cars => vec![astar("better").max_nodes(200_000_000 / (cars * cars)), anytime],
        }
    }

    fn restatement(&self) -> Option<Restatement<'_, Move>> {
        let layout = &self.layout;
        let is_large = layout.vehicles.len() as u64 > PROVABLE_CARS
            || layout.rows * layout.cols > CROWDED_CELLS;
        (is_large && self.why_unsolvable().is_none()).then(|| plans::restatement(layout))
    }

    fn to_json(&self, state: &W) -> String {
        self.labels(state).chunks(self.layout.cols).collect::<serde_json::Value>().to_string()
    }

    fn picture(&self, state: &W) -> Picture {
        let (layout, rows, cols) = (&self.layout, self.layout.rows, self.layout.cols);
        let vehicles = layout.vehicles.iter().enumerate().map(|(index, vehicle)| {
            let role = if index == layout.target { Role::Target } else { Role::Block };
            let size = if vehicle.is_vertical { (vehicle.length, 1) } else { (1, vehicle.length) };
            Piece::new(&vehicle.label, role, vehicle.place(self.position(state, index)), size)
        });
        let wall = |cell: &usize| Piece::new("#", Role::Wall, (cell / cols, cell % cols), (1, 1));
        let side =
            if layout.variant == Variant::RushHour { Direction::Right } else { Direction::Up };
        let exit = Some(Exit::new(side, layout.vehicles[layout.target].lane, 1));
        let pieces = vehicles.chain(layout.walls.iter().map(wall)).collect();
        Picture::Tray { rows, cols, pieces, exit }
    }

    fn motion(&self, action: &Move) -> Option<Motion> {
        let vehicle = &self.layout.vehicles[usize::from(action.vehicle)];
        let direction = vehicle.direction(action.distance > 0);
        Some(Motion::new(Some(&vehicle.label), direction, action.distance.unsigned_abs().into()))
    }

    fn prints_boards_only(&self) -> bool {
        self.layout.variant == Variant::RushHour
    }
}

impl<W: Words> Jam<W> {
    /// What is written in each cell.
    fn labels(&self, state: &W) -> Vec<&str> {
        let layout = &self.layout;
        let mut labels = vec!["-"; layout.rows * layout.cols];
        layout.walls.iter().for_each(|&cell| labels[cell] = "#");
        for (index, vehicle) in layout.vehicles.iter().enumerate() {
            let cells = layout.cells(index, self.position(state, index));
            cells.for_each(|cell| labels[cell] = &vehicle.label);
        }
        labels
    }
}
