//! Enforces [`Limits`] from inside a hot loop, with one comparison for each node.

use std::time::Duration;

use web_time::Instant;

use super::{Limits, Progress, Stop};

/// The time to leave between two looks at the limits.
const PERIOD: Duration = Duration::from_millis(1);
/// Work that suddenly slows down is noticed within this many nodes.
const LONGEST_STRIDE: u64 = 1 << 14;

pub(crate) struct Watch {
    pub(crate) limits: Limits,
    /// The number of expansions at which the next look is due.
    due_at: u64,
    /// Expansions between looks: many if they are quick, and one if a heuristic is slow.
    stride: u64,
    looked_at: Instant,
    reported: u64,
}

impl Watch {
    pub(crate) fn new(limits: &Limits) -> Self {
        let limits = limits.started();
        Self { limits, due_at: 0, stride: 1, looked_at: Instant::now(), reported: 0 }
    }

    #[inline]
    pub(crate) fn is_due(&self, expanded: u64) -> bool {
        expanded >= self.due_at
    }

    /// How many more nodes may be expanded before a look is due.
    #[inline]
    pub(crate) fn until_due(&self, expanded: u64) -> u64 {
        self.due_at.saturating_sub(expanded)
    }

    /// Makes the next look due, for a count that has gone back.
    pub(crate) fn look_soon(&mut self) {
        self.due_at = 0;
    }

    /// Whether one more node may be expanded after `expanded`.
    #[cold]
    pub(crate) fn look(&mut self, expanded: u64) -> Result<(), Stop> {
        let max_nodes = self.limits.max_nodes.unwrap_or(u64::MAX);
        if expanded >= max_nodes {
            return Err(Stop::Nodes);
        }
        self.limits.check()?;
        self.limits.report(Progress::Expanded(expanded.saturating_sub(self.reported)));
        self.reported = self.reported.max(expanded);

        if !self.limits.checks_every_node {
            let now = Instant::now();
            let is_quick = now - self.looked_at < PERIOD;
            let stride = if is_quick { self.stride * 2 } else { self.stride / 2 };
            (self.stride, self.looked_at) = (stride.clamp(1, LONGEST_STRIDE), now);
        }
        self.due_at = (expanded + self.stride).min(max_nodes);
        Ok(())
    }
}
