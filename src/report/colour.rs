//! A game's own drawing of a board, in colour.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::puzzle::{Picture, Piece, Role};

// Styles are the parameters of ANSI's "select graphic rendition", with colours from the 256.
const TARGET: &str = "1;38;5;231;48;5;160";
const PICKED: &str = "1;4;38;5;231;48;5;20";
const WALL: &str = "38;5;250;48;5;240";
const EXIT: &str = "1;31";
const FAINT: &str = "2";
/// Light backgrounds for black labels, none of them red.
const BLOCKS: [u8; 12] = [117, 150, 222, 183, 80, 215, 147, 229, 114, 218, 75, 187];

/// `text`, which is the drawing of `picture`, with ANSI colours added and nothing else changed.
/// Whatever cannot be matched with the picture stays plain. Make `text` printable first.
///
/// Labelled cells are drawn in place of `text`, which may look quite different.
pub(crate) fn board(text: &str, picture: &Picture, picked: Option<&str>) -> String {
    let lines: Vec<_> = text.split('\n').collect();
    let painted: Vec<_> = match picture {
        Picture::Tray { rows, cols, pieces, .. }
            if pieces.iter().any(|it| it.role == Role::Cell) =>
        {
            labelled_cells((*rows, *cols), pieces)
        }
        Picture::Tray { rows, cols, pieces, .. } if lines.len() >= *rows => {
            let (above, tray) = lines.split_at(lines.len() - rows);
            let styles = styles(pieces, picked);
            let exit = |_, mark| (mark == '|').then_some(EXIT);
            let marks = above.iter().map(|line| paint_marks(line, exit));
            let row = |(row, line): (usize, &&str)| tray_row(line, row, *cols, pieces, &styles);
            marks.chain(tray.iter().enumerate().map(row)).collect()
        }
        Picture::Cell { row, col } => {
            let map_row = |(at, line): (usize, &&str)| {
                let style = |index, mark| match mark {
                    _ if (at, index) == (*row, *col) => Some(TARGET),
                    '#' => Some(WALL),
                    '.' => Some(FAINT),
                    _ => Some(EXIT),
                };
                paint_marks(line, style)
            };
            lines.iter().enumerate().map(map_row).collect()
        }
        _ => return text.to_owned(),
    };
    painted.join("\n")
}

/// The rows of a tray of single cells, which all have the same width.
fn labelled_cells((rows, cols): (usize, usize), pieces: &[Piece]) -> Vec<String> {
    let width = pieces.iter().map(|piece| printable(&piece.label).width()).max().unwrap_or(1);
    let cell = |label: &str, style: &str| {
        let gap = " ".repeat(width.saturating_sub(label.width()));
        format!("\x1b[{style}m {gap}{label} \x1b[0m")
    };
    let mut cells = vec![vec![cell(".", FAINT); cols]; rows];
    for (piece, style) in pieces.iter().zip(styles(pieces, None)) {
        if let Some(place) = cells.get_mut(piece.row).and_then(|row| row.get_mut(piece.col)) {
            *place = cell(&printable(&piece.label), &style);
        }
    }
    cells.iter().map(|row| row.concat()).collect()
}

/// Each piece's style. It follows the label, so a piece keeps its colour from board to board.
fn styles(pieces: &[Piece], picked: Option<&str>) -> Vec<String> {
    let mut labels: Vec<_> = pieces.iter().map(|piece| &piece.label).collect();
    labels.sort_unstable();
    labels.dedup();
    let style = |piece: &Piece| match piece.role {
        _ if picked == Some(&piece.label) => PICKED.to_owned(),
        Role::Target | Role::Player => TARGET.to_owned(),
        Role::Goal => EXIT.to_owned(),
        Role::Wall => WALL.to_owned(),
        Role::Tile => "1".to_owned(),
        Role::PlacedTile => "1;32".to_owned(),
        Role::Cell => format!("38;5;16;48;5;{}", BLOCKS[piece.colour_number(BLOCKS.len())]),
        Role::Block => {
            let rank = labels.partition_point(|label| **label < piece.label);
            format!("38;5;16;48;5;{}", BLOCKS[rank % BLOCKS.len()])
        }
    };
    pieces.iter().map(style).collect()
}

/// A row's cells are its words, or else its characters. A piece is painted in one stretch.
fn tray_row(line: &str, row: usize, cols: usize, pieces: &[Piece], styles: &[String]) -> String {
    let span = |part: &str| {
        let start = part.as_ptr().addr() - line.as_ptr().addr();
        start..start + part.len()
    };
    let mut cells: Vec<_> = line.split_whitespace().map(span).collect();
    let has_words = cells.len() == cols;
    if !has_words {
        cells = line.trim().matches(|_| true).map(span).collect();
    }
    // Where spaces are floor, each character is a cell, and a row may end early.
    if !has_words && pieces.iter().any(|piece| piece.role == Role::Player) {
        cells = line.matches(|_| true).map(span).collect();
    } else if cells.len() != cols {
        return line.to_owned();
    }
    let cols = cells.len();
    let (mut stretches, mut col) = (Vec::new(), 0);
    while col < cols {
        let begins_here =
            |piece: &Piece| piece.col == col && (piece.row..piece.row + piece.rows).contains(&row);
        let (width, style) = pieces.iter().position(begins_here).map_or((1, FAINT), |index| {
            (pieces[index].cols.clamp(1, cols - col), styles[index].as_str())
        });
        stretches.push((cells[col].start..cells[col + width - 1].end, style));
        col += width;
    }
    paint(line, stretches)
}

/// `line`, with the style that `style` gives each character from its number and itself.
fn paint_marks(line: &str, style: impl Fn(usize, char) -> Option<&'static str>) -> String {
    let mut stretches: Vec<(Range<usize>, _)> = Vec::new();
    for (index, (at, mark)) in line.char_indices().enumerate() {
        let (Some(style), end) = (style(index, mark), at + mark.len_utf8()) else { continue };
        match stretches.last_mut() {
            Some((span, last)) if span.end == at && *last == style => span.end = end,
            _ => stretches.push((at..end, style)),
        }
    }
    paint(line, stretches)
}

/// `line` with a style for each of `stretches`, which are in order.
fn paint(line: &str, stretches: Vec<(Range<usize>, &str)>) -> String {
    let (mut painted, mut done) = (String::new(), 0);
    for (span, style) in stretches {
        let (before, inside) = (&line[done..span.start], &line[span.clone()]);
        painted.extend([before, "\x1b[", style, "m", inside, "\x1b[0m"]);
        done = span.end;
    }
    painted + &line[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tray(pieces: Vec<Piece>) -> Picture {
        Picture::Tray { rows: 2, cols: 3, pieces, exit: None }
    }

    #[test]
    fn a_piece_is_one_stretch_in_either_notation() {
        let picture = tray(vec![Piece::new("X", Role::Target, (1, 1), (1, 2))]);
        for (text, car) in
            [("---\n-XX", "XX"), ("| |\n - - -\n - X X", "X X"), (" -  -  -\n - é1 é1", "é1 é1")]
        {
            let painted = board(text, &picture, None);
            assert!(painted.ends_with(&format!("\x1b[{TARGET}m{car}\x1b[0m")), "{painted:?}");
            let unstyled =
                painted.split('\x1b').map(|part| part.split_once('m').unwrap_or(("", part)).1);
            assert_eq!(unstyled.collect::<String>(), text);
        }
    }

    #[test]
    fn a_drawing_that_is_unlike_its_picture_is_left_alone() {
        let picture = tray(vec![Piece::new("X", Role::Target, (0, 0), (1, 9))]);
        for text in ["", "one line", "a longer row\u{a0}here\nxx"] {
            assert_eq!(board(text, &picture, None), text);
        }
    }
}
