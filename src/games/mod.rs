//! The built-in games. They plug in through the same traits as a game in another crate.
//!
//! | Game | Rules | Heuristics |
//! |---|---|---|
//! | [`rushhour`], [`traffic`] | `vehicles/rules.rs` | `vehicles/blocking.rs`, `vehicles/better.rs`, `vehicles/pdb/` |
//! | [`fifteen`] | `fifteen/rules.rs` | `fifteen/heuristics.rs`, `fifteen/pdb/` |
//! | [`klotski`] | `klotski/rules.rs` | the same file |
//! | [`sokoban`] | `sokoban/rules.rs` | `sokoban/heuristics.rs` |
//! | [`graph`] | `graph/mod.rs` | the same file |
//! | [`grid`] | `grid/rules.rs` | the same file |
//! | [`grid`] or [`graph`], with several places to visit | `waypoints/rules.rs` | `waypoints/heuristics.rs` |
//! | [`rules`] | given by the user | `rules/auto/` |

mod cells;
pub mod fifteen;
pub mod graph;
pub mod grid;
pub mod klotski;
mod notation;
mod options;
pub mod rules;
pub mod rushhour;
pub mod sokoban;
pub mod traffic;
mod vehicles;
mod waypoints;

use crate::engine::{Lease, Limits, Stop};
use crate::puzzle::Catalog;

/// Every built-in game.
#[must_use]
pub fn catalog() -> Catalog {
    let games = [
        rushhour::game,
        traffic::game,
        fifteen::game,
        klotski::game,
        graph::game,
        grid::game,
        sokoban::game,
    ];
    let catalog = Catalog { read_rules: Some(rules::psvn), ..Catalog::default() };
    games.into_iter().fold(catalog, |catalog, game| catalog.with(game()))
}

/// A share of `bytes` of the memory that `limits` allow.
fn lease(limits: &Limits, bytes: usize) -> Result<Lease, Stop> {
    let mut lease = limits.budget().lease();
    lease.resize(bytes).map(|()| lease)
}
