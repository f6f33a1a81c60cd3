// Any game that is written in Python.

import pancakes from "../../../../examples/pancakes.py";

/** @type {Game} */
export const python = {
  gallery: [
    { title: "Your own game", about: "Pancakes, in Python. Change the rules to make a new puzzle.", methods: "bfs astar", name: "Pancakes", text: "3 6 1 5 2 4\n", game: "pancakes.py", files: { "pancakes.py": pancakes } },
  ],
  example: ({ board }) => [`a state of the game, such as ${board.replace(/\s+/g, " ").slice(0, 200)}`, "return 0"],
  playHelp: "Choose a move below. If the moves are directions, you can use the arrow keys.",
};
