//! A frontier of your own. This one takes turns between the node that looks nearest a goal and
//! the oldest node, so that a misleading heuristic cannot trap the search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use puzzle_search::engine::BestFirst;
use puzzle_search::frontier::{NodeId, PushError, Score};
use puzzle_search::puzzle::{Context, Error, Setup};
use puzzle_search::{Cost, Frontier, games};

#[derive(Default)]
struct TakeTurns {
    nearest: BinaryHeap<Reverse<(u64, NodeId)>>,
    oldest: VecDeque<NodeId>,
    is_oldests_turn: bool,
}

impl<C: Cost> Frontier<C> for TakeTurns {
    /// Each node is in both queues. The search skips it when it comes out a second time.
    fn push(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError> {
        self.nearest.push(Reverse((score.h.sort_key(), node)));
        self.oldest.push_back(node);
        Ok(())
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.is_oldests_turn = !self.is_oldests_turn;
        if self.is_oldests_turn {
            self.oldest.pop_front()
        } else {
            self.nearest.pop().map(|Reverse((_, node))| node)
        }
    }
}

fn main() -> Result<(), Error> {
    let puzzle = games::fifteen::game().parse("8 6 7\n2 5 4\n3 0 1", &Setup::default())?;
    let manhattan = puzzle.heuristic(&"manhattan".into(), &Context::default())?;
    let outcome = BestFirst::new(&puzzle, manhattan, TakeTurns::default()).run();
    if let Some(solution) = outcome.solution() {
        println!("{} moves after {} expansions", solution.cost, outcome.counts.expanded);
        println!("proven shortest: {}", solution.optimal);
    }
    Ok(())
}
