//! Rules in PSVN, the notation of Holte, Arneson and Burch, and files of starts for them.
//!
//! A file is a sequence of words in any case and on any lines: `DOMAIN`s, the number of places, the
//! domain of each place, and then rules and `GOAL`s. `docs/rules.md` has the details.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Rules;
use super::operator::{Condition, Effect, Operator, Value, Values, assignments, count_assignments};
use super::puzzle::puzzle;
use super::system::{Definition, MOST_GOALS, MOST_PLACES, MOST_RULES, MOST_VALUES, System};
use crate::Decimal;
use crate::games::options::{SIZE, option_error, size};
use crate::input::Result;
use crate::puzzle::{Game, GameOption, Input, InputError, Line, Setup, lasting};

const KEYWORDS: [&str; 4] = ["=>", "LABEL", "COST", "GOAL"];

/// The game whose rules `text` gives in PSVN. It has the name of `text`. Each line of its puzzle files is a
/// start.
///
/// # Errors
/// If the rules are wrong; the error marks the line.
pub fn psvn(mut text: Input) -> Result<Game> {
    let name = lasting(text.name());
    let lines: Vec<_> = text.by_ref().collect();
    let words: Vec<_> = lines.iter().flat_map(words).collect();
    let read = text.take_failure().map_or_else(|| Reader::new(&words).definition(), Err);
    let system = System::shared(read.map_err(|error| error.in_file(name))?);
    let solved = system.clone();
    let game = Game::streaming::<Rules, _>(
        name,
        "Rules in PSVN; each line of a file is a start",
        move |setup| {
            let system = with_size(&system, setup)?;
            Ok(move |input: &mut Input| {
                let line = input.find(|line| self::words(line).next().is_some());
                line.map(|line| Ok(puzzle(system.clone(), &start(&system, &line)?))).transpose()
            })
        },
    );
    Ok(game
        .option(SIZE)
        .option(GameOption::SYMBOLS)
        .recognised_with(|_, _| false)
        .with_solved_board(move |setup| {
            let solved = with_size(&solved, setup)?;
            let goal = |place| solved.definition.goals[0].allowed(place).only();
            let state = (0..solved.places()).map(goal).collect::<Option<Vec<_>>>();
            let partial = || {
                InputError::new("its GOAL does not give every value, so give a start too")
                    .in_file(name)
            };
            Ok(puzzle(solved.clone(), &state.ok_or_else(partial)?))
        }))
}

/// `system`, with pictures in the rows and columns of `--size`.
fn with_size(system: &Arc<System>, setup: &Setup) -> Result<Arc<System>> {
    match size(setup)? {
        None => Ok(system.clone()),
        Some((rows, cols)) if rows * cols == system.places() => {
            Ok(System::shared(Definition { picture_cols: Some(cols), ..system.definition.clone() }))
        }
        Some(_) => Err(option_error(
            &SIZE,
            format!(" must have {} cells, one for each place", system.places()),
        )),
    }
}

#[derive(Clone, Copy)]
struct Word<'a> {
    line: &'a Line,
    text: &'a str,
}

/// A word that begins with `#` or `;` begins a comment.
fn words(line: &Line) -> impl Iterator<Item = Word<'_>> {
    let words = line.text().split_whitespace().take_while(|word| !word.starts_with(['#', ';']));
    words.map(move |text| Word { line, text })
}

impl Word<'_> {
    fn is(self, other: &str) -> bool {
        self.text.eq_ignore_ascii_case(other)
    }

    fn error(self, message: String) -> InputError {
        self.line.error(self.line.span_of(self.text), message)
    }

    fn value_in(self, domain: &[String]) -> Option<Value> {
        domain.iter().position(|name| self.is(name))?.try_into().ok()
    }

    fn not_in(self, domain: &[String]) -> InputError {
        let names = match domain {
            [first, second, .., last] if domain.len() > 12 => {
                format!("{first} {second} ... {last}")
            }
            _ => domain.join(" "),
        };
        self.error(format!("`{}` is not a value of this place; its values are {names}", self.text))
    }

    /// The number of a count, which is from 1 to `most`.
    fn count(self, most: usize, what: &str) -> Result<usize> {
        let count = self.text.parse().ok().filter(|count| (1..=most).contains(count));
        count.ok_or_else(|| self.error(format!("expected the number of {what}, from 1 to {most}")))
    }
}

fn start(system: &System, line: &Line) -> Result<Vec<Value>> {
    let domains = &system.definition.domains;
    let mut words: Vec<_> = words(line).collect();
    // A list, as a spreadsheet or Python prints it.
    if !domains.iter().flat_map(|names| names.iter()).any(|name| name.contains(is_punctuation)) {
        let parts = words.iter().flat_map(|word| word.text.split(is_punctuation));
        words = parts.filter(|text| !text.is_empty()).map(|text| Word { line, text }).collect();
    }
    if words.len() != domains.len() {
        let (given, places) = (words.len(), domains.len());
        return Err(line.whole_error(format!(
            "a start is one line of {places} values, and this line has {given}"
        )));
    }
    let value = |(word, domain): (Word, &Arc<[String]>)| {
        word.value_in(domain).ok_or_else(|| word.not_in(domain))
    };
    words.into_iter().zip(domains).map(value).collect()
}

fn is_punctuation(letter: char) -> bool {
    ",[]()'\"".contains(letter)
}

/// What a word of a rule says about its place.
enum Term {
    Nothing,
    Value(Value),
    Variable(Variable),
}

/// The number of a domain, and a name in upper case. The same name in another domain is another variable.
type Variable = (usize, String);

struct Reader<'a> {
    rest: &'a [Word<'a>],
    /// The word that was taken last.
    last: Option<Word<'a>>,
    /// The name and the values of each domain.
    domains: Vec<(String, Arc<[String]>)>,
    /// The number of each place's domain.
    places: Vec<usize>,
    rules: Vec<(String, Operator, Decimal)>,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a [Word<'a>]) -> Self {
        Self { rest, last: None, domains: Vec::new(), places: Vec::new(), rules: Vec::new() }
    }

    fn take(&mut self, count: usize, what: &str) -> Result<&'a [Word<'a>]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let message = format!("the file ends here, but {what} should follow");
            let last = self.rest.last().copied().or(self.last);
            return Err(
                last.map_or_else(|| InputError::new("it has no rules"), |it| it.error(message))
            );
        };
        (self.rest, self.last) = (rest, taken.last().copied());
        Ok(taken)
    }

    fn take_keyword(&mut self, keyword: &str) -> bool {
        self.rest.first().is_some_and(|word| word.is(keyword)) && self.take(1, "").is_ok()
    }

    fn definition(mut self) -> Result<Definition> {
        while self.take_keyword("DOMAIN") {
            self.named_domain()?;
        }
        let count = self.take(1, "the number of places")?[0];
        let hint = if self.domains.is_empty() {
            "places"
        } else {
            "places after the last DOMAIN's values"
        };
        let places = count.count(MOST_PLACES, hint)?;
        for &word in self.take(places, "the domain of each place")? {
            let domain = self.domain(word)?;
            self.places.push(domain);
        }
        let (mut goals, mut rules) = (Vec::new(), 0);
        while let Some(&first) = self.rest.first() {
            if self.take_keyword("GOAL") {
                let words = self.right_side("values")?;
                goals.push(self.tests(words)?.0);
            } else {
                rules += 1;
                self.rule(rules)?;
            }
            if goals.len() > MOST_GOALS {
                return Err(first.error(format!("a game has at most {MOST_GOALS} goals")));
            }
        }
        if goals.is_empty() {
            return Err(InputError::new("it has no GOAL"));
        }
        let domains = self.places.iter().map(|&domain| self.domains[domain].1.clone()).collect();
        Ok(Definition {
            domains,
            cols: None,
            picture_cols: None,
            gap: " ".into(),
            json: BTreeMap::new(),
            rules: self.rules,
            goals,
        })
    }

    fn named_domain(&mut self) -> Result<()> {
        let head = self.take(2, "a domain's name and size")?;
        let (name, size) = (head[0], head[1].count(MOST_VALUES, "values")?);
        if digits(name).is_some() || self.domains.iter().any(|known| name.is(&known.0)) {
            return Err(name.error(format!("there is a domain `{}` already", name.text)));
        }
        let mut values = Vec::new();
        for word in self.take(size, "the domain's values")? {
            if word.value_in(&values).is_some() {
                return Err(word.error(format!("the domain has the value `{}` twice", word.text)));
            }
            values.push(word.text.to_owned());
        }
        self.domains.push((name.text.to_owned(), values.into()));
        Ok(())
    }

    /// The number of the domain that `word` names. `3` is 0 to 2, and `3N` is 1 to 3.
    fn domain(&mut self, word: Word) -> Result<usize> {
        if let Some(known) = self.domains.iter().position(|known| word.is(&known.0)) {
            return Ok(known);
        }
        let unknown = || {
            word.error(format!(
                "expected the domain of place {}, but there is no domain `{}`",
                self.places.len(),
                word.text
            ))
        };
        let digits = digits(word).ok_or_else(unknown)?;
        let (first, size) = (
            word.text.len() - digits.len(),
            Word { text: digits, ..word }.count(MOST_VALUES, "values")?,
        );
        self.domains
            .push((word.text.to_owned(), (first..first + size).map(|it| it.to_string()).collect()));
        Ok(self.domains.len() - 1)
    }

    /// How many words come before the next keyword, and whether that is `=>`.
    fn run(&self) -> (usize, bool) {
        let places = self.places.len();
        let is_keyword = |at: usize, word: &Word| {
            let is_value = |&domain: &usize| word.value_in(&self.domains[domain].1).is_some();
            KEYWORDS.iter().any(|it| word.is(it))
                && !(at != places && self.places.get(at % places).is_some_and(is_value))
        };
        let run =
            self.rest.iter().enumerate().take_while(|(at, word)| !is_keyword(*at, word)).count();
        (run, self.rest.get(run).is_some_and(|word| word.is("=>")))
    }

    /// Whether the word after `skip` others is the first of its line.
    fn begins_line(&self, skip: usize) -> bool {
        let before = skip.checked_sub(1).map_or(self.last, |at| self.rest.get(at).copied());
        before
            .zip(self.rest.get(skip))
            .is_some_and(|(before, word)| before.line.number() < word.line.number())
    }

    /// The tests of a rule.
    fn left_side(&mut self) -> Result<&'a [Word<'a>]> {
        let ((run, ends_in_arrow), places, first) = (self.run(), self.places.len(), self.rest[0]);
        // The words before the next rule's tests, or before a GOAL or the end.
        let extra = if ends_in_arrow { run.saturating_sub(places) } else { run };
        let ends_line = extra == self.rest.len() || self.begins_line(extra);
        if extra > 0 && ends_line && !self.begins_line(0) {
            let causes = "a LABEL is one word, and there is one domain for each place";
            return Err(first
                .error(format!("unexpected `{}` at the end of this line; {causes}", first.text)));
        } else if !ends_in_arrow || run >= 2 * places + 2 {
            return Err(first
                .line
                .whole_error("expected a GOAL, or a rule, which has `=>` between spaces"));
        }
        self.vector(run, "tests")
    }

    /// The actions of a rule, or a goal. Words may go on to the next line, so a missing one would take the
    /// first of the next rule. That is reported here, where it is missing.
    fn right_side(&mut self, what: &str) -> Result<&'a [Word<'a>]> {
        let ((run, ends_in_arrow), places) = (self.run(), self.places.len());
        let given = match run.checked_sub(places) {
            Some(_) if self.begins_line(places) => places,
            // The tests of the next rule are a part of the run.
            Some(own @ 1..) if ends_in_arrow && self.begins_line(own) => own,
            Some(_) if ends_in_arrow => places,
            _ => run,
        };
        self.vector(given, what)
    }

    /// The next `given` words, which must be one for each place.
    fn vector(&mut self, given: usize, what: &str) -> Result<&'a [Word<'a>]> {
        let places = self.places.len();
        match self.rest[..given].first().copied().or(self.last) {
            Some(word) if given != places => Err(word.line.whole_error(format!(
                "expected {places} {what}, one for each place, but found {given}"
            ))),
            _ => self.take(places, what),
        }
    }

    fn term(&self, place: usize, word: Word, is_test: bool) -> Result<Term> {
        let domain = &self.domains[self.places[place]].1;
        // A star says that a test is sure to pass. Older versions of PSVN write it as `+` or `\`.
        let unstarred =
            word.text.strip_prefix(['*', '+', '\\']).filter(|_| word.value_in(domain).is_none());
        let word = Word { text: unstarred.unwrap_or(word.text), ..word };
        match word.value_in(domain) {
            _ if word.is("-") || (is_test && unstarred.is_some()) => Ok(Term::Nothing),
            Some(value) => Ok(Term::Value(value)),
            None if word.text.is_empty() || word.text.parse::<i64>().is_ok() => {
                Err(word.not_in(domain))
            }
            None => Ok(Term::Variable((self.places[place], word.text.to_ascii_uppercase()))),
        }
    }

    /// The condition, and the first place of each variable.
    fn tests(&self, words: &[Word]) -> Result<(Condition, BTreeMap<Variable, usize>)> {
        let (mut condition, mut bound) = (Condition::default(), BTreeMap::new());
        for (place, &word) in words.iter().enumerate() {
            match self.term(place, word, true)? {
                Term::Nothing => {}
                Term::Value(value) => condition.require(place, Values::of(value)),
                Term::Variable(name) => {
                    let first = *bound.entry(name).or_insert(place);
                    condition.same.extend((first != place).then_some((first, place)));
                }
            }
        }
        Ok((condition, bound))
    }

    /// Reads a rule. It becomes one rule for each way to give values to the variables that no test binds.
    fn rule(&mut self, number: usize) -> Result<()> {
        let tests = self.left_side()?;
        self.take_keyword("=>");
        let actions = self.right_side("actions")?;
        let (name, cost) = self.label_and_cost(number)?;
        let (when, bound) = self.tests(tests)?;
        let (mut effects, mut unbound) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (place, &word) in actions.iter().enumerate() {
            match self.term(place, word, false)? {
                Term::Nothing => {}
                Term::Value(value) => effects.push((place, Effect::Set(value))),
                Term::Variable(name) => match bound.get(&name) {
                    Some(&source) => effects.push((place, Effect::Copy(source))),
                    None => unbound.entry(name).or_default().push(place),
                },
            }
        }
        let all_of = |(domain, _): &Variable| {
            Values::ALL.iter().take(self.domains[*domain].1.len()).collect()
        };
        let choices: Vec<_> = unbound.keys().map(all_of).enumerate().collect();
        if count_assignments(&choices) > MOST_RULES - self.rules.len() {
            let counted = "counting one for each value of a variable that no test binds";
            return Err(tests[0]
                .line
                .whole_error(format!("a game has at most {MOST_RULES} rules, {counted}")));
        } else if effects.is_empty() && unbound.is_empty() {
            return Ok(());
        }
        assignments(&mut vec![0; choices.len()], &choices, &mut |values| {
            let (mut name, mut effects) = (name.clone(), effects.clone());
            for (((domain, variable), places), &value) in unbound.iter().zip(values) {
                name = format!("{name} {variable}={}", self.domains[*domain].1[usize::from(value)]);
                effects.extend(places.iter().map(|&place| (place, Effect::Set(value))));
            }
            self.rules.push((name, Operator::new(when.clone(), effects), cost));
        });
        Ok(())
    }

    fn label_and_cost(&mut self, number: usize) -> Result<(String, Decimal)> {
        let (mut name, mut cost) = (None, None);
        loop {
            if name.is_none() && self.take_keyword("LABEL") {
                name = Some(self.take(1, "the rule's name")?[0].text.to_owned());
            } else if cost.is_none() && self.take_keyword("COST") {
                let word = self.take(1, "the rule's cost")?[0];
                let fault =
                    |_| word.error(format!("a cost is a whole number from 0 to {}", u32::MAX));
                cost = Some(word.text.parse::<u32>().map_err(fault)?);
            } else {
                let name = name.unwrap_or_else(|| format!("rule_{number}"));
                return Ok((name, Decimal(cost.unwrap_or(1).into())));
            }
        }
    }
}

/// The digits of a domain that is named by its size.
fn digits(word: Word<'_>) -> Option<&str> {
    let digits = word.text.strip_suffix(['N', 'n']).unwrap_or(word.text);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}
