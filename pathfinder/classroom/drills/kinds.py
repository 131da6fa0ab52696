"""The kinds of drill. Each makes one from a random world, or returns None if that will not do."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from ...analysis.distance_fields import distance_field
from ...errors import InputError, listed, one_of
from ...jit import poll
from ...searching.algorithms import CLASSIC, algorithm_name
from ...wording import capital
from .drill import Ask, Drill
from .working import INFORMED, MANNERS, Node, Waiting, Working, nodes_of
from .worlds import Dice, random_graph, random_grid

WORLDS = "graph", "grid"
_STEPS = 3  # after which a frontier is asked for
_TELLING = 7  # the first steps of a picture, in which every other search must give itself away
_VERDICTS = {
    "consistent": "Consistent",
    "admissible": "Admissible, but not consistent",
    "inadmissible": "Not admissible",
}


def _work(dice: Dice, world: str, algorithm: str, is_tangled: bool = False) -> Working:
    keys = random_grid(dice) if world == "grid" else random_graph(dice, 8, is_tangled)
    return Working(keys, algorithm)


def _drill(kind: str, work: Working, task: str, answer: Any, key: str, asks: list[Ask]) -> Drill:
    return Drill(kind, work.algorithm, work.keys, work.scene, task, work.rules, answer, key, asks)


def _in_words(nodes: Sequence[Node]) -> str:
    return ", ".join(map(str, nodes))


def _order(dice: Dice, world: str, algorithm: str) -> Drill | None:
    work = _work(dice, world, algorithm)
    steps = (8 if work.is_grid else 6) - (algorithm == "greedy")
    if not (work.own.found and work.own.expanded == steps):
        return None
    if not work.is_unlike_others(lambda name: nodes_of(work.result(name).order)):
        return None
    order, name, noun = nodes_of(work.own.order), work.manner.name, work.noun
    asks = [
        Ask(
            f"Click the {noun} that {name} expands {'next' if step else 'first'}.",
            node,
            work.objections(step),
            badge=str(step + 1),
        )
        for step, node in enumerate(order)
    ]
    task = f"In what order does {name} expand the {noun}s?"
    return _drill("order", work, task, order, _in_words(order), asks)


def _frontier(dice: Dice, world: str, algorithm: str) -> Drill | None:
    work = _work(dice, world, algorithm)
    if not (work.own.found and work.own.expanded > _STEPS) or len(work.frontier(_STEPS)) != 4:
        return None
    if not work.is_unlike_others(lambda name: [one.node for one in work.frontier(_STEPS, name)]):
        return None
    nodes, name, noun = [one.node for one in work.frontier(_STEPS)], work.manner.name, work.noun
    places = "first", "second", "third", "last"
    asks = [
        Ask(
            f"Click the {noun} that is then {place} in the frontier.",
            node,
            work.objections(_STEPS, nodes[:index]),
            badge=("1st", "2nd", "3rd", "4th")[index],
        )
        for index, (node, place) in enumerate(zip(nodes, places, strict=True))
    ]
    task = (
        f"What is in the frontier of {name} after {_STEPS} {noun}s have been expanded? Begin with "
        "the one that it would take first."
    )
    key = f"{_in_words(nodes)}, after expanding {_in_words(nodes_of(work.own.order)[:_STEPS])}"
    return _drill("frontier", work, task, nodes, key, asks)


def _path(dice: Dice, world: str, algorithm: str) -> Drill | None:
    work = _work(dice, world, algorithm, is_tangled=True)
    if not (work.own.steps == 3 and work.own.expanded <= 7):
        return None
    paths: dict[str, list[Node]] = {name: nodes_of(work.result(name).path) for name in CLASSIC}
    if not work.is_unlike_others(paths.get):
        return None
    path, name = paths[algorithm], work.manner.name

    def objection(so_far: list[Node], node: Node) -> str:
        if not so_far:
            return "A path begins at the start."
        if node not in work.moves_from(so_far[-1]):
            return f"No move leads from {so_far[-1]} to {node}."
        for other in (
            one for one in work.others if paths[one][: len(so_far) + 1] == [*so_far, node]
        ):
            if algorithm in INFORMED or other not in INFORMED:
                return f"That is the way of the path that {MANNERS[other].name} would return."
        return f"Run {name} to the end, and then trace the way back from the goal."

    asks = [
        Ask(
            f"Click the {'next' if index else 'first'} {work.noun} of its path.", node,
            {one: objection(path[:index], one) for one in work.nodes if one != node},
            badge=str(index + 1),
        )
        for index, node in enumerate(path)
    ]  # fmt: skip
    key = f"{_in_words(path)}, which costs {work.own.cost:g}"
    drill = _drill("path", work, f"Which path does {name} return?", path, key, asks)
    return drill._replace(
        rules=drill.rules.replace("h is given.", "h is given, and may be too high.")
    )


def _number_asks(work: Working, one: Waiting) -> Iterator[Ask]:
    node, g, h, _, parent, last_move = one
    truth = distance_field(work.scene.grid, work.scene.goal).distance[
        node[::-1] if work.is_grid else node
    ]
    moves = len(work.trace("astar").at(_STEPS).route(node)) - 1
    mistakes = {
        "g": {
            moves: "That counts the moves, and not what they cost.",
            last_move: "That is the last move alone. g adds up every move from the start.",
            g - last_move: f"That is the g of its parent, {parent}. Add the move from there.",
        },
        "h": {
            work.h(parent): f"That is the h of its parent, {parent}.",
            int(truth): "That is the true cost to the goal. h is only a guess at it.",
        },
        "f": {
            g: "That is g alone, which Dijkstra's algorithm goes by.",
            h: "That is h alone, which greedy search goes by.",
            last_move + h: "That adds h to the cost of the last move, and not to g.",
        },
    }
    meanings = {
        "g": "g is the cost of the best way that has been found from the start.",
        "h": "h is the columns plus the rows to the goal."
        if work.is_grid
        else "h stands beside the node.",
        "f": "f is g + h.",
    }
    for letter, right in zip("ghf", (g, h, g + h), strict=True):
        wrong = dict.fromkeys((right + 2, right + 1, right - 1), meanings[letter])
        wrong = {n: why for n, why in (wrong | mistakes[letter]).items() if n != right and n >= 0}
        kept = sorted(wrong, key=lambda n: n not in mistakes[letter])[:3]
        choices, objections = (
            tuple(map(str, sorted([right, *kept]))),
            {str(n): wrong[n] for n in kept},
        )
        known = f"g is {g} and h is {h}. " if letter == "f" else ""
        yield Ask(f"{known}What is {letter} at {node}?", str(right), objections, choices, node)


def _numbers(dice: Dice, world: str, algorithm: str) -> Drill | None:
    work = _work(dice, world, algorithm)
    if not (work.own.found and work.own.expanded > _STEPS):
        return None
    deep = [one for one in work.frontier(_STEPS) if one.parent != work.scene.start and one.h]
    if len(deep) < 2 or not any(one.last_move > 1 for one in deep[:2]):
        return None
    if not work.is_unlike_others(lambda name: [one[:2] for one in work.frontier(_STEPS, name)]):
        return None
    asked, order = sorted(deep[:2]), nodes_of(work.own.order)[:_STEPS]
    answer = [{"node": node, "g": g, "h": h, "f": g + h} for node, g, h, *_ in asked]
    key = "; ".join("{node}: g = {g}, h = {h}, f = {f}".format(**row) for row in answer)
    task = f"A* has expanded {listed(map(str, order), 'and')}. "
    task += f"What are g, h and f at {asked[0].node} and at {asked[1].node}?"
    asks = [ask for one in asked for ask in _number_asks(work, one)]
    drill = _drill("numbers", work, task, answer, key, asks)
    return drill._replace(badges={node: str(step) for step, node in enumerate(order, 1)})


def _heuristic(dice: Dice, world: str, algorithm: str) -> Drill | None:
    verdict = dice.pick(list(_VERDICTS))
    while not (drill := _judging(dice, verdict)):
        poll()
    return drill


def _judging(dice: Dice, verdict: str) -> Drill | None:
    """One h of a consistent heuristic is raised, so a fault is in just one place."""
    keys = random_graph(dice, 6)
    keys["graph"]["nodes"][raised := dice.pick("SABCD")]["h"] += dice.between(1, 4)
    work = Working(keys, "astar")
    h, truth = work.h, distance_field(work.scene.grid, "G").distance
    falls = [(b, cost) for b, cost in work.moves_from(raised).items() if h(raised) - h(b) > cost]
    if verdict != (
        "inadmissible" if h(raised) > truth[raised] else "admissible" if falls else "consistent"
    ):
        return None
    key, asks, rest = f"{_VERDICTS[verdict]}.", [], set(work.nodes) - {raised}
    if verdict == "inadmissible":
        facts = {n: f"At {n}, h is {h(n)} and the true cost is {truth[n]:g}." for n in work.nodes}
        key += f" {facts.pop(raised)}"
        asks = [Ask("Click the node whose h is too high.", raised, facts, badge="!")]
    elif falls:
        other, cost = falls[0]
        key += f" From {raised} to {other}, h falls by {h(raised) - h(other)} "
        key += f"and the edge costs {cost}."
        whys = {n: f"On no edge from {n} does h fall by more than it costs." for n in sorted(rest)}
        asks = [Ask("Click the node from which h falls too fast.", raised, whys, badge="!")]
    too_high = "Work out each node's true cost to G. One h is above it."
    objections = {
        "consistent": "Check each edge. Along one, h falls by more than the edge costs.",
        "admissible": too_high
        if verdict == "inadmissible"
        else "It is admissible, but h never falls by more than an edge costs.",
        "inadmissible": "No h is above the true cost. One that equals it is still admissible.",
    }
    wrong = {_VERDICTS[name]: why for name, why in objections.items() if name != verdict}
    first = Ask("Which is it?", _VERDICTS[verdict], wrong, tuple(_VERDICTS.values()))
    task = "Is this heuristic consistent, admissible but not consistent, or not admissible?"
    rules = (
        "The goal is G, and each edge is two-way. h is admissible if it is never above the true "
        "cost to G. It is consistent if it never falls along an edge by more than the edge costs. "
        "In both, a tie is allowed: the two may be equal."
    )
    return _drill("heuristic", work, task, verdict, key, [first, *asks])._replace(rules=rules)


def _algorithm(dice: Dice, world: str, algorithm: str) -> Drill | None:
    work = Working(random_grid(dice, 7, 5), algorithm)
    order = nodes_of(work.own.order)
    if not (work.own.found and 10 <= len(order) <= 20 and work.own.steps >= 4):
        return None

    objections = {}
    for other in work.others:
        if not (parting := work.parting(other, order[:_TELLING])):
            return None
        (step, better), manner = parting, MANNERS[other]
        objections[manner.label] = (
            f"At step {step}, {manner.name} would have taken {better}, which {manner.takes}."
        )
    labels = tuple(MANNERS[name].label for name in CLASSIC)
    task = "The marks give the step at which a search expanded each cell. Which search was it?"
    ask = Ask("Choose the search.", work.manner.label, objections, labels)
    key = f"{capital(work.manner.name)}, which takes the cell that {work.manner.takes}"
    rules = f"It is {listed(labels)}. {work.world_rules} h is the columns plus the rows to the "
    rules += "goal. The answer is the same with any rule for ties."
    return _drill("algorithm", work, task, algorithm, key, [ask])._replace(
        rules=rules, path=tuple(nodes_of(work.own.path)),
        badges={node: str(step) for step, node in enumerate(order, 1)},
    )  # fmt: skip


class Kind(NamedTuple):
    title: str
    make: Callable[[Dice, str, str], Drill | None]
    worlds: tuple[str, ...] = WORLDS  # the first is the usual one
    algorithms: tuple[str, ...] = CLASSIC
    needs: tuple[str, ...] = ()  # that a student must know, beside the drill's own


KINDS = {
    "order": Kind("Expand in order", _order),
    "frontier": Kind("Give the frontier", _frontier),
    "numbers": Kind("Fill in g, h and f", _numbers, WORLDS[::-1], ("astar",)),
    "path": Kind("Name the path", _path, ("graph",)),
    "heuristic": Kind("Judge a heuristic", _heuristic, ("graph",), ("astar",)),
    "algorithm": Kind("Name the algorithm", _algorithm, ("grid",), needs=CLASSIC),
}


def drills(kind: str, algorithm: str | None, world: str | None, seed: object) -> Iterator[Drill]:
    """Yield drills without end, no two alike. The algorithm is A* unless it is to be named."""
    row = KINDS[kind := one_of("kind of drill", kind, tuple(KINDS))]
    world, chosen = (
        one_of("world", world or row.worlds[0], WORLDS),
        algorithm and algorithm_name(algorithm),
    )
    if chosen and chosen not in row.algorithms:
        raise InputError(f"a drill of the kind {kind} is for {listed(row.algorithms)}; choose that")
    if world not in row.worlds:
        raise InputError(
            f"a drill of the kind {kind} is always on a {row.worlds[0]}; leave out the world"
        )
    return _drills(row, chosen or ("" if kind == "algorithm" else "astar"), world, f"{kind} {seed}")


def _drills(kind: Kind, algorithm: str, world: str, seed: str) -> Iterator[Drill]:
    seen = set()
    for number in count():
        dice = Dice(f"{seed} {number}")
        chosen = algorithm or dice.pick(CLASSIC)
        while not (drill := kind.make(dice, world, chosen)) or repr(drill.keys) in seen:
            poll()
        seen.add(repr(drill.keys))
        yield drill
