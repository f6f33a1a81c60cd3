//! The machine that a program runs on: its memory, its cores and its files. This needs the feature
//! `host`, which `cli` turns on.

mod growth;
mod memory;

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;

#[doc(hidden)]
pub use self::growth::watching_growth;
pub use self::memory::resident_bytes;
pub(crate) use self::memory::{ProcessTree, room_for_children};
use crate::engine::Limits;
use crate::puzzle::TableCache;

/// Limits that fit this machine: `threads`, or all cores; and `max_memory` bytes, or a safe share
/// of what is free. Neither goes beyond what a container or `ulimit` allows.
#[must_use]
pub fn limits(threads: Option<NonZeroUsize>, max_memory: Option<u64>) -> Limits {
    let threads = threads.or_else(|| std::thread::available_parallelism().ok());
    let threads = memory::affordable_threads(threads.map_or(1, usize::from));
    Limits::default().memory(memory::budget(max_memory, threads)).threads(threads)
}

/// The user's cache of tables: in `XDG_CACHE_HOME` on every system, and otherwise where the
/// system's own convention has it.
#[must_use]
pub fn table_cache() -> TableCache {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = chosen.filter(|path| path.is_absolute()).or_else(dirs::cache_dir);
    cache.map(|cache| TableCache::in_folder(cache.join("puzzle-search"))).unwrap_or_default()
}

/// The bytes in a size such as `4GiB`.
///
/// # Errors
/// If it is no size. A small bare number is none, as it was surely not meant as bytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let advice = || "write a size such as 500MiB or 1.5GiB".to_owned();
    match text.parse::<f64>() {
        Ok(..=0.0) => Err(advice()),
        Ok(..1e6) => Err(format!("give a unit, such as {text}MiB or {text}GiB")),
        _ => text.parse().map(|size: ByteSize| size.as_u64()).map_err(|_| advice()),
    }
}

/// A time such as `30s` or `5m`. A bare number is in seconds.
///
/// # Errors
/// If it is no time.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => {
            humantime::parse_duration(text).map_err(|_| "write a time such as 30s or 5m".into())
        }
    }
}

/// The files that `name` stands for. The shells of Windows leave `*` and `?` to the program.
pub(crate) fn matching_paths(name: &Path) -> Vec<PathBuf> {
    let pattern = name.to_str().filter(|text| text.contains(['*', '?']) && !name.exists());
    // A bracket is part of a name there.
    let pattern = pattern.map(|text| text.replace('[', "[[]"));
    let mut options = glob::MatchOptions::new();
    (options.case_sensitive, options.require_literal_leading_dot) = (!cfg!(windows), true);
    let matches = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
    let paths: Vec<_> = matches.into_iter().flatten().flatten().collect();
    if paths.is_empty() { vec![name.to_owned()] } else { paths }
}

/// Writes `bytes` to the file at the end of any links. A plain file gets all of them or stays as
/// it was.
///
/// # Errors
/// If it cannot be written.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match path.metadata() {
        Ok(old) if old.is_file() => replace(&path.canonicalize()?, Some(old.permissions()), bytes),
        Ok(_) => fs::write(path, bytes),
        Err(_) => replace(path, None, bytes),
    }
}

pub(crate) fn replace(path: &Path, rights: Option<Permissions>, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(rights) = rights {
        // Some file systems, such as a memory stick's, have none to set.
        file.as_file().set_permissions(rights).ok();
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
