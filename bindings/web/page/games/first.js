// The puzzle that a new user sees.

import text from "../../../../puzzles/traffic00.txt";

export const FIRST_PUZZLE = { name: "traffic00.txt", text };
