"""The dominator tree of the ways to some goals, by the Semi-NCA method of Georgiadis and Tarjan.

A node dominates another if every way from that one to a goal passes through it. Nodes are numbered
in the order of a depth-first search backwards from a root, number 1, to which every goal leads.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..jit import at, checkpoint, fixed_kernel, inline, wide
from .parts import Listing, first_at_least, predecessors, successors


class Tree(NamedTuple):
    """Each is int32, with room for every node and the root."""

    number: np.ndarray  # by node; 0 if it has no way to a goal, and minus its parent as it waits
    node: np.ndarray  # by number, as are the rest
    parent: np.ndarray  # in the search, and in the end its nearest dominator
    semidominator: np.ndarray
    least: np.ndarray  # the lowest semidominator between it and `ancestor`
    ancestor: np.ndarray


@inline
def _push(tree: Tree, top: int, node: int, parent: int) -> int:
    """Move a node to the top of the stack, which is a doubly linked list in two spare columns."""
    below, above = tree.least, tree.ancestor
    if node != top:
        if tree.number[at(node)]:
            above[at(below[at(node)])], below[at(above[at(node)])] = (
                above[at(node)],
                below[at(node)],
            )
        below[at(node)], above[at(top)] = top, node
    tree.number[at(node)] = -parent
    return node


@inline
def _search(moves: Any, is_open: np.ndarray, goals: np.ndarray, tree: Tree, near: Listing) -> int:
    for node in range(len(tree.number)):
        tree.number[node] = 0
    top, count = 0, 1
    for goal in goals:
        top = _push(tree, top, goal, 1)
    while top:
        checkpoint(count)
        node, top, count = top, wide(tree.least[at(top)]), count + 1
        tree.parent[at(count)], tree.node[at(count)] = -tree.number[at(node)], node
        tree.number[at(node)] = count
        for index in range(predecessors(moves, node, 0.0, near, 0)):
            other = wide(near.nodes[at(index)])
            if (
                is_open[at(other)]
                and tree.number[at(other)] <= 0
                and near.costs[at(index)] < math.inf
            ):
                top = _push(tree, top, other, count)
    return count


@inline
def _least_above(tree: Tree, first: int, done_above: int) -> int:
    """Return the lowest semidominator on the way up from a finished node, halving that way."""
    least, number = first, first
    while number > done_above:
        above = wide(tree.ancestor[at(number)])
        if above > done_above:
            tree.least[at(number)] = min(tree.least[at(number)], tree.least[at(above)])
            tree.ancestor[at(number)] = tree.ancestor[at(above)]
        least, number = min(least, wide(tree.least[at(number)])), wide(tree.ancestor[at(number)])
    return least


@fixed_kernel
def find_dominators(
    moves: Any, is_open: np.ndarray, goals: np.ndarray, tree: Tree, near: Listing
) -> None:
    """Fill in the tree. The goals are open, and in ascending order."""
    count = _search(moves, is_open, goals, tree, near)
    for number in range(count, 1, -1):
        checkpoint(number)
        node, least = wide(tree.node[at(number)]), wide(tree.parent[at(number)])
        place = first_at_least(goals, node)
        if place < len(goals) and goals[at(place)] == node:
            least = 1
        for index in range(successors(moves, node, 0.0, near, 0)):
            other = wide(tree.number[at(near.nodes[at(index)])])
            if other and near.costs[at(index)] < math.inf:
                least = min(least, _least_above(tree, other, number))
        tree.semidominator[at(number)] = tree.least[at(number)] = least
        tree.ancestor[at(number)] = tree.parent[at(number)]
    for number in range(2, count + 1):
        checkpoint(number)
        above = wide(tree.parent[at(number)])
        while above > tree.semidominator[at(number)]:
            above = wide(tree.parent[at(above)])
        tree.parent[at(number)] = above


@fixed_kernel
def mark_dominators(tree: Tree, starts: np.ndarray, is_marked: np.ndarray) -> None:
    """Mark, by node, each one that dominates a start."""
    for start in starts:
        number = wide(tree.number[at(start)])
        while number > 1 and not is_marked[at(tree.node[at(number)])]:
            is_marked[at(tree.node[at(number)])] = 1
            number = wide(tree.parent[at(number)])
