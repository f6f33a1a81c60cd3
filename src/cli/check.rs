//! `search check`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::app::App;
use super::args::{Format, LimitArgs, checked_algorithm};
use super::exit::{Exit, Failure, refuse};
use super::output::{OutputFile, note, write_json};
use crate::course::check::{Status, Wanted, check_file};
use crate::engine::{Algorithm, Duplicates};
use crate::host::{parse_size, parse_time};
use crate::lab::external::{file_of, split_function};
use crate::report;

#[derive(clap::Args)]
#[group(id = "checking")]
#[command(mut_arg("algorithm", checked_algorithm))]
pub(super) struct Args {
    /// The search, as FILE.py:FUNCTION. The file may be a notebook, and the function a class with the method `search`
    #[arg(value_name = "SEARCH")]
    search: String,
    /// The algorithm that it should be
    #[arg(long, value_name = "NAME", value_parser = Algorithm::from_name)]
    algorithm: Option<Algorithm>,
    /// With tree, the search may loop on a cycle. Every other rule is always accepted
    #[arg(long, value_name = "RULE", value_parser = duplicates())]
    duplicates: Option<Duplicates>,
    /// Use only graphs that have a solution
    #[arg(long)]
    solvable: bool,
    /// For another interface: FILE.py:FUNCTION, which is called as adapter(module, problem, heuristic)
    #[arg(long, value_name = "ADAPTER")]
    adapter: Option<String>,
    /// With rushhour, check the Rush Hour assignment's rushhour(heuristic, rows) [default: rushhour for a function of that name]
    #[arg(long = "game", value_name = "GAME")]
    assignment: Option<String>,
    /// Write a web page that shows your run beside a correct one
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The output format. json prints one object
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The time limit, after the file is loaded [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    timeout: Option<Duration>,
    /// The memory limit for the search [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
}

fn duplicates() -> impl TypedValueParser<Value = Duplicates> {
    let names = PossibleValuesParser::new(Duplicates::ALL.iter().map(|rule| rule.name()));
    names.try_map(|name| {
        Duplicates::ALL.iter().copied().find(|rule| rule.name() == name).ok_or(name)
    })
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let function = split_function(&args.search).map_or("", |(_, function)| function);
    let mut wanted = Wanted::new(function, args.algorithm, args.assignment.as_deref())?;
    (wanted.duplicates, wanted.time) = (args.duplicates, args.timeout.unwrap_or(wanted.time));
    wanted.is_solvable = args.solvable;
    let inputs = [Some(&args.search), args.adapter.as_ref()].into_iter().flatten();
    let inputs: Vec<_> =
        inputs.map(|name| file_of(name).map_or(name.into(), PathBuf::from)).collect();
    let output = args.output.as_ref().map(|path| {
        super::view::check_extension(path, "check")
            .and_then(|()| OutputFile::new(path, &inputs, &app.setup))
    });
    let output = output.transpose()?;
    if output.is_some() && wanted.is_rushhour {
        return refuse(
            "the Rush Hour assignment shows no expansions, so it has no page; leave out --output",
        );
    }

    let context = app.quiet_context(&LimitArgs::default());
    let found =
        check_file(&args.search, args.adapter.as_deref(), &wanted, args.max_memory, &context)?;
    let exit = if found.status == Status::Ok { Exit::Success } else { Exit::Negative };
    let mut written = Ok(());
    if !output.as_ref().is_some_and(OutputFile::is_standard_output) {
        written = app.print(|out| match args.format {
            Format::Json => write_json(out, &found),
            Format::Text => writeln!(out, "{}", report::check::in_words(&found)),
        });
    }
    if let Some((output, path)) = output.zip(args.output.as_ref()) {
        match found.replay(0, &args.search, &context)? {
            Some(replay) => {
                output.write(report::page::html(&replay).as_bytes())?;
                if !output.is_standard_output() {
                    note(&format!("wrote {}", path.display()));
                }
            }
            None => note("the search did not run, so no page was written"),
        }
    }
    exit.once_written(written)
}
