//! An experiment's means for each solution length.

use std::io::{self, Write};
use std::iter::once;

use serde::Serialize;

use super::{Markup, algorithm, one_table, options};
use crate::lab::compare::{Comparison, Depth, Means, Section};
use crate::report::{counted, table};

const TITLES: [[&str; 2]; 2] = [
    ["Mean nodes expanded", "Mean effective branching factor of the nodes expanded"],
    ["Mean nodes generated", "Mean effective branching factor of the nodes generated"],
];

/// The means of one method on the puzzles of one solution length, as `compare --by-depth --format json` prints them.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct DepthRow {
    game: Option<String>,
    rules: String,
    algorithm: String,
    heuristic: Option<String>,
    length: usize,
    puzzles: usize,
    solved: usize,
    expanded: f64,
    branching_factor: Option<f64>,
    generated: f64,
    generated_branching_factor: Option<f64>,
}

/// The rows of each game, by length and then by method.
#[must_use]
pub fn depth_rows(comparison: &Comparison<'_>) -> Vec<DepthRow> {
    let mut rows = Vec::new();
    for section in comparison.sections() {
        for Depth { length, puzzles, means, .. } in section.by_depth() {
            rows.extend(section.columns.iter().zip(means).filter_map(|(run, means)| {
                let Means { solved, nodes, branching_factors } = means?;
                Some(DepthRow {
                    game: run.game.clone(),
                    rules: options(run).collect::<Vec<_>>().join(", "),
                    algorithm: algorithm(run),
                    heuristic: run.heuristic.clone(),
                    length,
                    puzzles,
                    solved,
                    expanded: nodes[0],
                    branching_factor: branching_factors[0],
                    generated: nodes[1],
                    generated_branching_factor: branching_factors[1],
                })
            }));
        }
    }
    rows
}

pub(super) fn write_csv(out: &mut dyn Write, comparison: &Comparison<'_>) -> io::Result<()> {
    const COLUMNS: &str = "game,rules,algorithm,heuristic,length,puzzles,solved,expanded,\
        branching_factor,generated,generated_branching_factor";
    let cells = |row: DepthRow| {
        let fields = serde_json::json!(row);
        COLUMNS.split(',').map(|column| table::csv_cell(&fields[column])).collect()
    };
    let header = COLUMNS.split(',').map(str::to_owned).collect();
    table::write_csv(out, once(header).chain(depth_rows(comparison).into_iter().map(cells)))
}

/// The four tables of one game.
pub(super) fn tables(section: &Section<'_>, markup: Markup) -> Vec<String> {
    let depths = section.by_depth();
    let table = |title, figure: &dyn Fn(&Means, &Depth) -> String| {
        let rows = depths.iter().map(|depth| {
            let cell = |means: &Option<Means>| {
                means.as_ref().map_or("not run".to_owned(), |means| figure(means, depth))
            };
            let length = format!("{}{}", depth.length, if depth.is_proven { "" } else { "*" });
            [length, depth.puzzles.to_string()]
                .into_iter()
                .chain(depth.means.iter().map(cell))
                .collect()
        });
        one_table(section, title, &["length", "puzzles"], rows, markup)
    };
    let both = TITLES.into_iter().enumerate().flat_map(|(count, [nodes, factor])| {
        let more =
            |means: &Means, depth: &Depth| if means.solved < depth.puzzles { ">" } else { "" };
        [
            table(nodes, &|means, depth| {
                format!("{}{:.1}", more(means, depth), means.nodes[count])
            }),
            table(factor, &|means, _| {
                means.branching_factors[count].map_or("-".to_owned(), |b| format!("{b:.2}"))
            }),
        ]
    });
    both.collect()
}

/// What a star means, and which puzzles the tables leave out.
pub(super) fn notes(comparison: &Comparison<'_>) -> impl Iterator<Item = String> + use<> {
    let sections = comparison.sections();
    let depths: Vec<_> = sections.iter().flat_map(Section::by_depth).collect();
    let all: usize = sections.iter().map(|section| section.rows.len()).sum();
    let unsolved = all - depths.iter().map(|depth| depth.puzzles).sum::<usize>();
    let star =
        depths.iter().any(|depth| !depth.is_proven).then(|| "*: not proven optimal".to_owned());
    let left_out = format!("left out: {}, which no method solved", counted(unsolved, "puzzle"));
    star.into_iter().chain((unsolved > 0).then_some(left_out))
}
