//! Graphs in JSON and Python: a dict of neighbours, a list of edges, and a matrix as a list.

use std::collections::{HashMap, HashSet};

use serde_json::value::RawValue;

use super::attributes::{Attributes, FROM_NAMES, TO_NAMES, has_word};
use super::draft::Draft;
use super::estimates::{self, Estimates};
use super::text::Form;
use super::text::matrix::{self, Matrix};
use super::text::rows::{Row, split};
use super::values::{cost_of, indent_of, is_among, name_of, take};
use super::{ESTIMATES, node_link};
use crate::games::lease;
use crate::games::notation::{Entries, Json, Pair, Role};
use crate::input::{Input, Result};
use crate::message::{Mention, message};
use crate::puzzle::Setup;

pub(super) fn resembles(json: &Json) -> bool {
    let text = json.text();
    let is_for_a_board = |(key, value): &Pair<'_>| {
        let is_cells = value.get().matches(',').count() > 2 && !value.get().contains('"');
        ["board", "size", "seed"].contains(&key.get().trim_matches('"'))
            || (is_cells && Role::of(key.get()) == Some(Role::Goal))
    };
    if json.is_list() {
        let edges = json.parse::<Vec<(String, String, serde_json::Number)>>();
        let has_attributes =
            ["\"weight\"", "\"source\"", "\"from\""].iter().any(|key| text.contains(key));
        return edges.is_ok_and(|edges| !edges.is_empty())
            || (has_attributes && !json.has_pieces());
    }
    ["\"edges", "\"goals", "\"directed"].iter().any(|key| text.contains(key))
        || (text.get(1..).is_some_and(|inside| inside.contains(['{', '[']))
            && !json.has_pieces()
            && !json.parse().is_ok_and(|Entries(entries)| entries.iter().any(is_for_a_board)))
}

/// The next graph. Objects with `edges` may be many to a file. Any other graph is the only one in
/// its file, where a dict of numbers is its estimates.
pub(super) fn next(input: &mut Input, setup: &Setup) -> Result<Option<Draft>> {
    let (mut graph, mut estimates, mut indent) = (None::<Draft>, None, usize::MAX);
    while let Some(json) = take(input, indent)? {
        let is_first = indent == usize::MAX;
        indent = indent.min(indent_of(json.first_line().text()));
        let draft = if json.is_list() {
            if !json.text()[1..].trim_start().starts_with(['[', '{']) {
                continue;
            }
            let read = list(&json, input, setup);
            // Below the graph, a list that joins none of its nodes is a part of some program.
            let adds_to = |graph| read.as_ref().is_ok_and(|draft| draft.adds_to(graph));
            if !graph.as_ref().is_none_or(adds_to) {
                continue;
            }
            read?
        } else {
            let Entries(entries) = json.parse()?;
            let is_table = estimates::is_table(&entries);
            if is_first && node_link::has_our_keys(&entries) {
                return node_link::read(&json, input, setup).map(Some);
            } else if entries.is_empty() || (is_table && setup.get(ESTIMATES.name).is_some()) {
                continue;
            } else if is_table {
                if estimates.replace(Estimates::in_object(&json, &entries)?).is_some() {
                    let text = "this is a second dict of estimates; give the correct one with ";
                    return Err(json.error(message![text, Mention::setting("estimates", "FILE")]));
                }
                continue;
            } else if graph.is_none() {
                refuse_other_dicts(&json, &entries)?;
            }
            let named = entries.iter().map(|&(key, value)| Ok((name_of(&json, key)?, key, value)));
            let lists = named.collect::<Result<Vec<_>>>()?;
            neighbours(&json, &lists, Draft::new("a dict of neighbours", input.limits()), setup)?
        };
        if graph.replace(draft).is_some() {
            return Err(json.error("this looks like a second graph; keep one in the file"));
        }
    }
    if let Some(graph) = &mut graph {
        graph.estimates = estimates.unwrap_or_default();
    }
    Ok(graph)
}

/// A list of lists: edges, a matrix, or the neighbours of nodes that count from 0.
fn list(json: &Json, input: &Input, setup: &Setup) -> Result<Draft> {
    let limits = input.limits();
    // The rows are cut as text, because NumPy prints no commas.
    let inside = &json.text()[1..];
    let is_flat =
        !inside.contains('{') && inside.split(']').all(|row| row.matches('[').count() <= 1);
    let texts = || inside.split('[').skip(1).filter_map(|row| Some(row.split_once(']')?.0));
    let count = texts().count();
    let is_square = is_flat && texts().take(2).all(|row| row.len() + 1 >= count);
    let _lease = lease(&limits, if is_square { 16 * inside.len() } else { 0 })?;
    let row = |text| (json.cell_of(text), split(text, if text.contains(',') { ',' } else { ' ' }));
    let (cells, fields): (Vec<_>, Vec<_>) = texts().filter(|_| is_square).map(row).unzip();
    let rows: Vec<_> = (cells.iter().zip(fields))
        .map(|(cell, fields)| Row { line: &cell.line, text: cell.text(), fields })
        .collect();

    let form = Form::given(setup).map_or_else(|| form_of(json, &rows, setup), Ok)?;
    if form == Form::Matrix {
        return matrix::read(&rows, setup, &limits);
    }
    let items: Vec<&RawValue> = json.parse()?;
    if form == Form::AdjacencyList {
        let lists: Vec<_> =
            items.iter().enumerate().map(|(at, &list)| (at.to_string(), list, list)).collect();
        return neighbours(json, &lists, Draft::new(form.description(), limits), setup);
    }
    let mut draft = Draft::new("a list of edges", limits);
    node_link::add_edges(&mut draft, json, &items, &HashMap::new(), setup).map(|()| draft)
}

/// The one form whose evidence the list has. `rows` are its rows, if it may be square.
fn form_of(json: &Json, rows: &[Row<'_>], setup: &Setup) -> Result<Form> {
    // The name of the variable, or tuples, may say what it is.
    let (name, code) = json.first_line().text().split_once(['[', '{']).unwrap_or_default();
    let is_edges =
        has_word(name, &["edges", "edge", "arcs", "roads"]) || code.trim_start().starts_with('(');
    let lists = json.parse::<Vec<Vec<usize>>>().unwrap_or_default();
    let leads = |from: usize, to: usize| lists.get(from).is_some_and(|list| list.contains(&to));
    let are_neighbours = |(from, list): (usize, &Vec<usize>)| {
        list.iter().all(|&to| to < lists.len() && to != from)
            && list.iter().collect::<HashSet<_>>().len() == list.len()
    };
    let lists_neighbours =
        lists.len() > 2 && !is_edges && lists.iter().enumerate().all(are_neighbours);
    let is_ragged = lists.iter().any(|list| list.len() != lists[0].len());
    let is_symmetric =
        || lists.iter().enumerate().all(|(from, list)| list.iter().all(|&to| leads(to, from)));
    match Matrix::find(rows, setup) {
        Some(matrix) if !matrix.could_be_edges() || has_word(name, &["matrix", "mat"]) => {
            Ok(Form::Matrix)
        }
        Some(matrix) if is_edges || matrix.is_surely_edges(setup) => Ok(Form::EdgeList),
        Some(matrix) => Err(matrix.error(Form::EdgeList.either(Form::Matrix))),
        None if lists_neighbours && lists.iter().any(|list| !matches!(list.len(), 2 | 3)) => {
            Ok(Form::AdjacencyList)
        }
        None if lists_neighbours && (is_ragged || is_symmetric()) => {
            Err(json.error(Form::EdgeList.either(Form::AdjacencyList)))
        }
        None if rows.iter().any(|row| row.fields.len() > 3) && !is_edges => Ok(Form::Matrix),
        None => Ok(Form::EdgeList),
    }
}

/// Refuses the dicts that look like a dict of neighbours, such as that of a pandas table.
fn refuse_other_dicts(json: &Json, entries: &[Pair<'_>]) -> Result<()> {
    let column = |names: &[&str]| {
        entries.iter().find(|(key, _)| is_among(key.get().trim_matches('"'), names))
    };
    let length = |raw: &RawValue| {
        let list = || serde_json::from_str::<Vec<&RawValue>>(raw.get()).map(|all| all.len());
        serde_json::from_str(raw.get()).map_or_else(|_| list(), |Entries(all)| Ok(all.len())).ok()
    };
    let is_a_value = |key: &RawValue| entries.iter().any(|(_, it)| it.get().contains(key.get()));
    let ends = column(&FROM_NAMES).zip(column(&TO_NAMES));
    let is_edges =
        ends.is_some_and(|((_, from), (key, to))| length(from) == length(to) && !is_a_value(key));
    let is_zero = |(_, value): &&Pair<'_>| value.get().parse() == Ok(0.0);
    let zeros = |raw: &RawValue| {
        serde_json::from_str(raw.get()).map_or(0, |Entries(all)| all.iter().filter(is_zero).count())
    };
    let is_matrix = entries.iter().all(|(_, value)| length(value) == Some(entries.len()))
        && entries.iter().any(|(_, value)| zeros(value) > 1);
    let is_matrix_row = |(at, (_, value)): (usize, &(_, &RawValue))| {
        let row = serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default();
        row.len() == entries.len() && matrix::is_no_edge(row[at].get())
    };
    let is_wrapper = column(&["graph", "matrix", "adjacency", "adj"]).is_some_and(|(key, it)| {
        it.get().matches(['{', '[']).count() > 1 && json.text().matches(key.get()).count() == 1
    });
    Err(json.error(if is_edges {
        "this is a pandas table of edges by its columns, which is not read; save it with to_csv"
    } else if is_matrix {
        "this may be a pandas adjacency matrix, in which 0 is no edge, or a dict of neighbours, in which 0 is a cost; save a matrix with to_csv, or edges of cost 0 as an edge list"
    } else if entries.len() > 2 && entries.iter().enumerate().all(is_matrix_row) {
        "this is an adjacency matrix in a dict, which is not read; write it as a list of rows"
    } else if is_wrapper {
        "expected the graph itself, and not an object that has it under a key"
    } else {
        return Ok(());
    }))
}

/// Each of `lists` is a node, where it stands, and its neighbours: a dict with the costs or with
/// networkx's attributes, a list of pairs, or a list of names.
fn neighbours(
    json: &Json,
    lists: &[(String, &RawValue, &RawValue)],
    mut draft: Draft,
    setup: &Setup,
) -> Result<Draft> {
    const EXPECTED: &str = "this node's neighbours: a dict with the costs, or a list of names or of (name, cost) pairs";
    let is_text = |raw: &RawValue| raw.get().starts_with('"');
    let is_dict = |raw: &RawValue| raw.get().starts_with('{');
    let (mut listed, mut shape, mut attributes) = (HashSet::new(), None, Attributes::new(setup));
    for &(ref name, key, value) in lists {
        let from = draft.declare(name)?;
        if !listed.insert(from) {
            return Err(json.cell(key).error(format!("`{name}` is listed twice")));
        }
        let steps: Vec<_> = if is_dict(value) {
            let Entries(steps) = json.value(value, EXPECTED)?;
            steps.into_iter().map(|(to, cost)| (to, Some(cost))).collect()
        } else {
            let items = json.value::<Option<Vec<&RawValue>>>(value, EXPECTED)?.unwrap_or_default();
            let step = |&item: &_| match serde_json::from_str::<[&RawValue; 2]>(RawValue::get(item))
            {
                Ok([cost, to]) if is_text(to) && !is_text(cost) => (to, Some(cost)),
                Ok([to, cost]) => (to, Some(cost)),
                Err(_) => (item, None),
            };
            items.iter().map(step).collect()
        };
        for &(to, price) in &steps {
            // `["B", 3]` is a pair that lacks its brackets, and not two names.
            if *shape.get_or_insert(price.map(is_dict)) != price.map(is_dict)
                || is_text(to) != is_text(steps[0].0)
            {
                return Err(json.cell(to).error("expected a neighbour that is written as the others are; all have a cost, or none"));
            }
            let ends = [from, draft.declare(&name_of(json, to)?)?];
            let Some(dict) = price.filter(|price| is_dict(price)) else {
                let cost = price.map(|price| cost_of(json, price, "a cost")).transpose()?;
                draft.join(ends, cost.unwrap_or(1.into()))?;
                continue;
            };
            // A multigraph has a dict for each of its parallel edges.
            let Entries(pairs) = json.value(dict, EXPECTED)?;
            let is_multiple = !pairs.is_empty() && pairs.iter().all(|(_, value)| is_dict(value));
            let parallel = pairs.iter().map(|(_, edge)| *edge);
            for edge in if is_multiple { parallel.collect() } else { vec![dict] } {
                let Entries(pairs) = json.value(edge, EXPECTED)?;
                draft.join(ends, 1.into())?;
                attributes.push(node_link::texts(&pairs), |fault| json.cell(edge).error(fault))?;
            }
        }
    }
    draft.lists_neighbours = true;
    attributes.apply(&mut draft, Some("weight")).map(|()| draft)
}
