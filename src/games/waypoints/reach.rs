//! Whether one path can visit all the places. That needs no search through the states.

use std::cmp::Reverse;

use super::World;
use crate::engine::{Limits, Stop};
use crate::games::lease;

/// Whether each node can be reached from `start`. `see` is given the cost of each move from those nodes.
pub(super) fn from(
    world: &dyn World,
    start: usize,
    limits: &Limits,
    see: &mut dyn FnMut(f64),
) -> Result<Vec<bool>, Stop> {
    let _lease = lease(limits, 2 * world.size())?;
    let (mut is_reached, mut layer) = (vec![false; world.size()], vec![start]);
    is_reached[start] = true;
    while !layer.is_empty() {
        limits.check()?;
        for node in std::mem::take(&mut layer) {
            world.moves(node, &mut |_, next, cost| {
                see(cost);
                layer.extend((!std::mem::replace(&mut is_reached[next], true)).then_some(next));
            });
        }
    }
    Ok(is_reached)
}

/// Why there is no solution, if there is none. `is_reached` is [`from`] the start.
pub(super) fn why_unsolvable(
    world: &dyn World,
    is_reached: &[bool],
    places: &[usize],
    goals: &[usize],
    limits: &Limits,
) -> Result<Option<String>, Stop> {
    let has_goal =
        |is_reached: &[bool]| goals.is_empty() || goals.iter().any(|&goal| is_reached[goal]);
    if let Some(&place) = places.iter().find(|&&place| !is_reached[place]) {
        return Ok(Some(format!("{} cannot be reached from the start", world.name(place))));
    } else if !has_goal(is_reached) {
        return Ok(Some("no goal can be reached from the start".to_owned()));
    } else if !world.is_directed() {
        return Ok(None);
    }
    // A place must come before those from which fewer places can be reached.
    let mut onward = Vec::new();
    for (index, &place) in places.iter().enumerate() {
        let is_reached = from(world, place, limits, &mut |_| {})?;
        if !has_goal(&is_reached) {
            return Ok(Some(format!("no goal can be reached from {}", world.name(place))));
        }
        onward.push((index, places.iter().map(|&other| is_reached[other]).collect::<Vec<_>>()));
    }
    onward.sort_by_cached_key(|(_, reaches)| Reverse(reaches.iter().filter(|it| **it).count()));
    Ok(onward.array_windows().find(|[(_, reaches), (next, _)]| !reaches[*next]).map(|pair| {
        let [a, b] = pair.each_ref().map(|(index, _)| world.name(places[*index]));
        format!("no path leads from {a} to {b}, or from {b} to {a}")
    }))
}
