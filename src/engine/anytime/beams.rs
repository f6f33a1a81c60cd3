//! One beam search: breadth-first, keeping only the most promising nodes of each layer.

use super::novelty::Novelty;
use crate::engine::outcome::{Closest, Dropped, is_closer, valid};
use crate::engine::solution::Actions;
use crate::engine::{Counts, Event, Fate, NewNode, NodeStore, Observer, Status, Stop, Watch};
use crate::frontier::{NodeId, Score};
use crate::model::cost::Ordered;
use crate::model::{Cost, Heuristic, Problem};

/// A beam that has lost nodes ends after this many layers, and more if it is wide, without getting
/// nearer a goal. In a vast space it could otherwise wander for ever.
const PATIENCE: usize = 30;

/// What the beams of one anytime search share.
pub(super) struct Beams<'a, P: Problem, H, O> {
    pub(super) problem: &'a P,
    pub(super) heuristic: &'a H,
    pub(super) observer: O,
    pub(super) watch: Watch,
    pub(super) counts: Counts,
    pub(super) dropped: Dropped,
    pub(super) closest: Option<Closest<P>>,
}

/// What one beam found.
pub(super) struct Sweep<P: Problem> {
    /// The best solution under the cost that it had to beat.
    pub(super) found: Option<Status<P>>,
    /// The least `f` of a node that did not fit the beam. Any better solution passes through one.
    pub(super) least_lost: Option<P::Cost>,
}

/// The successors of one layer, each state once.
struct Layer<P: Problem> {
    states: NodeStore<P::State, P::Cost>,
    actions: Actions<P>,
    ranked: Ranked<P::Cost>,
}

type Ranked<C> = Vec<(Score<C>, NodeId)>;
/// The nodes that a beam has kept, their actions, and the one with the lowest estimate.
type Kept<'a, P> = (
    &'a mut NodeStore<<P as Problem>::State, <P as Problem>::Cost>,
    &'a mut Actions<P>,
    &'a mut Option<(Score<<P as Problem>::Cost>, NodeId)>,
);

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Beams<'_, P, H, O> {
    /// Looks for a solution cheaper than `to_beat`, keeping `width` nodes a layer.
    pub(super) fn sweep(
        &mut self,
        width: usize,
        to_beat: Option<P::Cost>,
    ) -> Result<Sweep<P>, Stop> {
        let mut sweep = Sweep { found: None, least_lost: None };
        let (limits, mut closest) = (&self.watch.limits, None);
        let (mut kept, mut actions) = (NodeStore::new(&limits.memory), Actions::new(limits));
        let ending =
            self.run_layers(width, to_beat, (&mut kept, &mut actions, &mut closest), &mut sweep);
        if let (Some((score, node)), None, None) = (closest, to_beat, &sweep.found) {
            let own = Closest::new(kept.solution(self.problem, node, &actions), score.h);
            self.closest = Closest::better(self.closest.take(), own);
        }
        match ending {
            // The solution is kept, and nothing is proven. The next sweep meets the same limit.
            Err(_) if sweep.found.is_some() => {
                Ok(Sweep { least_lost: Some(P::Cost::ZERO), ..sweep })
            }
            result => result.map(|()| sweep),
        }
    }

    fn run_layers(
        &mut self,
        width: usize,
        mut to_beat: Option<P::Cost>,
        (kept, actions, closest): Kept<'_, P>,
        sweep: &mut Sweep<P>,
    ) -> Result<(), Stop> {
        let start = NewNode::of(self.problem, self.problem.start(), P::Cost::ZERO, NodeId(0));
        let h = self.heuristic.estimate(self.problem, &start.state);
        self.observer.observe(Event::Started { state: &start.state, h, bound: None });
        let mut beam = vec![kept.intern(start)?.0];
        let (mut nearest, mut idle_layers, mut novelty) = (h, 0, Novelty::default());

        while !beam.is_empty() {
            self.counts.peak_frontier = self.counts.peak_frontier.max(beam.len() as u64);
            let states = NodeStore::new(&self.watch.limits.memory);
            let mut layer = Layer::<P> {
                states,
                actions: Actions::new(&self.watch.limits),
                ranked: Vec::new(),
            };
            for node in beam.drain(..) {
                let (state, g) = (&kept[node].state, kept[node].g);
                if to_beat.is_some_and(|cost| g >= cost) {
                    continue;
                }
                let is_goal = self.problem.is_goal(state);
                Stop::if_failed(self.problem)?;
                if !is_goal && self.watch.is_due(self.counts.expanded) {
                    self.watch.look(self.counts.expanded)?;
                    layer.states.account(
                        2 * size_of_val(layer.ranked.as_slice()) + layer.actions.bytes(),
                    )?;
                }
                self.counts.explored += 1;
                self.observer.observe(Event::Removed { state, g, is_goal });
                if is_goal {
                    sweep.found =
                        Some(Status::Solved(kept.solution(self.problem, node, actions)?));
                    to_beat = Some(g);
                } else {
                    self.expand(kept, node, to_beat, &mut layer)?;
                }
            }

            idle_layers = if sweep.least_lost.is_some() { idle_layers + 1 } else { 0 };
            let width = if idle_layers > PATIENCE + 2 * width.isqrt() { 0 } else { width };
            let (chosen, least_lost) = layer.choose(self.problem, width, &mut novelty);
            if least_lost.is_some() && (sweep.least_lost.is_none() || least_lost < sweep.least_lost)
            {
                sweep.least_lost = least_lost;
            }
            for (score, candidate) in chosen {
                if Some(score.h) < nearest {
                    (nearest, idle_layers) = (Some(score.h), 0);
                }
                let (step, candidate) = (layer.actions.get(candidate), &layer.states[candidate]);
                let (g, parent) = (candidate.g, candidate.parent());
                let new = NewNode::of(self.problem, candidate.state.clone(), g, parent);
                let (node, is_new) = kept.intern(new)?;
                if !is_new {
                    actions.check_labels(self.problem, &kept[node].state, &candidate.state);
                }
                if let Some((action, cost)) = step {
                    actions.set(node, action, *cost)?;
                }
                kept[node].reroute(parent, g);
                if is_closer(score, closest.map(|(known, _)| known)) {
                    *closest = Some((score, node));
                }
                beam.try_reserve(1)?;
                beam.push(node);
            }
            kept.account(size_of_val(beam.as_slice()) + novelty.bytes() + actions.bytes())?;
        }
        Ok(())
    }

    /// Adds to `layer` the successors of `parent` that could still lead to a better solution.
    fn expand(
        &mut self,
        kept: &NodeStore<P::State, P::Cost>,
        parent: NodeId,
        to_beat: Option<P::Cost>,
        layer: &mut Layer<P>,
    ) -> Result<(), Stop> {
        let Self { problem, heuristic, observer, counts, dropped, .. } = self;
        let mut consider =
            |action: &P::Action, state: &P::State, cost| -> Result<Fate<P::Cost>, Stop> {
                let Some(g) = kept[parent].g.checked_add(valid(cost)?) else {
                    return Ok(dropped.overflow());
                };
                let as_cheap = |store: &NodeStore<_, P::Cost>| {
                    store.get(state).is_some_and(|known| store[known].g <= g)
                };
                if as_cheap(&layer.states) || as_cheap(kept) {
                    return Ok(Fate::Duplicate(g));
                }
                let h = heuristic.estimate(problem, state).map(valid).transpose()?;
                let score = match dropped.score(g, h) {
                    Ok(score) if to_beat.is_some_and(|cost| score.f >= cost) => {
                        return Ok(Fate::CutOff(score));
                    }
                    Ok(score) => score,
                    Err(fate) => return Ok(fate),
                };
                let (node, is_new) =
                    layer.states.intern(NewNode::of(*problem, state.clone(), g, parent))?;
                layer.actions.set(node, action, cost)?;
                if is_new {
                    layer.ranked.try_reserve(1)?;
                    layer.ranked.push((score, node));
                    return Ok(Fate::Added(score));
                }
                layer.states[node].reroute(parent, g);
                layer.states[node].state.clone_from(state);
                layer.ranked[node.index()].0 = score;
                Ok(Fate::Improved(score))
            };
        let mut result = Ok(());
        counts.expanded += 1;
        heuristic.moves(problem, &kept[parent].state, |action, state, cost| {
            counts.generated += 1;
            match consider(&action, &state, cost) {
                Ok(fate) => {
                    observer.observe(Event::Generated { action: &action, state: &state, fate });
                }
                Err(stop) => result = Err(stop),
            }
        });
        result
    }
}

impl<P: Problem> Layer<P> {
    /// Takes `width` nodes: the best of those that are novel, and then the best of the rest.
    /// Returns them, and the least `f` of those that are left out.
    fn choose(
        &mut self,
        problem: &P,
        width: usize,
        novelty: &mut Novelty,
    ) -> (Ranked<P::Cost>, Option<P::Cost>) {
        // Ties are scattered. In order of arrival, a few parents' children would fill the beam.
        let mut rest = std::mem::take(&mut self.ranked);
        rest.sort_unstable_by_key(|(score, node)| {
            (Ordered(score.f), Ordered(score.h), node.0.wrapping_mul(0x9e37_79b9))
        });
        let mut chosen = Vec::new();
        rest.retain(|&(score, node)| {
            let is_chosen = chosen.len() < width
                && novelty.is_novel(problem, &self.states[node].state, score.h);
            chosen.extend(is_chosen.then_some((score, node)));
            !is_chosen
        });
        chosen.extend(rest.drain(..rest.len().min(width - chosen.len())));
        (chosen, rest.first().map(|(score, _)| score.f))
    }
}
