//! Starting `serve.py`, the one program in which students' code runs.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::{Program, command};
use crate::puzzle::Error;

/// The modules that run a student's function, each after those that it imports. The Python package
/// and the playground load them too. Only a search needs the last four.
#[doc(hidden)]
pub const PYTHON_MODULES: [(&str, &str); 6] = [
    ("runner", include_str!("runner.py")),
    ("board", include_str!("board.py")),
    ("instrumented", include_str!("instrumented.py")),
    ("returned", include_str!("returned.py")),
    ("watchdog", include_str!("watchdog.py")),
    ("probe", include_str!("probe.py")),
];
/// The other modules that `serve.py` imports. All go through its input, as Windows limits the length
/// of a command.
const SERVER_MODULES: [(&str, &str); 4] = [
    ("teacher", include_str!("teacher.py")),
    ("notebook", include_str!("notebook.py")),
    ("isolation", include_str!("isolation.py")),
    ("handin", include_str!("handin.py")),
];

/// What a student's file is asked for.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    /// A heuristic of this name.
    Heuristic(&'a str),
    /// A search of this name. If there is an adapter, a file and a function in it, that calls it.
    Search(&'a str, Option<(&'a Path, &'a str)>),
    /// Its bytes. No code runs.
    #[cfg_attr(not(feature = "host"), allow(dead_code, reason = "only an assignment asks"))]
    File,
}

/// Where a student's work is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    /// The student's file, zip or folder.
    pub(crate) home: PathBuf,
    /// The file that is expected in a zip or a folder.
    pub(crate) wanted: Option<PathBuf>,
    /// Whether the folder that has `home` also has the work of other students.
    pub(crate) is_in_class: bool,
    /// Whether `home` also has the answers to other questions.
    pub(crate) has_others: bool,
    /// The teacher's files, which are put beside the student's unless that has its own.
    pub(crate) provided: Vec<PathBuf>,
    pub(crate) code: TeachersCode,
}

/// What a submission may import, for a game in Python.
#[derive(Clone, Debug, Default)]
pub(crate) struct TeachersCode {
    /// Each is a [`Pickled::modules`](crate::puzzle::Pickled::modules).
    pub(crate) modules: BTreeSet<Arc<str>>,
    /// The file and the name of a function that is taken out of them.
    pub(crate) reference: Option<(PathBuf, String)>,
}

/// What the process is to do. `hidden` are the paths that it must not read.
pub(crate) enum Task<'a> {
    /// Run the user's own file where it is, with the user's rights.
    Run(&'a Path),
    /// Run a copy of a submission, and not as root.
    Grade { work: &'a Work, hidden: &'a [PathBuf] },
    /// Run no student's code. Say which of `entries` hold no answer, and check that grading can work.
    Survey { entries: &'a [PathBuf], hidden: &'a [PathBuf] },
    /// Run no student's code. Estimate 0 for each state, with the rights of a submission.
    Trial(&'a TeachersCode),
}

/// What the process reports before any student's code runs.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Found {
    /// The file that is graded.
    pub(crate) file: Option<String>,
    /// Whether no file could be chosen.
    pub(crate) is_missing: bool,
    /// Whether the file has no function of that name.
    #[serde(skip)]
    pub(crate) lacks_function: bool,
    /// The places of a survey's entries that hold no answer.
    pub(crate) shared: Vec<usize>,
    /// What is wrong with the rights that submissions will have.
    pub(crate) warning: Option<String>,
}

/// Refuses a file or folder that is not there.
pub(crate) fn check_exists(path: &Path) -> Result<(), Error> {
    let unread = |error| Error::Request(format!("{} cannot be read: {error}", path.display()));
    path.metadata().map(drop).map_err(unread)
}

/// The process, and its temporary folder, which must outlive it.
pub(super) fn start(task: &Task<'_>, role: Role<'_>) -> Result<(Program, Option<TempDir>), Error> {
    let home = match task {
        Task::Run(file) => Some(*file),
        Task::Grade { work, .. } => Some(&*work.home),
        Task::Survey { .. } | Task::Trial(_) => None,
    };
    home.map(check_exists).transpose()?;
    let no_folder = |error| Error::Request(format!("cannot make a temporary folder: {error}"));
    let temporary = (!matches!(task, Task::Run(_))).then(temporary_folder);
    let temporary = temporary.transpose().map_err(no_folder)?;
    let folder = temporary.as_ref().map(TempDir::path);
    let mut program = command::start_python(&["-B", "-c", include_str!("serve.py")], folder)
        .and_then(Program::of)
        .map_err(|error| Error::Request(format!("cannot start Python 3: {error}")))?;
    program.unsent = request(task, role, folder).into_bytes();
    program.send();
    Ok((program, temporary))
}

fn request(task: &Task<'_>, role: Role<'_>, temporary: Option<&Path>) -> String {
    // One character for each byte, as a path need not be UTF-8.
    let text = |path: &Path| -> String {
        path.as_os_str().as_encoded_bytes().iter().copied().map(char::from).collect()
    };
    let texts = |paths: &[PathBuf]| paths.iter().map(|path| text(path)).collect::<Vec<_>>();
    let mut paths = BTreeMap::from_iter(temporary.map(|path| ("temporary", text(path))));
    let (role, function, adapter, modules) = match role {
        Role::Heuristic(function) => ("heuristic", function, None, &PYTHON_MODULES[..2]),
        Role::Search(function, adapter) => ("search", function, adapter, &PYTHON_MODULES[..]),
        Role::File => ("file", "", None, &PYTHON_MODULES[..2]),
    };
    paths.extend(adapter.map(|(file, _)| ("adapter", text(file))));
    let provided = if let Task::Grade { work, .. } = task { &work.provided[..] } else { &[] };
    let (name, entries, hidden) = match *task {
        Task::Run(file) => {
            paths.insert("home", text(file));
            ("run", &[][..], &[][..])
        }
        Task::Grade { work, hidden } => {
            paths.insert("home", text(&work.home));
            paths.extend(work.wanted.as_deref().map(|path| ("wanted", text(path))));
            let class = work.home.parent().filter(|_| work.is_in_class);
            paths.extend(class.map(|path| ("class", text(path))));
            ("grade", &[][..], hidden)
        }
        Task::Survey { entries, hidden } => ("survey", entries, hidden),
        Task::Trial(_) => ("trial", &[][..], &[][..]),
    };
    let code = match *task {
        Task::Grade { work, .. } => &work.code,
        Task::Trial(code) => code,
        _ => &TeachersCode::default(),
    };
    let request = json!({
        "teachers_modules": code.modules.iter().map(|json| &**json).collect::<Vec<_>>(),
        "reference": code.reference.as_ref().map(|(file, function)| (text(file), function)),
        "modules": ([modules, &SERVER_MODULES].concat()),
        "task": name,
        "role": role,
        "function": function,
        "adapter": adapter.map(|(_, function)| function),
        "provided": texts(provided),
        "has_others": matches!(task, Task::Grade { work, .. } if work.has_others),
        "paths": paths,
        "entries": texts(entries),
        "hidden": texts(hidden),
    });
    format!("{request}\n")
}

/// Its name begins with a dot, so it is not copied with a submission that lies beside it.
fn temporary_folder() -> io::Result<TempDir> {
    let usual = std::path::absolute(std::env::temp_dir())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let is_closed =
            |path: &Path| path.metadata().is_ok_and(|it| it.permissions().mode() & 1 == 0);
        // Root's submissions run as another user, who must be able to reach it.
        let is_out_of_reach =
            rustix::process::geteuid().is_root() && usual.ancestors().any(is_closed);
        let parent = if is_out_of_reach { Path::new("/tmp") } else { &usual };
        tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir_in(parent)
    }
    #[cfg(not(unix))]
    tempfile::tempdir_in(usual)
}
