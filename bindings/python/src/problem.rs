//! The rules of a problem that is written in Python.

use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use puzzle_search::lab::python_game::Heuristics;
use puzzle_search::{Decimal, Problem};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyIterator, PyList, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::callback::{self, Flaw, amount, attempt, noted, shown, type_of};

/// A state with more successors than this is taken to have no end of them.
const MOST_SUCCESSORS: usize = 1_000_000;
/// From here on, a float cannot tell a whole number from the next.
const FIRST_INEXACT: f64 = 9_007_199_254_740_992.0;

pub(crate) const HEURISTIC: &str = "the heuristic";

/// The parts of a problem, as the package finds them in each framework's.
#[derive(FromPyObject)]
pub(crate) struct Parts {
    start: Py<PyAny>,
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    pub(crate) draw: Py<PyAny>,
    /// Whether a successor is `(state, action, cost)`, as in CS188.
    has_state_first: bool,
    /// A sentence on how its heuristic is called, if that is not with the state.
    calling: String,
    goals: Option<Py<PyAny>>,
    predecessors: Option<Py<PyAny>>,
    pub(crate) heuristic_back: Option<Py<PyAny>>,
    /// Gets the start's first two moves as `(action, state)`, for a message to show.
    first_moves: Py<PyList>,
    pub(crate) graph: Option<Py<PyAny>>,
    pub(crate) problem: Py<PyAny>,
    /// What the problem's framework gives a heuristic.
    pub(crate) style: String,
    pub(crate) heuristics: Vec<Listed>,
    /// Gives the rows of labels of a state.
    pub(crate) labels: Option<Py<PyAny>>,
}

/// One of a problem's own heuristics.
#[derive(FromPyObject)]
pub(crate) struct Listed {
    pub(crate) name: String,
    about: String,
    guarantee: Option<String>,
    pub(crate) function: Py<PyAny>,
}

pub(crate) struct PyProblem {
    pub(crate) parts: Parts,
    pub(crate) start: State,
    pub(crate) heuristics: Heuristics,
    /// A function that is never sent to another process.
    pub(crate) secret: Option<Py<PyAny>>,
    /// The teacher's modules and the problem, once they are pickled.
    pub(crate) sent: OnceLock<[Arc<str>; 2]>,
    /// Python has only one of this number, which is the usual cost.
    one: Py<PyInt>,
    /// Whether any move so far has cost something other than one.
    has_prices: AtomicBool,
}

/// Any Python value.
pub(crate) struct Value(pub(crate) Py<PyAny>);

/// A hashable value. As in a `dict`, the hash is asked for once, and `==` decides between equal ones.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) value: Value,
    hash: isize,
}

impl Clone for Value {
    fn clone(&self) -> Self {
        Python::attach(|py| Self(self.0.clone_ref(py)))
    }
}

impl Value {
    /// `self == other`, which is false once any callback has raised.
    pub(crate) fn equals(&self, other: &Py<PyAny>) -> bool {
        self.0.is(other) || attempt(|py| self.0.bind(py).eq(other)) == Some(true)
    }
}

impl State {
    /// `origin` says where `value` came from, should it be no state.
    #[inline]
    pub(crate) fn new(value: Bound<'_, PyAny>, origin: impl FnOnce() -> String) -> PyResult<Self> {
        match value.hash() {
            Ok(hash) => Ok(Self { value: Value(value.unbind()), hash }),
            Err(error) => Err(unhashable(&value, error, &origin())),
        }
    }

    pub(crate) fn bind<'py>(&self, py: Python<'py>) -> &Bound<'py, PyAny> {
        self.value.0.bind(py)
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.value.equals(&other.value.0)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

#[cold]
fn unhashable(value: &Bound<'_, PyAny>, error: PyErr, origin: &str) -> PyErr {
    let (py, text) = (value.py(), shown(value));
    // Any other error is from the student's own `__hash__`.
    if !error.is_instance_of::<PyTypeError>(py) || !error.to_string().contains("unhashable") {
        let note = || format!("This was raised in hashing {text}, which is {origin}.");
        return noted(py, error, note);
    }
    PyTypeError::new_err(format!(
        "a state must be hashable, and {text}, which is {origin}, is not ({}); use a tuple for a list, a frozenset for a set or a dict's items, and @dataclass(frozen=True) for a class",
        error.value(py)
    ))
}

impl PyProblem {
    pub(crate) fn new(py: Python<'_>, parts: Parts) -> PyResult<Self> {
        let start = State::new(parts.start.bind(py).clone(), || "the start".to_owned())?;
        let one = PyInt::new(py, 1).unbind();
        let described = |it: &Listed| (it.name.clone(), it.about.clone(), it.guarantee.clone());
        let heuristics = parts.heuristics.iter().map(described).collect::<Vec<_>>().into();
        let (sent, has_prices) = (OnceLock::new(), AtomicBool::new(false));
        Ok(Self { parts, start, heuristics, secret: None, sent, one, has_prices })
    }

    /// Shows the garbage collector each Python object that this holds. None can be replaced, so
    /// any cycle passes through some mutable object too, which the collector can clear.
    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        // No `..`: a part that is added must be named here.
        let Parts {
            start,
            successors,
            is_goal,
            draw,
            has_state_first: _,
            calling: _,
            goals,
            predecessors,
            heuristic_back,
            first_moves,
            graph,
            problem,
            style: _,
            heuristics,
            labels,
        } = &self.parts;
        visit.call(first_moves)?;
        let always = [&self.start.value.0, start, successors, is_goal, draw, problem];
        let optional = [goals, predecessors, heuristic_back, graph, labels, &self.secret];
        let listed = heuristics.iter().map(|it| &it.function);
        let mut all = always.into_iter().chain(optional.into_iter().flatten()).chain(listed);
        all.try_for_each(|object| visit.call(object))
    }

    /// `error`, which `function` raised, with a note of the state that it was given.
    #[cold]
    pub(crate) fn blame(&self, error: PyErr, function: &str, state: &Bound<'_, PyAny>) -> PyErr {
        let start = self.start.bind(state.py());
        noted(state.py(), error, || {
            let calling = if function == HEURISTIC { &self.parts.calling } else { "" };
            let note =
                format!("This was raised in {function}, on the state {}.{calling}", shown(state));
            if state.get_type().is(start.get_type()) {
                return note;
            }
            let (this, usual) = (type_of(state), type_of(start));
            let types = format!("Its type is {this}, and the start's is {usual}");
            format!("{note} {types}: a successor is {}.", self.shape())
        })
    }

    fn shape(&self) -> &'static str {
        if self.parts.has_state_first {
            "(state, action, cost)"
        } else {
            "(action, state) or (action, state, cost)"
        }
    }

    fn list(
        &self,
        (function, what): (&Py<PyAny>, &str),
        from: &Bound<'_, PyAny>,
        mut visit: impl FnMut(Value, State, Decimal),
    ) -> PyResult<()> {
        let blame = |error| self.blame(error, what, from);
        let all = function.bind(from.py()).call1((from,)).map_err(blame)?;
        let is_wrong = all.is_instance_of::<PyDict>() || all.is_instance_of::<PyString>();
        let Some(items) = all.try_iter().ok().filter(|_| !is_wrong) else {
            return Err(self.no_list(from, &all));
        };
        let state_at = usize::from(!self.parts.has_state_first);
        for (count, item) in items.enumerate() {
            if count == MOST_SUCCESSORS {
                let why = format!("the state {} has more than {count} successors", shown(from));
                let fix = "list only the states that are one move away";
                return Err(PyValueError::new_err(format!("{why}; {fix}")));
            }
            let item = match item.map_err(blame)?.cast_into::<PyTuple>() {
                Ok(tuple) => tuple,
                // A list will do for a successor, but a string of two letters will not.
                Err(other) => match other.into_inner().cast_into::<PyList>() {
                    Ok(list) => list.to_tuple(),
                    Err(other) => return Err(self.misshapen(from, &other.into_inner())),
                },
            };
            let cost = match item.len() {
                2 => Some(1.0),
                3 => self.price(from, &item)?,
                _ => return Err(self.misshapen(from, &item)),
            };
            let next =
                State::new(item.get_item(state_at)?, || format!("a successor of {}", shown(from)))?;
            // A move of infinite cost is a way of saying that there is none.
            if let Some(cost) = cost {
                visit(Value(item.get_item(1 - state_at)?.unbind()), next, Decimal(cost));
            }
        }
        Ok(())
    }

    #[inline]
    fn price(&self, from: &Bound<'_, PyAny>, item: &Bound<'_, PyTuple>) -> PyResult<Option<f64>> {
        let cost = item.get_borrowed_item(2)?;
        if cost.is(&self.one) {
            return Ok(Some(1.0));
        }
        let price = amount(&cost).map_err(|flaw| self.mispriced(flaw, from, item, &cost))?;
        if price.is_some_and(|price| price >= FIRST_INEXACT) && cost.is_instance_of::<PyInt>() {
            return Err(self.mispriced(Flaw::TooLarge, from, item, &cost));
        }
        if price.is_some() && price != Some(1.0) {
            self.has_prices.store(true, Relaxed);
        }
        Ok(price)
    }

    #[cold]
    fn no_list(&self, from: &Bound<'_, PyAny>, all: &Bound<'_, PyAny>) -> PyErr {
        let fix = if all.is_instance_of::<PyDict>() {
            "for a dict of neighbours and costs, return [(to, to, cost) for to, cost in it.items()]"
        } else {
            "return the list, or [] if there are none"
        };
        let (from, all, shape) = (shown(from), shown(all), self.shape());
        let why = format!("the successors of {from} are {all}, and should be a list of {shape}");
        PyTypeError::new_err(format!("{why}; {fix}"))
    }

    #[cold]
    fn misshapen(&self, from: &Bound<'_, PyAny>, item: &Bound<'_, PyAny>) -> PyErr {
        let (from, item, shape) = (shown(from), shown(item), self.shape());
        PyTypeError::new_err(format!("a successor of {from} is {item}; make each a tuple {shape}"))
    }

    #[cold]
    fn mispriced(
        &self,
        flaw: Flaw,
        from: &Bound<'_, PyAny>,
        item: &Bound<'_, PyAny>,
        cost: &Bound<'_, PyAny>,
    ) -> PyErr {
        let (from, item, cost, shape) = (shown(from), shown(item), shown(cost), self.shape());
        let fix = match flaw {
            Flaw::IsNone | Flaw::NoNumber => &format!("is not a number; a successor is {shape}"),
            Flaw::Nan => "is not a number; look for inf - inf or 0 * inf",
            Flaw::Negative => {
                "is negative; no cheapest path is certain unless every cost is 0 or more"
            }
            Flaw::TooLarge => "is 2**53 or more, where sums are not exact; scale the costs down",
        };
        flaw.exception(format!("the successor {item} of {from} has the cost {cost}, which {fix}"))
    }
}

impl Problem for PyProblem {
    type State = State;
    type Action = Value;
    type Cost = Decimal;
    const CAN_FAIL: bool = true;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn is_goal(&self, state: &State) -> bool {
        let answer = attempt(|py| {
            let answer = self.parts.is_goal.bind(py).call1((state.bind(py),));
            let blame = |error| self.blame(error, "the goal test", state.bind(py));
            let answer = answer.map_err(blame)?;
            let is_goal = answer.is_truthy().map_err(blame)?;
            if is_goal && is_many(&answer) {
                return Err(PyTypeError::new_err(format!(
                    "the goal test returned {} for {}; return True or False. Is an == or an all() missing, or are two arguments swapped?",
                    shown(&answer),
                    shown(state.bind(py))
                )));
            }
            Ok(is_goal)
        });
        answer == Some(true)
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(Value, State, Decimal)) {
        attempt(|py| {
            let from = state.bind(py);
            let (is_start, noted) = (from.is(self.start.bind(py)), self.parts.first_moves.bind(py));
            let note_and_visit = |action: Value, next: State, cost| {
                if is_start && noted.len() < 2 {
                    noted.append((&action.0, &next.value.0)).ok();
                }
                visit(action, next, cost);
            };
            self.list((&self.parts.successors, "listing successors"), from, note_and_visit)?;
            // Code that changes a state does so from the first, and one more hash is then enough.
            if is_start && from.hash()? != state.hash {
                let why = format!("listing the start's successors changed it, to {}", shown(from));
                let fix = "make a new state for each successor";
                return Err(PyValueError::new_err(format!("{why}; {fix}")));
            }
            Ok(())
        });
    }

    fn goals(&self) -> Option<Vec<State>> {
        let goals = self.parts.goals.as_ref()?;
        let origin = || "one of the goals".to_owned();
        attempt(|py| {
            goals.bind(py).call0()?.try_iter()?.map(|goal| State::new(goal?, origin)).collect()
        })
    }

    fn predecessors(&self, state: &State, visit: impl FnMut(Value, State, Decimal)) {
        let Some(function) = &self.parts.predecessors else { return };
        attempt(|py| self.list((function, "listing predecessors"), state.bind(py), visit));
    }

    fn name(&self, state: &State) -> String {
        puzzle_search::puzzle::Puzzle::draw(self, state)
    }

    fn has_unit_costs(&self) -> bool {
        !self.has_prices.load(Relaxed)
    }

    fn has_failed(&self) -> bool {
        callback::has_failed()
    }
}

/// Whether `value` is true only for not being empty.
fn is_many(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyIterator>()
}

/// `str(value)`, without a final line break, and never empty.
pub(crate) fn text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(match value.str()?.to_string_lossy().trim_end_matches('\n') {
        "" => "''".to_owned(),
        text => text.to_owned(),
    })
}
