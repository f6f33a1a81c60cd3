//! How much memory the searches may count on.

use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::engine::MemoryBudget;

/// The program itself, its input and its output, which no search counts.
const OWN_BYTES: u64 = 16 << 20;
/// The addresses that a thread's stack takes.
const STACK_BYTES: u64 = 3 << 20;

/// The budget for `requested` bytes, or by default for a safe share of what is free. It never
/// exceeds what a container or `ulimit` allows, because beyond that the process is killed.
pub(super) fn budget(requested: Option<u64>, threads: usize) -> MemoryBudget {
    let (mut free, mut container, mut addresses_used) = (None, None, 0);
    if let Ok(mut system) = System::new()
        && let Ok(pid) = sysinfo::get_current_pid()
    {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        free = free_bytes(system.available_memory(), system.total_memory(), system.used_memory());
        if let Some(process) = measured(&mut system, pid) {
            addresses_used = process.virtual_memory();
            container = container_room(process);
        }
    }
    let addresses = address_limit().map(|limit| {
        crate::machine::share_one_heap();
        limit.saturating_sub(addresses_used + STACK_BYTES * (threads as u64 + 1))
    });
    let wanted = requested.or(free.map(safe_share));
    let bytes =
        [wanted, container.map(safe_share), addresses.map(safe_share)].into_iter().flatten().min();
    let for_searches = bytes.map(|bytes| bytes - OWN_BYTES.min(bytes / 4));
    MemoryBudget::new(for_searches.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX))
}

fn safe_share(bytes: u64) -> u64 {
    bytes / 4 * 3
}

/// The memory that is left in the container (cgroup) of `process`.
fn container_room(process: &Process) -> Option<u64> {
    process.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss))
}

/// What child processes may hold together, so that a container's limit is not reached.
pub(crate) fn room_for_children() -> Option<u64> {
    let mut system = System::new().ok()?;
    container_room(measured(&mut system, sysinfo::get_current_pid().ok()?)?).map(safe_share)
}

/// The bytes that this process holds in memory, if the system says.
#[must_use]
pub fn resident_bytes() -> Option<u64> {
    Some(measured(&mut System::new().ok()?, sysinfo::get_current_pid().ok()?)?.memory())
}

/// A process and its descendants. The program that was started may be only a launcher, as the
/// `python.exe` of a virtual environment is on Windows.
pub(crate) struct ProcessTree {
    /// The root comes first.
    members: Vec<Pid>,
    listed: Option<Instant>,
}

impl ProcessTree {
    /// Listing all processes is slow, so new descendants are looked for only this often.
    const TIME_BETWEEN_LISTS: Duration = Duration::from_millis(250);

    pub(crate) fn of(root: u32) -> Self {
        Self { members: vec![Pid::from_u32(root)], listed: None }
    }

    /// The bytes that they hold together, if the system says.
    pub(crate) fn resident_bytes(&mut self) -> Option<u64> {
        let mut system = System::new().ok()?;
        if self.listed.get_or_insert_with(Instant::now).elapsed() > Self::TIME_BETWEEN_LISTS {
            self.list(&mut system);
        }
        let bytes = |&pid: &Pid| Some(measured(&mut system, pid)?.memory());
        Some(self.members.iter().filter_map(bytes).sum())
    }

    fn list(&mut self, system: &mut System) {
        let only_parents = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, only_parents);
        self.members.truncate(1);
        let mut next = 0;
        while let Some(&pid) = self.members.get(next) {
            next += 1;
            let Some(parent) = system.process(pid) else { continue };
            for (child, process) in system.processes() {
                // On Windows an older process may name a dead parent whose number is used again.
                let is_child =
                    process.parent() == Some(pid) && process.start_time() >= parent.start_time();
                if is_child && !self.members.contains(child) {
                    self.members.push(*child);
                }
            }
        }
        self.listed = Some(Instant::now());
    }
}

fn measured(system: &mut System, pid: Pid) -> Option<&Process> {
    let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only_memory);
    system.process(pid)
}

/// What can be had without swapping, if the system says. macOS calls other programs' active pages
/// available, because it could compress them.
fn free_bytes(available: u64, total: u64, used: u64) -> Option<u64> {
    Some(available.min(total.saturating_sub(used))).filter(|&bytes| bytes > 0)
}

/// `wanted` threads, or as many as `ulimit` leaves room for: their stacks get an eighth of it.
pub(super) fn affordable_threads(wanted: usize) -> usize {
    let room = address_limit().and_then(|limit| usize::try_from(limit / 8 / STACK_BYTES).ok());
    room.map_or(wanted, |room| wanted.min(room.max(1)))
}

/// The limit of `ulimit -v` or `ulimit -d`.
fn address_limit() -> Option<u64> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        // OpenBSD has no limit on addresses.
        #[cfg(target_os = "openbsd")]
        let limits = [Resource::Data];
        #[cfg(not(target_os = "openbsd"))]
        let limits = [Resource::As, Resource::Data];
        limits.into_iter().filter_map(|limit| getrlimit(limit).current).min()
    }
    #[cfg(not(unix))]
    None
}

#[test]
fn memory_that_other_programs_use_is_not_free() {
    assert_eq!(free_bytes(13, 16, 11), Some(5));
    assert_eq!(free_bytes(4, 16, 11), Some(4));
    assert_eq!(free_bytes(0, 0, 0), None);
}
