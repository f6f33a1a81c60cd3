//! The order in which a search examines nodes, as an exam asks for it, and the order of successors.

use ahash::AHashMap;

use super::{Answer, AnyAction, AnyPuzzle, AnyState, Context, Direction, Error, Picture, Request};
use crate::engine::{Algorithm, Duplicates, Event, Method};
use crate::frontier::Name;
use crate::model::{Decimal, Problem};

/// A search that notes its order stops after this many expansions, as that is in no memory budget.
pub(crate) const MOST_ORDERED: u64 = 100_000;

/// An order of successors other than the puzzle's own.
#[derive(Clone, Copy)]
pub(super) enum Sorting {
    /// By name, for a search that has no frontier to sort them.
    ByName,
    /// North, south, east, west, and then any other moves.
    Compass,
}

impl AnyPuzzle {
    /// The order in which `method` wants this puzzle's successors, unless that is the puzzle's own.
    pub(super) fn sorting_for(&self, method: &Method) -> Option<Sorting> {
        if method.takes_names() && !method.has_frontier() {
            return Some(Sorting::ByName);
        }
        let is_map = || {
            !self.runs_user_code() && matches!(self.picture(&self.start()), Picture::Cell { .. })
        };
        (method.details().is_east_first && is_map()).then_some(Sorting::Compass)
    }

    /// Passes the moves that `list` gives to `visit`, in the order that the search wants.
    pub(super) fn sorted(
        &self,
        list: impl FnOnce(&mut dyn FnMut(AnyAction, AnyState, Decimal)),
        mut visit: impl FnMut(AnyAction, AnyState, Decimal),
    ) {
        use Direction::{Down, Left, Right, Up};
        let Some(sorting) = self.sorting else { return list(&mut visit) };
        let mut all = Vec::new();
        list(&mut |action, next, cost| all.push((action, next, cost)));
        match sorting {
            Sorting::ByName => all.sort_by_cached_key(|(_, next, _)| Name::from(self.name(next))),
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

    /// The name of a state that is a place, or has a name of its own.
    pub(crate) fn own_name(&self, state: &AnyState) -> Option<String> {
        match self.picture(state) {
            Picture::Node { .. } => Some(self.draw(state)),
            Picture::Text { text } if self.names_states() => Some(text),
            Picture::Cell { row, col } => Some(format!("r{row}c{col}")),
            _ => None,
        }
    }

    /// Solves, and notes the order. States are called as a trace calls them.
    pub(super) fn solve_in_order(
        &self,
        request: &Request,
        context: &Context,
    ) -> Result<Answer, Error> {
        let method = request.attempts(self).first().map(|attempt| attempt.method);
        if method.is_some_and(|method| method.algorithm == Algorithm::Anytime) {
            return Err(Error::Request(
                "anytime runs many searches, and has no one --order; name another algorithm".into(),
            ));
        }
        let most = context.limits.max_nodes.map_or(MOST_ORDERED, |most| most.min(MOST_ORDERED));
        let context = context.with_limits(context.limits.clone().max_nodes(most));
        let drops_copies =
            method.is_some_and(|it| it.has_frontier() && it.duplicates == Duplicates::Lazy);
        // Each state's number, and whether it was examined.
        let (mut seen, mut order) = (AHashMap::<AnyState, (usize, bool)>::new(), Vec::new());
        let answer = self.observe(request, &context, |event| match event {
            Event::Started { state, .. } | Event::Generated { state, .. } => {
                let number = seen.len();
                seen.entry(state.clone()).or_insert((number, false));
            }
            Event::Removed { state, .. } => {
                if let Some((number, was_examined)) = seen.get_mut(state)
                    && !(std::mem::replace(was_examined, true) && drops_copies)
                {
                    order.push(self.own_name(state).unwrap_or_else(|| format!("s{number}")));
                }
            }
            Event::Improved { .. } | Event::Turned { .. } | Event::Met { .. } => {}
        })?;
        Ok(Answer { order: Some(order), ..answer })
    }
}
