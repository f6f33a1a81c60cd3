//! One line of a maze or of a grid of digits: its marks, its cells and its width.

use crate::games::notation::{Cell, Row, is_word};
use crate::input::InputError;
use crate::message::Message;

pub(super) const WALLS: [char; 2] = ['#', '%'];
/// `*` is also the wall of a maze that it frames.
pub(super) const GROUND: [char; 4] = ['.', '-', '_', '*'];
pub(super) const STARTS: [char; 4] = ['S', 'A', 'P', '@'];
pub(super) const GOALS: [char; 4] = ['G', 'E', 'B', '@'];
/// A place to visit. In a Pacman layout it is a capsule.
pub(super) const PLACE: char = 'o';
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || ",;\"'".contains(mark)
}

/// A line, and how many marks of each kind it has. A row is too long to keep a cell for each.
#[derive(Clone)]
pub(super) struct GridLine {
    pub(super) text: Cell,
    pub(super) walls: usize,
    pub(super) ground: usize,
    pub(super) ends: usize,
    pub(super) digits: usize,
    pub(super) others: usize,
    /// The character that it and a neighbour have in place of `#`.
    pub(super) own_wall: Option<char>,
    pub(super) width: usize,
}

impl GridLine {
    pub(super) fn new(whole: &Cell, own_wall: Option<char>) -> Self {
        let text = without_comment(whole.text());
        // A list of one row, as Python prints it.
        let inside = text.trim().trim_end_matches(',').strip_prefix(['[', '(', '{']);
        let text = inside.and_then(|inside| inside.strip_suffix([']', ')', '}'])).unwrap_or(text);
        let [mut walls, mut ground, mut ends, mut digits, mut others] = [0; 5];
        // The exponent of `1.0e+00` is part of a number.
        for mark in text.split("e+").flat_map(|part| part.split("E+")).flat_map(str::chars) {
            match mark {
                '0'..='9' => digits += 1,
                _ if WALLS.contains(&mark) || Some(mark) == own_wall => walls += 1,
                _ if GROUND.contains(&mark) => ground += 1,
                _ if is_separator(mark) => {}
                _ if STARTS.contains(&mark) || GOALS.contains(&mark) => {
                    ends += 1 + usize::from(mark == '@');
                }
                _ => others += 1,
            }
        }
        if others > 0 && digits == 0 {
            let words = text.split(|mark: char| !mark.is_alphabetic() || Some(mark) == own_wall);
            let is_end = |word: &&str| matches!(*word, "s" | "g" | "e" | "sg" | "gs" | "se" | "es");
            let small_ends = words.filter(is_end).map(str::len).sum::<usize>().min(others);
            (ends, others) = (ends + small_ends, others - small_ends);
        }
        // Beside other letters, it is part of a word.
        if others > 0 && own_wall != Some(PLACE) && text.matches(PLACE).count() == others {
            (ground, others) = (ground + others, 0);
        }
        let width = if digits > 0 {
            numbers(text).count()
        } else if text.trim().contains(DELIMITERS) {
            text.split(DELIMITERS).count()
        } else {
            text.trim_end().chars().count()
        };
        Self { text: whole.part(text), walls, ground, ends, digits, others, own_wall, width }
    }

    /// This line with another character as the wall, if that makes a row of it. The line and a
    /// neighbour as wide must both have the character, and one of them at both its edges.
    pub(super) fn with_own_wall(&self, neighbours: &[Self]) -> Option<Self> {
        let shared = |[one, other]: [&Self; 2]| {
            let marks = one.text().trim_matches(is_separator);
            let wall =
                marks.chars().next().filter(|&wall| marks.len() > 2 && marks.ends_with(wall))?;
            let is_wall = may_be_own_wall(wall) && !GROUND.contains(&wall);
            (is_wall && other.text().contains(wall)).then_some(wall)
        };
        let as_wide = neighbours.iter().filter(|other| other.width == self.width);
        let walls = as_wide.flat_map(|other| [[self, other], [other, self]]).filter_map(shared);
        walls.map(|wall| Self::new(&self.text, Some(wall))).find(Self::is_row)
    }

    /// This line with the spaces at its end as cells, if spaces may be ground and a neighbour is
    /// exactly as long.
    pub(super) fn padded(self, neighbours: [Option<&Cell>; 2]) -> Self {
        let text = self.text();
        let has_only_walls_and_ends = self.ground + self.digits + self.others == 0;
        if !text.ends_with(' ') || !has_only_walls_and_ends || text.contains(DELIMITERS) {
            return self;
        }
        let width = text.chars().count();
        let is_twin = |other: &Cell| other.text().chars().count() == width;
        if neighbours.into_iter().flatten().any(is_twin) { Self { width, ..self } } else { self }
    }

    pub(super) fn text(&self) -> &str {
        self.text.text()
    }

    /// An error that marks its whole line.
    pub(super) fn error(&self, message: impl Into<Message>) -> InputError {
        self.text.line.whole_error(message)
    }

    /// The number of spaces before its first mark.
    pub(super) fn indent(&self) -> usize {
        self.text().chars().take_while(|mark| mark.is_whitespace()).count()
    }

    pub(super) fn touches(&self, other: &Self) -> bool {
        self.text.line.number().abs_diff(other.text.line.number()) <= 1
    }

    /// How many cells it has as a row of terrain, if it holds only numbers, walls and ends.
    pub(super) fn terrain_cells(&self) -> Option<usize> {
        let cells = || numbers(self.text());
        let is_plain = self.digits > 0 || (self.ground == 0 && cells().all(|cell| cell.len() == 1));
        (self.others == 0 && is_plain).then(|| cells().count())
    }

    /// Whether it is a row of terrain with as many walls as digits, or more. A line such as `# 2`
    /// may number the map, and is a row only if a neighbour is as wide.
    pub(super) fn is_walled_terrain(&self, neighbours: &[Self]) -> bool {
        let Some(cells) = self.terrain_cells().filter(|_| self.digits > 0 && self.walls > 0) else {
            return false;
        };
        neighbours.iter().any(|other| match other.terrain_cells() {
            Some(others) if others == cells => true,
            Some(_) => other.digits > 0 && other.touches(self) && !self.is_numbering(),
            None => false,
        })
    }

    /// Whether it is one short number after `#`, as in `#1`, `# 12` or `## 3 ##`.
    pub(super) fn is_numbering(&self) -> bool {
        let text = self.text().trim();
        let number = text.trim_matches(['#', ' ']);
        text.starts_with('#') && number.len() <= 3 && number.parse::<u32>().is_ok()
    }

    pub(super) fn marks(&self) -> usize {
        self.walls + self.ground + self.ends + self.digits + self.others
    }

    /// Whether it is a row, perhaps with a mistake in it.
    pub(super) fn is_row(&self) -> bool {
        let Self { walls, ground, ends, digits, .. } = *self;
        let known = walls + ground + ends + if digits > walls { digits } else { 0 };
        let spells_a_word = ends > 2 && 2 * ends > self.marks();
        known > 0 && 3 * known >= 2 * self.marks() && !spells_a_word
    }

    /// Whether it is a word such as `Go`, beside spaced digits or apart from rows of another kind.
    pub(super) fn is_title_with_places(&self, neighbours: &[Self]) -> bool {
        let text = self.text().trim();
        let is_word = text.contains(PLACE) && text.chars().all(char::is_alphabetic);
        let mut rows = neighbours.iter().filter(|other| other.is_row()).peekable();
        let is_unlike = |row: &Self| {
            let is_spaced_digits = row.digits > 0 && !row.is_compact();
            is_spaced_digits || (!self.touches(row) && (row.width != self.width || row.digits > 0))
        };
        is_word && self.ends <= 1 && rows.peek().is_some() && rows.all(is_unlike)
    }

    /// Whether it begins with `#` or `%`, and has a word or hardly any other wall.
    pub(super) fn is_comment(&self) -> bool {
        self.text().trim_start_matches(is_separator).starts_with(WALLS)
            && 2 * self.walls <= self.marks() + 1
            && (self.walls + self.ground < 2 || self.has_a_word())
            && self.numeric_fields().is_none()
    }

    /// Whether no separator stands between its cells.
    pub(super) fn is_compact(&self) -> bool {
        !self.text().trim_matches(is_separator).contains(is_separator)
    }

    pub(super) fn has_a_word(&self) -> bool {
        self.text().split(|mark: char| !mark.is_alphabetic()).any(|word| is_word(word, true))
    }

    /// How many delimited fields it has, if most of them are numbers.
    fn numeric_fields(&self) -> Option<usize> {
        let fields = || self.text().split(DELIMITERS);
        let known = fields().filter(|field| field.trim().parse::<f64>().is_ok()).count();
        Some(fields().count()).filter(|&all| 2 * known > all && all > 1)
    }

    /// Whether it is a row of `width` cells with strange marks in it, though it looks like none.
    pub(super) fn is_damaged(&self, width: usize, among_digits: bool) -> bool {
        let text = self.text();
        if among_digits {
            let known = numbers(text).filter(|cell| cell.parse::<f64>().is_ok()).count();
            self.numeric_fields() == Some(width)
                || (numbers(text).count() == width && (2 * known > width || !self.has_a_word()))
        } else {
            self.width == width
                && self.walls + self.ground > 0
                && !(text.contains(char::is_lowercase) && self.has_a_word())
        }
    }
}

impl From<Row> for GridLine {
    fn from(row: Row) -> Self {
        Self::new(&row.text, None)
    }
}

/// The cells of a row of digits: its words or, if it is one word, its characters.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_matches(is_separator);
    let is_compact = !text.contains(is_separator);
    let words = text.split(is_separator).filter(move |word| !is_compact && !word.is_empty());
    words.chain(text.matches(move |_| is_compact))
}

/// Cuts `text` at the last `#` before a word in small letters, if a space is on both sides of it.
fn without_comment(text: &str) -> &str {
    let word = text.as_bytes().windows(2).position(|pair| pair.iter().all(u8::is_ascii_lowercase));
    word.and_then(|word| text[..word].rfind(" # ")).map_or(text, |hash| &text[..hash])
}

/// Whether `mark` is the wall of a maze that it surrounds. A grid of 0 and 1 needs `--wall`.
fn may_be_own_wall(mark: char) -> bool {
    !mark.is_ascii_digit() && !WALLS.contains(&mark) && !['.', '-', '_'].contains(&mark)
}

/// The character that surrounds a maze that has no `#`, except for an entrance and an exit.
pub(super) fn frame(lines: &[GridLine]) -> Option<char> {
    let marks: fn(&GridLine) -> &str = |line| line.text().trim_matches(is_separator);
    let [top, middle @ .., bottom] = lines else { return None };
    let wall = marks(top).chars().next().filter(|&mark| may_be_own_wall(mark))?;
    let open_sides = |line| {
        usize::from(!marks(line).starts_with(wall)) + usize::from(!marks(line).ends_with(wall))
    };
    let others = |line| marks(line).matches(|mark| mark != wall && !is_separator(mark)).count();
    let has_corners =
        [top, bottom].into_iter().all(|line| open_sides(line) == 0 && marks(line).len() > 2);
    let openings = others(top) + others(bottom) + middle.iter().map(open_sides).sum::<usize>();
    let has_usual_walls = lines.iter().any(|line| marks(line).contains(WALLS));
    (!middle.is_empty() && has_corners && openings <= 2 && !has_usual_walls).then_some(wall)
}

/// Whether `rows` are a grid of digits, and not of marks.
pub(super) fn are_digits(rows: &[GridLine]) -> bool {
    let sum = |count: fn(&GridLine) -> usize| rows.iter().map(count).sum::<usize>();
    2 * sum(|row| usize::from(row.digits > 0)) > sum(|row| usize::from(row.walls < row.marks()))
        && 2 * sum(|row| row.digits) > sum(|row| row.ground)
}
