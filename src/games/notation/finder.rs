//! Finding each board of a file among its titles and comments, for any game.

use std::collections::VecDeque;

use super::comments::Comments;
use super::extent::{self, Entry};
use super::{Cell, Grammar, Json, Lists, Look, with_symbols_advice};
use crate::input::{Input, Line, Result};

/// How many lines away a neighbour is looked for, and how many above a board are kept.
const REACH: usize = 8;

pub(crate) struct Finder<G: Grammar> {
    grammar: G,
    ahead: Ahead<G>,
    lists: Lists,
    opening: Option<Line>,
    boards_found: usize,
}

pub(crate) struct Found<R> {
    /// The lines above it that are not blank, with the nearest last.
    pub(crate) headings: Vec<Line>,
    /// The line on which it opens: that of its first row, or of the list that holds it.
    pub(crate) opening: Line,
    pub(crate) body: Body<R>,
}

pub(crate) enum Body<R> {
    Rows(Vec<R>),
    Object(Json),
}

/// The lines ahead, each read once however often it is looked at.
struct Ahead<G: Grammar> {
    comments: Comments,
    slots: VecDeque<Slot<G::Row>>,
    /// The last line seen that has any text.
    latest: Option<Cell>,
}

struct Slot<R> {
    text: Cell,
    above: Option<Cell>,
    reading: Option<(Look, R)>,
}

impl<G: Grammar> Finder<G> {
    pub(crate) fn new(grammar: G) -> Self {
        let ahead = Ahead { comments: Comments::default(), slots: VecDeque::new(), latest: None };
        Self { grammar, ahead, lists: Lists::default(), opening: None, boards_found: 0 }
    }

    /// How many boards have begun, with any that were too broken to be read.
    pub(crate) fn boards_found(&self) -> usize {
        self.boards_found
    }

    /// Takes the next board. The lines of a bad one are taken too.
    pub(crate) fn next(&mut self, input: &mut Input) -> Result<Option<Found<G::Row>>> {
        let (mut above, mut first_title) = (Vec::<Entry<G::Row>>::new(), None);
        loop {
            if self.lists.is_empty() {
                self.opening = input.peek(0).cloned();
            }
            let found = match self.take_whole(input) {
                Ok(None) => self.take_rows(input, &mut above).map(|rows| rows.map(Body::Rows)),
                whole => whole,
            };
            self.boards_found += usize::from(!matches!(found, Ok(None)));
            if let Some((body, opening)) = found?.zip(self.opening.clone()) {
                let headings = above.into_iter().map(|entry| entry.text.line).collect();
                return Ok(Some(Found { headings, opening, body }));
            }
            let is_title = |entry: &&Entry<_>| entry.look != Look::Comment;
            first_title = first_title.or_else(|| Some(above.iter().find(is_title)?.text.clone()));
            above.drain(..above.len().saturating_sub(REACH));
            if input.peek(0).is_none() {
                self.ahead.comments.finish()?;
                let title = first_title.filter(|_| self.boards_found == 0);
                let Some(title) = title else { return Ok(None) };
                let message = format!("expected a row such as {}", G::EXAMPLE);
                return Err(title.line.whole_error(with_symbols_advice(message)));
            }
        }
    }

    /// Takes a board that is not written row by row, if one begins on the next line.
    fn take_whole(&mut self, input: &mut Input) -> Result<Option<Body<G::Row>>> {
        let text = self.ahead.text(input, 0).filter(|text| !text.is_unfilled());
        if let Some(text) = text.as_ref().filter(|_| self.lists.is_empty()) {
            let texts = (0..2 * REACH).map_while(|skip| self.ahead.text(input, skip));
            if let Some(start) = object_opening(texts) {
                return Ok(Some(Body::Object(Json::take(input, start)?)));
            }
            self.lists.take(text, input)?;
        }
        if let Some(rows) = self.lists.next() {
            return Ok(Some(Body::Rows(rows.into_iter().map(Into::into).collect())));
        }
        let Some(text) = text else { return Ok(None) };
        let rows = self.between_slashes(&text).or_else(|| {
            let texts = (0..2 * REACH).map_while(|skip| self.ahead.text(input, skip));
            self.grammar.on_one_line(texts.filter(|text| !text.is_unfilled()))
        });
        Ok(rows.inspect(|_| drop(input.next())).map(Body::Rows))
    }

    /// The rows of `1 2 3/4 0 6/7 5 8`. The parts of a date are too short to be rows.
    fn between_slashes(&self, text: &Cell) -> Option<Vec<G::Row>> {
        let parts = text.text().trim().trim_end_matches('/').split('/').take(G::MAX_SIDE + 1);
        let parts: Vec<_> = parts.map(|part| text.part(part.trim())).collect();
        let row = |index: usize| {
            let neighbours = [parts.get(index.wrapping_sub(1)), parts.get(index + 1)];
            let (look, row) = self.grammar.read(&parts[index], neighbours);
            (look == Look::Row && parts[index].text().len() > 2).then_some(row)
        };
        (parts.len() > 1).then(|| (0..parts.len()).map(row).collect())?
    }

    /// Takes the next line that is not blank and, if it looks like a row, those that go with it.
    /// What turns out to be no board is added to `above`.
    fn take_rows(
        &mut self,
        input: &mut Input,
        above: &mut Vec<Entry<G::Row>>,
    ) -> Result<Option<Vec<G::Row>>> {
        let Self { grammar, ahead, .. } = self;
        let Some(first) = ahead.entry(grammar, input, 0) else { return Ok(None) };
        input.next();
        if first.look != Look::Row {
            above.extend((first.look != Look::Blank).then_some(first));
            return Ok(None);
        }
        let mut rows = vec![first.row.clone()];
        above.push(first);
        let mut spacing = None;
        while let Some(gap) = ahead.gap(grammar, input, 0, usize::MAX) {
            let usual_gap = spacing.unwrap_or(0);
            let mut next_row = Some(gap);
            let next = std::iter::from_fn(|| {
                let skip = next_row?;
                next_row = ahead.gap(grammar, input, skip + 1, usual_gap).map(|gap| skip + 1 + gap);
                Some(ahead.entry(grammar, input, skip)?.row)
            });
            if grammar.ends_before(&rows, gap > usual_gap, next.take(G::MAX_SIDE)) {
                break;
            }
            for _ in 0..=gap {
                let entry = ahead.entry(grammar, input, 0);
                above.extend(entry.filter(|entry| entry.look != Look::Blank));
                input.next();
            }
            rows.extend(above.last().map(|entry| entry.row.clone()));
            spacing = Some(spacing.map_or(gap, |spacing| gap.min(spacing)));
            if rows.len() > G::MAX_SIDE + REACH {
                while input.next().is_some_and(|line| !line.is_blank()) {}
                break;
            }
        }

        // Below, only what touches the board or is as wide could be more of it.
        let (taken, spacing, width) =
            (above.len(), spacing.unwrap_or(0), G::width(&rows[rows.len() / 2]));
        let below = (0..2 * REACH).map_while(|skip| ahead.entry(grammar, input, skip));
        for entry in below.take_while(|entry| entry.look != Look::Row && !begins_whole(&entry.text))
        {
            let touches =
                above.last().is_some_and(|last| entry.number() <= last.number() + spacing + 1);
            if entry.look != Look::Blank && (touches || G::width(&entry.row) == width) {
                above.push(entry);
            }
        }
        let Some(settled) = extent::settle(grammar, above, &rows, spacing) else {
            above.truncate(taken);
            return Ok(None);
        };
        let last = above[settled.lines.end - 1].number();
        while input.peek(0).is_some_and(|line| line.number() <= last) {
            input.next();
        }
        self.opening = Some(above[settled.lines.start].text.line.clone());
        above.truncate(settled.lines.start);
        settled.rows.map(Some)
    }
}

/// Where an object opens on the first of `texts`. Braces with no key in them are a list, as in C.
fn object_opening(mut texts: impl Iterator<Item = Cell>) -> Option<usize> {
    let first = texts.next()?;
    let start = Json::opening(&first)?;
    let inside = Cell::new(&first.line, start..first.span.end);
    let mut texts = std::iter::once(inside).chain(texts);
    let sign = texts.find_map(|text| text.text().chars().find(|mark| ":=}".contains(*mark)));
    (sign != Some('}')).then_some(start)
}

fn begins_whole(text: &Cell) -> bool {
    object_opening(std::iter::once(text.clone())).is_some() || Lists::opening(text).is_some()
}

impl<G: Grammar> Ahead<G> {
    /// What stands outside comments on the line that comes after `skip` others.
    fn text(&mut self, input: &mut Input, skip: usize) -> Option<Cell> {
        let next = input.peek(0)?.number();
        while self.slots.front().is_some_and(|slot| slot.text.line.number() < next) {
            self.slots.pop_front();
        }
        while self.slots.len() <= skip {
            let text = self.comments.strip(input.peek(self.slots.len())?);
            let above = self.latest.clone();
            if !text.is_unfilled() {
                self.latest = Some(text.clone());
            }
            self.slots.push_back(Slot { text, above, reading: None });
        }
        Some(self.slots[skip].text.clone())
    }

    fn entry(&mut self, grammar: &G, input: &mut Input, skip: usize) -> Option<Entry<G::Row>> {
        let text = self.text(input, skip)?;
        if self.slots[skip].reading.is_none() {
            let mut below = (1..=REACH).map_while(|more| self.text(input, skip + more));
            let below = below.find(|text| !text.is_unfilled());
            let slot = &mut self.slots[skip];
            let (look, row) = grammar.read(&text, [slot.above.as_ref(), below.as_ref()]);
            let was_comment = text.is_unfilled() && text.span.len() < text.line.text().len();
            slot.reading = Some((if was_comment { Look::Comment } else { look }, row));
        }
        let (look, row) = self.slots[skip].reading.clone()?;
        Some(Entry { text, look, row })
    }

    /// How many lines come, after `skip`, before the next row: if there is one, with no list and
    /// no more than `most` lines before it.
    fn gap(&mut self, grammar: &G, input: &mut Input, skip: usize, most: usize) -> Option<usize> {
        let entries = (0..=most).map_while(|gap| self.entry(grammar, input, skip + gap));
        let mut entries = entries.take_while(|entry| !begins_whole(&entry.text));
        entries.position(|entry| entry.look == Look::Row)
    }
}
