//! The colours of the page's light theme, and what each means in a tree.

use crate::lab::figure::Mark;

/// Text, and the solution.
pub(in crate::report) const INK: &str = "#141b26";
pub(in crate::report) const CARD: &str = "#ffffff";
pub(super) const GROUND: &str = "#eef1f5";
pub(super) const WALL: &str = "#414a58";
pub(super) const TARGET: &str = "#c62828";
/// An edge that is not on the solution.
pub(in crate::report) const EDGE: &str = "#8391a6";
pub(super) const EXPANDED: &str = "#2f6fc9";
const FRONTIER: &str = "#f9a825";
const BACK_EXPANDED: &str = "#0b6b58";
const BACK_FRONTIER: &str = "#f0a3c8";
const CUT_OFF: &str = "#0f8b8d";
const UNSEEN: &str = "#dde2ea";

/// How a node is painted.
#[derive(Clone, Copy)]
pub(in crate::report) struct Paint {
    pub(in crate::report) body: &'static str,
    pub(in crate::report) text: &'static str,
    pub(in crate::report) outline: &'static str,
    pub(in crate::report) outline_width: f64,
    /// A frontier node has corners, so that its colour is not the only sign.
    pub(in crate::report) has_corners: bool,
    pub(in crate::report) is_dashed: bool,
}

impl Paint {
    pub(in crate::report) fn of(mark: Option<Mark>, is_on_solution: bool) -> Self {
        let (body, text, outline, outline_width) = match mark {
            None if is_on_solution => (INK, CARD, INK, 1.3),
            None => (CARD, INK, WALL, 1.3),
            Some(Mark::Expanded) => (EXPANDED, CARD, EXPANDED, 1.0),
            Some(Mark::Frontier) => (FRONTIER, INK, FRONTIER, 1.0),
            Some(Mark::BackwardExpanded) => (BACK_EXPANDED, CARD, BACK_EXPANDED, 1.0),
            Some(Mark::BackwardFrontier) => (BACK_FRONTIER, INK, BACK_FRONTIER, 1.0),
            Some(Mark::CutOff | Mark::Rejected) => (CARD, INK, CUT_OFF, 2.5),
            Some(Mark::Dropped) => (UNSEEN, INK, EDGE, 1.0),
            Some(Mark::Forgotten) => (UNSEEN, WALL, WALL, 1.2),
        };
        let (outline, outline_width) =
            if is_on_solution { (INK, 3.0) } else { (outline, outline_width) };
        let has_corners = mark.is_some_and(Mark::is_in_frontier);
        let is_dashed = mark == Some(Mark::Forgotten);
        Self { body, text, outline, outline_width, has_corners, is_dashed }
    }
}

/// What a key calls `mark`.
pub(in crate::report) fn meaning(mark: Mark) -> &'static str {
    match mark {
        Mark::Expanded => "expanded",
        Mark::Frontier => "frontier",
        Mark::BackwardExpanded => "expanded, backward",
        Mark::BackwardFrontier => "frontier, backward",
        Mark::CutOff => "cut off",
        Mark::Dropped => "dropped",
        Mark::Rejected => "rejected",
        Mark::Forgotten => "forgotten",
    }
}

#[test]
fn a_colour_means_what_it_does_on_the_page() {
    let paint = |mark| Paint::of(Some(mark), false);
    for (name, colour) in [
        ("expanded", paint(Mark::Expanded).body),
        ("frontier", paint(Mark::Frontier).body),
        ("back-expanded", paint(Mark::BackwardExpanded).body),
        ("back-frontier", paint(Mark::BackwardFrontier).body),
        ("cut-off", paint(Mark::CutOff).outline),
        ("unseen", paint(Mark::Dropped).body),
        ("ink", Paint::of(None, true).body),
        ("card", CARD),
        ("tray", GROUND),
        ("wall", WALL),
    ] {
        let rule = format!("--{name}: light-dark({colour},");
        assert!(include_str!("../page/theme.css").contains(&rule), "{rule}");
    }
}
