//! One question, checked and ready to be marked.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use toml::Spanned;

use super::file::{Source, Table, Text, typed};
use crate::course::check::Wanted;
use crate::engine::Algorithm;
use crate::host::parse_time;
use crate::lab::external::{file_of, is_python, split_function};
use crate::lab::grade::{Grader, Rubric};
use crate::lab::trace::mark_beginning;
use crate::lab::verify::Verifier;
use crate::lab::{self, Job, named_heuristic};
use crate::puzzle::{AnyPuzzle, Catalog, Context, Error, Game, Input, Request, Setup};
use crate::solver::OPTIONS;

/// A class shares the cores, so a search gets longer than it does in `check`.
const TIME_FOR_A_SEARCH: Duration = Duration::from_secs(5);
const TIME_TO_FIND_THE_OPTIMUM: Duration = Duration::from_secs(10);

/// Each kind of question, the other keys that it takes, and what it can require. The first kind whose
/// key is given is meant, so an order can name a `heuristic`.
const KINDS: [(&str, &str, &[&str]); 4] = [
    ("search", "algorithm adapter solvable duplicates game require timeout", &["better"]),
    (
        "order",
        "on boards index game options algorithm heuristic convention tie_break duplicates goal_test",
        &[],
    ),
    ("solution", "on boards index game options require", &["optimal"]),
    (
        "heuristic",
        "on boards index game options require against expanded max_nodes timeout convention tie_break duplicates goal_test",
        &["admissible", "consistent", "dominates", "equals"],
    ),
];

pub(super) struct Question {
    pub(super) name: String,
    pub(super) points: f64,
    pub(super) is_hidden: bool,
    /// The student's file, inside the submission.
    pub(super) file: PathBuf,
    /// The function in it, if it is code.
    pub(super) function: String,
    pub(super) requirements: Vec<String>,
    pub(super) task: Task,
}

pub(super) enum Task {
    Search {
        wanted: Wanted,
        adapter: Option<(PathBuf, String)>,
    },
    /// `tiers` are the points for at most so many nodes, the fewest nodes first.
    Heuristic {
        grader: Arc<Grader>,
        rubric: Box<Rubric>,
        tiers: Vec<(u64, f64)>,
    },
    Solution(Box<Verifier>),
    Order {
        puzzle: AnyPuzzle,
        request: Box<Request>,
    },
}

/// What a question is made from.
struct Reader<'a> {
    /// Errors that concern no single key mark its first line.
    whole: &'a Spanned<Table>,
    table: &'a Table,
    source: &'a Source,
    catalog: &'a Catalog,
    /// The game of its puzzles, if it names one.
    game: Option<Game>,
    context: &'a Context,
}

impl Question {
    pub(super) fn new(
        whole: &Spanned<Table>,
        source: &Source,
        catalog: &Catalog,
        context: &Context,
    ) -> Result<Self, Error> {
        let table = whole.as_ref();
        let named = |name: &Text| {
            catalog.find(name.as_ref(), &source.path("")).map_err(|error| source.blame(name, error))
        };
        let game = table.game.as_ref().filter(|_| table.search.is_none()).map(named).transpose()?;
        let reader = Reader { whole, table, source, catalog, game, context };
        let answers = [&table.search, &table.order, &table.solution, &table.heuristic];
        let kind =
            KINDS.iter().zip(answers).find_map(|(kind, answer)| Some((kind, answer.as_ref()?)));
        let (&(kind, keys, choices), answer) = kind.ok_or_else(|| {
            source.error(
                whole,
                "a question needs one of `search`, `heuristic`, `solution` and `order`",
            )
        })?;
        let is_foreign =
            |(key, _): &(&str, _)| *key != kind && !keys.split(' ').any(|own| own == *key);
        if let Some((key, span)) = table.special_keys().into_iter().find(is_foreign) {
            let takes = keys.replace(' ', ", ");
            return Err(source.error_at(
                span,
                format!("a question with `{kind}` takes no `{key}`; it takes {takes}"),
            ));
        }

        let mut requirements = reader.requirements(choices)?;
        let (file, function) = reader.answer(answer, kind)?;
        let task = match kind {
            "search" => reader.search(&function, &requirements)?,
            "heuristic" => reader.heuristic(&mut requirements)?,
            "solution" => reader.solution(&mut requirements)?,
            _ => reader.order()?,
        };
        let (name, is_hidden) = (table.name.as_ref().clone(), table.hidden);
        Ok(Self {
            name,
            points: reader.points(&task)?,
            is_hidden,
            file,
            function,
            requirements,
            task,
        })
    }

    /// The file of the heuristic that students' are compared with.
    pub(super) fn reference(&self) -> Option<PathBuf> {
        let Task::Heuristic { rubric, .. } = &self.task else { return None };
        rubric.reference().map(|(file, _)| file.to_owned())
    }

    pub(super) fn requires(&self, what: &str) -> bool {
        self.requirements.iter().any(|one| one == what)
    }
}

impl Reader<'_> {
    fn requirements(&self, choices: &[&str]) -> Result<Vec<String>, Error> {
        let all = self.source.texts(self.table.require.as_ref())?;
        match all.iter().find(|one| !choices.contains(&one.as_ref().as_str())) {
            Some(odd) => Err(self.source.error(
                odd,
                format!("`{odd}` cannot be required here; these can: {}", choices.join(", ")),
            )),
            None => Ok(all.into_iter().map(Spanned::into_inner).collect()),
        }
    }

    /// The student's file and function.
    fn answer(&self, answer: &Text, kind: &str) -> Result<(PathBuf, String), Error> {
        let text = answer.as_ref().as_str();
        let is_whole_file = matches!(kind, "solution" | "order")
            || (self.table.adapter.is_some() && is_python(text));
        let (file, function) = if is_whole_file { (text, "") } else { self.function(answer)? };
        let is_inside = Path::new(file)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if !is_inside || Path::new(file).file_name().is_none() {
            return Err(self.source.error(answer, "name a file inside the student's folder"));
        }
        Ok((file.into(), function.to_owned()))
    }

    fn function<'t>(&self, name: &'t Text) -> Result<(&'t str, &'t str), Error> {
        let is_name = |function: &str| {
            !function.is_empty() && function.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let parts = split_function(name.as_ref())
            .filter(|&(file, function)| is_python(file) && is_name(function));
        parts.ok_or_else(|| {
            self.source.error(name, "expected a file and a function, such as \"lab.py:search\"")
        })
    }

    /// A function in a file of the teacher's.
    fn own_function(&self, name: &Text) -> Result<(PathBuf, String), Error> {
        let (file, function) = self.function(name)?;
        Ok((
            self.source.existing_file(&Spanned::new(name.span(), file.to_owned()))?,
            function.to_owned(),
        ))
    }

    fn points(&self, task: &Task) -> Result<f64, Error> {
        let tiers = if let Task::Heuristic { tiers, .. } = task { &tiers[..] } else { &[] };
        let best = tiers.first().map(|&(_, points)| points);
        let Some(given) = &self.table.points else { return Ok(best.unwrap_or(1.0)) };
        match *given.as_ref() {
            points if !(0.0..=1e6).contains(&points) => {
                Err(self.source.error(given, "the points are a number from 0 to 1000000"))
            }
            points => match self.table.expanded.as_ref().filter(|_| best > Some(points)) {
                Some(tiers) => Err(self
                    .source
                    .error(tiers, format!("this gives more than the question's {points} points"))),
                None => Ok(points),
            },
        }
    }

    fn algorithm(&self) -> Result<Option<Algorithm>, Error> {
        let named = |name: &Text| {
            Algorithm::from_name(name.as_ref())
                .map_err(|why| self.source.error(name, format!("`{name}` is no algorithm: {why}")))
        };
        self.table.algorithm.as_ref().map(named).transpose()
    }

    fn timeout(&self) -> Result<Option<Duration>, Error> {
        let time = |given: &Spanned<_>| {
            parse_time(&typed(given.as_ref())).map_err(|why| self.source.error(given, why))
        };
        self.table.timeout.as_ref().map(time).transpose()
    }

    /// The rules that are given, for `algorithm`.
    fn request(&self, algorithm: Option<Algorithm>) -> Result<Request, Error> {
        let mut request = Request { algorithm, ..Request::default() };
        for (key, value) in self.table.rules() {
            for option in OPTIONS.iter().filter(|option| option.key == key) {
                option.set(&mut request, value.as_ref()).map_err(|why| {
                    self.source.error(value, format!("`{key}` cannot be `{value}`: {why}"))
                })?;
            }
            request.check_settings_apply().map_err(|error| self.source.blame(value, error))?;
        }
        Ok(request)
    }

    fn setup(&self) -> Setup {
        let options = self.table.options.iter().flat_map(Spanned::as_ref);
        options.fold(Setup::default(), |setup, (name, value)| {
            setup.with(&name.replace('_', "-"), &typed(value))
        })
    }

    /// The puzzles of `on` and of `boards`. There is at least one.
    fn puzzles(&self) -> Result<Vec<Job>, Error> {
        let Self { table, source, catalog, .. } = *self;
        let (game, setup) = (self.game.as_ref(), self.setup());
        let files =
            source.puzzle_files(table)?.into_iter().map(Input::open).zip(table.on.iter().cycle());
        let boards = source.texts(table.boards.as_ref())?.into_iter().zip(1..);
        let boards = boards
            .map(|(text, number)| Ok(Input::from_typed(format!("board {number}"), text.as_ref())));
        let mut all = Vec::new();
        for (input, key) in files.chain(boards.zip(table.boards.iter().cycle())) {
            let jobs = lab::jobs(catalog, game, &setup, std::iter::once(input));
            let jobs: Vec<_> = match &table.index {
                Some(index) => lab::pick(jobs, *index.as_ref()).into_iter().collect(),
                None => jobs.collect(),
            };
            if let Some(error) = jobs.iter().find_map(|job| job.puzzle.clone().err()) {
                return Err(source.blame(key, error));
            }
            all.extend(jobs);
        }
        if let Some(text) = game.and_then(Game::example).filter(|_| all.is_empty()) {
            let input = std::iter::once(Ok(Input::from_text("example", text)));
            all.extend(lab::jobs(catalog, game, &setup, input));
        }
        if all.is_empty() {
            return Err(source.error(
                self.whole,
                "this question needs puzzles: files in `on`, or texts in `boards`",
            ));
        }
        Ok(all)
    }

    fn one_puzzle(&self) -> Result<AnyPuzzle, Error> {
        match &self.puzzles()?[..] {
            [only] => Ok(only.puzzle.clone()?),
            _ => Err(self.about_puzzles(Error::Request(
                "this question takes one puzzle; `index` picks one from a file".into(),
            ))),
        }
    }

    /// `error`, at the line that names the puzzles.
    fn about_puzzles(&self, error: Error) -> Error {
        match self.table.on.as_ref().or(self.table.boards.as_ref()) {
            Some(key) => self.source.blame(key, error),
            None => error,
        }
    }

    fn search(&self, function: &str, requirements: &[String]) -> Result<Task, Error> {
        let Self { table, source, .. } = *self;
        let game = table.game.as_ref().map(|name| name.as_ref().as_str());
        let mut wanted =
            Wanted::new(function, self.algorithm()?, game).map_err(|error| {
                match table
                    .game
                    .as_ref()
                    .filter(|_| game != Some("rushhour"))
                    .or(table.algorithm.as_ref())
                {
                    Some(value) => source.blame(value, error),
                    None => source.blame(self.whole, error),
                }
            })?;
        if let Some(require) =
            table.require.as_ref().filter(|_| !requirements.is_empty() && !wanted.is_rushhour)
        {
            return Err(source.error(require, "`better` is only for the Rush Hour assignment"));
        }
        wanted.skips_own_heuristic = requirements.is_empty();
        wanted.duplicates = self.request(None)?.duplicates;
        wanted.is_solvable = table.solvable.as_ref().is_some_and(|given| *given.as_ref());
        wanted.time = self.timeout()?.unwrap_or(TIME_FOR_A_SEARCH);
        Ok(Task::Search {
            wanted,
            adapter: table.adapter.as_ref().map(|name| self.own_function(name)).transpose()?,
        })
    }

    fn heuristic(&self, requirements: &mut Vec<String>) -> Result<Task, Error> {
        let Self { table, source, context, .. } = *self;
        let compares = requirements.iter().any(|one| one == "dominates" || one == "equals");
        match (&table.require, &table.against) {
            (Some(require), None) if compares => {
                return Err(
                    source.error(require, "this needs `against`: the heuristic to compare with")
                );
            }
            (Some(require), Some(_)) if !compares => {
                return Err(
                    source.error(require, "with `against`, require `dominates` or `equals` too")
                );
            }
            (None, None) => requirements.push("admissible".to_owned()),
            (None, Some(_)) => requirements.extend(["admissible", "dominates"].map(str::to_owned)),
            _ => {}
        }
        let (jobs, tiers) = (self.puzzles()?, self.tiers()?);
        let against = table.against.as_ref().map(|name| self.rival(name, &jobs)).transpose()?;
        let settings = self.request(Some(Algorithm::AStar))?;
        let rubric = Box::new(Rubric {
            against,
            settings,
            timeout: self.timeout()?,
            most_expanded: tiers.last().map_or(0, |&(nodes, _)| nodes),
            ..Rubric::default()
        });
        let mut context = context.clone();
        context.limits.max_nodes = table.max_nodes.as_ref().map(|given| *given.as_ref());
        let grader = Grader::new(jobs.into_iter(), &rubric, &context)
            .map_err(|error| self.about_puzzles(error))?;
        Ok(Task::Heuristic { grader: Arc::new(grader), rubric, tiers })
    }

    /// A heuristic of the game's or of the teacher's, which works on each of `jobs`.
    fn rival(&self, name: &Text, jobs: &[Job]) -> Result<crate::puzzle::HeuristicSource, Error> {
        let own = file_of(name.as_ref()).map(|_| self.own_function(name)).transpose()?;
        let full = own.map_or(name.as_ref().clone(), |(file, function)| {
            format!("{}:{function}", file.display())
        });
        let checked = named_heuristic(&full).and_then(|heuristic| {
            for puzzle in jobs.iter().flat_map(|job| &job.puzzle) {
                let ready = puzzle.heuristic(&heuristic, self.context)?;
                crate::Heuristic::estimate(&ready, puzzle, &crate::Problem::start(puzzle));
                ready.check()?;
            }
            Ok(heuristic)
        });
        checked.map_err(|error| self.source.blame(name, error))
    }

    fn tiers(&self) -> Result<Vec<(u64, f64)>, Error> {
        let Some(given) = &self.table.expanded else { return Ok(Vec::new()) };
        let tier = |(nodes, &points): (&String, &f64)| {
            Some((nodes.replace('_', "").parse().ok()?, points))
                .filter(|_| (0.0..=1e6).contains(&points))
        };
        let tiers: Option<Vec<(u64, f64)>> = given.as_ref().iter().map(tier).collect();
        let mut tiers = tiers.filter(|all| !all.is_empty()).ok_or_else(|| {
            self.source.error(
                given,
                "expected numbers of nodes with their points, such as { 6000 = 2, 3000 = 4 }",
            )
        })?;
        tiers.sort_by_key(|&(nodes, _)| nodes);
        if tiers.windows(2).any(|pair| pair[0].1 < pair[1].1) {
            return Err(self
                .source
                .error(given, "this gives more points for more nodes; write NODES = POINTS"));
        }
        Ok(tiers)
    }

    fn solution(&self, requirements: &mut Vec<String>) -> Result<Task, Error> {
        requirements.extend(self.table.require.is_none().then(|| "optimal".to_owned()));
        let puzzle = self.one_puzzle()?;
        let refusal = |why: &str| self.about_puzzles(Error::Request(why.to_owned()));
        let limits = self.context.limits.clone().timeout(TIME_TO_FIND_THE_OPTIMUM);
        let request =
            if requirements.is_empty() { Request::default() } else { Request::for_proof() };
        let status = puzzle.solve(&request, &self.context.with_limits(limits))?.outcome.status;
        self.context.limits.check()?;
        match status {
            crate::engine::Status::Unsolvable => {
                return Err(refusal("this puzzle has no solution"));
            }
            crate::engine::Status::Solved(solution) if solution.optimal => {}
            _ if requirements.is_empty() => {}
            _ => {
                return Err(refusal(
                    "no optimum was proven in 10 s; choose an easier puzzle, or write `require = []`",
                ));
            }
        }
        let game = self.game.as_ref().or(self.catalog.game(puzzle.game()));
        let game = game.ok_or_else(|| refusal("its game is not known"))?;
        Ok(Task::Solution(Box::new(Verifier::new(game, &self.setup(), &puzzle))))
    }

    fn order(&self) -> Result<Task, Error> {
        let Self { table, source, context, .. } = *self;
        let Some(algorithm) = &table.algorithm else {
            return Err(
                source.error(self.whole, "an order needs the `algorithm` whose order it is")
            );
        };
        let (puzzle, mut request) = (self.one_puzzle()?, self.request(self.algorithm()?)?);
        request.heuristic = table.heuristic.as_ref().map(|name| name.as_ref().as_str().into());
        let culprit = table.heuristic.as_ref().unwrap_or(algorithm);
        mark_beginning(&puzzle, &request, &[String::new()], context)
            .map_err(|error| source.blame(culprit, error))?;
        Ok(Task::Order { puzzle, request: Box::new(request) })
    }
}
