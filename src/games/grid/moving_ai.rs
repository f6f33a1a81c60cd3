//! The `.map` and `.scen` files of Sturtevant's Moving AI benchmarks.

use std::path::Path;
use std::sync::Arc;

use super::GridTask;
use super::rules::{MAX_SIDE, Map};
use crate::games::notation::{self, texts_ahead};
use crate::input::{Input, InputError, Line, Result};

#[derive(Default)]
pub(super) struct Reader {
    /// Whether the lines of this scenario give the map's size, as those of version 1 do.
    has_sizes: bool,
    /// The name, the size and the map of the last scenario line. The lines mostly share one.
    loaded: Option<(String, Option<Size>, GridTask)>,
}

/// Rows and columns.
type Size = (usize, usize);

fn words(line: &Line) -> Vec<&str> {
    notation::words(line.text(), ",;").take(64).collect()
}

fn version(line: &Line) -> Option<f64> {
    if let ["version", number] = words(line)[..] { number.parse().ok() } else { None }
}

/// Version 0 has no header line.
fn is_scenario_line(line: &Line) -> bool {
    let is_map =
        |word: &&str| Path::new(word).extension().is_some_and(|extension| extension == "map");
    matches!(&words(line)[..], [bucket, rest @ .., _, _, _, _, _] if bucket.parse::<u32>().is_ok() && rest.iter().any(is_map))
}

fn is_map_header(line: &Line) -> bool {
    matches!(words(line)[..], ["type", "octile"] | ["height" | "width", _])
}

pub(super) fn resembles(input: &mut Input) -> bool {
    let tells =
        |line: &Line| version(line).is_some() || is_map_header(line) || is_scenario_line(line);
    texts_ahead(input).take(20).any(|text| tells(&text.line))
}

impl Reader {
    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<GridTask>> {
        while let Some(line) = input.peek(0).cloned() {
            if is_map_header(&line) {
                return read_map(input, None).inspect_err(|_| input.for_each(drop)).map(Some);
            }
            input.next();
            let has_begun = self.has_sizes || self.loaded.is_some() || is_scenario_line(&line);
            let is_data = words(&line).first().is_some_and(|word| !word.starts_with(['#', '/']));
            match version(&line) {
                Some(number @ (0.0 | 1.0)) => self.has_sizes = number > 0.0,
                Some(_) => {
                    input.for_each(drop);
                    let message = "expected version 1 of a Moving AI scenario, or version 0";
                    return Err(line.whole_error(message));
                }
                None if has_begun && is_data => return self.task(&line, input).map(Some),
                None => {}
            }
        }
        Ok(None)
    }

    /// Reads bucket, map, width, height, start x and y, goal x and y, and optimal length.
    fn task(&mut self, line: &Line, input: &mut Input) -> Result<GridTask> {
        let words = words(line);
        let span = |from, to| line.span_of(from).start..line.span_of(to).end;
        let number = |word: &str| {
            word.parse().map_err(|_| line.error(line.span_of(word), "expected a whole number"))
        };
        let columns =
            "expected bucket, map, width, height, start x and y, goal x and y, and length";
        let [_, ref map @ .., start_x, start_y, goal_x, goal_y, _] = words[..] else {
            return Err(line.whole_error(columns));
        };
        // Without a version line, the size may be there or not.
        let (name, size) = match *map {
            [ref name @ .., width, height]
                if !name.is_empty() && (self.has_sizes || number(height).is_ok()) =>
            {
                (name, Some((side(line, height)?, side(line, width)?)))
            }
            [_, ..] if !self.has_sizes => (map, None),
            _ => return Err(line.whole_error(columns)),
        };
        let name = span(name[0], name[name.len() - 1]);
        let map = self.map(&line.text()[name.clone()], size, input).map_err(|error| {
            // Every further line would fail in the same way.
            input.for_each(drop);
            if error.place().is_some() || error.stop().is_some() {
                error
            } else {
                line.error(name, format!("the map is not here or beside this file: {error}"))
            }
        })?;
        let (start, goal) =
            ((number(start_x)?, number(start_y)?), (number(goal_x)?, number(goal_y)?));
        map.cell(start, start).map_err(|fault| line.error(span(start_x, start_y), fault))?;
        map.cell(start, goal).map_err(|fault| line.error(span(goal_x, goal_y), fault))?;
        Ok(GridTask { start: Some(start), goal: Some(goal), ..map })
    }

    fn map(&mut self, name: &str, size: Option<Size>, scenario: &Input) -> Result<GridTask> {
        if let Some((.., task)) = self.loaded.as_ref().filter(|it| it.0 == name && it.1 == size) {
            return Ok(task.clone());
        }
        let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let opened = scenario.open_beside(name).or_else(|_| Input::open(Path::new(name)));
        let mut input = opened.or_else(|_| scenario.open_beside(bare))?;
        let task = read_map(&mut input, size);
        let task =
            input.take_failure().map_or(task, Err).map_err(|error| error.in_file(input.name()))?;
        self.loaded = Some((name.to_owned(), size, task.clone()));
        Ok(task)
    }
}

fn side(line: &Line, word: &str) -> Result<usize> {
    let side = word.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let message = || format!("expected a number from 1 to {MAX_SIDE}");
    side.ok_or_else(|| line.error(line.span_of(word), message()))
}

/// The format has a map scaled to the `size` that its scenario gives, if that is another.
fn read_map(input: &mut Input, size: Option<Size>) -> Result<GridTask> {
    let mut lines =
        input.filter(|line| !line.is_blank() && !line.text().trim_start().starts_with("# "));
    let (mut height, mut width) = (None, None);
    let (header, height, width) = loop {
        let message = "expected `height`, `width` and `map` lines";
        let line = lines.next().ok_or_else(|| InputError::new(message))?;
        match (&words(&line)[..], height, width) {
            (["height", word], ..) => height = Some(side(&line, word)?),
            (["width", word], ..) => width = Some(side(&line, word)?),
            (["map"], Some(height), Some(width)) => break (line.clone(), height, width),
            (["map"], ..) => {
                return Err(line.whole_error("expected `height` and `width` before this"));
            }
            _ => {}
        }
    };
    let mut rows = Vec::new();
    for line in lines {
        let text = line.text().trim();
        if rows.len() == height {
            let message = format!("expected only {height} rows, as the header says");
            return Err(line.whole_error(message));
        }
        let count = text.chars().count();
        if count != width {
            return Err(line.whole_error(format!("this row has {count} cells; expected {width}")));
        }
        if let Some(odd) = text.matches(|mark| !".GS@OTW#".contains(mark)).next() {
            let message = "expected `.`, `G` or `S` for ground, or `@`, `O`, `T` or `W`";
            return Err(line.error(line.span_of(odd), message));
        }
        rows.push(line);
    }
    if rows.len() < height {
        return Err(header.whole_error(format!("{} rows follow; expected {height}", rows.len())));
    }
    let (size, limits) = (size.unwrap_or((height, width)), input.limits());
    let texts: Vec<_> = rows.iter().map(|row| row.text().trim().as_bytes()).collect();
    let map = |open: &[u8]| {
        let is_open =
            |x: usize, y: usize| open.contains(&texts[y * height / size.0][x * width / size.1]);
        Map::new(size, is_open, &limits).map(Arc::new)
    };
    // Water can be crossed, but never entered from the ground.
    let water = texts.iter().any(|text| text.contains(&b'W')).then(|| map(b"W")).transpose()?;
    Ok(GridTask {
        is_pacman: false,
        form: "a Moving AI map",
        map: map(b".GS")?,
        water,
        start: None,
        goal: None,
        places: Vec::new(),
    })
}
