//! Deciding which lines are a board's rows, where a title or a rule could look like one.
//!
//! A line that is clearly a row is one, so that a mistake in it is reported. For a doubtful line at
//! the top or the bottom, the game is asked about the board with it and without it. If both could
//! be meant, the file is refused.

use std::ops::Range;

use super::comments::is_rule;
use super::{Beside, Cell, Fit, Grammar, Look, with_symbols_advice};
use crate::input::Result;
use crate::message::{Mention, message};

/// How many doubtful lines at each end are tried both ways.
const MOST_DOUBTFUL: usize = 6;

/// A line that has been read.
pub(super) struct Entry<R> {
    /// What stands outside comments.
    pub(super) text: Cell,
    pub(super) look: Look,
    pub(super) row: R,
}

pub(super) struct Settled<R> {
    /// Which of the lines the board takes up.
    pub(super) lines: Range<usize>,
    pub(super) rows: Result<Vec<R>>,
}

impl<R> Entry<R> {
    pub(super) fn number(&self) -> usize {
        self.text.line.number()
    }
}

/// The board among `lines`, if there is one. None of them is blank; `rows` are those that look
/// like rows, and they have at least `spacing` lines between them.
pub(super) fn settle<G: Grammar>(
    grammar: &G,
    lines: &[Entry<G::Row>],
    rows: &[G::Row],
    spacing: usize,
) -> Option<Settled<G::Row>> {
    let width = usual_width::<G>(lines);
    let fits = fits(grammar, lines, rows, width, spacing);
    let span = |worst: Fit| {
        let is_as_good = |fit: &Fit| *fit <= worst;
        Some(fits.iter().position(is_as_good)?..fits.iter().rposition(is_as_good)? + 1)
    };
    let (sure, likely) = (span(Fit::Row)?, span(Fit::Likely)?);
    let rows_of = |range: &Range<usize>| -> Result<Vec<G::Row>> {
        let mut rows = Vec::new();
        for (entry, &fit) in lines[range.clone()].iter().zip(&fits[range.clone()]) {
            let error = |message| Err(entry.text.line.whole_error(message));
            match fit {
                Fit::Text if entry.look == Look::Comment => {}
                Fit::Text => {
                    let message = format!("expected a row of {width} cells here, inside a board");
                    return error(with_symbols_advice(message));
                }
                _ if rows.len() == G::MAX_SIDE => {
                    return error(format!("a board may be at most {0}x{0}", G::MAX_SIDE).into());
                }
                _ => rows.push(entry.row.clone()),
            }
        }
        Ok(rows)
    };
    let settled = |lines: Range<usize>| Some(Settled { rows: rows_of(&lines), lines });
    if span(Fit::Unlikely)? == sure {
        return settled(sure);
    }

    let valid = |range: &Range<usize>| rows_of(range).ok().filter(|rows| grammar.is_valid(rows));
    let is_usual = |rows: &Vec<G::Row>| grammar.has_size() || grammar.is_usual(rows);
    let first_reading = valid(&likely);
    if first_reading.as_ref().is_some_and(is_usual) {
        return settled(likely);
    }
    let may_be_row = |&at: &usize| fits[at] < Fit::Text;
    let tops = (0..=sure.start).rev().filter(may_be_row).take(MOST_DOUBTFUL);
    let bottoms = (sure.end - 1..lines.len()).filter(may_be_row).take(MOST_DOUBTFUL);
    let ranges = tops.flat_map(|top| bottoms.clone().map(move |bottom| top..bottom + 1));
    let mut usual: Vec<_> =
        ranges.filter_map(|range| Some((valid(&range).filter(is_usual)?.len(), range))).collect();
    usual.sort_by_key(|(height, _)| *height);
    let Some((height, other)) = usual.pop() else { return settled(likely) };
    let only_adds = other.start <= likely.start && likely.end <= other.end;
    let is_natural = only_adds && !fits[other.clone()].contains(&Fit::Unlikely);
    let advice = match first_reading {
        _ if usual.last().is_some_and(|(rival, _)| *rival == height) => {
            "put // before each line that is not a row".into()
        }
        Some(first) if !is_natural => {
            let size = |rows: usize| Mention::setting("size", format!("{rows}x{width}"));
            let (more, fewer) = (size(height.max(first.len())), size(height.min(first.len())));
            message!["give ", more, " if it is a row, or ", fewer, " if not"]
        }
        _ => return settled(other),
    };
    let message =
        message!["this may be a row of the board, or a title or a separator line; ", advice];
    let (top, bottom) = (other.start.min(likely.start), other.end.max(likely.end) - 1);
    let doubtful = if other.start == likely.start { bottom } else { top };
    let rows = Err(lines[doubtful].text.line.whole_error(message));
    Some(Settled { lines: likely, rows })
}

/// The width of most rows. A rule has half a vote.
fn usual_width<G: Grammar>(lines: &[Entry<G::Row>]) -> usize {
    let rows = lines.iter().filter(|entry| entry.look == Look::Row);
    let votes = |entry: &Entry<_>| if is_rule(entry.text.text()) { 1 } else { 2 };
    let mut widths: Vec<_> =
        rows.flat_map(|entry| std::iter::repeat_n(G::width(&entry.row), votes(entry))).collect();
    widths.sort_unstable();
    widths.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The game's [`Fit`] for each line, corrected for where the line stands.
fn fits<G: Grammar>(
    grammar: &G,
    lines: &[Entry<G::Row>],
    rows: &[G::Row],
    width: usize,
    spacing: usize,
) -> Vec<Fit> {
    let touches_next = |at: usize| {
        let pair = lines.get(at).zip(lines.get(at.wrapping_add(1)));
        pair.is_some_and(|(line, next)| next.number() <= line.number() + spacing + 1)
    };
    let mut rows_above = 0;
    let opinion = |(at, entry): (usize, &Entry<G::Row>)| {
        let (place, before) = ((entry.look == Look::Row).then_some(rows_above), at.wrapping_sub(1));
        let is_in_top_half = 2 * rows_above < rows.len();
        rows_above += usize::from(place.is_some());
        let is_apart = rows.len() > 1 && !touches_next(if is_in_top_half { at } else { before });
        let is_under_a_row = touches_next(before) && lines[before].look == Look::Row;
        let beside = Beside { rows, width, place, is_under_a_row };
        let is_comment = entry.look == Look::Comment;
        (if is_comment { Fit::Text } else { grammar.fit(&entry.row, &beside) }, is_apart)
    };
    let opinions: Vec<_> = lines.iter().enumerate().map(opinion).collect();

    let is_text = |at: usize| opinions[at].0 > Fit::Row;
    let corrected = |(at, &(fit, is_apart)): (usize, &(Fit, bool))| {
        if !is_rule(lines[at].text.text()) {
            return if fit == Fit::Likely && is_apart { Fit::Possible } else { fit };
        }
        let is_under_text = touches_next(at.wrapping_sub(1)) && is_text(at - 1);
        let is_underline = is_under_text && !lines[at - 1].text.is_unfilled();
        let is_overline = touches_next(at) && is_text(at + 1);
        match G::width(&lines[at].row).abs_diff(width) {
            0 if !is_underline && !is_apart => fit,
            excess @ 2.. if excess > width || is_underline || is_overline || is_apart => Fit::Text,
            _ => fit.max(Fit::Likely),
        }
    };
    opinions.iter().enumerate().map(corrected).collect()
}
