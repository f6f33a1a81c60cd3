//! Pruning pushes where boxes enclose a part of the level (PI-corrals).
//!
//! Suppose that the part still needs work, that its fence can only be pushed inwards, and that the
//! player can make each of those pushes now. Any solution makes one of them sooner or later, and
//! could also make it first. So only those are tried, and a deadlock in that part is found early.

use smallvec::SmallVec;

use super::floor::{Cell, Cells, shifted};
use super::rules::{Level, Position};
use crate::puzzle::Direction;

type Pushes = SmallVec<[(Cell, Direction); 8]>;

/// The smallest set of pushes that an enclosed part allows, if there is such a part.
pub(super) fn forced_pushes(level: &Level, alive: &Cells, position: &Position) -> Option<Pushes> {
    let free = level.floor.toggled(&position.boxes);
    let reach = free.around(position.player);
    let (mut rest, beyond) = (free.without(&reach), level.floor.without(&reach));
    let mut fewest: Option<Pushes> = None;
    while let Some(first) = { rest.iter().next() } {
        let inside = free.around(first);
        rest = rest.without(&inside);
        let is_beside =
            |&cell: &Cell| Direction::ALL.iter().any(|&way| inside.has(shifted(cell, way, 1)));
        let fence: SmallVec<[_; 16]> = position.boxes.iter().copied().filter(is_beside).collect();
        // If this part alone does not meet the conditions, try it with all parts that it touches.
        let pushes = inwards(level, alive, &inside.toggled(&fence), position, &reach)
            .or_else(|| inwards(level, alive, &beyond.around(first), position, &reach));
        fewest = fewest.into_iter().chain(pushes).min_by_key(SmallVec::len);
    }
    fewest
}

/// The pushes into `part`, which includes its fence, if some optimal solution makes one of them
/// next.
fn inwards(
    level: &Level,
    alive: &Cells,
    part: &Cells,
    position: &Position,
    reach: &Cells,
) -> Option<Pushes> {
    let Level { floor, goals, .. } = level;
    let boxes = || position.boxes.iter().copied().filter(|&cell| part.has(cell));
    if boxes().eq(goals.iter().copied().filter(|&cell| part.has(cell))) {
        return None;
    }
    let mut pushes = Pushes::new();
    for (cell, way) in boxes().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
        let [from, to] = [-1, 1].map(|steps| shifted(cell, way, steps));
        let is_blocked = !alive.has(to) || (part.has(to) && position.boxes.contains(&to));
        if floor.has(from) && !part.has(from) && !is_blocked {
            (part.has(to) && reach.has(from)).then(|| pushes.push((cell, way)))?;
        }
    }
    Some(pushes)
}
