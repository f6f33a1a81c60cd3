//! The limit on the memory of a process and its descendants. It needs the feature `host`.

use std::time::Instant;

use super::POLL;
#[cfg(feature = "host")]
use crate::host::ProcessTree;
#[cfg(feature = "host")]
pub(crate) use crate::host::room_for_children;

pub(super) struct MemoryLimit {
    pub(super) most_bytes: u64,
    processes: ProcessTree,
    measured: Instant,
}

impl MemoryLimit {
    pub(super) fn new(process: u32, most_bytes: u64) -> Self {
        Self { most_bytes, processes: ProcessTree::of(process), measured: Instant::now() }
    }

    /// This measures only every few calls, so it can be called often.
    pub(super) fn is_passed(&mut self) -> bool {
        if self.most_bytes == u64::MAX || self.measured.elapsed() < 4 * POLL {
            return false;
        }
        let bytes = self.processes.resident_bytes();
        self.measured = Instant::now();
        bytes.is_some_and(|bytes| bytes > self.most_bytes)
    }
}

#[cfg(not(feature = "host"))]
pub(crate) fn room_for_children() -> Option<u64> {
    None
}

#[cfg(not(feature = "host"))]
struct ProcessTree;

#[cfg(not(feature = "host"))]
impl ProcessTree {
    fn of(_: u32) -> Self {
        Self
    }

    #[allow(clippy::unused_self, reason = "it stands for the one in `host`")]
    fn resident_bytes(&mut self) -> Option<u64> {
        None
    }
}
