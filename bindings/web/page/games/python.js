// Any game that is written in Python or PSVN.

import pancakes from "../../../../examples/pancakes.py";
import lightsOut from "../../../../examples/rules/lights_out.py";

/** @type {Game} */
export const python = {
  gallery: [
    { title: "Your own game", about: "Pancakes, in Python. Change the rules to make a new puzzle.", methods: "bfs astar", name: "Pancakes", text: "3 6 1 5 2 4\n", game: "pancakes.py", files: { "pancakes.py": pancakes } },
    { title: "Only the rules", about: "Lights Out, in Python. Its heuristic is made from its rules.", methods: "bfs astar", name: "Lights Out", text: "O..O\n.OO.\n.OO.\nO..O\n", game: "lights_out.py", files: { "lights_out.py": lightsOut } },
  ],
  example: ({ board }) => [`a state of the game, such as ${board.replace(/\s+/g, " ").slice(0, 200)}`, "return 0"],
  playHelp: "Choose a move below. If the moves are directions, you can use the arrow keys.",
};
