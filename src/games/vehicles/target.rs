//! Which vehicle must get out. Where a board does not show it, the user is asked.

use super::layout::{Variant, Vehicle};
use crate::message::{Mention, Message, message};

/// The index of the target, or what to tell the user.
type Choice = Result<usize, Message>;

/// The car that `--target` names.
pub(super) fn named(cars: &[&Vehicle], label: &str) -> Choice {
    cars.iter().position(|car| car.label == label).ok_or_else(|| no_car(label))
}

fn no_car(label: &str) -> Message {
    let message = format!("this board has no car {label} to get out; to choose another, give ");
    message![message, Mention::option("target")]
}

/// The target of a board of `size` when `--target` is not given.
///
/// In Traffic Jam it is car 0. In Rush Hour it is car X, or else the horizontal car on the exit row.
/// Only a 6x6 board has a fixed exit row. On any other, the middle row counts only if its car has a
/// target's usual label.
pub(super) fn unnamed(
    cars: &[&Vehicle],
    variant: Variant,
    size: (usize, usize),
    is_on_one_line: bool,
) -> Choice {
    if variant == Variant::TrafficJam {
        return named(cars, "0");
    }
    let find = |label: &str| cars.iter().position(|car| car.label == label);
    let is_on_exit_row = |&at: &usize| !cars[at].is_vertical && cars[at].lane == (size.0 - 1) / 2;
    let on_exit_row = || (0..cars.len()).filter(is_on_exit_row);
    let nearest = on_exit_row().max_by_key(|&at| cars[at].start);
    let has_capitals = cars.iter().any(|car| car.label.contains(char::is_uppercase));
    let x = find("X").or(find("x").filter(|_| !has_capitals));
    let a = find("A").filter(|&at| !cars[at].is_vertical);
    // After Q, R is only the next letter of the alphabet.
    let reds = [("R", "Q"), ("r", "q"), ("red", ""), ("Red", ""), ("RED", "")];
    let red =
        reds.iter().find_map(|(label, before)| find(label).filter(|_| find(before).is_none()));
    let ask = |candidates: &[Option<usize>]| {
        let mut labels: Vec<_> = candidates.iter().flatten().map(|&at| &*cars[at].label).collect();
        labels.dedup();
        if labels.is_empty() {
            return Err(no_car("X"));
        }
        let options = labels.into_iter().map(|label| Mention::setting("target", label));
        Err(message!["cannot tell which car must get out; give ", Message::join(options, " or ")])
    };

    // Fogleman's database has each board on one line. Its target is A, and X is the 24th car.
    let is_for_a = is_on_one_line && a.is_some();
    if let Some(a) = a.filter(|a| is_for_a && is_on_exit_row(a)) {
        return Ok(a);
    }
    if let Some(x) = x.filter(|x| !is_for_a || is_on_exit_row(x)) {
        let rival = nearest.filter(|&at| Some(at) == red || (Some(at) == a && find("W").is_some()));
        return if rival.is_none() || is_on_exit_row(&x) { Ok(x) } else { ask(&[Some(x), rival]) };
    }
    let is_traffic_jam = find("0").is_some_and(|at| cars[at].is_vertical);
    let is_usual = size == (6, 6) && on_exit_row().count() == 1 && !is_traffic_jam;
    let horizontal = cars.iter().filter(|car| !car.is_vertical).count();
    match (nearest, a) {
        (Some(car), _) if is_usual || nearest == red || (nearest == a && red.is_none()) => Ok(car),
        (None, Some(a)) if red.is_none() && horizontal == 1 => Ok(a),
        _ => ask(&[red, nearest, a]),
    }
}
