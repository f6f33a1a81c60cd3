//! Vehicles that slide along their lanes: the one model behind Rush Hour and Traffic Jam.

mod better;
mod blocking;
mod car_list;
mod conflicts;
mod generate;
mod layout;
mod pdb;
mod plans;
mod puzzle;
mod read;
mod rules;
mod target;
mod track;
mod unread;
mod words;

pub(super) use layout::Variant;
pub(super) use read::resembles;

use self::layout::Layout;
use self::rules::Jam;
use self::words::{Medium, Narrow, Wide, Words};
use super::options;
use crate::message::counted;
use crate::puzzle::{AnyPuzzle, Game, Input};

pub(super) fn game(name: &'static str, about: &'static str, variant: Variant) -> Game {
    let game = Game::streaming::<Jam<Narrow>, _>(name, about, move |setup| {
        let mut reader = read::Reader::new(variant, setup)?;
        Ok(move |input: &mut Input| {
            let Some(layout) = reader.next(input)? else { return Ok(None) };
            let label = layout.vehicles[layout.target].label.clone();
            let (cars, rows, cols) = (Vec::from_iter(&layout.vehicles), layout.rows, layout.cols);
            let drawing_shows_target =
                target::unnamed(&cars, variant, (rows, cols), false) == Ok(layout.target);
            let contents = format!("{} of {}", reader.form_name(), counted(cars.len(), "vehicle"));
            let edge = if variant == Variant::RushHour { "right" } else { "top" };
            let goal = format!("car {label} must reach the {edge} edge");
            let description = format!("{contents} on a {rows}x{cols} board; {goal}");
            let mut puzzle = packed(layout).read_as(description);
            if !drawing_shows_target {
                puzzle = puzzle.with_option(options::TARGET.name, &label);
            }
            let named = reader.heuristic_of_call().into_iter();
            Ok(Some(named.fold(puzzle, AnyPuzzle::with_heuristic_in_file)))
        })
    });
    let game = options::FOR_PIECES.into_iter().fold(game, Game::option);
    game.with_generator(move |setup, moves, random, context| {
        generate::layout(variant, setup, moves, random, &context.limits).map(packed)
    })
}

/// The puzzle of `layout`, with states as small as they can be.
fn packed(layout: Layout) -> AnyPuzzle {
    match layout.words_needed() {
        words if words <= Narrow::MOST => AnyPuzzle::new(Jam::<Narrow>::new(layout)),
        words if words <= Medium::MOST => AnyPuzzle::new(Jam::<Medium>::new(layout)),
        _ => AnyPuzzle::new(Jam::<Wide>::new(layout)),
    }
}
