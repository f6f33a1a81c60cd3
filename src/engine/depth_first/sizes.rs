//! Chooses the subtrees to [sweep](super::sweep). It changes no result.
//!
//! A small subtree fills no batch, and the subtree with the goal is searched twice. So both extremes are slow.
//! A subtree's size depends most on its *slack*, which is the bound minus its root's `f`. Each earlier iteration
//! was a tree with less slack, and shows how large such a tree is.

/// A search that has expanded fewer nodes than this is over before sweeps would pay.
const WORTH_SWEEPING: u64 = 500;
/// The least and the greatest size to aim at.
const SIZES: [u64; 2] = [1 << 10, 1 << 18];
/// Below a subtree that must be walked, sweeps begin again after this many levels.
const SMALLER_AFTER: u32 = 6;

#[derive(Clone)]
pub(super) struct Sizes {
    /// The bound and the expansions of each iteration.
    iterations: Vec<(f64, u64)>,
    spent: u64,
    /// A subtree is swept if its root has at least this `f`, and at least this depth.
    least_f: f64,
    least_depth: u32,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { iterations: Vec::new(), spent: 0, least_f: 0.0, least_depth: u32::MAX }
    }
}

impl Sizes {
    #[inline]
    pub(super) fn suits(&self, depth: u32, f: f64) -> bool {
        depth >= self.least_depth && f >= self.least_f
    }

    fn wanted(&self) -> u64 {
        (self.spent / 32).clamp(SIZES[0], SIZES[1])
    }

    /// Notes an iteration, and prepares for the `next` bound.
    pub(super) fn note_iteration(&mut self, [bound, next]: [f64; 2], expanded: u64) {
        self.iterations.push((bound, expanded));
        self.spent += expanded;
        let (first, wanted) = (self.iterations[0].0, self.wanted());
        let suitable = self.iterations.iter().take_while(|it| it.1 <= wanted).last();
        self.least_f = next - suitable.map_or(0.0, |it| it.0 - first);
        if self.spent >= WORTH_SWEEPING {
            self.least_depth = 1;
        }
    }

    /// If a subtree was much too large for its slack, later sweeps begin deeper.
    pub(super) fn note_sweep(&mut self, depth: u32, expanded: u64) {
        if let Some(doublings) = (expanded / (4 * self.wanted())).checked_ilog2() {
            self.least_depth = depth + doublings + 1;
        }
    }

    pub(super) fn note_failure(&mut self, depth: u32) {
        self.least_depth = depth + SMALLER_AFTER;
    }
}
