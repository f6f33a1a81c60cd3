// A recorded search, and its state at any time. Time is the number of nodes removed.
//
// A step has smaller events: its node is removed, and then each successor is generated. The start of an iteration is an event too,
// and so is the end of a step in which the search drops nodes or returns to some.

import { NONE, ownName, stateCountOf } from "./data.js";

/** What a search knows of a state. */
export const [UNSEEN, DROPPED, EARLIER, CUT_OFF, EXPANDED, FRONTIER] = [0, 1, 2, 3, 4, 5];
/** The last two, for the backward search of a bidirectional search. */
export const [BACK_EXPANDED, BACK_FRONTIER] = [6, 7];

const NEVER = 2 ** 31 - 1;
const FRONTIER_LISTED = 30;
/** The fates of the successors that become nodes. */
const SCORED = "aircx";

export class Search {
  /**
   * @param {Replay} replay
   * @param {import("./data.js").Recording} recording One of its searches.
   */
  constructor(replay, recording) {
    const stateCount = stateCountOf(replay.boards);
    this.replay = replay;
    this.recording = recording;
    this.result = recording.record;
    this.nodes = recording.nodes;
    this.steps = recording.removed.length;
    const count = this.nodes.state.length;
    this.parent = new Int32Array(count).fill(NONE);
    this.depth = new Int32Array(count);
    /** A node is in the frontier from the event `queuedAt` until the event `leftAt`. */
    this.queuedAt = new Int32Array(count);
    this.leftAt = new Int32Array(count).fill(NEVER);
    this.isBidirectional = recording.twoFrontiers;
    this.isBackward = new Uint8Array(count);
    /** Whether a node was removed, and not dropped as a copy. */
    this.isExamined = new Uint8Array(count);
    /** @type {string[]} Each node's letter among the fates, or `b` if the search came back to it. */
    this.fate = [];
    const totals = () => new Int32Array(this.steps + 1);
    /** Totals before each step. */
    this.before = { events: totals(), generated: totals(), nodes: totals(), skipped: totals(), reopened: totals(), cutOff: totals() };
    this.relabelled = new Map(this.nodes.relabelled);
    /** Each state's number in the trace of this search. */
    this.numberOf = new Int32Array(stateCount).fill(NONE);
    recording.seen.forEach((state, number) => (this.numberOf[state] = number));
    /** Of two nodes in the frontier, the one with the lower rank is removed first. */
    this.rank = new Int32Array(count);
    this.nodes.order.forEach((node, rank) => (this.rank[node] = rank));
    /** Whether the user must predict the next node, so the page must not show it. */
    this.isSecret = false;
    /** @type {number[]} The start's node in each iteration. */
    this.roots = [];
    this.copies = new Set(recording.copies);
    this.solutions = new Set(recording.solutions);
    this.droppedIn = Map.groupBy(recording.dropped, ([step]) => step);
    this.returnsIn = Map.groupBy(recording.returns, ([step]) => step);
    this.dropped = new Set(recording.dropped.map(([, node]) => node));
    this.link();

    // What `seek` sets.
    this.time = NONE;
    /** How many events of the next step have happened. */
    this.within = 0;
    this.iteration = 0;
    this.frontierSize = 0;
    /** The size of the frontier of the direction that moves next. */
    this.turnFrontierSize = 0;
    /** @type {number[]} The first nodes of the frontier, in order. */
    this.frontier = [];
    this.marks = new Uint8Array(stateCount);
    /** Each state's node that matters now. */
    this.nodeOf = new Int32Array(stateCount);
  }

  /** Computes each node's parent, and when it is in the frontier. */
  link() {
    const { removed, generated, iterations, fates } = this.recording;
    const newest = new Int32Array(2 * this.numberOf.length);
    const total = { events: 0, generated: 0, nodes: 0, skipped: 0, reopened: 0, cutOff: 0 };
    const names = /** @type {(keyof total)[]} */ (Object.keys(total));
    for (let step = 0; step <= this.steps; step++) {
      if (iterations[this.roots.length]?.[0] === step) {
        // Annealing begins again while its last node is still in the frontier.
        if (this.leftAt[total.nodes - 1] === NEVER) this.leftAt[total.nodes - 1] = total.events + 1;
        this.roots.push(total.nodes);
        this.fate.push("a");
        this.queuedAt[total.nodes++] = step === 0 ? 0 : ++total.events;
      }
      while (step === 0 && total.nodes < this.roots.length + this.recording.goals) {
        this.fate.push("a");
        this.isBackward[total.nodes++] = 1;
      }
      for (const name of names) this.before[name][step] = total[name];
      if (step === this.steps) break;
      this.leftAt[removed[step]] = ++total.events;
      this.isExamined[removed[step]] = Number(!this.copies.has(step));
      for (const fate of fates.slice(total.generated, (total.generated += generated[step]))) {
        total.events++;
        if (!SCORED.includes(fate)) {
          total.skipped++;
          continue;
        }
        const node = total.nodes++;
        this.isBackward[node] = this.isBackward[removed[step]];
        const state = 2 * this.nodes.state[node] + this.isBackward[node];
        this.fate.push(fate);
        if (fate === "i") this.leftAt[newest[state]] = total.events;
        if ("cx".includes(fate)) this.leftAt[node] = total.events;
        total.reopened += Number(fate === "r");
        total.cutOff += Number(fate === "c");
        newest[state] = node;
        const earlier = fate === "a" && this.result.algorithm === "annealing" ? this.findOnPath(removed[step], this.nodes.state[node]) : NONE;
        // A move back to a state on the path takes the cycle out of the path.
        this.parent[node] = earlier === NONE ? removed[step] : this.parent[earlier];
        this.depth[node] = earlier === NONE ? this.depth[removed[step]] + 1 : this.depth[earlier];
        this.queuedAt[node] = total.events;
      }
      total.events += Number(this.returnsIn.has(step) || this.droppedIn.has(step));
      for (const [, expanded, isQueued] of this.returnsIn.get(step) ?? []) {
        if (!isQueued) continue;
        const node = total.nodes++;
        this.fate.push("b");
        [this.parent[node], this.depth[node], this.queuedAt[node]] = [this.parent[expanded], this.depth[expanded], total.events];
      }
      for (const [, node] of this.droppedIn.get(step) ?? []) this.leftAt[node] = total.events;
    }
  }

  /** @type {(end: number, state: number) => number} The node that has `state` on the path to `end`, or `NONE`. */
  findOnPath(end, state) {
    let node = end;
    while (node !== NONE && this.nodes.state[node] !== state) node = this.parent[node];
    return node;
  }

  /** The nodes explored so far. A convention may leave out the copies that were dropped. */
  get explored() {
    const { skipsCopies, copies } = this.recording;
    const removed = this.time + Math.sign(this.within);
    return removed - (skipsCopies ? copies.filter((step) => step < removed).length : 0);
  }

  /** The nodes explored so far, without the goals. */
  get expanded() {
    return this.explored - this.recording.solutions.filter((step) => step < this.time + Math.sign(this.within)).length;
  }

  /** @param {"generated" | "reopened" | "cutOff"} name Which successors to count, so far. */
  countOf(name) {
    const fates = [...this.recording.fates.substr(this.before.generated[this.time], Math.max(this.within - 1, 0))];
    return this.before[name][this.time] + fates.filter((fate) => name === "generated" || fate === name[0]).length;
  }

  /** The number of the latest event. */
  get event() {
    return this.before.events[this.time] + this.within;
  }

  /** @param {number} node */
  isInFrontier(node) {
    return this.queuedAt[node] <= this.event && this.event < this.leftAt[node];
  }

  /** @param {number} step */
  successorsOf(step) {
    let [nodes, skipped] = [this.before.nodes[step], this.before.skipped[step]];
    return [...this.recording.fates.slice(this.before.generated[step], this.before.generated[step + 1])].map((fate) => {
      const node = SCORED.includes(fate) ? nodes++ : NONE;
      return { fate, node, state: node === NONE ? this.recording.skipped[skipped++] : this.nodes.state[node] };
    });
  }

  /**
   * Goes to `wanted`, or to the last step if there are fewer. One pass over the nodes does it, so
   * a jump costs no more than a step.
   * @param {number} wanted
   * @param {number} within How many events of the next step to include.
   */
  seek(wanted, within = 0) {
    const time = Math.min(wanted, this.steps);
    if (time === this.time && within === this.within) return;
    [this.time, this.within] = [time, within];
    const { queuedAt, leftAt, marks, nodeOf, nodes, event } = this;
    this.iteration = this.roots.findLastIndex((root) => queuedAt[root] <= event);
    const root = this.roots[this.iteration];
    marks.fill(UNSEEN);
    nodeOf.fill(NONE);
    [this.frontierSize, this.turnFrontierSize] = [0, 0];
    // A lazy copy of an expanded state will only be dropped, so that state stays expanded.
    const highest = this.recording.lazy ? EXPANDED : FRONTIER;
    for (let node = 0; node < queuedAt.length && queuedAt[node] <= event; node++) {
      const state = nodes.state[node];
      const mark = leftAt[node] > event ? FRONTIER : node < root ? EARLIER : this.markAfter(node);
      if (mark === FRONTIER) this.frontierSize++;
      if (mark === FRONTIER && this.isBackward[node] === this.turn) this.turnFrontierSize++;
      const known = nodeOf[state];
      const isSooner = () => (mark === FRONTIER ? this.rank[node] < this.rank[known] : leftAt[node] > leftAt[known]);
      const wins = mark === marks[state] ? isSooner() : mark === highest || (marks[state] !== highest && mark > marks[state]);
      if (mark !== UNSEEN && wins) [marks[state], nodeOf[state]] = [mark, node];
    }
    if (this.isSolved && !this.isBidirectional && this.solutions.size > 0) {
      // A dearer path to the goal may still be in the frontier.
      const { goal } = this;
      [marks[nodes.state[goal]], nodeOf[nodes.state[goal]]] = [EXPANDED, goal];
    }
    for (let state = 0; this.isBidirectional && state < marks.length; state++) {
      if (this.isBackward[nodeOf[state]]) marks[state] += BACK_EXPANDED - EXPANDED;
    }
    this.frontier = [];
    for (const node of nodes.order) {
      if (this.frontier.length === Math.min(this.turnFrontierSize, FRONTIER_LISTED)) break;
      if (queuedAt[node] <= event && event < leftAt[node] && this.isBackward[node] === this.turn) this.frontier.push(node);
    }
  }

  /**
   * The mark of a node that has left the frontier. It is `UNSEEN` if it was replaced, or was a copy.
   * @param {number} node
   */
  markAfter(node) {
    return this.isExamined[node] ? EXPANDED : this.dropped.has(node) ? DROPPED : this.lossOf(node) ? CUT_OFF : UNSEEN;
  }

  /**
   * Why the search gives up a node without examining it, if it does.
   * @param {number} node
   */
  lossOf(node) {
    return this.fate[node] === "c" ? "cut off" : this.fate[node] === "x" ? "rejected" : this.dropped.has(node) ? "dropped" : "";
  }

  /**
   * Each node that RBFS returned to in `step`, with its backed-up value.
   * @param {number} step
   */
  backedUpIn(step) {
    if (this.recording.byEstimate) return [];
    let queued = this.before.nodes[step] + this.successorsOf(step).filter(({ node }) => node !== NONE).length;
    return (this.returnsIn.get(step) ?? []).map(([, node, isQueued]) => ({ node, f: isQueued ? this.f(queued++) : Infinity }));
  }

  /**
   * What is special about a node in the frontier.
   * @param {number} node
   */
  tagOf(node) {
    if (this.recording.lazy && this.marks[this.nodes.state[node]] === EXPANDED) return "copy";
    if (this.fate[node] === "b" && !this.recording.byEstimate) return "backed up";
    return this.fate[node] === "r" ? "reopened" : this.fate[node] === "i" ? "improved" : "";
  }

  /**
   * What the trace of this search calls a state.
   * @param {number} state
   */
  nameOf(state) {
    return ownName(this.replay.boards, state) ?? (this.numberOf[state] === NONE ? "that board" : `s${this.numberOf[state]}`);
  }

  /**
   * The number of a node's picture, with the labels that its own path gives it.
   * @param {number} node
   */
  pictureOf(node) {
    return this.relabelled.get(node) ?? this.nodes.state[node];
  }

  /** 1 if the next step is from the goals. */
  get turn() {
    return this.isBidirectional ? this.time % 2 : 0;
  }

  /** The cheapest meeting of the two searches so far: its step, its state and its cost. */
  get meeting() {
    return this.recording.meetings.findLast(([step]) => step < this.time);
  }

  get showsSolution() {
    return this.time === this.steps && this.recording.path.length > 0;
  }

  /** Whether the search itself has ended, and not just its recording. */
  get isOver() {
    return this.time === this.steps && !this.recording.cut;
  }

  get isSolved() {
    return this.isOver && this.result.status === "solved";
  }

  /** Whether a goal has just been generated, so it is next, whatever the order of the frontier. */
  get endsEarly() {
    const { goal_test: test, status } = this.result;
    return test === "generated" && status === "solved" && !this.recording.cut && this.time === this.steps - 1;
  }

  /** The last node of the solution, if the search finds one. */
  get goal() {
    return this.recording.removed[this.recording.solutions.at(-1) ?? this.steps - 1];
  }

  /** The node that is removed next, the one that is being expanded, or the goal once it is found. */
  get focus() {
    if (this.isSecret && !this.isOver) return NONE;
    if (this.within > 0 || (this.recording.commentary && !this.isOver)) return this.recording.removed[this.time];
    if (this.isSolved && this.isBidirectional) return this.nodeOf[this.meeting?.[1] ?? 0];
    if (this.isSolved || this.endsEarly) return this.goal;
    return this.isOver ? NONE : (this.frontier[0] ?? NONE);
  }

  /**
   * What the frontier is sorted by, if it is; otherwise g + h.
   * @param {number} node
   */
  f(node) {
    if (this.nodes.f && !(this.isBidirectional && this.result.heuristic === "zero")) return this.nodes.f[node];
    const g = this.recording.byEstimate ? 0 : this.nodes.g[node];
    return g + (this.result.weight ?? 1) * this.nodes.h[node];
  }

  /**
   * The states from the start to `node`.
   * @param {number} node
   */
  route(node) {
    const states = [];
    for (let at = node; at !== NONE; at = this.parent[at]) states.push(this.nodes.state[at]);
    return states.reverse();
  }
}
