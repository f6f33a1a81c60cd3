//! `search list`.

use std::io::{self, Write};

use serde_json::json;

use super::app::App;
use super::args::Format;
use super::exit::{Exit, Failure};
use crate::puzzle::Catalog;
use crate::report::list::everything;

#[derive(clap::Args)]
pub(super) struct Args {
    /// List only this game, which may be a FILE.py or a FILE.psvn
    #[arg(long)]
    game: Option<String>,
    /// The output format. json prints one game on each line
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let mut out = io::stdout().lock();
    let only = args.game.as_ref().and_then(|name| app.catalog.game(name));
    let catalog = only.map_or(app.catalog.clone(), |game| Catalog::default().with(game.clone()));
    if args.format == Format::Text {
        writeln!(out, "{}", everything(&catalog))?;
        return Ok(Exit::Success);
    }
    for game in catalog.games() {
        let heuristics: Vec<_> = game.heuristics().iter().map(|info| info.name).collect();
        let options: Vec<_> = game.options().iter().map(|option| option.name).collect();
        let (game, about) = (game.name(), game.about());
        let line =
            json!({ "game": game, "about": about, "heuristics": heuristics, "options": options });
        writeln!(out, "{line}")?;
    }
    Ok(Exit::Success)
}
