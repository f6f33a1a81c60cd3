//! Nodes expanded against solution length, as SVG.

use std::collections::BTreeMap;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::{method, rules};
use crate::Cost;
use crate::lab::compare::Comparison;
use crate::lab::{Record, Verdict};
use crate::report::printable;

const CHART_WIDTH: u32 = 680;
const HEIGHT: u32 = 480;
const LEGEND_ROW: u32 = 24;
const FONT: (&str, u32) = ("sans-serif", 17);
/// Okabe and Ito's colours, which the colour-blind can tell apart, without the yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// One method's runs, each as a solution's length and the nodes expanded.
struct Series {
    name: String,
    solved: Vec<(usize, f64)>,
    /// Those that stopped early, at the length of the shortest solution that another method found.
    stopped: Vec<(usize, f64)>,
}

/// The plot of every run on a puzzle that some method solved.
#[must_use]
#[allow(clippy::missing_panics_doc, reason = "writing to a string does not fail")]
pub fn svg(comparison: &Comparison<'_>) -> String {
    let series = series(comparison);
    let mut legend: Vec<_> = series.iter().map(|series| series.name.as_str()).collect();
    if series.iter().any(|series| !series.stopped.is_empty()) {
        legend.push("stopped unfinished");
    }
    let small = |count: usize| u32::try_from(count).unwrap_or(u32::MAX).min(10_000);
    let longest = legend.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let width = CHART_WIDTH + 60 + 8 * small(longest);
    let height = HEIGHT.max(LEGEND_ROW * (small(legend.len()) + 2));

    let mut svg = String::new();
    let draw = |page: Area<'_>| {
        page.fill(&WHITE)?;
        let (chart, margin) = page.split_horizontally(CHART_WIDTH);
        draw_chart(&chart, &series)?;
        draw_legend(&margin, &legend, series.len())?;
        page.present()
    };
    draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())
        .expect("writing to a string does not fail");
    svg
}

fn series(comparison: &Comparison<'_>) -> Vec<Series> {
    let sections = comparison.sections();
    let length = |run: &Record| run.moves.as_ref().map(Vec::len);
    let mut all = Vec::new();
    for section in &sections {
        for (column, heading) in section.columns.iter().enumerate() {
            let game = Some(rules(heading)).filter(|game| sections.len() > 1 && !game.is_empty());
            let game = game.map(|game| game + ": ").unwrap_or_default();
            // XML has no way to write these two.
            let name = printable(&(game + &method(heading))).replace(['\u{fffe}', '\u{ffff}'], "?");
            let mut series = Series { name, solved: Vec::new(), stopped: Vec::new() };
            for (_, cells) in &section.rows {
                let Some(run) = cells[column] else { continue };
                // A logarithmic axis has no zero.
                let point = |moves| (moves, run.expanded.max(1).to_f64());
                series.solved.extend(length(run).map(point));
                if matches!(run.status, Verdict::Limit | Verdict::Interrupted) {
                    let shortest = cells.iter().flatten().filter_map(|run| length(run)).min();
                    series.stopped.extend(shortest.map(point));
                }
            }
            all.push(series);
        }
    }
    all
}

fn draw_chart(area: &Area<'_>, all: &[Series]) -> Drawn {
    let points = all.iter().flat_map(|series| series.solved.iter().chain(&series.stopped));
    let (longest, most) =
        points.fold((1, 10.0_f64), |(x, y), &(moves, nodes)| (x.max(moves), y.max(nodes)));
    let (x_axis, y_axis) = (0..longest + 1 + longest / 40, (1.0..most * 2.0).log_scale());
    let mut builder = ChartBuilder::on(area);
    builder.margin(20).x_label_area_size(45).y_label_area_size(95);
    let mut chart = builder.build_cartesian_2d(x_axis, y_axis)?;
    chart
        .configure_mesh()
        .x_desc("Moves in the solution")
        .y_desc("Nodes expanded")
        .y_label_formatter(&|nodes| format!("{nodes:.0}"))
        .label_style(FONT)
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;
    for (index, series) in all.iter().enumerate() {
        let (colour, radius) = look(index, all.len());
        chart.draw_series(LineSeries::new(means(&series.solved), colour.stroke_width(2)))?;
        let (filled, hollow) = (colour.filled(), colour.stroke_width(2));
        for (points, style) in [(&series.solved, filled), (&series.stopped, hollow)] {
            chart.draw_series(points.iter().map(|&point| Circle::new(point, radius, style)))?;
        }
    }
    Ok(())
}

/// The names after the first `series` explain the hollow mark.
fn draw_legend(area: &Area<'_>, names: &[&str], series: usize) -> Drawn {
    let rows = (30..).step_by(LEGEND_ROW as usize);
    for ((index, &name), y) in names.iter().enumerate().zip(rows) {
        let (colour, radius) = look(index, series);
        let style = if index < series { colour.filled() } else { BLACK.stroke_width(1) };
        area.draw(&Circle::new((10, y), radius, style))?;
        area.draw(&Text::new(name, (24, y - 6), FONT))?;
    }
    Ok(())
}

/// The colour and radius of a series. BFS and A* with `zero` have the same points, so the first
/// is drawn larger, and shows around the second.
fn look(index: usize, count: usize) -> (RGBColor, u32) {
    // Each time that the colours run out, they come again darker.
    let RGBColor(red, green, blue) = COLOURS[index % COLOURS.len()];
    let shade = |value: u8| (0..index / COLOURS.len()).fold(value, |value, _| value / 5 * 3);
    (RGBColor(shade(red), shade(green), shade(blue)), if index == 0 && count > 1 { 6 } else { 4 })
}

/// For each length, the geometric mean of the nodes, which is their middle on a logarithmic axis.
fn means(points: &[(usize, f64)]) -> Vec<(usize, f64)> {
    let mut sums = BTreeMap::<usize, (f64, f64)>::new();
    for &(moves, nodes) in points {
        let (logarithms, count) = sums.entry(moves).or_default();
        *logarithms += nodes.ln();
        *count += 1.0;
    }
    sums.into_iter().map(|(moves, (sum, count))| (moves, (sum / count).exp())).collect()
}
