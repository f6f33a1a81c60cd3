//! Making small graphs for an exam. Random ones are tried until one has the requested property.

use serde_json::json;

use super::{EXAM, NODES, game};
use crate::analysis::Space;
use crate::engine::{Algorithm, Convention, Duplicates};
use crate::frontier::TieBreak;
use crate::games::options::VISIT;
use crate::heuristic::Guarantee;
use crate::message::{Mention, message};
use crate::puzzle::{AnyPuzzle, Context, Error, Request, Setup};

/// The names of the nodes between `S` and `G`, without those that look like a digit.
const LETTERS: &str = "ABCDEFHJKLMNPQRTUVWX";
const FEWEST_NODES: usize = 6;

/// A graph whose cheapest path has `moves` edges.
pub(super) fn graph(
    setup: &Setup,
    moves: u32,
    random: &mut dyn FnMut(usize) -> usize,
    context: &Context,
) -> Result<AnyPuzzle, Error> {
    let (sizes, given) = (FEWEST_NODES..=LETTERS.len() + 2, setup.get(NODES.name).unwrap_or("8"));
    let Some(nodes) = given.parse().ok().filter(|nodes| sizes.contains(nodes)) else {
        let fault = format!(" is from {} to {}, not `{given}`", sizes.start(), sizes.end());
        return Err(message![Mention::option(NODES.name), fault].into());
    };
    if !(3..nodes - 1).contains(&(moves as usize)) {
        let message = format!("an exam graph of {nodes} nodes takes from 3 to {} moves", nodes - 2);
        return Err(Error::Request(message));
    }
    if setup.get(VISIT.name).is_some() {
        return Err(message![
            Mention::option(VISIT.name),
            " needs a FILE; a new exam graph has one goal"
        ]
        .into());
    }
    let is_consistent = setup.get(EXAM.name) != Some("inconsistent");
    for tried in 0.. {
        context.limits.check()?;
        if context.limits.max_nodes.is_some_and(|most| tried >= most) {
            break;
        }
        let text = candidate(nodes, moves as usize, is_consistent, random);
        let puzzle = game().parse(&text, &Setup::default())?;
        if has_property(&puzzle, moves as usize, is_consistent, context)? {
            return Ok(puzzle);
        }
    }
    Err(crate::engine::Stop::Nodes.into())
}

/// A connected graph with a cheap path of `moves` edges in it, and admissible estimates. Its edges
/// are in the order of the alphabet, so that successors are too.
fn candidate(
    nodes: usize,
    moves: usize,
    is_consistent: bool,
    random: &mut dyn FnMut(usize) -> usize,
) -> String {
    let mut names: Vec<_> = LETTERS.matches(|_| true).take(nodes - 2).collect();
    (1..names.len()).for_each(|at| names.swap(at, random(at + 1)));
    names.insert(0, "S");
    names.insert(moves, "G");
    let mut edges: Vec<_> = (1..=moves).map(|to| (to - 1, to, 1 + random(4))).collect();
    edges.extend((moves + 1..nodes).map(|to| (random(to), to, 1 + random(6))));
    // No node is a dead end, and a few more edges make choices.
    for from in 0..nodes {
        let ends = edges.iter().flat_map(|&(a, b, _)| [(a, b), (b, a)]);
        let near: Vec<_> = ends.filter(|ends| ends.0 == from).map(|ends| ends.1).collect();
        let others: Vec<_> = (0..nodes).filter(|to| *to != from && !near.contains(to)).collect();
        if !others.is_empty() && (near.len() < 2 || random(5) == 0) {
            edges.push((from, others[random(others.len())], 2 + random(8)));
        }
    }

    // Lowering a value to a neighbour's plus the edge gives true distances, or makes it consistent.
    let relaxed = |mut values: Vec<usize>| {
        for &(a, b, cost) in edges.iter().cycle().take(nodes * edges.len()) {
            (values[a], values[b]) =
                (values[a].min(values[b] + cost), values[b].min(values[a] + cost));
        }
        values
    };
    let distances = relaxed((0..nodes).map(|node| if node == moves { 0 } else { 1000 }).collect());
    let guesses = distances.iter().map(|&far| far - random(far.max(1))).collect();
    let estimates = if is_consistent { relaxed(guesses) } else { guesses };

    let by_letters = |&(a, b, cost): &(usize, usize, usize)| {
        (names[a].min(names[b]), names[a].max(names[b]), cost)
    };
    let mut edges: Vec<_> = edges.iter().map(by_letters).collect();
    edges.sort_unstable();
    let estimates: serde_json::Map<_, _> =
        names.iter().zip(estimates).map(|(&name, h)| (name.to_owned(), h.into())).collect();
    json!({ "start": "S", "goals": ["G"], "directed": false, "edges": edges, "estimates": estimates }).to_string()
}

/// Whether the five usual algorithms all differ, or else whether A* misses the cheapest path if it
/// reopens nothing: by default, by name, and under each convention.
fn has_property(
    puzzle: &AnyPuzzle,
    moves: usize,
    is_consistent: bool,
    context: &Context,
) -> Result<bool, Error> {
    use Algorithm::{AStar, Bfs, Dfs, Greedy, UniformCost};
    let context =
        context.with_limits(context.limits.clone().max_nodes(u64::MAX).on_progress(|_| ()));
    let space = Space::enumerate(puzzle, &context.limits)?;
    // One cheapest path, so that there is one right answer.
    let zero = crate::heuristic::Zero;
    let cheapest: Vec<_> =
        crate::engine::all_shortest_paths(puzzle, zero, &context.limits)?.take(2).collect();
    let [(path, least)] = &cheapest[..] else { return Ok(false) };
    let guarantee = space.guarantee_of(puzzle, &puzzle.heuristic(&"table".into(), &context)?);
    if path.len() != moves + 1 || (guarantee == Guarantee::Consistent) != is_consistent {
        return Ok(false);
    }
    let plain = Request { order: true, ..Request::default() };
    let by_name = Request { tie_break: Some(TieBreak::Name), ..plain.clone() };
    let named =
        Convention::ALL.iter().map(|&one| Request { convention: Some(one), ..plain.clone() });
    for rules in named.chain([by_name, plain.clone()]) {
        let holds = if is_consistent {
            let order =
                |algorithm| Ok(puzzle.solve(&rules.clone().algorithm(algorithm), &context)?.order);
            let orders = [Bfs, Dfs, UniformCost, Greedy, AStar].map(order);
            orders.into_iter().collect::<Result<std::collections::BTreeSet<_>, Error>>()?.len() == 5
        } else {
            let closed = Request { duplicates: Some(Duplicates::NoReopen), ..rules };
            let outcome = puzzle.solve(&closed.algorithm(AStar), &context)?.outcome;
            outcome.solution().is_some_and(|found| found.cost > *least)
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}
