//! Audits of spaces that are too large to enumerate, and limits that must not pass for proofs.

mod common;

use puzzle_search::engine::Limits;
use puzzle_search::lab::audit::{Report, Status, audit};
use puzzle_search::puzzle::{AnyPuzzle, Context, HeuristicSource, Puzzle};
use puzzle_search::{Problem, report};

use common::search;

type Stack = [u8; 10];

/// Ten pancakes, with no heuristic of their own.
struct Pancakes;

fn flipped(mut stack: Stack, count: usize) -> Stack {
    stack[..count].reverse();
    stack
}

impl Problem for Pancakes {
    type State = Stack;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Stack {
        [3, 7, 0, 5, 9, 2, 6, 1, 8, 4]
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }

    fn successors(&self, stack: &Stack, mut visit: impl FnMut(usize, Stack, u32)) {
        (2..=10).for_each(|count| visit(count, flipped(*stack, count), 1));
    }
}

impl Puzzle for Pancakes {
    fn draw(&self, stack: &Stack) -> String {
        format!("{stack:?}")
    }

    fn name_move(&self, count: &usize) -> String {
        count.to_string()
    }
}

/// A flip changes only one pair of neighbours, so this is admissible.
fn gaps(stack: &Stack) -> u32 {
    let below = stack[1..].iter().chain(&[10]);
    stack.iter().zip(below).map(|(a, b)| u32::from(a.abs_diff(*b) != 1)).sum()
}

fn audited(of_gaps: fn(u32) -> u32) -> (Report, String) {
    let heuristic = HeuristicSource::from_fn("mine", move |_, state, _| {
        Ok(state.downcast_ref().map(|stack| f64::from(of_gaps(gaps(stack)))))
    });
    let context = Context::default().with_limits(Limits::default().max_nodes(20_000));
    let found = audit(&AnyPuzzle::new(Pancakes), &heuristic, None, &context).unwrap();
    let mut text = Vec::new();
    report::audit::write_whole(&mut text, "pancakes", &found).unwrap();
    (found, String::from_utf8(text).unwrap())
}

#[test]
fn any_path_that_is_found_shows_an_overestimate() {
    let heuristics: [fn(u32) -> u32; 3] = [
        |gaps| if gaps > 3 { 3 * gaps } else { gaps },
        |gaps| if gaps > 8 { 3 * gaps } else { gaps },
        |gaps| if gaps == 6 { 7 } else { gaps },
    ];
    for heuristic in heuristics {
        let (found, text) = audited(heuristic);
        assert_eq!(found.status(), Status::Failed, "{text}");
        assert!(text.contains("The true distance is at most"), "{text}");

        let example = found.counterexamples.admissible.unwrap();
        let (stack, moves) = (*example.state.downcast_ref().unwrap(), example.moves.unwrap());
        assert!(moves.iter().map(|count| count.parse().unwrap()).fold(stack, flipped).is_sorted());
        assert!(moves.len() < heuristic(gaps(&stack)) as usize && !example.exact);
    }
}

#[test]
fn a_small_sample_passes_nothing() {
    let (found, text) = audited(|gaps| gaps);
    assert!(found.status() == Status::Inconclusive && !found.passed(), "{text}");
    assert!(text.contains("Inconclusive.") && !text.contains("Passed") && !text.contains("yes"));

    for nodes in [0, 1, 20, 100, 400] {
        let command = format!("audit --board '[[1,2,3],[4,5,6],[0,7,8]]' --max-nodes {nodes}");
        let (text, json) = (search(&command), search(&format!("{command} --format json")));
        assert_eq!((text.code, json.code), (3, 3), "{text:?}");
        assert!(!text.stdout.contains("Passed"));
        assert!(json.records()[0]["admissible"].is_null());
        let status = &json.records()[0]["status"];
        assert!(status == "inconclusive" || (status == "limit" && nodes < 100), "{json:?}");
    }
}

#[test]
fn no_command_reports_a_limit_as_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let page =
        shlex::try_quote(folder.path().join("page.html").to_str().unwrap()).unwrap().into_owned();
    let view = format!("view --output {page}");
    for command in ["draw --tree --output -", "trace", &view, "solve", "compare", "audit"] {
        for limit in ["--max-nodes 0", "--max-memory 1KiB", "--timeout 0.000001"] {
            for puzzle in ["puzzles/traffic00.txt", "puzzles/graph00.json"] {
                let ran = search(&format!("{command} {puzzle} {limit}"));
                let said = format!("{}{}", ran.stdout, ran.stderr).to_lowercase();
                assert!(matches!(ran.code, 0 | 3), "{command} {limit}: {ran:?}");
                for claim in ["no goal", "unsolvable", "has no solution", "is no solution"] {
                    assert!(!said.contains(claim), "{command} {limit}: {ran:?}");
                }
            }
        }
    }
    let hopeless = search("draw --tree --output - --board '[[2,1],[3,0]]'");
    assert!(hopeless.stderr.contains("leads to no goal"), "{hopeless:?}");
}

#[test]
fn a_state_space_that_outgrows_a_limit_names_its_option() {
    for (command, option) in [
        ("audit --max-memory 1MiB", "a larger --max-memory"),
        ("audit --timeout 0.001", "a longer --timeout"),
        ("generate --moves 30 --max-memory 1MiB", "a larger --max-memory"),
    ] {
        let ran = search(&format!("{command} puzzles/fifteen03.txt"));
        assert!(ran.stderr.contains(option), "{ran:?}");
    }
}
