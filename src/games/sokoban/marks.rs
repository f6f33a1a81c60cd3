//! The characters of a Sokoban level, and the rows that one line holds.

use super::floor::SIDE;

/// Each mark that a file may have, and the usual one that it stands for.
const MARKS: [(&str, u8); 7] = [
    ("#", b'#'),
    (" -_\u{a0}", b' '),
    (".", b'.'),
    ("$b", b'$'),
    ("*B", b'*'),
    ("@p", b'@'),
    ("+P", b'+'),
];
const DEEPEST_BRACKETS: usize = 8;

/// The usual mark for `letter`.
pub(super) fn mark(letter: char) -> Option<u8> {
    MARKS.iter().find(|(letters, _)| letters.contains(letter)).map(|&(_, usual)| usual)
}

/// `text` without counts: `3#` is `###`, and `2(#-)` is `#-#-`. `None` if a count or a bracket stands
/// alone, brackets go too deep, or that would be longer than `most`.
pub(super) fn unpacked(text: &str, most: usize) -> Option<String> {
    // Each open bracket's place in `whole`, and its count.
    let (mut whole, mut open, mut count) = (String::new(), Vec::new(), None::<usize>);
    for letter in text.chars() {
        let (from, times) = match (letter, letter.to_digit(10)) {
            (_, Some(digit)) => {
                count = Some(count.unwrap_or(0).checked_mul(10)?.checked_add(digit as usize)?);
                continue;
            }
            ('(', _) if open.len() == DEEPEST_BRACKETS => return None,
            ('(', _) => {
                open.push((whole.len(), count.take().unwrap_or(1)));
                continue;
            }
            (')', _) => open.pop().filter(|_| count.is_none())?,
            _ => {
                whole.push(letter);
                (whole.len() - letter.len_utf8(), count.take().unwrap_or(1))
            }
        };
        let part = whole.split_off(from);
        (part.len().checked_mul(times)?.checked_add(from)? <= most).then_some(())?;
        whole += &part.repeat(times);
    }
    (open.is_empty() && count.is_none()).then_some(whole)
}

/// The cells of `#,@,,#` or `[#, @, -, #],` run together, if `text` has that form.
pub(super) fn without_delimiters(text: &str) -> Option<String> {
    let is_bracket = |mark: char| mark.is_whitespace() || "[]{}".contains(mark);
    let list = text.rsplit_once('=').map_or(text, |(_, list)| list);
    let list = list.trim_end_matches(|mark| is_bracket(mark) || ",;".contains(mark));
    let list = list.trim_start_matches(['[', '{', ' ']);
    let cell = |field: &str| {
        let mut letters =
            field.trim_matches(|mark| is_bracket(mark) || "\"'".contains(mark)).chars();
        Some(letters.next().unwrap_or(' ')).filter(|_| letters.next().is_none())
    };
    let cells: String = list.split([',', ';', '\t']).map(cell).collect::<Option<_>>()?;
    (cells.chars().count() > 2).then_some(cells)
}

/// The rows in `text`, in the usual marks, if that is what it holds. Each has a wall, or a box on a
/// goal.
pub(super) fn rows_in(text: &str) -> Option<Vec<Vec<u8>>> {
    let row = |text: &str| {
        let marks = text.chars().map(mark).collect::<Option<Vec<_>>>()?;
        let row = marks.trim_ascii_end();
        (row.contains(&b'#') || row.contains(&b'*')).then(|| row.to_vec())
    };
    if let Some(cells) = without_delimiters(text) {
        return Some(vec![row(&cells)?]);
    }
    let whole = unpacked(text.trim_end().trim_end_matches('|'), 4 * SIDE * SIDE)?;
    whole.split('|').map(row).collect()
}
