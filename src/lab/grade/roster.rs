//! Who is in the class: one submission for each student, whatever they submitted.
//!
//! This only looks at names. The file inside a folder or a zip is chosen by `handin.py`.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::lab::external::{Work, split_function};
use crate::message::{Mention, message};
use crate::puzzle::Error;

/// The endings of files that a student may have submitted, the most useful first.
const HANDED_IN: [&str; 13] = [
    ".py", ".ipynb", ".zip", ".py.txt", ".tar", ".gz", ".tgz", ".rar", ".7z", ".pdf", ".doc",
    ".docx", ".html",
];

/// One row of the grades.
#[derive(Clone, Debug)]
pub(crate) struct Submission {
    /// The file that the user named, or that the pattern would name for this student.
    pub(crate) path: PathBuf,
    pub(crate) function: String,
    pub(crate) work: Work,
}

impl Submission {
    pub(crate) fn name(&self) -> String {
        format!("{}:{}", self.path.display(), self.function)
    }
}

/// Says which file was `graded`, if that is not the one that was `named`.
pub(crate) fn other_file(named: &Path, graded: Option<&str>) -> Option<String> {
    let is_part = |part: &Component<'_>| *part != Component::CurDir;
    let is_same = |file: &&str| {
        Path::new(file).components().filter(is_part).eq(named.components().filter(is_part))
    };
    graded.filter(|file| !is_same(file)).map(|file| format!("The file that was graded is {file}."))
}

/// The submissions that `given` stand for. Each is a path or a pattern, with `:FUNCTION` or else
/// `function`.
pub(super) fn submissions(
    given: &[String],
    function: Option<&str>,
) -> Result<Vec<Submission>, Error> {
    // A shell does not expand a pattern that ends in a function's name.
    if let Some(function) = function
        && given.iter().all(|one| split_function(one).is_none())
        && let Some(pattern) = pattern_of(&given.iter().map(PathBuf::from).collect::<Vec<_>>())
    {
        return Ok(students(&pattern, function));
    }
    let mut all = Vec::new();
    for one in given {
        let Some((path, function)) = split_function(one).or(function.map(|name| (&**one, name)))
        else {
            let cause = format!("`{one}` names no function; write FILE.py:FUNCTION, or give ");
            return Err(message![cause, Mention::option("function")].into());
        };
        all.extend(students(Path::new(path), function));
    }
    let before = all.clone();
    for one in all.iter_mut().filter(|one| !one.work.is_in_class && one.work.home == one.path) {
        let folder = parent(&one.path);
        one.work.is_in_class = before.iter().any(|other| {
            other.function == one.function
                && other.path != one.path
                && parent(&other.work.home) == folder
        });
        if one.path.symlink_metadata().is_err() {
            look_beside(one, folder);
        }
    }
    Ok(all)
}

/// For a file that is not there: a folder of one student is searched. In a class's folder, only a
/// file of the same name but for its ending or letter case will do.
fn look_beside(one: &mut Submission, folder: PathBuf) {
    if one.work.is_in_class {
        let same = entries(&folder).into_iter().filter(|other| stem(other) == stem(&one.path));
        let best = same.filter(|other| rank(other).is_some()).min_by_key(|other| rank(other));
        one.work.home = best.unwrap_or(one.path.clone());
    } else if folder.is_dir() && !has_wildcard(one.path.as_os_str()) {
        (one.work.home, one.work.wanted) = (folder, one.path.file_name().map(PathBuf::from));
    }
}

fn students(pattern: &Path, function: &str) -> Vec<Submission> {
    let mut found = Vec::new();
    if has_wildcard(pattern.as_os_str()) && !pattern.exists() {
        found = search(Path::new(""), &Vec::from_iter(pattern));
    }
    if found.is_empty() {
        let home = pattern.components().collect();
        found.push((pattern.to_owned(), Work { home, ..Work::default() }));
    }
    let submission = |(path, work)| Submission { path, function: function.to_owned(), work };
    found.into_iter().map(submission).collect()
}

/// The students under `folder`, where `parts` is the rest of the pattern.
fn search(folder: &Path, parts: &[&OsStr]) -> Vec<(PathBuf, Work)> {
    let Some(at) = parts.iter().position(|part| has_wildcard(part)) else { return Vec::new() };
    let folder = joined(folder, &parts[..at]);
    let (part, rest) = (parts[at].to_string_lossy(), &parts[at + 1..]);
    let inner: PathBuf = rest.iter().collect();
    let is_literal = !rest.is_empty() && !has_wildcard(inner.as_os_str());
    let wanted = is_literal.then(|| inner.clone());
    let in_class = Work { wanted, is_in_class: true, ..Work::default() };
    let work = |home: &Path| Work { home: home.into(), ..in_class.clone() };
    // The same pattern, for any ending and letter case.
    let loosely =
        part.rsplit_once('.').filter(|_| rest.is_empty()).map_or(&*part, |(stem, _)| stem);
    let loosely = if loosely.ends_with('*') { loosely.to_owned() } else { format!("{loosely}*") };

    let (mut found, mut others) = (Vec::new(), Vec::new());
    if part == "**" && is_literal && folder.join(&inner).is_file() {
        return vec![(folder.join(&inner), work(&folder))];
    } else if part == "**" && !is_literal {
        found = search(&folder, rest);
        found.retain(|(path, _)| path.is_file());
    }
    for entry in entries(&folder) {
        if !matches(&part, &entry, !cfg!(windows)) || (!rest.is_empty() && !entry.is_dir()) {
            let is_listed = found.iter().any(|(path, _)| *path == entry);
            let is_other = !is_listed && matches(&loosely, &entry, false) && is_work(&entry);
            others.extend(is_other.then_some(entry));
        } else if rest.is_empty() {
            found.push((entry.clone(), work(&entry)));
        } else {
            let below = search(&entry, if part == "**" { &parts[at..] } else { rest });
            let exact: Vec<_> = below.iter().filter(|(path, _)| is_match(path, rest)).collect();
            match exact[..] {
                // A section in which nobody used the right name still has its students.
                [] if !below.is_empty() && rest.len() > 1 => found.extend(below),
                [] if is_literal => found.push((entry.join(&inner), work(&entry))),
                [] => found.push((entry.clone(), work(&entry))),
                // A folder with one match, and no other folder, is one student's.
                [(path, _)] if below.len() == 1 || rest.len() == 1 && part != "**" => {
                    let wanted = path.strip_prefix(&entry).ok().map(Path::to_owned);
                    found.push((path.clone(), Work { wanted, ..work(&entry) }));
                }
                _ => found.extend(below),
            }
        }
    }
    // `ann.pdf` and `ann.zip` beside `ann.py` are not more students.
    others.sort_by_key(|other| rank(other));
    for other in others {
        if found.iter().all(|(_, work)| stem(&work.home) != stem(&other)) {
            found.push((other.clone(), work(&other)));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

/// Whether `path` is a file whose name the end of a pattern matches.
fn is_match(path: &Path, parts: &[&OsStr]) -> bool {
    path.is_file()
        && parts.last().is_some_and(|last| matches(&last.to_string_lossy(), path, !cfg!(windows)))
}

/// The pattern that a shell expanded to `paths`: they differ in one part, and are all its matches.
fn pattern_of(paths: &[PathBuf]) -> Option<PathBuf> {
    let all: Vec<_> = paths.iter().map(Vec::from_iter).collect();
    let first = all.first().filter(|first| all.iter().all(|other| other.len() == first.len()))?;
    let mut differing =
        (0..first.len()).filter(|&at| all.iter().any(|other| other[at] != first[at]));
    let at = differing.next().filter(|_| differing.next().is_none())?;
    let names: Vec<_> = all.iter().map(|parts| parts[at].to_string_lossy()).collect();
    // What the names share at each end, in whole words.
    let is_break = |letter: char| !letter.is_alphanumeric();
    let breaks = || names[0].match_indices(is_break);
    let mut starts = breaks().map(|(at, mark)| &names[0][..at + mark.len()]);
    let start = starts.rfind(|start| names.iter().all(|name| name.starts_with(start)));
    let ends = breaks().map(|(at, _)| &names[0][at..]);
    let ends: Vec<_> = ends.filter(|end| names.iter().all(|name| name.ends_with(end))).collect();
    let guesses = [("", ends.last()), (start.unwrap_or_default(), ends.first())];
    guesses.into_iter().find_map(|(start, end)| {
        let part = format!("{start}*{}", end.unwrap_or(&""));
        let folder: PathBuf = first[..at].iter().collect();
        let whole = |name: &OsStr| joined(&folder.join(name), &first[at + 1..]);
        let found = entries(&folder).into_iter().filter(|it| matches(&part, it, !cfg!(windows)));
        let found = found.filter_map(|entry| Some(whole(entry.file_name()?)));
        let mut matched: Vec<_> = found.filter(|path| path.exists()).collect();
        let mut given = paths.to_vec();
        given.sort();
        matched.sort();
        (given == matched).then(|| whole(part.as_ref()))
    })
}

fn joined(folder: &Path, parts: &[&OsStr]) -> PathBuf {
    parts.iter().fold(folder.to_owned(), |path, part| path.join(part))
}

/// The folder that has `path`.
pub(super) fn parent(path: &Path) -> PathBuf {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new(".")).to_owned()
}

/// What is in `folder`, but for what tools leave there.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = if folder == "" { Path::new(".") } else { folder }.read_dir();
    let names = listing.into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_clutter = |name: &OsStr| {
        name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__"
    };
    names.filter(|name| !is_clutter(name)).map(|name| folder.join(name)).collect()
}

fn has_wildcard(text: &OsStr) -> bool {
    text.to_string_lossy().contains(['*', '?'])
}

/// Only `*` and `?` are special: a bracket is part of a name.
fn matches(pattern: &str, path: &Path, case_sensitive: bool) -> bool {
    let options = glob::MatchOptions { case_sensitive, ..Default::default() };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    glob::Pattern::new(&pattern.replace('[', "[[]").replace("**", "*"))
        .is_ok_and(|pattern| pattern.matches_with(&name, options))
}

fn small_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The name in small letters, without the endings of `HANDED_IN`.
fn stem(path: &Path) -> String {
    let mut name = small_name(path);
    while let Some(ending) = HANDED_IN.iter().find(|ending| name.ends_with(*ending)) {
        name.truncate(name.len() - ending.len());
    }
    name
}

fn rank(path: &Path) -> Option<usize> {
    let name = small_name(path);
    HANDED_IN.iter().position(|ending| name.ends_with(ending))
}

/// Whether an entry that a pattern does not match may be a student's. A folder of data, a package
/// and a virtual environment are not.
fn is_work(path: &Path) -> bool {
    if !path.is_dir() {
        return rank(path).is_some();
    }
    let inside = entries(path);
    let is_marked =
        ["__init__.py", "pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists());
    !is_marked
        && (inside.is_empty() || inside.iter().any(|entry| !entry.is_symlink() && is_work(entry)))
}
