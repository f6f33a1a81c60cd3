//! `search view`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::app::App;
use super::args::{ExperimentArgs, InputArgs, LimitArgs, traced_algorithm};
use super::exit::{Exit, Failure, refuse};
use super::output::warn;
use crate::lab::trace::Replay;
use crate::report::{page, printable};

/// The extensions of pictures, videos and documents. A user who names one does not expect a web page.
const OTHER_FORMATS: &str = "apng avif bmp gif heic ico jpeg jpg jxl png svg svgz tif tiff webp \
    avi mov mp4 webm doc docx dot eps odp odt pdf ppt pptx ps rtf tex xls xlsx";

#[derive(clap::Args)]
#[group(id = "viewing")]
#[command(mut_arg("max_nodes", |arg| arg.help("Stop each search after it expands N nodes [default: 1000000, or fewer for a large board]")))]
#[command(mut_arg("algorithm", |arg| traced_algorithm(arg, "One or two algorithms [default: bfs,astar]")))]
#[command(mut_arg("heuristic", |arg| arg.help("One or two heuristics from `search list`. Each may also be FILE.py:FUNCTION")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The .html file to write. `-` is standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    methods: ExperimentArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let output = app.output(&args.output, &args.input.files)?;
    check_extension(&args.output, "view")?;
    let requests = args.methods.experiment()?.pair()?;
    let context = app.context(&args.limits);
    let (source, puzzle) = app.one_puzzle(&args.input, &context)?;
    let replay = Replay::record(&source, &puzzle, &requests, &context)?;
    let html = page::html(&replay);
    app.progress.without_line(|| {
        output.write(html.as_bytes())?;
        if !output.is_standard_output() {
            page::write_summary(&mut io::stdout(), &replay)?;
            writeln!(io::stdout(), "Wrote {}", printable(&args.output.to_string_lossy()))?;
        }
        Ok(Exit::Success)
    })
}

pub(super) fn check_extension(path: &Path, command: &str) -> Result<(), Failure> {
    let Some(extension) = path.extension() else { return Ok(()) };
    let kind = extension.to_string_lossy().to_lowercase();
    if OTHER_FORMATS.split(' ').any(|other| other == kind) {
        return refuse(format!("{command} writes a web page; name a .html file, not a .{kind}"));
    }
    if !["html", "htm"].contains(&&*kind) {
        warn(&format!("the page is HTML, and a browser may not open a .{kind} file as a web page"));
    }
    Ok(())
}
