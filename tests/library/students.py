"""Searches as students write them: many correct ones, and ones with the usual mistakes."""

import heapq
import itertools
import math
import random
from collections import deque
from functools import partial


def unwound(parents, node):
    path = []
    while node is not None:
        path.append(node)
        node = parents[node]
    return path[::-1]


def shuffled(problem, node):
    steps = problem.successors(node)
    random.Random(str(node)).shuffle(steps)
    return steps


def best_first(problem, key, tie=1, reopen=False, skip_stale=True, improve=True, early=False):
    """With a table of g, and lazy deletion."""
    g, parents, closed, count = {problem.start: 0}, {problem.start: None}, set(), itertools.count()
    heap = [(0, 0, problem.start)]
    while heap:
        node = heapq.heappop(heap)[2]
        if node in closed and skip_stale:
            continue
        if problem.is_goal(node):
            return unwound(parents, node)
        closed.add(node)
        for child, cost in shuffled(problem, node):
            cheaper = improve and g[node] + cost < g.get(child, math.inf)
            if child not in g or (cheaper and (reopen or child not in closed)):
                g[child], parents[child] = g[node] + cost, node
                if early and problem.is_goal(child):
                    return unwound(parents, child)
                closed.discard(child)
                rank = key(problem, child, g[child], cost, node)
                heapq.heappush(heap, (rank, tie * next(count), child))
    return None


def with_paths(problem, key, tree=False):
    """Every entry carries its own g and path, and none is compared before it is pushed."""
    heap, closed, count = [(0, 0, 0, [problem.start])], set(), itertools.count()
    while heap:
        _, _, g, path = heapq.heappop(heap)
        if problem.is_goal(node := path[-1]):
            return path
        if node not in closed or tree:
            closed.add(node)
            for child, cost in problem.successors(node):
                if child not in path:
                    rank = key(problem, child, g + cost, cost, node)
                    heapq.heappush(heap, (rank, next(count), g + cost, [*path, child]))
    return None


def by_f(problem, node, g, cost, parent):
    return g + problem.h(node)


def by_g(problem, node, g, cost, parent):
    return g


def by_h(problem, node, g, cost, parent):
    return problem.h(node)


def whole_dijkstra(problem):
    """It settles every node, by a linear scan, and only then looks for the goal."""
    g, parents, waiting = {problem.start: 0}, {problem.start: None}, [problem.start]
    while waiting:
        waiting.remove(node := min(waiting, key=g.get))
        for child, cost in problem.successors(node):
            if child not in g or (child in waiting and g[node] + cost <= g[child]):
                waiting += [child] * (child not in g)
                g[child], parents[child] = g[node] + cost, node
    goals = sorted(filter(problem.is_goal, g), key=g.get)
    return unwound(parents, goals[0]) if goals else None


def marking_on_push(problem, take=deque.popleft, early=False, steps=shuffled):
    parents, waiting = {problem.start: None}, deque([problem.start])
    while waiting:
        if problem.is_goal(node := take(waiting)):
            return unwound(parents, node)
        for child, _ in steps(problem, node):
            if child not in parents:
                parents[child] = node
                waiting.append(child)
                if early and problem.is_goal(child):
                    return unwound(parents, child)
    return None


def marking_on_pop(problem, take=deque.popleft, skip_stale=True):
    waiting, visited = deque([[problem.start]]), set()
    while waiting:
        if problem.is_goal(node := (path := take(waiting))[-1]):
            return path
        if node not in visited or not skip_stale:
            visited.add(node)
            waiting += [[*path, n] for n, _ in problem.successors(node) if n not in visited]
    return None


def by_levels(problem):
    parents, level = {problem.start: None}, [problem.start]
    while level:
        following = []
        for node in sorted(level, key=str):
            if problem.is_goal(node):
                return unwound(parents, node)
            new = [child for child, _ in problem.successors(node) if child not in parents]
            parents |= dict.fromkeys(new, node)
            following += new
        level = following
    return None


def recursive(problem, tree=False, depth=math.inf):
    visited = set()

    def visit(path):
        if problem.is_goal(path[-1]):
            return path
        visited.add(path[-1])
        for child, _ in problem.successors(path[-1]) if len(path) <= depth else ():
            if child not in (path if tree else visited) and (found := visit([*path, child])):
                return found
        return None

    return visit([problem.start])


def deepening(problem):
    return next(filter(None, (recursive(problem, True, depth) for depth in range(12))), None)


def _best_first_variants(key):
    return [
        partial(best_first, key=key),
        partial(best_first, key=key, tie=-1),
        partial(best_first, key=key, skip_stale=False),
        partial(best_first, key=key, reopen=True),
        partial(best_first, key=key, reopen=True, skip_stale=False),
        partial(with_paths, key=key),
    ]


CORRECT = {
    "astar": [*_best_first_variants(by_f), partial(with_paths, key=by_f, tree=True)],
    "dijkstra": [*_best_first_variants(by_g), whole_dijkstra],
    "greedy": [
        *_best_first_variants(by_h),
        partial(best_first, key=by_h, improve=False, early=True),
    ],
    "bfs": [
        marking_on_push,
        partial(marking_on_push, early=True),
        marking_on_pop,
        partial(marking_on_pop, skip_stale=False),
        by_levels,
    ],
    "dfs": [
        recursive,
        partial(recursive, tree=True),
        partial(marking_on_push, take=deque.pop),
        partial(marking_on_push, take=deque.pop, early=True),
        partial(marking_on_pop, take=deque.pop),
        partial(marking_on_pop, take=deque.pop, skip_stale=False),
    ],
}


def _ranking(key):
    return partial(best_first, key=key)


def _sideways(problem, node):
    return problem.successors(node)[1:]


WRONG = {
    "A* that forgets g": ("astar", _ranking(by_h)),
    "A* that forgets h": ("astar", _ranking(by_g)),
    "A* with the last step for g": ("astar", _ranking(lambda p, n, g, cost, _: cost + p.h(n))),
    "A* with the parent's g": ("astar", _ranking(lambda p, n, g, cost, _: g - cost + p.h(n))),
    "A* with the parent's h": ("astar", _ranking(lambda p, n, g, _, parent: g + p.h(parent))),
    "A* that rounds f down": ("astar", _ranking(lambda p, n, g, *_: int(g + p.h(n)))),
    "A* with a slight weight": ("astar", _ranking(lambda p, n, g, *_: g + 1.2 * p.h(n))),
    "A* that keeps the first route": ("astar", partial(best_first, key=by_f, improve=False)),
    "A* that tests the goal early": ("astar", partial(best_first, key=by_f, early=True)),
    "A* that goes past the goal": ("astar", whole_dijkstra),
    "Dijkstra that is Prim": ("dijkstra", _ranking(lambda p, n, g, cost, _: cost)),
    "Dijkstra with a queue": ("dijkstra", marking_on_push),
    "Dijkstra that keeps the first": ("dijkstra", partial(best_first, key=by_g, improve=False)),
    "Dijkstra that tests early": ("dijkstra", partial(best_first, key=by_g, early=True)),
    "greedy that adds the step": ("greedy", _ranking(lambda p, n, g, cost, _: cost + p.h(n))),
    "greedy with a max-heap": ("greedy", _ranking(lambda p, n, *_: -p.h(n))),
    "BFS with a stack": ("bfs", partial(marking_on_push, take=deque.pop)),
    "BFS that loses a neighbour": ("bfs", partial(marking_on_push, steps=_sideways)),
    "BFS by cost": ("bfs", _ranking(by_g)),
    "DFS with a queue": ("dfs", marking_on_pop),
    "DFS with a depth limit": ("dfs", partial(recursive, depth=2)),
}
