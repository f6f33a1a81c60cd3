//! What a submission must not see: the other submissions, and the reference solution.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::roster::{Submission, entries, parent};
use crate::engine::Limits;
use crate::lab::external::{Function, Role, Task};
use crate::puzzle::Error;

/// The private paths of a class.
#[derive(Default)]
pub(crate) struct Privacy {
    /// For each function that is graded, the paths that may hold an answer.
    answers: BTreeMap<String, Vec<PathBuf>>,
    /// What is wrong with the rights that submissions will have.
    pub(crate) warning: Option<String>,
}

impl Privacy {
    /// In a class's folder, an entry is private if it has code that defines the function, or is a
    /// zip. So a starter module and a data file are shared. A folder that a pattern gives to one
    /// student is always private.
    ///
    /// # Errors
    /// If there is no Python, or it cannot run as submissions must.
    pub(super) fn of(
        submissions: &[Submission],
        references: &[PathBuf],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut privacy = Self::default();
        let references = references.iter().filter_map(|file| file.canonicalize().ok()).map(plain);
        for function in submissions.iter().map(|one| &one.function).collect::<BTreeSet<_>>() {
            let mut hidden = references.clone().collect::<BTreeSet<_>>();
            let mut classes = BTreeSet::new();
            let graded = submissions.iter().filter(|one| one.function == *function);
            for Submission { work, .. } in graded {
                classes.extend(work.is_in_class.then(|| parent(&work.home)));
                if !work.is_in_class || (work.home.is_dir() && work.wanted.is_some()) {
                    hidden.insert(resolved(&work.home));
                }
            }
            let beside = classes.iter().flat_map(|class| entries(class)).map(|it| resolved(&it));
            let beside: Vec<_> = beside.filter(|path| !hidden.contains(path)).collect();
            let mut hidden = Vec::from_iter(hidden);
            let task = Task::Survey { entries: &beside, hidden: &hidden };
            let mut survey = Function::start("grade", &task, Role::Heuristic(function), u64::MAX)?;
            survey.load(limits)?;
            let found = survey.take_found();
            let is_private = |at: &usize| !found.shared.contains(at);
            hidden.extend((0..beside.len()).filter(is_private).map(|at| beside[at].clone()));
            privacy.answers.insert(function.clone(), hidden);
            privacy.warning = privacy.warning.or(found.warning);
        }
        Ok(privacy)
    }

    /// The same for `homes` that each hold all the work of one student. Their function is empty.
    #[cfg(feature = "host")]
    pub(crate) fn of_homes(
        homes: &[PathBuf],
        references: &[PathBuf],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let submission = |home: &PathBuf| {
            let work = crate::lab::external::Work { home: home.clone(), ..Default::default() };
            Submission { path: home.clone(), function: String::new(), work }
        };
        Self::of(&homes.iter().map(submission).collect::<Vec<_>>(), references, limits)
    }

    pub(crate) fn hidden_from(&self, function: &str, home: &Path) -> Vec<PathBuf> {
        let own = resolved(home);
        self.answers[function].iter().filter(|path| !own.starts_with(path)).cloned().collect()
    }
}

/// The absolute path, through any links but the last part: a link to a neighbour's file is not that
/// file.
fn resolved(path: &Path) -> PathBuf {
    let real = match path.file_name() {
        Some(name) => parent(path).canonicalize().map(|folder| folder.join(name)),
        None => path.canonicalize(),
    };
    plain(real.unwrap_or(path.to_owned()))
}

/// As Python writes a path on Windows, without the prefix of `canonicalize`.
fn plain(path: PathBuf) -> PathBuf {
    let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return path };
    rest.strip_prefix("UNC").map_or(rest.to_owned(), |share| format!(r"\{share}")).into()
}
