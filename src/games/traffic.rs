//! Traffic Jam: slide the cars until car 0 touches the top row.

use super::vehicles::{self, Variant};
use crate::puzzle::Game;

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    vehicles::game("traffic", "Traffic Jam: get car 0 to the top row", Variant::TrafficJam)
        .recognised_with(|input, _| vehicles::resembles(input, Variant::TrafficJam))
}
