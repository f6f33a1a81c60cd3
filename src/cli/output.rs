//! What commands write besides plain text: files, JSON, notes and warnings.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use same_file::Handle;

use super::exit::{Failure, refuse};
use crate::host::replace;
use crate::puzzle::Setup;
use crate::report::printable;

/// No system follows more links than this.
const MOST_LINKS: usize = 64;

/// A file that an option names.
pub(super) struct OutputFile<'a> {
    path: &'a Path,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    StandardError,
    /// A file that the shell has opened, such as `/dev/fd/3`. What it holds already must stay.
    Descriptor,
    /// A device or a pipe.
    Device,
    /// A plain file at the end of any links, with its permissions if it exists.
    Plain(PathBuf, Option<Permissions>),
}

impl<'a> OutputFile<'a> {
    /// The file at `path`, or standard output for `-`. It may be none of those that the command
    /// reads: `inputs`, and any that an option in `setup` names.
    pub(super) fn new(path: &'a Path, inputs: &[PathBuf], setup: &Setup) -> Result<Self, Failure> {
        let kind = Kind::of(path).map_err(|error| unwritable(path, &error))?;
        let named = setup.iter().map(|(_, value)| Path::new(value));
        let mut inputs = inputs.iter().map(PathBuf::as_path).chain(named);
        if matches!(kind, Kind::Plain(_, Some(_))) && inputs.any(|input| is_read_as(path, input)) {
            let why = "is this command's own input, and would be lost; name another file to write";
            return refuse(format!("{} {why}", path.display()));
        }
        Ok(Self { path, kind })
    }

    pub(super) fn is_standard_output(&self) -> bool {
        matches!(self.kind, Kind::StandardOutput)
    }

    /// Writes `bytes`. A plain file gets all of them or stays as it was.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let send = |out: &mut dyn Write| out.write_all(bytes).and_then(|()| out.flush());
        let open = |appends| File::options().write(true).append(appends).open(self.path);
        let written = match &self.kind {
            Kind::StandardOutput => return Ok(send(&mut io::stdout())?),
            Kind::StandardError => send(&mut io::stderr()),
            Kind::Descriptor => open(true).and_then(|mut file| send(&mut file)),
            Kind::Device => open(false).and_then(|mut file| send(&mut file)),
            Kind::Plain(path, permissions) => replace(path, permissions.clone(), bytes),
        };
        written.map_err(|error| unwritable(self.path, &error))
    }
}

impl Kind {
    fn of(path: &Path) -> io::Result<Self> {
        // These go by name, because a stream that is a socket cannot be opened again.
        match path.to_str() {
            Some("-" | "/dev/stdout" | "/dev/fd/1") => return Ok(Self::StandardOutput),
            Some("/dev/stderr" | "/dev/fd/2") => return Ok(Self::StandardError),
            _ if is_windows_device(path) => return Ok(Self::Device),
            _ => {}
        }
        let permissions = match path.metadata() {
            Ok(existing) if !existing.is_file() => return Ok(Self::Device),
            Ok(_) if is_open_as(path, Handle::stdout()) => return Ok(Self::StandardOutput),
            Ok(_) if is_open_as(path, Handle::stderr()) => return Ok(Self::StandardError),
            Ok(existing) => Some(existing.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let mut end = path.to_owned();
        for place in std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS) {
            if place.starts_with("/dev/fd") || place.starts_with("/proc") {
                return Ok(Self::Descriptor);
            }
            end = place;
        }
        Ok(Self::Plain(end, permissions))
    }
}

/// Windows has `NUL` and `CON` in every folder, and spells their full paths as `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    let full = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = full.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_))
}

fn is_open_as(plain: &Path, open: io::Result<Handle>) -> bool {
    open.is_ok_and(|open| Handle::from_path(plain).is_ok_and(|plain| plain == open))
}

fn is_read_as(plain: &Path, input: &Path) -> bool {
    if input == "-" {
        return is_open_as(plain, Handle::stdin());
    }
    // Opening a named pipe would take its writer from the reader that is to come.
    input.is_file() && is_open_as(plain, Handle::from_path(input))
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::usage(format!("cannot write {}: {error}", path.display()))
}

/// Writes a line of JSON in one piece, so that processes can append to one file.
pub(super) fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(value)? + "\n").as_bytes())?;
    out.flush()
}

/// Says on standard error that something may be wrong. A failure to say so is ignored.
pub(super) fn warn(message: &str) {
    writeln!(io::stderr(), "warning: {}", printable(message)).ok();
}

/// Says on standard error what the user may want to know.
pub(super) fn note(message: &str) {
    writeln!(io::stderr(), "note: {}", printable(message)).ok();
}
