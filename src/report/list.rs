//! The games and the algorithms, as text.

use super::printable;
use super::table::columns;
use crate::engine::Algorithm;
use crate::message::Mention;
use crate::puzzle::{Catalog, Game};

/// What `search list` prints.
#[must_use]
pub fn everything(catalog: &Catalog) -> String {
    let row = |one: &Algorithm| vec![format!(" {one}"), one.info().about.to_owned()];
    let algorithms = format!("Algorithms\n{}", columns(Algorithm::ALL.iter().map(row)));
    catalog.games().iter().map(described).chain([algorithms]).collect::<Vec<_>>().join("\n\n")
}

fn described(game: &Game) -> String {
    let row = |option, value: &str, about: &str| {
        let cells = [&format!(" {}", Mention::setting(option, value)), about];
        cells.map(|cell| printable(cell).into_owned()).to_vec()
    };
    let heuristics = game.heuristics().into_iter().map(|info| {
        let names = [&[info.name][..], &info.aliases].concat().join(" | ");
        row("heuristic", &names, info.about_in(game.name()))
    });
    let options = game.options().iter().filter(|option| option.choices.len() != 1);
    let options = options.map(|option| row(option.name, option.value_name, option.help));
    format!(
        "{}: {}\n{}",
        printable(game.name()),
        printable(game.about()),
        columns(heuristics.chain(options))
    )
}
