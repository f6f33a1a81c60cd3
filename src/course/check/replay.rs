//! A student's run beside the engine's, for the page of `view`.

use super::judge::Trial;
use super::{Report, conventions, evidence};
use crate::lab::trace::{Observed, Replay};
use crate::message::counted;
use crate::puzzle::{Amount, Context, Error};

impl Report {
    /// The run of fault number `fault`, from 0, beside the engine's. For a correct search it is one of
    /// its runs. `None` if the search ran on no graph. The page calls the search `source`.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn replay(
        &self,
        fault: usize,
        source: &str,
        context: &Context,
    ) -> Result<Option<Replay>, Error> {
        let fault = self.faults.get(fault);
        let trial = fault.map_or(self.example.as_ref(), |fault| fault.trial.as_ref());
        let Some((trial, rules)) = trial.zip(self.rules) else { return Ok(None) };
        let Trial { graph, run, path, .. } = trial;
        let (outcome, ending) = match (path, &run.returned) {
            (Some(path), _) => {
                let cost = format!(", cost {}", Amount::of(trial.cost(rules)));
                let outcome =
                    counted(path.len() - 1, "move") + if rules.counts_moves() { "" } else { &cost };
                (outcome, format!("Your search returns {}.", graph.names_of(path).join(" -> ")))
            }
            (None, Some(returned)) => {
                ("no solution".to_owned(), format!("Your search returns {}.", returned.text))
            }
            (None, None) if run.stopped.is_some() => {
                ("stopped".to_owned(), "Your search does not end.".to_owned())
            }
            (None, None) => ("error".to_owned(), "Your search raises an exception.".to_owned()),
        };
        let observed = Observed {
            verdict: fault.map_or_else(
                || format!("Your search is correct {}.", self.title()),
                |it| it.message.clone(),
            ),
            expanded: graph.names_of(evidence::shown(trial)),
            path: path.as_deref().map(|path| graph.names_of(path)),
            first_wrong: fault.and_then(|fault| fault.first_wrong),
            evidence: fault.map(|fault| fault.evidence.clone()).unwrap_or_default(),
            outcome,
            ending,
        };
        let request = conventions::request(rules, self.matches.first().copied());
        let puzzle = graph.to_puzzle(rules.is_informed())?;
        Replay::beside(source, &puzzle, &request, observed, context).map(Some)
    }
}
