//! The frontier whose ties go by name, and the key by which any built-in frontier gives nodes back.

use std::cmp::Reverse;
use std::sync::Arc;

use priority_queue::PriorityQueue;

use super::{Frontier, NodeId, Order, PushError, Score, TieBreak};
use crate::model::Cost;
use crate::model::cost::Ordered;

/// A name, as it is sorted: whole numbers by value, and then other names alphabetically. Case decides
/// only between names that are otherwise equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name {
    /// The length of a number without its leading zeros, and the maximum for any other name.
    digits: usize,
    /// Those digits, or the name in lower case.
    folded: Arc<str>,
    spelling: Spelling,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    Zeros(usize),
    Text(Arc<str>),
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            let digits = text.trim_start_matches('0');
            let spelling = Spelling::Zeros(text.len() - digits.len());
            Self { digits: digits.len(), folded: digits.into(), spelling }
        } else {
            let folded = text.to_lowercase().into();
            Self { digits: usize::MAX, folded, spelling: Spelling::Text(text.into()) }
        }
    }
}

/// What a name of `bytes` takes on the heap, with its reference counts and the allocator's header.
fn allocated(bytes: usize) -> usize {
    bytes + 48
}

/// Of two nodes in the frontier, the one with the lower key is removed first.
pub(crate) type Key<C> = (u64, [Ordered<C>; 2], Vec<Name>, u64);

/// Gives each node its key, as it is queued.
pub(crate) struct Ranking {
    order: Order,
    tie_break: TieBreak,
    /// Whether a stack gives back the successors of one node in their own order.
    eldest_first: bool,
    queued: u64,
    removed: u64,
    /// The names on the path of the node last removed, if ties go by them.
    path: Vec<Name>,
}

impl Ranking {
    pub(crate) fn new(order: Order, tie_break: TieBreak, eldest_first: bool) -> Self {
        Self { order, tie_break, eldest_first, queued: 0, removed: 0, path: Vec::new() }
    }

    /// The key of a successor of the node last removed.
    pub(crate) fn key<C: Cost>(
        &mut self,
        score: Score<C>,
        name: impl FnOnce() -> String,
    ) -> Key<C> {
        let (turn, level) = (self.queued, [Ordered(C::ZERO); 2]);
        self.queued += 1;
        match self.order {
            Order::Lifo if self.eldest_first => (u64::MAX - self.removed, level, Vec::new(), turn),
            Order::Lifo => (0, level, Vec::new(), TieBreak::Lifo.turn(turn)),
            Order::Fifo | Order::Other => (0, level, Vec::new(), turn),
            Order::Lowest(priority) => {
                let exact = priority.exact(score).unwrap_or(C::ZERO);
                let costs = [exact, self.tie_break.estimate(priority, score)].map(Ordered);
                let own = self.tie_break.is_by_name().then(|| name().into());
                let names = self.path.iter().cloned().chain(own).collect();
                (priority.value(score).sort_key(), costs, names, self.tie_break.turn(turn))
            }
        }
    }

    /// Notes that the node with this key was removed.
    pub(crate) fn remove<C>(&mut self, key: Key<C>) {
        self.removed += 1;
        if self.tie_break == TieBreak::Path {
            self.path = key.2;
        }
    }
}

/// A frontier of any order, for [`TieBreak::Name`] and [`TieBreak::Path`], and the stack of
/// [`TieBreak::Listed`].
pub(crate) struct ByName<C: Cost> {
    ranking: Ranking,
    waiting: PriorityQueue<NodeId, Reverse<Key<C>>, ahash::RandomState>,
    next_name: String,
    /// What all the names that were ever queued take. A path keeps those of its ancestors.
    name_bytes: usize,
}

impl<C: Cost> ByName<C> {
    pub(crate) fn new(order: Order, tie_break: TieBreak) -> Self {
        let (ranking, waiting) =
            (Ranking::new(order, tie_break, true), PriorityQueue::with_default_hasher());
        Self { ranking, waiting, next_name: String::new(), name_bytes: 0 }
    }
}

impl<C: Cost> Frontier<C> for ByName<C> {
    fn push(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError> {
        self.waiting.try_reserve(1).map_err(|_| PushError::OutOfMemory)?;
        self.name_bytes +=
            2 * allocated(self.next_name.len()) + (self.ranking.path.len() + 3) * size_of::<Name>();
        let key = self.ranking.key(score, || std::mem::take(&mut self.next_name));
        self.waiting.push(node, Reverse(key));
        Ok(())
    }

    fn pop(&mut self) -> Option<NodeId> {
        let (node, Reverse(key)) = self.waiting.pop()?;
        self.ranking.remove(key);
        Some(node)
    }

    fn order(&self) -> Order {
        self.ranking.order
    }

    fn bytes(&self) -> usize {
        self.name_bytes + self.waiting.capacity() * 2 * size_of::<(NodeId, Key<C>)>()
    }

    fn takes_names(&self) -> bool {
        self.ranking.tie_break.is_by_name()
    }

    fn name_next(&mut self, name: String) {
        self.next_name = name;
    }
}

/// A stable sort of `items` by their names.
pub(crate) fn sort_by_name<T>(items: &mut Vec<T>, name: impl Fn(&T) -> String) {
    // This part has no type parameter, so it is compiled once and not for every search.
    fn order(names: Vec<String>) -> Vec<usize> {
        let mut pairs: Vec<_> = names.into_iter().map(Name::from).zip(0..).collect();
        pairs.sort_unstable();
        pairs.into_iter().map(|(_, place)| place).collect()
    }
    let order = order(items.iter().map(name).collect());
    let mut unsorted: Vec<_> = items.drain(..).map(Some).collect();
    for place in order {
        items.extend(unsorted[place].take());
    }
}
