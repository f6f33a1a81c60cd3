//! `search draw`.

use std::path::PathBuf;

use super::app::App;
use super::args::{InputArgs, LimitArgs, MethodArgs, traced_algorithm};
use super::exit::{Exit, Failure, refuse};
use super::output::note;
use crate::lab::figure::Figure;
use crate::report::figure::{dot, svg};

#[derive(clap::Args)]
#[group(id = "drawing")]
#[command(mut_arg("algorithm", |arg| traced_algorithm(arg, "The algorithm of the search tree [default: astar]")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The .svg or .dot file to write. `-` is SVG on standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Draw the search tree. Any option under "Method" also does this
    #[arg(long)]
    tree: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let output = app.output(&args.output, &args.input.files)?;
    let extension = args.output.extension().map(|kind| kind.to_string_lossy().to_lowercase());
    let is_dot = match extension.as_deref() {
        None | Some("svg") => false,
        Some("dot" | "gv") => true,
        Some(other) => {
            let advice = "a browser can print the .svg as a PDF";
            return refuse(format!("draw writes a .svg or a .dot file, not a .{other}; {advice}"));
        }
    };
    let (context, request) = (app.context(&args.limits), args.method.request()?);
    let (_, puzzle) = app.one_puzzle(&args.input, &context)?;
    let figure = if args.tree || args.method != MethodArgs::default() {
        Figure::of_search(&puzzle, &request, &context)?
    } else {
        Figure::of_puzzle(&puzzle, &context)?
    };
    let picture = if is_dot { dot(&figure) } else { svg(&figure)? };
    app.progress.without_line(|| {
        if figure.is_cut {
            note("the tree shows only the first part of the search");
        }
        output.write(picture.as_bytes()).map(|()| Exit::Success)
    })
}
