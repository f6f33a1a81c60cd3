//! The Towers of Hanoi, added from outside the crate. Every command of `search` works on it:
//!
//!     cargo run --example hanoi -- --game hanoi --board 5
//!     cargo run --release --example hanoi -- --game hanoi --board 12 --pegs 4 --heuristic pdb

use puzzle_search::puzzle::{
    Abstraction, Context, Error, Game, GameOption, InputError, Line, NamedHeuristic,
    PatternDatabase, Puzzle,
};
use puzzle_search::{Problem, Repeats, heuristic};

const PEGS: [char; 4] = ['A', 'B', 'C', 'D'];
const MOST_DISCS: usize = 30;
/// A pattern of this many discs on four pegs has a million states.
const DISCS_IN_A_PATTERN: usize = 10;

/// The peg of each disc, from the smallest to the largest.
type Towers = Vec<u8>;

struct Hanoi {
    start: Towers,
    pegs: u8,
}

impl Problem for Hanoi {
    type State = Towers;
    /// From one peg to another.
    type Action = (u8, u8);
    type Cost = u32;

    fn start(&self) -> Towers {
        self.start.clone()
    }

    fn is_goal(&self, towers: &Towers) -> bool {
        towers.iter().all(|&peg| peg == self.pegs - 1)
    }

    fn goals(&self) -> Option<Vec<Towers>> {
        Some(vec![vec![self.pegs - 1; self.start.len()]])
    }

    fn successors(&self, towers: &Towers, mut visit: impl FnMut((u8, u8), Towers, u32)) {
        let top = |peg| towers.iter().position(|&at| at == peg);
        for from in 0..self.pegs {
            let Some(disc) = top(from) else { continue };
            for to in (0..self.pegs).filter(|&to| top(to).is_none_or(|other| other > disc)) {
                let mut next = towers.clone();
                next[disc] = to;
                visit((from, to), next, 1);
            }
        }
    }

    /// Every move can be undone at the same cost.
    fn predecessors(&self, towers: &Towers, visit: impl FnMut((u8, u8), Towers, u32)) {
        self.successors(towers, visit);
    }

    /// `passes_the_test_kit`, below, checks them. Leave this out until yours are tested too.
    fn has_tested_predecessors(&self) -> bool {
        true
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn repeats(&self) -> Repeats {
        Repeats::Frequent
    }

    fn heap_bytes(&self, towers: &Towers) -> usize {
        size_of_val(towers.as_slice())
    }
}

impl Puzzle for Hanoi {
    /// One line for each peg, with its discs from the bottom up: `A: 3 2 1`.
    fn draw(&self, towers: &Towers) -> String {
        let line = |peg: u8| {
            let discs = (1..=towers.len()).rev().filter(|disc| towers[disc - 1] == peg);
            discs.fold(format!("{}:", name(peg)), |line, disc| format!("{line} {disc}"))
        };
        (0..self.pegs).map(line).collect::<Vec<_>>().join("\n")
    }

    fn name_move(&self, &(from, to): &(u8, u8)) -> String {
        format!("{} to {}", name(from), name(to))
    }

    /// Each move as its two pegs: `AC AB CB`.
    fn write_solution<'a>(&self, moves: impl Iterator<Item = &'a (u8, u8)>) -> Option<String> {
        let words = moves.map(|&(from, to)| format!("{}{}", name(from), name(to)));
        Some(words.collect::<Vec<_>>().join(" "))
    }

    fn read_solution(&self, text: &str) -> Option<Vec<String>> {
        let named = |word: &str| match word.chars().collect::<Vec<_>>()[..] {
            [from, to] if PEGS.contains(&from) => Some(format!("{from} to {to}")),
            _ => None,
        };
        text.split_whitespace().map(named).collect()
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        // Consistent, because a move brings at most one disc to the last peg.
        let away = |&Self { pegs, .. }: &Self| {
            let count = move |towers: &Towers| {
                towers.iter().map(|&peg| u32::from(peg != pegs - 1)).sum::<u32>()
            };
            heuristic::from_fn(count).consistent()
        };
        vec![
            NamedHeuristic::new("away", "the discs that are not on the last peg", away),
            NamedHeuristic::try_new(
                "pdb",
                "the moves that each group of discs would need alone",
                patterns,
            )
            .needs_table(),
        ]
    }
}

/// Some of the discs are a smaller puzzle of the same kind. A move is of one disc, and so of one
/// group, which lets the groups' distances be added up.
fn patterns(
    hanoi: &Hanoi,
    context: &Context,
) -> Result<PatternDatabase<impl Abstraction<Hanoi> + use<>>, Error> {
    let discs: Vec<_> = (0..hanoi.start.len()).collect();
    let groups = discs.rchunks(DISCS_IN_A_PATTERN.min(discs.len().max(2) - 1)).map(|group| {
        let (first, last) = (group[0], group[group.len() - 1]);
        move |towers: &Towers| towers[first..=last].to_vec()
    });
    let name = format!("hanoi-{}-{}", hanoi.pegs, discs.len());
    PatternDatabase::sum_parallel(hanoi, &name, groups, context)
}

fn name(peg: u8) -> char {
    PEGS[usize::from(peg)]
}

/// Reads a number of discs, which then start on peg A, or a drawing.
fn read(text: &str, pegs: u8) -> Result<Hanoi, InputError> {
    if let Ok(discs @ 1..=MOST_DISCS) = text.trim().parse() {
        return Ok(Hanoi { start: vec![0; discs], pegs });
    }
    let mut discs = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (head, numbers) = line.split_once(':').unwrap_or_default();
        let peg = (0..pegs).find(|&peg| head.trim() == name(peg).to_string());
        discs.extend(numbers.split_whitespace().map(|disc| disc.parse::<usize>().ok().zip(peg)));
    }
    discs.sort_unstable();
    let places =
        discs.iter().zip(1..).map(|(disc, size)| Some(disc.filter(|disc| disc.0 == size)?.1));
    let hanoi = places.collect::<Option<Towers>>().map(|start| Hanoi { start, pegs });
    // Drawing it again shows whether each peg's discs were listed from large to small.
    let is_as_drawn =
        |hanoi: &Hanoi| hanoi.draw(&hanoi.start).split_whitespace().eq(text.split_whitespace());
    hanoi.filter(is_as_drawn).ok_or_else(|| {
        InputError::new(format!(
            "expected 1 to {MOST_DISCS} discs, or a line for each peg, such as `A: 3 1`, `B: 2` and `C:`"
        ))
    })
}

fn game() -> Game {
    let game = Game::from_lines(
        "hanoi",
        "The Towers of Hanoi: move every disc to the last peg",
        |lines, setup| {
            let text: Vec<_> = lines.iter().map(Line::text).collect();
            read(&text.join("\n"), if setup.get("pegs") == Some("4") { 4 } else { 3 })
        },
    );
    game.option(
        GameOption::new("pegs", "N", "How many pegs: 3 (the default) or 4").choices(&["3", "4"]),
    )
}

fn main() -> std::process::ExitCode {
    puzzle_search::cli::main(puzzle_search::games::catalog().with(game()))
}

#[test]
fn passes_the_test_kit() {
    use puzzle_search::{puzzle::Setup, testkit};

    testkit::assert_sound(&game(), "4");
    testkit::check(&game(), "4", &Setup::default().with("pegs", "4")).unwrap();
    let hanoi = read("5", 4).unwrap();
    testkit::check_patterns(&hanoi, &patterns(&hanoi, &Context::default()).unwrap()).unwrap();
}
