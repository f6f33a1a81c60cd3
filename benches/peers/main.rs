//! Times this crate beside the `pathfinding` crate. `docs/performance.md` has the results.
//!
//! ```sh
//! cargo bench                                          # every case, on seeded boards
//! cargo bench -- astar idastar --file boards.txt --goal blank-first
//! ```
//!
//! Each side of each case runs in a process of its own, so that its peak memory can be read.

mod boards;
mod ours;
mod peer_lots;
mod peer_tiles;
mod plain;
mod rules;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use puzzle_search::puzzle::Setup;
use serde::{Deserialize, Serialize};

#[derive(Parser)]
struct Args {
    /// The cases to run [default: all]
    cases: Vec<Case>,
    /// Boards to use in place of the seeded ones
    #[arg(long)]
    file: Option<PathBuf>,
    /// For `rules`: the PSVN file whose starts `--file` has, or the name of one seeded game
    #[arg(long)]
    game: Option<String>,
    /// The goal of the tile boards
    #[arg(long)]
    goal: Option<String>,
    /// The metric of the lots
    #[arg(long)]
    metric: Option<String>,
    /// Runs one side of one case, and prints its measurement
    #[arg(long, hide = true)]
    side: Option<String>,
    /// A table cache that the sides of a case share
    #[arg(long, hide = true)]
    cache: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Case {
    /// A small puzzle, as a whole process
    Startup,
    /// BFS on 6x6 lots
    Bfs,
    /// Ten million nodes of one BFS on 4x4 tiles, on one thread and on two
    BfsLarge,
    /// The whole state space of 2x5 tiles, as `audit` lists it, on one thread and on two
    Space,
    /// A* with Manhattan distance on 4x4 tiles
    Astar,
    /// The same with a newcomer's code, and `engine::astar` with nothing chosen
    Plain,
    /// `engine::uniform_cost` on that code
    PlainUcs,
    /// IDA* with Manhattan distance on 4x4 tiles
    Idastar,
    /// The default method on 4x4 tiles, from an empty cache and then from a full one
    Pdb,
    /// The same with `pdb-large`
    PdbLarge,
    /// The default method on 9x9 lots
    Lots,
    /// `anytime` on a 12x12 lot, for up to a minute
    Anytime,
    /// `bidirectional` beside A*, with Manhattan distance on 4x4 tiles
    Bidirectional,
    /// The default method on a shuffled 32x32 board
    Shuffled,
    /// The default method on Sokoban levels
    Sokoban,
    /// The default method on puzzles that are given only by their rules, tables included
    Rules,
}

/// What one side did. Sides that prove the optimum must agree on `moves`.
#[derive(Default, Serialize, Deserialize)]
struct Work {
    seconds: f64,
    expanded: u64,
    moves: u64,
    peak_mib: Option<u64>,
}

impl Case {
    /// The first is the one that the others are compared with.
    fn sides(self) -> &'static [&'static str] {
        match self {
            Self::Bfs | Self::Astar | Self::Plain | Self::PlainUcs => {
                &["pathfinding", "one thread"]
            }
            Self::Idastar => &["pathfinding", "one thread", "two threads"],
            Self::Rules | Self::BfsLarge | Self::Space => &["one thread", "two threads"],
            Self::Pdb | Self::PdbLarge => &["empty cache", "full cache"],
            Self::Bidirectional => &["astar", "one thread"],
            Self::Startup | Self::Lots | Self::Anytime | Self::Shuffled | Self::Sokoban => {
                &["one thread"]
            }
        }
    }

    fn name(self) -> String {
        self.to_possible_value().expect("no case is hidden").get_name().to_owned()
    }
}

fn main() {
    let args = Args::parse();
    if let Some(side) = &args.side {
        let work = measure(args.cases[0], side, &args);
        let work = Work { peak_mib: peak_mib(), ..work };
        println!("{}", serde_json::to_string(&work).expect("it is plain data"));
    } else if args.bench {
        let cases = if args.cases.is_empty() { Case::value_variants() } else { &args.cases };
        println!(
            "case          side            seconds  speed-up   peak MiB    expansions  M/s    moves"
        );
        for &case in cases {
            if case == Case::Rules && args.game.is_none() {
                for (game, _) in rules::GAMES {
                    compare(case, Some(game), &args);
                }
            } else {
                compare(case, args.game.as_deref().filter(|_| case == Case::Rules), &args);
            }
        }
    }
}

fn compare(case: Case, game: Option<&str>, args: &Args) {
    let cache = tempfile::tempdir().expect("a temporary folder");
    let mut first: Option<Work> = None;
    for side in case.sides() {
        let mut child = Command::new(std::env::current_exe().expect("the benchmark's own path"));
        child.args([&case.name(), "--side", side, "--cache"]).arg(cache.path());
        child.args(args.file.iter().flat_map(|file| ["--file".as_ref(), file.as_os_str()]));
        child.args(game.iter().flat_map(|&game| ["--game", game]));
        child.args(args.goal.iter().flat_map(|goal| ["--goal", goal]));
        child.args(args.metric.iter().flat_map(|metric| ["--metric", metric]));
        let output = child.stderr(std::process::Stdio::inherit()).output().expect("it starts");
        let work: Work = serde_json::from_slice(&output.stdout).expect("a measurement");

        let base = first.as_ref().unwrap_or(&work);
        assert_eq!(work.moves, base.moves, "the sides disagree");
        #[allow(clippy::cast_precision_loss, reason = "it is only a rate")]
        let rate = work.expanded as f64 / work.seconds / 1e6;
        println!(
            "{:<13.13} {side:<12} {:>10.4} {:>8.2}x {:>10} {:>13} {rate:>5.1} {:>7}",
            game.and_then(|game| Path::new(game).file_stem())
                .map_or(case.name(), |it| it.display().to_string()),
            work.seconds,
            base.seconds / work.seconds,
            work.peak_mib.map_or("?".into(), |mib| mib.to_string()),
            work.expanded,
            work.moves,
        );
        first = first.or(Some(work));
    }
}

fn measure(case: Case, side: &str, args: &Args) -> Work {
    if case == Case::Startup {
        return median_of(101, ours::whole_process);
    }
    let options = [("goal", &args.goal), ("metric", &args.metric)].into_iter();
    let setup = options.fold(Setup::default(), |setup, (name, value)| match value {
        Some(value) => setup.with(name, value),
        None => setup,
    });
    let puzzles = match &args.game {
        Some(game) => rules::load(game, args.file.as_deref()),
        None => boards::load(case, args.file.as_deref(), &setup),
    };
    let runs = if case == Case::Bfs { 101 } else { 1 };
    match (side, case) {
        (_, Case::Plain | Case::PlainUcs) => {
            let solve = |board| plain::solve(case, side == "pathfinding", board, &setup);
            median_of(runs, || total(puzzles.iter().map(solve)))
        }
        ("pathfinding", Case::Bfs) => {
            let slides = args.metric.as_deref() == Some("slides");
            let lots: Vec<_> = puzzles.iter().map(|lot| peer_lots::Lot::new(lot, slides)).collect();
            median_of(runs, || total(lots.iter().map(peer_lots::Lot::bfs)))
        }
        ("pathfinding", _) => {
            let peer = peer_tiles::Tiles::new(&setup);
            let search = if case == Case::Astar {
                peer_tiles::Tiles::astar
            } else {
                peer_tiles::Tiles::idastar
            };
            median_of(runs, || total(puzzles.iter().map(|board| search(&peer, board))))
        }
        _ => {
            let case = if side == "astar" { Case::Astar } else { case };
            let threads = if side == "two threads" { 2 } else { 1 };
            // Each side of `rules` builds its own tables.
            let cache =
                args.cache.as_ref().map(|it| it.join(if case == Case::Rules { side } else { "" }));
            median_of(runs, || total(ours::solve(case, &puzzles, threads, cache.as_deref())))
        }
    }
}

/// Adds up each puzzle's moves and expansions.
fn total(each: impl Iterator<Item = (u64, u64)>) -> Work {
    let (moves, expanded) = each.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    Work { expanded, moves, ..Work::default() }
}

fn median_of(runs: usize, run: impl Fn() -> Work) -> Work {
    let timed = |_| {
        let began = Instant::now();
        let work = run();
        Work { seconds: began.elapsed().as_secs_f64(), ..work }
    };
    let mut all: Vec<_> = (0..runs).map(timed).collect();
    all.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    all.swap_remove(runs / 2)
}

/// The most that this process has had in memory. Only Linux says.
fn peak_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim().trim_end_matches("kB").trim().parse::<u64>().ok()? / 1024)
}
