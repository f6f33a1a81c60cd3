//! Listing a puzzle's successors in the order that a method asks for.

use super::{AnyAction, AnyPuzzle, AnyState};
use crate::engine::Method;
use crate::frontier::sort_by_name;
use crate::model::{Decimal, Problem};
use crate::puzzle::Direction;

type Visit<'a> = dyn FnMut(AnyAction, AnyState, Decimal) + 'a;

/// An order of successors other than the puzzle's own.
#[derive(Clone, Copy)]
pub(super) enum Sorting {
    /// By name, for a search that has no frontier to sort them.
    ByName,
    /// North, south, east, west, and then any other moves.
    Compass,
}

impl AnyPuzzle {
    /// This puzzle with its successors in the order that `method` needs, if that is not its own.
    pub(crate) fn sorted_for(&self, method: &Method) -> Option<Self> {
        Some(Self { sorting: Some(self.sorting_for(method)?), ..self.clone() })
    }

    fn sorting_for(&self, method: &Method) -> Option<Sorting> {
        if method.takes_names() && !method.has_frontier() {
            return Some(Sorting::ByName);
        }
        let is_map = || !self.runs_user_code() && self.is_on_a_map();
        (method.details().is_east_first && is_map()).then_some(Sorting::Compass)
    }

    /// Passes the moves that `list` gives to `visit`, in the order that the search wants.
    pub(super) fn sorted(&self, list: &dyn Fn(&mut Visit<'_>), visit: &mut Visit<'_>) {
        use Direction::{Down, Left, Right, Up};
        let Some(sorting) = self.sorting else { return list(visit) };
        let mut all = Vec::new();
        list(&mut |action, next, cost| all.push((action, next, cost)));
        match sorting {
            Sorting::ByName => sort_by_name(&mut all, |(_, next, _)| self.name(next)),
            Sorting::Compass => all.sort_by_key(|(action, ..)| {
                let direction = self.motion(action).map(|motion| motion.direction);
                [Up, Down, Right, Left]
                    .into_iter()
                    .take_while(|&way| Some(way) != direction)
                    .count()
            }),
        }
        for (action, next, cost) in all {
            visit(action, next, cost);
        }
    }
}
