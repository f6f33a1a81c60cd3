"""Try `search play --game examples/rules/lights_out.py`."""

import puzzle_search as ps


class LightsOut(ps.Rules):
    """Turn off every light, O. Pressing one also switches those next to it."""

    example = "O..O\n.OO.\n.OO.\nO..O"

    @classmethod
    def read(cls, text: str) -> "LightsOut":
        rows = text.split()
        cells = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
        presses = []
        for r, c in cells:
            near = [(y, x) for y, x in cells if abs(y - r) + abs(x - c) <= 1]
            switch = {cell: {"O": ".", ".": "O"} for cell in near}
            presses.append(ps.Rule(f"press {r},{c}", change=switch))
        return cls(start=rows, goal={cell: "." for cell in cells}, rules=presses)
