//! Proving by parity that no goal can be reached, as for half of all boards of the Fifteen Puzzle.
//!
//! If all values differ and every rule only rearranges them, each rule is an even or an odd permutation.
//! Follow one value, and note at which places it can be after an even or an odd permutation in all.
//! A goal that needs any other combination cannot be reached.

use super::operator::{Effect, Operator, Value, Values};
use super::system::System;

/// Whether parity rules out every goal.
pub(super) fn is_wrong(system: &System, start: &[Value]) -> bool {
    rules_out_all(system, &start[..system.places()]).unwrap_or(false)
}

fn rules_out_all(system: &System, start: &[Value]) -> Option<bool> {
    (start.iter().copied().collect::<Values>().len() == start.len()).then_some(())?;
    let permutation = |rule| {
        let targets = targets(rule, start.len())?;
        Some((rule, is_odd(&targets)?, targets))
    };
    let rules = system.operators().map(permutation).collect::<Option<Vec<_>>>()?;
    // A value that no rule tests tells no more than any other.
    let tests = system.operators().flat_map(|rule| &rule.when.tests);
    let followed: Values = tests.filter_map(|test| test.1.only()).chain([start[0]]).collect();

    let reach = |first: usize| {
        let mut reached = vec![[false; 2]; start.len()];
        let mut open = vec![(first, false)];
        while let Some((at, odd)) = open.pop() {
            if std::mem::replace(&mut reached[at][usize::from(odd)], true) {
                continue;
            }
            let allows = |&(place, values): &(usize, Values)| {
                if place == at {
                    values.has(start[first])
                } else {
                    values != Values::of(start[first])
                }
            };
            let applying = rules.iter().filter(|rule| rule.0.when.tests.iter().all(allows));
            open.extend(applying.map(|(_, is_odd, targets)| (targets[at], odd != *is_odd)));
        }
        (first, reached)
    };
    let reached: Vec<_> =
        (0..start.len()).filter(|&at| followed.has(start[at])).map(reach).collect();
    for goal in &system.definition.goals {
        let place_of = |&value| Some(goal.tests.iter().find(|it| it.1 == Values::of(value))?.0);
        let targets = start.iter().map(place_of).collect::<Option<Vec<_>>>()?;
        let odd = usize::from(is_odd(&targets)?);
        if reached.iter().all(|(first, reached)| {
            reached[targets[*first]][odd] || !reached[targets[*first]][1 - odd]
        }) {
            return Some(false);
        }
    }
    Some(true)
}

/// The place to which `rule` moves each place's value, if it only moves values.
fn targets(rule: &Operator, places: usize) -> Option<Vec<usize>> {
    let mut targets = vec![None; places];
    for place in 0..places {
        let source = match rule.effect_on(place) {
            Effect::Copy(source) => source,
            Effect::Set(value) => rule.when.tests.iter().find(|it| it.1 == Values::of(value))?.0,
            Effect::Change(..) => return None,
        };
        targets[source] = Some(place);
    }
    targets.into_iter().collect()
}

/// Whether a permutation is odd, or `None` if `targets` is no permutation.
fn is_odd(targets: &[usize]) -> Option<bool> {
    let (mut order, mut is_odd) = (targets.to_vec(), false);
    for place in 0..order.len() {
        while order[place] != place {
            let target = order[place];
            (order[target] != target).then_some(())?;
            order.swap(place, target);
            is_odd = !is_odd;
        }
    }
    Some(is_odd)
}
