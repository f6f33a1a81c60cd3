//! The order in which a search examines nodes, as an exam asks for it.

use ahash::AHashMap;

use super::{Answer, Request};
use crate::engine::{Duplicates, Event, Method};
use crate::message::{Mention, message};
use crate::puzzle::{AnyPuzzle, AnyState, Context, Error};

/// A search that notes its order stops after this many expansions, because the memory budget does not count it.
pub(super) const MOST_ORDERED: u64 = 100_000;

impl AnyPuzzle {
    /// Solves, and notes the order. States are called as a trace calls them.
    pub(super) fn solve_in_order(
        &self,
        request: &Request,
        method: &Method,
        context: &Context,
    ) -> Result<Answer, Error> {
        if method.algorithm.info().next_node.is_none() {
            let cause = format!("{} has no single ", method.algorithm);
            return Err(
                message![cause, Mention::option("order"), "; choose another algorithm"].into()
            );
        }
        let most = context.limits.max_nodes.map_or(MOST_ORDERED, |most| most.min(MOST_ORDERED));
        let context = context.with_limits(context.limits.clone().max_nodes(most));
        let drops_copies = method.has_frontier() && method.duplicates == Duplicates::Lazy;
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
            _ => {}
        })?;
        Ok(Answer { order: Some(order), ..answer })
    }
}
