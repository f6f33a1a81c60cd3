//! Levels in XSB and SOK files: rows of marks, perhaps run-length encoded, among titles and notes.

use super::level::{Drawing, level};
use super::marks::{mark, rows_in, without_delimiters};
use super::rules::Level;
use super::weights::Numbers;
use crate::games::notation::with_symbols_advice;
use crate::puzzle::{Input, InputError, Line};

/// A game is recognised from this many lines.
const HEAD_LINES: usize = 300;

/// With `--symbols '1=#'`, the weights `9 1` become the valid row `9 #`.
fn rows_on(line: &Line) -> Option<Vec<Vec<u8>>> {
    let is_numbers = line.text().contains(|c: char| c.is_ascii_digit())
        && Numbers::on(&line.as_written()).is_some();
    rows_in(line.text()).filter(|_| !is_numbers)
}

/// Whether a line that is not a valid row was meant as one: it has a wall at each end, and either
/// no word or only one unknown character. `#====#` is a rule.
fn is_faulty_row(line: &Line) -> bool {
    let text = without_delimiters(line.text()).unwrap_or_else(|| line.text().to_owned());
    let text = text.trim_end();
    let is_word = |word: &str| {
        let mut letters: Vec<_> = word.chars().take(40).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() > 2
    };
    let is_text =
        text.contains("===") || text.split(|letter: char| !letter.is_alphabetic()).any(is_word);
    let unknown = text.chars().filter(|&letter| mark(letter).is_none()).count();
    let text = text.trim_start();
    text.starts_with('#') && text.ends_with('#') && unknown > 0 && (unknown == 1 || !is_text)
}

pub(super) fn resembles(input: &mut Input) -> bool {
    let marks: Vec<_> =
        (0..HEAD_LINES).filter_map(|skip| rows_on(input.peek(skip)?)).flatten().flatten().collect();
    let has = |some: &[u8]| marks.iter().any(|mark| some.contains(mark));
    // A maze may have `@` and `*` too, and a Klotski `$`; neither has all of these.
    let has_a_task = (has(b"$") && has(b".+@")) || (has(b"*") && has(b"@+"));
    has(b"#") && has_a_task && (has(b" ") || (has(b"$") && has(b".") && has(b"@")))
}

/// Whether the next line only looks like a first row: `* * *`, or `# 1 #` over rows without counts.
fn is_at_heading(input: &mut Input) -> bool {
    let mut has =
        |skip, test: fn(char) -> bool| input.peek(skip).is_some_and(|it| it.text().contains(test));
    let is_digit = |letter: char| letter.is_ascii_digit();
    !has(0, |letter| letter == '#')
        || (has(0, is_digit) && has(0, |letter| letter == ' ') && !has(1, is_digit))
}

/// Walls alone are a rule under a heading, and so is a line or two of walls and stars. A level in
/// unknown characters is one, so that it is reported.
fn is_level(lines: &[Line]) -> bool {
    let rows_or_text = |line| rows_on(line).unwrap_or_else(|| vec![line.text().into()]);
    let rows: Vec<_> = lines.iter().flat_map(rows_or_text).collect();
    let marks: &[u8] = if rows.len() < 3 { b"$@+" } else { b"$@+*" };
    let unknown = rows.iter().filter(|row| row.iter().any(|&it| mark(it.into()).is_none()));
    rows.iter().flatten().any(|mark| marks.contains(mark))
        || (rows.len() > 3 && unknown.count() > 0)
}

#[derive(Default)]
pub(super) struct Reader {
    /// The last paragraph of notes.
    above: Vec<String>,
    /// Whether a blank line has ended it.
    is_over: bool,
    /// A line of numbers since the last level.
    numbers: Option<Numbers>,
    levels_found: usize,
    /// The number that stood alone above the last level.
    last_number: Option<usize>,
}

impl Reader {
    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<Level>, InputError> {
        let mut has_text = false;
        loop {
            let (mut lines, is_heading) = (Vec::new(), is_at_heading(input));
            let is_row = |line: &Line| rows_on(line).is_some() || is_faulty_row(line);
            while !is_heading && input.peek(0).is_some_and(is_row) {
                lines.extend(input.next());
            }
            if is_level(&lines) {
                return self.level(lines, input).map(Some);
            }
            has_text |= !lines.is_empty() || input.peek(0).is_some_and(|line| !line.is_blank());
            if input.peek(0).is_none() {
                break;
            }
            self.note(input);
        }
        if has_text && self.levels_found == 0 {
            let fault = "expected a level with rows such as `#@$ .#`";
            return Err(InputError::new(with_symbols_advice(fault)));
        }
        Ok(None)
    }

    /// The level on `lines`. This takes the notes below it.
    fn level(&mut self, lines: Vec<Line>, input: &mut Input) -> Result<Level, InputError> {
        self.levels_found += 1;
        let (above, numbers_above) = (std::mem::take(&mut self.above), self.numbers.take());
        // A title that stands apart may be the collection's.
        let right_above = titled(&above).filter(|_| !self.is_over);
        while input.peek(0).is_some_and(|line| !line.is_blank() && rows_on(line).is_none()) {
            self.note(input);
        }
        // Notes that run on into the next level are its own, unless they have a `Title:`.
        let below = titled(&self.above).filter(|_| right_above.is_none());
        let ends_here = input.peek(0).is_none_or(Line::is_blank);
        if below.is_some() || ends_here {
            self.above.clear();
        }
        let numbers_below = self.numbers.take_if(|numbers| ends_here && numbers.are_several());
        let plain: Vec<_> =
            above.iter().filter(|note| !note.contains(": ")).take(2).cloned().collect();
        let title =
            below.or(titled(&above)).or(Some(plain.join(" "))).filter(|title| !title.is_empty());
        let rows = lines.into_iter().map(|line| (line.text().to_owned(), line)).collect();

        let numbers: Vec<_> = numbers_above.into_iter().chain(numbers_below).collect();
        let in_sequence = [self.levels_found, self.last_number.map_or(0, |last| last + 1)];
        self.last_number = numbers.iter().find_map(Numbers::only);
        let level = level(&Drawing { rows, title })?;
        numbers.iter().try_for_each(|numbers| numbers.check(&level, in_sequence)).map(|()| level)
    }

    /// Takes a line that is not a row, or a whole `Comment:`, in which a level is only an example.
    fn note(&mut self, input: &mut Input) {
        let plain =
            |line: &Line| line.as_written().text().trim().to_lowercase().replace(['-', '_'], "");
        let Some(line) = input.next().map(|line| line.as_written()) else { return };
        if plain(&line) == "comment:" {
            let mut begins =
                |skip, word| input.peek(skip).is_some_and(|it| plain(it).starts_with(word));
            let next = (0..HEAD_LINES)
                .find(|&skip| begins(skip, "commentend") || begins(skip, "comment:"));
            let end = next.filter(|&skip| begins(skip, "commentend"));
            input.take(end.map_or(0, |end| end + 1)).for_each(drop);
            return;
        }
        if !line.is_blank() {
            self.numbers = Numbers::on(&line).or(self.numbers.take().filter(Numbers::are_several));
        }
        let text = line.text().trim().trim_start_matches([';', ':', '/']);
        let text = text.trim_matches(['#', '*', ' ', '\t']);
        if !text.is_empty() && std::mem::take(&mut self.is_over) {
            self.above.clear();
        }
        self.is_over |= line.is_blank();
        self.above.extend((!text.is_empty()).then(|| text.to_owned()));
    }
}

fn titled(notes: &[String]) -> Option<String> {
    let mut fields = notes.iter().filter_map(|note| note.split_once(':'));
    let (_, title) = fields.find(|(key, _)| key.eq_ignore_ascii_case("title"))?;
    Some(title.trim().to_owned())
}
