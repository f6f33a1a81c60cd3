//! Wrong priorities that students give their frontiers.

use super::Kind::{
    self, AccumulatesH, CountsMoves, ForgetsPathCost, IgnoresG, IgnoresH, Other, WrongFrontier,
};
use super::order::Priority;
use crate::engine::Algorithm::{
    self, AStar, Bfs, Dfs, Greedy, IdaStar, IterativeDeepening, UniformCost,
};

/// The algorithms in which it is a bug, the priority, its kind, and what the student is told.
pub(super) type WrongPriority = (&'static [Algorithm], Priority, Kind, &'static str);

const WITH_G: &[Algorithm] = &[UniformCost, AStar, IdaStar];
const WITH_G_AND_H: &[Algorithm] = &[AStar, IdaStar];

/// If several give the same order, as they can when all costs are 1, the first is named. In an
/// uninformed search h is 0.
pub(super) const WRONG_PRIORITIES: &[WrongPriority] = &[
    (
        WITH_G_AND_H,
        |node| node.h,
        IgnoresG,
        "You order nodes by h alone, as greedy search does; the cost of the path so far is missing.",
    ),
    (
        &[AStar, IdaStar, Greedy],
        |node| node.g,
        IgnoresH,
        "You order nodes by g alone, as uniform-cost search does; the heuristic has no effect.",
    ),
    (
        WITH_G,
        |node| node.depth + node.h,
        CountsMoves,
        "You take g to be the number of moves, but moves can have different costs.",
    ),
    (
        &[IdaStar],
        |node| node.depth,
        CountsMoves,
        "Your bound is on the number of moves, as in iterative deepening; costs and the heuristic have no effect.",
    ),
    (
        &[Dfs],
        |node| node.depth,
        WrongFrontier,
        "Your frontier gives the oldest node first, like a queue; DFS needs the newest first.",
    ),
    (
        &[Greedy, AStar],
        |node| node.depth,
        WrongFrontier,
        "Your frontier gives the oldest node first, like a queue; priorities have no effect.",
    ),
    (
        WITH_G,
        |node| node.last_costs[0] + node.h,
        ForgetsPathCost,
        "You take g to be the cost of the last move, and not of the whole path.",
    ),
    (
        WITH_G,
        |node| node.last_costs[0] + node.last_costs[1] + node.h,
        ForgetsPathCost,
        "Your g has only the costs of the last two moves; a node keeps the cost of its move, and not of its path.",
    ),
    (
        WITH_G_AND_H,
        |node| node.g + node.sum_of_h,
        AccumulatesH,
        "You use the parent's f as its g, so the estimates along a path add up.",
    ),
    (
        &[AStar, IdaStar, Greedy],
        |node| node.sum_of_h,
        AccumulatesH,
        "You add h to the parent's priority, so the estimates along a path add up.",
    ),
    (
        WITH_G_AND_H,
        |node| node.g + node.parent_h,
        Other,
        "You call the heuristic on the node that is expanded, and not on its successor.",
    ),
    (
        &[Greedy],
        |node| node.parent_h,
        Other,
        "You call the heuristic on the node that is expanded, and not on its successor.",
    ),
    (
        WITH_G,
        |node| node.g - node.last_costs[0] + node.h,
        Other,
        "Your priority has the parent's g; the cost of the last move is missing.",
    ),
    (
        WITH_G,
        |node| node.g + node.last_costs[0] + node.h,
        Other,
        "Your priority has the cost of the last move twice.",
    ),
    (
        WITH_G,
        |node| node.sum_of_g + node.h,
        Other,
        "You add the cost of the whole path to the parent's g, so earlier moves are counted again.",
    ),
    (WITH_G_AND_H, |node| node.g + 2.0 * node.h, Other, "Your priority has h twice."),
    (WITH_G_AND_H, |node| node.g - node.h, Other, "Your priority subtracts h."),
    (
        &[UniformCost, AStar],
        |node| -node.g - node.h,
        Other,
        "Your frontier gives the highest priority first, and not the lowest.",
    ),
    (
        &[Greedy],
        |node| -node.h,
        Other,
        "Your frontier gives the highest h first, and not the lowest.",
    ),
    (
        &[Greedy],
        |node| node.g + node.h,
        Other,
        "You order nodes by g + h, as A* does; in greedy search the path's cost has no effect.",
    ),
    (
        &[Bfs, Dfs, IterativeDeepening],
        |node| node.g,
        Other,
        "You order nodes by the cost of their paths; in this algorithm costs have no effect.",
    ),
];
