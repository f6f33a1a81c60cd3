// Searches written from the lessons' pseudocode, apart from the engine and the page. The tests of the lessons compare with these.

/** @returns Each child's name and the cost of the move, in the order of the file. */
export const childrenOf = ({ edges, directed }, name) => edges.flatMap(([from, to, cost]) => (from === name ? [[to, cost]] : !directed && to === name ? [[from, cost]] : []));

/** The true distance, by trying every path. */
export function distanceFrom(graph, name, passed = []) {
  if (graph.goals.includes(name)) return 0;
  return Math.min(...childrenOf(graph, name).filter(([child]) => !passed.includes(child)).map(([child, cost]) => cost + distanceFrom(graph, child, [...passed, name])));
}

/**
 * Runs `algorithm`. Each of its `moments` has some words of the line that has just run, and the frontier after it.
 * `removed` and `bounds` are those of all iterations.
 */
export function reference(graph, algorithm, weight = 2) {
  const isIterative = algorithm.startsWith("id");
  const h = (name) => (["greedy", "astar", "wastar", "idastar"].includes(algorithm) ? (graph.estimates[name] ?? Infinity) : 0);
  const f = (node) => (algorithm === "greedy" ? 0 : node.g) + (algorithm === "wastar" ? weight : 1) * h(node.name);
  const order = isIterative ? (a, b) => b.path.length - a.path.length : { bfs: () => 0, dfs: (a, b) => b.age - a.age }[algorithm] ?? ((a, b) => f(a) - f(b) || h(a.name) - h(b.name));
  const run = { moments: [], removed: [], bounds: [], cost: Infinity };
  let [frontier, age] = [[], 0];
  const note = (line) => run.moments.push([line, frontier.sort((a, b) => order(a, b) || a.age - b.age).map(({ name, g }) => `${name} ${g}`).join(", ")]);

  for (let bound = h(graph.start); ; ) {
    const [reached, cutOff] = [new Map([[graph.start, 0]]), []];
    frontier = [{ name: graph.start, g: 0, path: [], age }];
    run.bounds.push(bound);
    for (let line = "with the start"; frontier.length > 0; line = "while") {
      note(line);
      const node = frontier.shift();
      run.removed.push(node.name);
      note("remove");
      note("is a goal");
      if (graph.goals.includes(node.name)) return { ...run, cost: node.g };
      note("for each");
      for (const [name, cost] of childrenOf(graph, node.name)) {
        const child = { name, g: node.g + (algorithm === "iddfs" ? 1 : cost), path: [...node.path, node.name], age: ++age };
        const waiting = frontier.findIndex((one) => one.name === name);
        const isSkipped = isIterative ? child.path.includes(name) : reached.has(name) && (["bfs", "dfs"].includes(algorithm) || reached.get(name) <= child.g);
        if (isSkipped) note(isIterative ? "a repeat" : ["bfs", "dfs"].includes(algorithm) ? "else: skip" : "not lower");
        else if (h(name) === Infinity) note("infinite");
        else if (isIterative && f(child) > bound) (cutOff.push(f(child)), note("cut it off"));
        else {
          const did = isIterative || !reached.has(name) ? "add it" : waiting >= 0 ? "replace" : "reopen";
          if (did === "replace") frontier.splice(waiting, 1);
          frontier.push(child);
          reached.set(name, child.g);
          note(did);
        }
      }
    }
    if (cutOff.length === 0) return (note("failure"), run);
    note("that was cut off");
    bound = Math.min(...cutOff);
  }
}
