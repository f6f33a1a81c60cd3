//! Rows of text, as aligned columns, Markdown, HTML or CSV.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};

use super::{markup_text, printable};

/// `rows` in aligned columns, with no lines between them.
pub(crate) fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    bare(rows).trim_fmt()
}

/// A label and figures in each row, with the figures aligned to the right.
pub(crate) fn figures(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = bare(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        if index == 0 {
            column.set_padding((0, 0));
        } else {
            column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// The same as a Markdown table, of which the first row is the header.
pub(crate) fn markdown(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut lines = Vec::new();
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| markdown_text(cell)).collect();
        lines.push(format!("| {} |", cells.join(" | ")));
        if lines.len() == 1 {
            lines.push(format!("|---|{}", "--:|".repeat(row.len().saturating_sub(1))));
        }
    }
    lines.join("\n")
}

/// The same as an HTML table.
pub(crate) fn html(caption: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let row = |(number, cells): (usize, Vec<String>)| {
        let cell = |(column, text): (usize, &String)| {
            let tag = if number == 0 || column == 0 { "th" } else { "td" };
            let text = markup_text(text);
            format!(r#"<{tag} style="padding:3px 8px;text-align:right">{text}</{tag}>"#)
        };
        format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let rows: String = rows.into_iter().enumerate().map(row).collect();
    let style =
        "caption-side:top;text-align:left;font-weight:bold;color:inherit;white-space:nowrap";
    format!("<table><caption style=\"{style}\">{}</caption>{rows}</table>", markup_text(caption))
}

/// `text` with a backslash before whatever could be markup within a line.
pub(crate) fn markdown_text(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~$#".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escape).collect()
}

/// `rows` as CSV. A cell that a spreadsheet would take for a formula gets an apostrophe first.
pub(crate) fn write_csv(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let inert = |cell: &String| {
        let cell = printable(cell);
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.into_owned() }
    };
    // The writer's own errors would hide a closed pipe.
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(inert))?;
    }
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn bare(rows: impl IntoIterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    table
}

/// A value of JSON as a cell of a CSV file.
pub(crate) fn csv_cell(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
