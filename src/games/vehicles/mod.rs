//! Vehicles that slide along their lanes: the one model behind Rush Hour and Traffic Jam.

mod better;
mod blocking;
mod car_list;
mod conflicts;
mod generate;
mod lot;
mod pdb;
mod plans;
mod read;
mod rules;
mod show;
mod target;
mod track;
mod unread;
mod words;

pub(super) use lot::Variant;
pub(super) use read::resembles;

use self::lot::Lot;
use self::rules::Jam;
use self::words::{Medium, Narrow, Wide, Words};
use super::options;
use crate::message::counted;
use crate::puzzle::{AnyPuzzle, Game, Input};

pub(super) fn game(name: &'static str, about: &'static str, variant: Variant) -> Game {
    let game = Game::streaming::<Jam<Narrow>, _>(name, about, move |setup| {
        let mut reader = read::Reader::new(variant, setup)?;
        Ok(move |input: &mut Input| {
            let Some(lot) = reader.next(input)? else { return Ok(None) };
            let label = lot.vehicles[lot.target].label.clone();
            let (cars, size): (Vec<_>, _) = (lot.vehicles.iter().collect(), (lot.rows, lot.cols));
            let drawing_shows_target =
                target::unnamed(&cars, variant, size, false) == Ok(lot.target);
            let description = format!(
                "{} of {} on a {}x{} board; car {label} must reach the {} edge",
                reader.form_name(),
                counted(cars.len(), "vehicle"),
                lot.rows,
                lot.cols,
                if variant == Variant::RushHour { "right" } else { "top" },
            );
            let mut puzzle = packed(lot).read_as(description);
            if !drawing_shows_target {
                puzzle = puzzle.with_option(options::TARGET.name, &label);
            }
            let named = reader.heuristic_of_call().into_iter();
            Ok(Some(named.fold(puzzle, AnyPuzzle::with_heuristic_in_file)))
        })
    });
    let game = options::FOR_PIECES.into_iter().fold(game, Game::option);
    game.with_generator(move |setup, moves, random, context| {
        generate::lot(variant, setup, moves, random, &context.limits).map(packed)
    })
}

/// The puzzle of `lot`, with states as small as they can be.
fn packed(lot: Lot) -> AnyPuzzle {
    match lot.words_needed() {
        words if words <= Narrow::MOST => AnyPuzzle::new(Jam::<Narrow>::new(lot)),
        words if words <= Medium::MOST => AnyPuzzle::new(Jam::<Medium>::new(lot)),
        _ => AnyPuzzle::new(Jam::<Wide>::new(lot)),
    }
}
