//! Tables that are slow to build, kept in memory and in a folder.
//!
//! A file is a 64-byte header and then the table. The header holds `MAGIC`, the table's length,
//! and a CRC-32 of its name and bytes, both little-endian. Any file that does not match is
//! rebuilt, and any failure to write only costs the caching.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::time::Duration;

use memmap2::Mmap;
use web_time::Instant;

use crate::engine::{Lease, Limits, Stop};

/// The last byte is the version of the file format.
const MAGIC: &[u8; 8] = b"PSTABLE\x01";
const HEADER_BYTES: usize = 64;
const EXTENSION: &str = "table";
/// The extension of a file that is still being written.
const UNFINISHED: &str = "unfinished";
/// An unfinished file this old was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_mins(10);

/// Keeps tables for the life of the process and, if it has a folder, between runs. Clones share
/// their tables.
#[derive(Clone, Debug, Default)]
pub struct TableCache {
    folder: Option<PathBuf>,
    known: Arc<Mutex<HashMap<String, Known>>>,
    write_failure: Arc<OnceLock<io::Error>>,
    has_missed: Arc<AtomicBool>,
}

#[derive(Debug)]
enum Known {
    Loaded(Table),
    /// A build ran out of time after this long.
    Unfinished(Duration),
}

/// The bytes of a table. It is cheap to clone.
#[derive(Clone, derive_more::Debug)]
#[debug("Table({} bytes)", self.len())]
pub struct Table(bytes::Bytes);

/// What keeps a table alive.
struct Owner(Bytes, #[allow(dead_code, reason = "it is given back with the bytes")] Lease);

enum Bytes {
    Built(Vec<u8>),
    Mapped(Mmap),
}

/// A table in the cache's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableFile {
    /// The table's name.
    pub name: String,
    /// The file.
    pub path: PathBuf,
    /// The file's size.
    pub bytes: u64,
}

impl TableCache {
    /// A cache that keeps its tables in `folder`, which is made when it is first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// The folder, if it has one.
    #[must_use]
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The table called `name`: from memory, from the folder, or else from `build`.
    ///
    /// The name must be fit for a file, and must cover all that the bytes depend on, the version
    /// of their layout included. `build` must not use this cache.
    ///
    /// # Errors
    /// If `build` is stopped, or the table does not fit the memory budget. A build that ran out of
    /// time is tried again only with twice as much, so that a batch does not repeat it uselessly.
    pub fn get(
        &self,
        name: &str,
        limits: &Limits,
        build: impl FnOnce() -> Result<Vec<u8>, Stop>,
    ) -> Result<Table, Stop> {
        self.load_or_build(name, limits, build)
            .inspect_err(|_| self.has_missed.store(true, Relaxed))
    }

    /// As [`get`](Self::get), for a table that is quicker to make than to read.
    pub(crate) fn keep_in_memory(
        &self,
        name: &str,
        limits: &Limits,
        build: impl FnOnce() -> Result<Vec<u8>, Stop>,
    ) -> Result<Table, Stop> {
        Self { folder: None, ..self.clone() }.load_or_build(name, limits, build)
    }

    /// Lets go of the tables in memory whose names are `unwanted`. Whoever uses one still has it.
    pub(crate) fn forget(&self, unwanted: impl Fn(&str) -> bool) {
        if let Ok(mut known) = self.known.try_lock() {
            known.retain(|name, _| !unwanted(name));
        }
    }

    /// A clone that knows whether it, and not another, [has missed](Self::has_missed) a table.
    pub(crate) fn noting_misses(&self) -> Self {
        Self { has_missed: Arc::default(), ..self.clone() }
    }

    /// Whether a limit has stopped a [`get`](Self::get).
    pub(crate) fn has_missed(&self) -> bool {
        self.has_missed.load(Relaxed)
    }

    fn load_or_build(
        &self,
        name: &str,
        limits: &Limits,
        build: impl FnOnce() -> Result<Vec<u8>, Stop>,
    ) -> Result<Table, Stop> {
        // One thread builds while the others wait, but no longer than their limits allow.
        let mut known = loop {
            match self.known.try_lock() {
                Ok(known) => break known,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => limits.check()?,
            }
            std::thread::sleep(Duration::from_micros(200));
        };
        let too_short = match known.get(name) {
            Some(Known::Loaded(table)) => return Ok(table.clone()),
            Some(Known::Unfinished(spent)) => Some(2 * *spent),
            None => None,
        };
        let mut lease = limits.memory.lease();
        let path = self.folder.as_ref().map(|folder| folder.join(format!("{name}.{EXTENSION}")));
        let stored = path.as_deref().map(|path| load(path, name, &mut lease)).transpose()?;
        let bytes = if let Some(map) = stored.flatten() {
            Bytes::Mapped(map)
        } else {
            lease.resize(0)?;
            let began = Instant::now();
            if limits.deadline.zip(too_short).is_some_and(|(end, short)| end < began + short) {
                return Err(Stop::Time);
            }
            let fresh = build();
            if matches!(fresh, Err(Stop::Time)) {
                known.insert(name.to_owned(), Known::Unfinished(began.elapsed()));
            }
            let fresh = fresh?;
            lease.resize(fresh.len())?;
            // Windows replaces no file that is mapped, as one is that another process just built.
            if let Some(path) = path
                && let Err(error) = store(&path, name, &fresh)
                && !holds(&path, name, &fresh)
            {
                self.write_failure.get_or_init(|| error);
            }
            Bytes::Built(fresh)
        };
        let table = Table(bytes::Bytes::from_owner(Owner(bytes, lease)));
        known.insert(name.to_owned(), Known::Loaded(table.clone()));
        Ok(table)
    }

    /// The tables in the folder, by name.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn files(&self) -> io::Result<Vec<TableFile>> {
        let Some(folder) = self.folder.as_ref().filter(|folder| folder.exists()) else {
            return Ok(Vec::new());
        };
        let mut files = Vec::new();
        for path in files_ending(folder, EXTENSION)? {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            files.push(TableFile { name, bytes: path.metadata()?.len(), path });
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }

    /// Removes `tables` from the folder, and with them whatever killed builds have left there.
    ///
    /// # Errors
    /// If a file cannot be removed, as on Windows while it is in use. The others still are.
    pub fn remove(&self, tables: &[TableFile]) -> io::Result<()> {
        let removals: Vec<_> = tables.iter().map(|table| fs::remove_file(&table.path)).collect();
        self.folder().filter(|folder| folder.exists()).map_or(Ok(()), remove_abandoned)?;
        removals.into_iter().collect()
    }

    /// Why a table that was built could not be saved, if one could not.
    #[must_use]
    pub fn write_failure(&self) -> Option<&io::Error> {
        self.write_failure.get()
    }
}

fn header(name: &str, table: &[u8]) -> [u8; HEADER_BYTES] {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name.as_bytes());
    checksum.update(table);
    let mut header = [0; HEADER_BYTES];
    header[..8].copy_from_slice(MAGIC);
    header[8..16].copy_from_slice(&(table.len() as u64).to_le_bytes());
    header[16..20].copy_from_slice(&checksum.finalize().to_le_bytes());
    header
}

/// The file at `path`, if it is there and whole.
fn load(path: &Path, name: &str, lease: &mut Lease) -> Result<Option<Mmap>, Stop> {
    let Ok(file) = File::open(path) else { return Ok(None) };
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    lease.resize(usize::try_from(size).map_err(|_| Stop::Memory)?)?;
    Ok(crate::machine::map(&file).ok().filter(|map| {
        map.split_at_checked(HEADER_BYTES).is_some_and(|(head, table)| head == header(name, table))
    }))
}

/// Whether the file at `path` has the header and the length of `table`'s.
fn holds(path: &Path, name: &str, table: &[u8]) -> bool {
    let mut head = [0; HEADER_BYTES];
    let size =
        File::open(path).and_then(|mut file| file.read_exact(&mut head).and(file.metadata()));
    size.is_ok_and(|file| file.len() == (HEADER_BYTES + table.len()) as u64)
        && head == header(name, table)
}

/// Writes under another name and then renames, so that no reader ever sees half a file.
fn store(path: &Path, name: &str, table: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    remove_abandoned(folder).ok();
    let suffix = format!(".{UNFINISHED}");
    let mut file = tempfile::Builder::new().prefix(name).suffix(&suffix).tempfile_in(folder)?;
    file.write_all(&header(name, table))?;
    file.write_all(table)?;
    file.persist(path)?;
    Ok(())
}

fn remove_abandoned(folder: &Path) -> io::Result<()> {
    for path in files_ending(folder, UNFINISHED)? {
        if path.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

fn files_ending(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(paths)
}

impl AsRef<[u8]> for Owner {
    fn as_ref(&self) -> &[u8] {
        match &self.0 {
            Bytes::Built(bytes) => bytes,
            Bytes::Mapped(map) => &map[HEADER_BYTES..],
        }
    }
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

#[test]
fn a_file_that_cannot_be_replaced_will_do_only_if_it_is_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.table");
    assert!(!holds(&path, "one", b"abc"));
    store(&path, "one", b"abc").unwrap();
    assert!(holds(&path, "one", b"abc") && !holds(&path, "one", b"abd"));
}
