//! The playground's engine: a question in JSON, and its answer. `page/engine.js` has their types.
//!
//! Each question holds its whole puzzle, so the page can stop a worker at any time and lose nothing.

mod check;
mod host;
mod method;
mod play;
mod python;
mod source;

use std::io::Cursor;

use puzzle_search::lab::trace::{Replay, mark_beginning};
use puzzle_search::lab::{self, figure::Figure};
use puzzle_search::message::Mention;
use puzzle_search::puzzle::{Error, GameOption, Input};
use puzzle_search::{Problem, report};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::check::Check;
use crate::method::{Method, Rules};
use crate::play::{Action, Extra};
use crate::source::{CATALOG, Source, is_file};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Catalog {},
    Read { source: Source },
    Figure { source: Source },
    Replay { source: Source, methods: [Method; 2], rules: Rules },
    Page { data: String },
    Audit { source: Source, heuristic: String, against: Option<String> },
    Check(Check),
    Predict { source: Source, method: Method, rules: Rules, order: Vec<String> },
    Play { source: Source, actions: Vec<Action>, extra: Option<Extra> },
    Generate { source: Source, size: String, moves: u32, seed: u64 },
}

/// Answers `question`.
///
/// # Errors
/// The user's mistake, as JSON.
#[wasm_bindgen]
pub fn ask(question: &str) -> Result<String, String> {
    let question =
        serde_json::from_str(question).map_err(|error| Error::Request(error.to_string()));
    python::HAS_FAILED.set(false);
    let answer = question.and_then(answer);
    if python::HAS_FAILED.get() {
        // What was read, and the game in Play, may be wrong.
        source::forget();
    }
    answer.map_err(|error| mistake(&error).to_string())
}

/// The text of a file, as the command would read it.
///
/// # Errors
/// As [`ask`].
#[wasm_bindgen]
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    let text = Input::from_reader(name, Cursor::new(bytes)).rest();
    text.map_err(|error| mistake(&error.into()).to_string())
}

fn answer(question: Question) -> Result<String, Error> {
    let context = host::context();
    let answer = match question {
        Question::Catalog {} => catalog(),
        Question::Read { source } => source.describe(),
        Question::Figure { source } => {
            json!(report::figure::svg(&Figure::of_puzzle(&source.read()?.puzzle, &context)?)?)
        }
        Question::Replay { source, methods: [left, right], rules } => {
            let requests = [left.request(&rules)?, right.request(&rules)?];
            let puzzle = &source.read()?.puzzle;
            let replay = Replay::record(
                &source.name,
                puzzle,
                &requests,
                &rules.limit(context, python::numbers(puzzle, &puzzle.start()).is_some()),
            )?;
            return Ok(report::page::data(&replay));
        }
        Question::Page { data } => json!(report::page::around(&data)),
        Question::Audit { source, heuristic, against } => {
            let (puzzle, against) =
                (&source.read()?.puzzle, against.as_deref().map(host::heuristic));
            let found =
                lab::audit::audit(puzzle, &host::heuristic(&heuristic), against.as_ref(), &context);
            report::page::audit(puzzle, &found?)
        }
        Question::Check(check) => check.answer(&context)?,
        Question::Predict { source, method, rules, order } => {
            let marking =
                mark_beginning(&source.read()?.puzzle, &method.request(&rules)?, &order, &context)?;
            json!({"reason": marking.reason, "rightWith": marking.matching_options.first().map(method::as_menus)})
        }
        Question::Play { source, actions, extra } => {
            source.read()?.play()?.after(&actions, extra, &context)?
        }
        Question::Generate { source, size, moves, seed } => {
            let read = source.read()?;
            let setup = read.setup.clone().with("size", &size);
            let made = lab::generate::new_puzzle(&read.game, &setup, moves, seed, &context)?;
            json!(made.write_file(&made.start()))
        }
    };
    Ok(answer.to_string())
}

fn catalog() -> Value {
    let games = CATALOG.games().iter().map(|game| {
        let options = game.options().iter().map(|option| {
            let GameOption { name, help, choices, .. } = option;
            json!({"name": name, "help": help, "choices": choices, "isFile": is_file(option)})
        });
        json!({"name": game.name(), "about": game.about(), "options": options.collect::<Vec<_>>()})
    });
    json!({
        "games": games.collect::<Vec<_>>(),
        "algorithms": method::algorithms(),
        "rules": method::options(),
    })
}

/// What is wrong, and its position if it is in a text.
fn mistake(error: &Error) -> Value {
    let Error::Input(error) = error else { return json!({"message": error.to_string()}) };
    let place = error.place().map(|place| {
        let length = place.text.get(place.span.clone()).map_or(1, |text| text.chars().count());
        json!({"line": place.line, "column": place.column, "length": length})
    });
    let options = error.cause().mentions().flat_map(|mention| match mention {
        Mention::Options(all) => &all[..],
        Mention::Command(_) => &[],
    });
    let options: Vec<_> = options.map(|(name, _)| name).collect();
    json!({"message": error.message(), "file": error.file(), "place": place, "options": options})
}
