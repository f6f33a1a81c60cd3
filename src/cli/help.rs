//! `-h` fits one screen, and `--help` has everything. Both are made only when they are asked for.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, Command};

const EXIT_CODES: &str = "Exit codes: 0 solved, 1 unsolvable or a check failed, 2 bad input, 3 stopped at a limit, 130 interrupted.";
const DEFAULT_HEURISTIC: &str = "With no method, this uses A* and the heuristic that courses usually teach: blocking for Rush Hour, manhattan for sliding tiles, deadlocks for Sokoban, and the best heuristic for other games.";

/// The options that `-h` shows.
fn basics(command: &str) -> &'static [&'static str] {
    match command {
        "solve" => &["algorithm", "heuristic", "quiet", "timeout"],
        "play" => &["board", "plain"],
        "compare" => &["algorithm", "heuristic", "format", "plot"],
        "audit" => &["heuristic", "against"],
        "check" => &["algorithm", "output"],
        "grade" => &["assignment", "on", "against", "format"],
        "verify" => &["shortest", "order", "format"],
        "generate" => &["game", "moves", "count", "seed", "size"],
        "trace" => &["algorithm", "heuristic", "boards", "step"],
        "view" => &["output", "algorithm", "heuristic"],
        "draw" => &["output", "tree", "algorithm"],
        "list" => &["game", "format"],
        "tables build" => &["heuristic", "size"],
        "tables remove" => &["all"],
        _ => &[],
    }
}

/// The arguments of each example. `-h` shows the first two.
fn examples(command: &str) -> &'static [&'static str] {
    match command {
        "solve" => &[
            "puzzles/traffic00.txt",
            "--algorithm astar --heuristic blocking puzzles/traffic00.txt",
            r#"--heuristic 0 --board '["--B---","--B---","XXB---","--AA--","------","------"]'"#,
            "--algorithm idastar --timeout 30s --format json boards.txt",
            "--game examples/pancakes.py --board '3 1 4 2 5'",
        ],
        "play" => &["puzzles/traffic00.txt"],
        "compare" => {
            &["puzzles/traffic0*.txt", "puzzles/traffic00.txt --heuristic blocking,better"]
        }
        "audit" => &["puzzles/traffic00.txt --heuristic mine.py:h --against blocking"],
        "check" => &[
            "mine.py:astar --algorithm astar",
            "search.py:depthFirstSearch --algorithm dfs --output page.html",
            "InformedSearch.py:InformedSearchAgent --algorithm astar",
            "rushhour.py:rushhour",
        ],
        "grade" => &[
            "--assignment lab.toml class/*",
            "'class/*.py:h' --on puzzles/traffic0*.txt --against blocking",
            "'class/*/lab.py:h' --on puzzles/traffic00.txt --format csv",
        ],
        "verify" => &[
            "puzzles/traffic00.txt solution.txt",
            "puzzles/graph00.json --order 'S A D G' --algorithm ucs",
        ],
        "generate" => &["--game fifteen --size 3x3 --moves 12", "--game graph --seed 7"],
        "trace" => &["puzzles/graph00.json", "puzzles/graph00.json --algorithm ucs --step"],
        "view" => &[
            "puzzles/traffic00.txt --output page.html",
            "puzzles/graph00.json --algorithm ucs,greedy --output page.html",
            "puzzles/fifteen00.json --heuristic displaced,manhattan --output page.html",
        ],
        "draw" => &[
            "puzzles/graph00.json --output graph.svg",
            "puzzles/graph00.json --tree --algorithm ucs --output tree.dot",
        ],
        "list" => &["--format json"],
        "tables" => &["list", "remove --all"],
        "tables build" => &["--heuristic pdb-large --size 4x4"],
        "tables remove" => &["--all"],
        "completions" => &["bash > search.bash"],
        _ => &[],
    }
}

/// What `--help` adds.
fn notes(command: &str) -> &'static [&'static str] {
    match command {
        "solve" => &[EXIT_CODES],
        "play" => &[
            "Type the key of a move, or undo, hint, solve or q.",
            "Without --timeout or --max-nodes, a hint takes at most 6 seconds.",
        ],
        "check" => &[
            "The search is called as function(problem), or function(problem, heuristic). It returns actions, states or a node, or None if there is no solution. The problem has the names of this package, CS188, aima-python, simpleai, CS221, CMU 15-281, AIPython and the Traffic Jam lab.",
            "The exit code is 0 if the search is correct, and 1 if not.",
        ],
        "grade" => &[
            "Each submission runs in its own process, in a copy of its folder. It has your permissions, or another user's if you are root. This is not a sandbox.",
        ],
        "verify" => &[
            "Without --timeout or --max-nodes, it searches for the optimum for 10 seconds.",
            DEFAULT_HEURISTIC,
        ],
        "generate" => &["Without --timeout or --max-nodes, it stops after 30 seconds."],
        "trace" | "draw" => &[DEFAULT_HEURISTIC],
        "view" => &[
            "Each algorithm is paired with each heuristic. If that makes only one search, the page shows it next to BFS.",
            DEFAULT_HEURISTIC,
        ],
        _ => &[],
    }
}

/// Prints `error` and ends the process. If `arguments` ask for help, it prints that.
pub(super) fn exit(error: clap::Error, definition: Command, arguments: &[OsString]) -> ! {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let is_short = match error.kind() {
        ErrorKind::DisplayHelp => has("-h") || !(has("--help") || has("help")),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => true,
        _ => error.exit(),
    };
    let mut definition = with_help(definition, "search", is_short);
    if is_short {
        let names: Vec<_> = definition.get_subcommands().map(Command::get_name).collect();
        let lines: Vec<_> = names.chunks(8).map(|line| line.join(", ")).collect();
        let commands = format!("Commands (each has its own -h):\n  {}", lines.join(",\n  "));
        definition = definition.max_term_width(80).help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{commands}\n\nOptions:\n{{options}}{{after-help}}"
        ));
    }
    definition.try_get_matches_from(arguments).err().unwrap_or(error).exit()
}

/// `command`, which is typed as `typed`, and the commands inside it, each with its help.
fn with_help(command: Command, typed: &str, is_short: bool) -> Command {
    let command = command.mut_subcommands(|inner| {
        let typed = format!("{typed} {}", inner.get_name());
        with_help(inner, &typed, is_short)
    });
    let name = typed.strip_prefix("search ").unwrap_or("solve");
    if examples(name).is_empty() {
        return command;
    }
    let shown = examples(name).iter().take(if is_short { 2 } else { usize::MAX });
    let examples = shown.fold("Examples:".to_owned(), |all, one| format!("{all}\n  {typed} {one}"));
    if !is_short {
        return command.after_long_help([&[&*examples], notes(name)].concat().join("\n\n"));
    }
    let shorten = |arg: Arg| {
        let text = arg.get_help().map(ToString::to_string).unwrap_or_default();
        let first_sentence = text.split(". ").flat_map(|text| text.split(" [default")).next();
        let is_basic = arg.is_positional() || basics(name).contains(&arg.get_id().as_str());
        // The names of all algorithms take four lines.
        let has_many = arg.get_id() == "algorithm" && arg.get_possible_values().len() > 10;
        let some = if has_many { ", such as bfs, dfs, ucs, greedy, astar or idastar" } else { "" };
        let arg = arg.help(first_sentence.unwrap_or_default().to_owned() + some);
        let arg = if has_many { arg.hide_possible_values(true) } else { arg };
        arg.hide_short_help(!is_basic).help_heading(None)
    };
    command.mut_args(shorten).after_help(format!("{examples}\n\nFor more, run `{typed} --help`."))
}
