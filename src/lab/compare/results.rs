//! Reading back what `--format json` wrote, also if the writer was killed.

use crate::lab::Record;
use crate::message::{Mention, message};
use crate::puzzle::{Input, InputError, Line};

/// How every record begins. Inside a JSON string these quotes would be escaped.
const OPENING: &str = "{\"source\":";

/// What a file of results holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "nearly all are the large one")]
pub enum Entry {
    /// A run.
    Run(Record),
    /// The beginning of a run whose writer was killed, on the line with this number.
    CutOff(usize),
}

/// The entries of `input`, which has one record a line. A record that was appended to one that
/// was cut off is found too, and reading goes on after an error.
pub fn read_results(mut input: Input) -> impl Iterator<Item = Result<Entry, InputError>> {
    std::iter::from_fn(move || match input.next() {
        Some(line) => {
            input.end_puzzle();
            Some(entries(&line, input.name()))
        }
        None => input.take_failure().map(|error| vec![Err(error)]),
    })
    .flatten()
}

fn entries(line: &Line, file: &str) -> Vec<Result<Entry, InputError>> {
    let (mut rest, mut entries) = (line.text().trim(), Vec::new());
    while !rest.is_empty() {
        let next = rest.match_indices(OPENING).map(|(at, _)| at).find(|&at| at > 0);
        let piece;
        (piece, rest) = rest.split_at(next.unwrap_or(rest.len()));
        let is_a_beginning = piece.starts_with(OPENING) || OPENING.starts_with(piece);
        entries.push(match serde_json::from_str(piece) {
            Ok(record) => Ok(Entry::Run(record)),
            Err(error) if error.is_eof() && is_a_beginning => Ok(Entry::CutOff(line.number())),
            Err(error) => {
                // The mark says where, better than a position within the piece.
                let position = format!(" at line {} column {}", error.line(), error.column());
                let cause = error.to_string().replace(&position, "");
                let json = Mention::setting("format", "json");
                let message = message!["expected a result as ", json, " prints it (", cause, ")"];
                Err(line.error(line.span_of(piece), message).in_file(file))
            }
        });
    }
    entries
}
