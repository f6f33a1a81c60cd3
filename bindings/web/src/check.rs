//! Checking the user's own search.

use std::time::Duration;

use puzzle_search::course::check::{Fault, Status, Wanted, check};
use puzzle_search::engine::{Algorithm, Duplicates};
use puzzle_search::message::Mention;
use puzzle_search::puzzle::{Context, Error};
use puzzle_search::report;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host;

/// Python is several times slower in a browser, and slower again on a phone.
const TIME: Duration = Duration::from_secs(15);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Check {
    algorithm: String,
    /// The function's.
    name: String,
    is_tree: bool,
    is_solvable: bool,
}

impl Check {
    pub(crate) fn answer(&self, context: &Context) -> Result<Value, Error> {
        let algorithm = Algorithm::from_name(&self.algorithm).map_err(Error::Request)?;
        let mut wanted = Wanted::new(&self.name, Some(algorithm), None)?;
        (wanted.time, wanted.is_solvable) = (TIME, self.is_solvable);
        wanted.duplicates = self.is_tree.then_some(Duplicates::Tree);
        let found =
            check(&mut |question, _| Ok(host::probe(question)), &wanted, context)?.worded(as_menu);
        let replay = |fault| -> Result<Value, Error> {
            let data =
                found.replay(fault, &self.name, context)?.map(|replay| report::page::data(&replay));
            Ok(data.and_then(|data| serde_json::from_str(&data).ok()).unwrap_or_default())
        };
        let described = |(number, fault): (usize, &Fault)| {
            let (heading, details) = (report::check::heading(fault), report::check::details(fault));
            Ok(
                json!({"heading": heading, "details": details, "line": fault.line, "replay": replay(number)?}),
            )
        };
        Ok(json!({
            "verdict": report::check::verdict(&found),
            "faults": found.faults.iter().enumerate().map(described).collect::<Result<Vec<_>, Error>>()?,
            "notes": report::check::notes(&found),
            "example": if found.status == Status::Ok { replay(0)? } else { Value::Null },
        }))
    }
}

/// An option as the choice in the menu that sets it.
fn as_menu(mention: &Mention) -> String {
    let graphs = if *mention == Mention::option("solvable") { "a solution" } else { "no cycle" };
    format!("“Check on graphs with {graphs}”")
}
