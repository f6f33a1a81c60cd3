"""The Rush Hour assignment, right and wrong. Each docstring has the status, and words of the output."""

import heapq
import itertools
import random


def successors(board):
    for label in sorted(set(board) - {"-"}):
        cells = [at for at, one in enumerate(board) if one == label]
        step = cells[1] - cells[0]
        for new, old in (cells[0] - step, cells[-1]), (cells[-1] + step, cells[0]):
            if 0 <= new < 36 and (step == 6 or new // 6 == old // 6) and board[new] == "-":
                after = list(board)
                after[new], after[old] = label, "-"
                yield "".join(after)


def blocking(board):
    return 0 if board[17] == "X" else 1 + len(set(board[board.rindex("X") + 1 : 18]) - {"-"})


def solve(rows, priority=lambda g, h: g + h, tie=int, counts="removed", show=print, edit=list):
    order = itertools.count()
    frontier, closed, removed = [(0, 0, ["".join(rows)])], set(), 0
    while True:
        path = heapq.heappop(frontier)[2]
        removed += counts == "copies" or path[-1] not in closed
        if not blocking(path[-1]):
            break
        if path[-1] not in closed:
            closed.add(path[-1])
            for after in successors(path[-1]):
                f = priority(len(path), blocking(after))
                heapq.heappush(frontier, (f, tie(next(order)), [*path, after]))
    for board in edit(path):
        show("\n".join(board[at : at + 6] for at in range(0, 36, 6)) + "\n")
    print("Total moves:", len(path) - (counts != "boards"))
    explored = {"generated": next(order), "expanded": len(closed), "made up": 37}
    print("Total states explored:", explored.get(counts, removed))


def rushhour(heuristic, rows):
    """ok: Correct"""
    solve(rows)


def random_ties(heuristic, rows):
    """ok: Correct"""
    solve(rows, tie=lambda _: random.random())


def counts_copies(heuristic, rows):
    """ok: more than once"""
    solve(rows, counts="copies")


def leaves_out_the_goal(heuristic, rows):
    """ok: leaves out the goal"""
    solve(rows, tie=lambda number: -number, counts="expanded")


def prints_lists_with_titles(heuristic, rows):
    """ok: Correct"""
    solve(rows, show=lambda board: print("Next board:", board.split(), "\n" + "-" * 12))


def has_a_weak_heuristic(heuristic, rows):
    """ok: heuristic 1 explores"""
    solve(rows, lambda g, h: g + h * (1 - heuristic))


def has_a_weighted_heuristic(heuristic, rows):
    """ok: not the shortest"""
    solve(rows, lambda g, h: g + h * 1000**heuristic)


def has_no_own_heuristic(heuristic, rows):
    """error: IndexError"""
    [solve][heuristic](rows)


def never_adds_g(heuristic, rows):
    """wrong: fewer states"""
    solve(rows, lambda g, h: h)


def doubles_h(heuristic, rows):
    """wrong: fewer states"""
    solve(rows, lambda g, h: g + 2 * h, lambda number: -number)


def is_breadth_first(heuristic, rows):
    """wrong: more states"""
    solve(rows, lambda g, h: g)


def counts_generated_states(heuristic, rows):
    """wrong: more states"""
    solve(rows, counts="generated")


def makes_up_its_count(heuristic, rows):
    """wrong: You print 37"""
    solve(rows, counts="made up")


def counts_boards(heuristic, rows):
    """wrong: You print 9, but your solution has 8 moves"""
    solve(rows, counts="boards")


def slides_far(heuristic, rows):
    """wrong: by one square"""
    solve(rows, edit=lambda path: path[:-2] + path[-1:])


def prints_backwards(heuristic, rows):
    """wrong: [illegal-path]"""
    solve(rows, edit=reversed)


def prints_nothing(heuristic, rows):
    """wrong: It prints nothing"""
