"""Programs as students might hand them in. All are model-written."""

A_STAR = """
import heapq, itertools

def search(problem):
    ticket, start = itertools.count(), problem.start
    frontier, expanded = [(problem.h(start), next(ticket), start, 0, [start])], set()
    while frontier:
        f, _, node, g, path = heapq.heappop(frontier)
        if problem.is_goal(node):
            return path
        if node in expanded:
            continue
        expanded.add(node)
        for child, cost in problem.successors(node):
            new = g + cost
            heapq.heappush(
                frontier, (new + problem.h(child), next(ticket), child, new, [*path, child]))
"""
TABLES = """
def search(problem):
    g, parent, waiting, done = {problem.start: 0}, {problem.start: None}, [problem.start], set()
    while waiting:
        node = min(waiting, key=lambda one: g[one] + problem.h(one))
        waiting.remove(node)
        if problem.is_goal(node):
            path = []
            while node is not None:
                path.append(node)
                node = parent[node]
            return path[::-1]
        done.add(node)
        for child, cost in problem.successors(node):
            if child in done:
                continue
            if child not in g:
                waiting.append(child)
                g[child], parent[child] = g[node] + cost, node
            elif g[node] + cost < g[child]:
                g[child] = g[node] + cost
                parent[child] = node
"""
BFS = """
from collections import deque

def breadth_first_search(problem):
    frontier, parent = deque([problem.start]), {problem.start: None}
    while frontier:
        node = frontier.popleft()
        if problem.is_goal(node):
            path = [node]
            while parent[path[0]] is not None:
                path.insert(0, parent[path[0]])
            return path
        for child, _ in problem.successors(node):
            if child not in parent:
                parent[child] = node
                frontier.append(child)
"""
# As Berkeley's course has it: a helper module beside the file, and a list of actions for an answer.
UTIL = """
import heapq

class Fringe:
    def __init__(self): self.items, self.count = [], 0
    def isEmpty(self): return not self.items
    def pop(self): return heapq.heappop(self.items)[2]
    def push(self, item, priority):
        self.count += 1
        heapq.heappush(self.items, (priority, self.count, item))
"""
PACMAN = """
import util

def nullHeuristic(state, problem=None):
    return 0

def run(problem, priority):
    fringe, closed = util.Fringe(), set()
    fringe.push((problem.getStartState(), [], 0), 0)
    while not fringe.isEmpty():
        state, actions, g = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for after, action, cost in problem.getSuccessors(state):
                plan = actions + [action]
                fringe.push((after, plan, g + cost), priority(after, plan))
    return []

def depthFirstSearch(problem):
    return run(problem, lambda state, plan: -len(plan))

def breadthFirstSearch(problem):
    return run(problem, lambda state, plan: len(plan))

def uniformCostSearch(problem):
    return run(problem, lambda state, plan: problem.getCostOfActions(plan))

def aStarSearch(problem, heuristic=nullHeuristic):
    return run(problem, lambda s, plan: problem.getCostOfActions(plan) + heuristic(s, problem))
"""
AIMA_3 = """
class Node:
    def __init__(self, state, parent=None, action=None, path_cost=0):
        self.state, self.parent, self.action, self.path_cost = state, parent, action, path_cost

def astar_search(problem, h=None):
    h, waiting, explored = h or problem.h, [Node(problem.initial)], set()
    while waiting:
        waiting.sort(key=lambda node: node.path_cost + h(node))
        node = waiting.pop(0)
        if problem.goal_test(node.state):
            return node
        if node.state not in explored:
            explored.add(node.state)
            for action in problem.actions(node.state):
                state = problem.result(node.state, action)
                total = problem.path_cost(node.path_cost, node.state, action, state)
                waiting.append(Node(state, node, action, total))
"""
AIPYTHON = """
class Path:
    def __init__(self, initial, arc=None):
        self.initial, self.arc = initial, arc
        self.cost = initial.cost + arc.cost if arc else 0
    def end(self):
        return self.arc.to_node if self.arc else self.initial

class SearcherMPP:
    def __init__(self, problem):
        self.problem, self.paths, self.explored = problem, [Path(problem.start_node())], set()
    def search(self):
        while self.paths:
            path = min(self.paths, key=lambda p: p.cost + self.problem.heuristic(p.end()))
            self.paths.remove(path)
            if path.end() not in self.explored:
                self.explored.add(path.end())
                if self.problem.is_goal(path.end()):
                    return path
                self.paths += [Path(path, arc) for arc in self.problem.neighbors(path.end())]
"""
RECURSIVE = """
def dfs(problem):
    seen = set()
    def visit(node):
        seen.add(node)
        if problem.is_goal(node):
            return [node]
        for child, _ in problem.successors(node):
            if child not in seen and (rest := visit(child)):
                return [node, *rest]
    return visit(problem.start)
"""


def changed(source, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


TIMED = "def timed(search):\n    return lambda *given, **named: search(*given, **named)\n"
COPYING = "import copy; problem = copy.deepcopy(problem)"
F = "new + problem.h(child)"
NEW = "            new = g + cost\n"
EARLY = NEW + "            if problem.is_goal(child): return [*path, child]\n"
SKIP = "        if node in expanded:\n            continue\n"
DIJKSTRA, GREEDY = changed(A_STAR, F, "new"), changed(A_STAR, F, "problem.h(child)")
DFS = changed(A_STAR, F, "-len(path)")
AIMA_4 = changed(
    AIMA_3, "goal_test", "is_goal",
    "problem.path_cost(node.path_cost, ", "node.path_cost + problem.action_cost(",
) + "    return Node('failure')\n"  # fmt: skip
SIMPLEAI = changed(
    AIMA_3, "astar_search", "astar", "goal_test", "is_goal", "initial", "initial_state",
    "h or problem.h", "lambda node: problem.heuristic(node.state)", ", h=None", "",
    "problem.path_cost(node.path_cost, ", "node.path_cost + problem.cost(",
)  # fmt: skip
EARLY_BFS = changed(
    BFS, "                frontier.append(child)\n",
    "                if problem.is_goal(child): frontier.clear(); frontier.append(child); break\n"
    "                frontier.append(child)\n",
)  # fmt: skip

# The reference, and the source.
RIGHT = [
    ("astar", A_STAR),
    ("astar", changed(A_STAR, "next(ticket), child", "-next(ticket), child")),
    ("astar", changed(A_STAR, "next(ticket), child", "-new, child")),
    ("astar", changed(A_STAR, "return path", "return tuple(path)")),
    ("astar", changed(A_STAR, "return path", "return path, g")),
    ("astar", changed(A_STAR, "problem.successors(node)", "problem.successors(node)[::-1]")),
    ("astar", A_STAR + "    raise ValueError('no path')"),
    ("astar", changed(PACMAN, "return []", "exit(1)")),
    ("astar", changed(PACMAN, "return []", "return -1")),
    (
        "astar",
        changed(PACMAN, "return actions", "return actions, g", "return []", "return None, 0"),
    ),
    ("astar", changed(PACMAN, "heuristic=", "guess=", "+ heuristic(s, ", "+ guess(s, ")),
    ("astar", changed(PACMAN, "heuristic(s, problem)", "heuristic(state=s, problem=problem)")),
    ("astar", changed(PACMAN, "run(", "search(")),
    ("astar", TIMED + changed(PACMAN, "def aStarSearch", "@timed\ndef aStarSearch")),
    ("astar", changed(PACMAN, "    fringe, closed", f"    {COPYING}\n    fringe, closed")),
    ("astar", changed(AIMA_3, "problem.goal_test(node.state)", "node.state == problem.goal")),
    ("astar", TABLES),
    ("astar", changed(TABLES, "min(waiting", "min(waiting[::-1]", "def search", "def a_star")),
    *(("astar", source) for source in (PACMAN, AIMA_3, AIMA_4, SIMPLEAI, AIPYTHON)),
    *(("dijkstra", source) for source in (DIJKSTRA, PACMAN)),
    *(("bfs", source) for source in (BFS, EARLY_BFS, PACMAN)),
    *(("dfs", source) for source in (DFS, RECURSIVE, PACMAN)),
    ("greedy", GREEDY),
]

# The reference, the source, and what the mark must say.
WRONG = [
    ("astar", changed(A_STAR, NEW, EARLY), "tests for the goal when a node is generated"),
    ("astar", changed(A_STAR, SKIP, ""), "keeps no set of expanded nodes"),
    ("astar", changed(A_STAR, "while frontier", "while True"), "IndexError"),
    ("astar", "def search(problem): raise NotImplementedError", "NotImplementedError"),
    ("astar", DIJKSTRA, "by g alone"),
    ("astar", GREEDY, "by h alone"),
    ("astar", changed(A_STAR, F, "cost + problem.h(child)"), "the cost of the last move as g"),
    ("astar", changed(A_STAR, "g + cost", "g + 1"), "counts moves as g"),
    ("astar", changed(A_STAR, F, "g + problem.h(child)"), "leaves the last move out of g"),
    ("astar", changed(A_STAR, "child, new,", f"child, {F},"), "adds h into g"),
    ("astar", changed(A_STAR, F, "new - problem.h(child)"), "subtracts h"),
    ("astar", changed(A_STAR, F, "new + 2 * problem.h(child)"), "counts h twice"),
    ("astar", changed(A_STAR, F, "new + problem.h(node)"), "the parent's h"),
    ("astar", changed(A_STAR, F, f"-({F})"), "the highest priority"),
    ("astar", changed(A_STAR, F + ", next(ticket)", "child, 0", "(problem.h(start),", "(start,"),
     "by the nodes themselves"),
    ("astar", changed(A_STAR, "successors(node)", "successors(node)[:1]"), "the first successor"),
    ("astar", changed(A_STAR, "successors(node)", "successors(node)[-1:]"), "the last successor"),
    ("astar", changed(A_STAR, "return path", "return path[1:]"), "illegal path"),
    ("astar", changed(A_STAR, "return path", "return path[:-1]"), "illegal path"),
    ("astar", changed(TABLES, "elif g[node] + cost < g[child]", "elif False"), "a cheaper way to"),
    ("astar", changed(TABLES, "parent[child] = node\n", "pass\n"), "with its first parent"),
    ("astar", changed(TABLES, "elif g[node] + cost < g[child]", "else"), "the new way costs more"),
    ("astar", changed(TABLES, "return path[::-1]", "return path"), "illegal path"),
    ("astar", changed(PACMAN, "return actions", "return actions[::-1]"), "reverse the list"),
    ("astar", changed(PACMAN, " + heuristic(s, problem)", ""), "by g alone"),
    ("astar", changed(AIMA_3, "waiting.pop(0)", "waiting.pop()"), "the highest priority"),
    ("dijkstra", changed(DIJKSTRA, NEW, EARLY), "tests for the goal when a node is generated"),
    ("dijkstra", A_STAR, "by g + h"),
    ("dijkstra", changed(PACMAN, "plan: problem.getCostOfActions(plan))", "plan: len(plan))"),
     "counts moves as g"),
    ("bfs", changed(BFS, "popleft()", "pop()"), "as a stack does"),
    ("bfs", changed(A_STAR, F, "len(path)", SKIP, ""), "keeps no set of expanded nodes"),
    ("dfs", changed(BFS, "breadth_first_search", "search"), "as a queue does"),
    ("dfs", changed(DFS, SKIP, ""), "keeps no set of expanded nodes"),
    ("greedy", A_STAR, "by g + h"),
]  # fmt: skip
