//! A child process that Ctrl-C does not reach, and that leaves nothing running behind it, however
//! this process ends.
//!
//! Ctrl-C is for the search, which would otherwise see its heuristic crash.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use self::group::ProcessGroup;
use super::POLL;

/// A program with its standard input and output piped.
pub(super) struct Process {
    pub(super) child: Child,
    /// It and all that it starts, which are killed when this is dropped.
    group: Option<ProcessGroup>,
}

impl Process {
    /// On Unix, the folder `temporary` is removed if this process is killed.
    pub(super) fn start(command: &mut Command, temporary: Option<&Path>) -> io::Result<Self> {
        let (child, group) =
            ProcessGroup::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()), temporary)?;
        Ok(Self { child, group: Some(group) })
    }

    /// Gives it `grace` to end by itself, and returns how it did. Then kills whatever is left.
    pub(super) fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        while began.elapsed() < grace && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(POLL);
        }
        let status = self.child.try_wait().ok().flatten();
        self.group = None;
        self.child.kill().and_then(|()| self.child.wait()).ok();
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

/// A process group, and a shell that kills it if this process is killed.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{Child, Command, Path, Stdio, io};

    /// Only this process can write to the shell's input, so `read` returns when this process ends.
    const WATCHDOG: &str = r#"trap '' HUP INT TERM; read -r _; kill -s KILL -- "-$1"
[ -z "$2" ] || command -p rm -rf -- "$2""#;

    pub(super) struct ProcessGroup {
        group: Pid,
        watchdog: Option<Child>,
    }

    impl ProcessGroup {
        pub(super) fn start(
            command: &mut Command,
            temporary: Option<&Path>,
        ) -> io::Result<(Child, Self)> {
            let child = command.process_group(0).spawn()?;
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG, "sh", &child.id().to_string()]).args(temporary);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            // Without a shell, the group is still killed when this is dropped.
            let watchdog = shell.process_group(0).spawn().ok();
            let group = Pid::from_child(&child);
            Ok((child, Self { group, watchdog }))
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            kill_process_group(self.group, Signal::KILL).ok();
            if let Some(watchdog) = &mut self.watchdog {
                watchdog.kill().and_then(|()| watchdog.wait()).ok();
            }
        }
    }
}

/// A job, which Windows ends when its handle is closed, however this process ends.
#[cfg(windows)]
mod group {
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;

    use win32job::{ExtendedLimitInfo, Job};

    use super::{Child, Command, Path, io};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub(super) struct ProcessGroup {
        _job: Option<Job>,
    }

    impl ProcessGroup {
        pub(super) fn start(command: &mut Command, _: Option<&Path>) -> io::Result<(Child, Self)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // Without a job, the program itself is still killed.
            let job =
                job.ok().filter(|job| job.assign_process(child.as_raw_handle() as isize).is_ok());
            Ok((child, Self { _job: job }))
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod group {
    use super::{Child, Command, Path, io};

    pub(super) struct ProcessGroup;

    impl ProcessGroup {
        pub(super) fn start(command: &mut Command, _: Option<&Path>) -> io::Result<(Child, Self)> {
            Ok((command.spawn()?, Self))
        }
    }
}
