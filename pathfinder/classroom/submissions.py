"""Decides which function of a student's file or folder is the one to mark."""

import ast
import warnings
from pathlib import Path

from ..errors import CodeError, InputError, listed, squashed
from ..formats.code_file import python_file
from ..formats.files import blaming, read_bytes
from ..searching.algorithms import ALGORITHM_ROWS
from ..user_functions import HeuristicName, is_heuristic_name, is_heuristic_parameter
from .programs import HeuristicProgram, SearchProgram, open_programs

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
_MOST_BYTES, _MOST_FILES, _DEEPEST = 2**24, 2000, 4
# What courses call each algorithm, besides its names in our table.
_COURSE_NAMES = {
    "astar": ("SearcherMPP", "AStarSearcher"),
    "dijkstra": ("uniform_cost_graph",),
    "dfs": ("depth_first_recursive",),
    "greedy": ("greedy_bfs", "best_first"),
    "iddfs": ("iterative_limited_depth_first",),
}
_ENDINGS = "graphsearch", "search", ""  # in the order that they are preferred


def open_submission(
    path: Path, seconds: float, against: str = "astar", function: str | None = None,
    takes_heuristic: bool = True, support: tuple[Path, ...] = (),
) -> SearchProgram | HeuristicProgram:  # fmt: skip
    """Return the named function, or else the search, or else a heuristic that stands alone.

    `takes_heuristic` says whether the reference algorithm has any use for a heuristic.
    """
    if path.is_dir():
        path = _file_in(path, against, function, takes_heuristic)
    elif not python_file(path):
        raise InputError(f"{path}: this is not a .py file; put --on in front of each scene")
    definitions = _definitions(path)
    usual = ("search", "heuristic") if takes_heuristic else ("search",)
    own = _searches_among(definitions, against)
    if function and function in definitions and _is_like_heuristic(definitions[function]):
        function = HeuristicName(function)
    # A `search` that takes more than a problem is the helper of one that the course has named.
    is_helper = len(_parameters(definitions.get("search"))) > 1 and (
        own and _needs_only_a_problem(definitions[own[0]])
    )
    is_first = "search" in definitions and not is_helper
    names = (*usual[:1], *own[:1], *usual[1:]) if is_first else (*own[:1], *usual)
    names = (function,) if function else names
    program = next(iter(open_programs(path, seconds, names, support=support).values()))
    is_fallback = isinstance(program, HeuristicProgram) and not function
    if is_fallback and (others := _possible_searches(definitions)):
        raise CodeError(
            f"{path}: no function is named search, and the file has {listed(others, 'and')} "
            f"beside its heuristic; add --function {others[0]} or --function heuristic",
            "wrong signature",
        )
    return program


def _file_in(folder: Path, against: str, function: str | None, takes_heuristic: bool) -> Path:
    """Return the file that defines the function, from the least depth at which any does."""
    if not (files := _python_files(folder)):
        raise InputError(f"{folder}: this folder has no .py file")
    found = {file: _definitions(file) for file in files}
    tests = [lambda names: function in names] if function else [
        lambda names: _searches_among(names, against) or _needs_only_a_problem(names.get("search")),
        lambda names: "search" in names,
        lambda names: takes_heuristic and "heuristic" in names,
    ]  # fmt: skip
    for has_it in tests:
        having = [file for file, names in found.items() if has_it(names)]
        having = [file for file in having if len(file.parts) == len(having[0].parts)]
        usual = [file for file in having if file.name == "search.py"]
        if len(usual) == 1 or len(having) == 1:
            return (usual or having)[0]
        if having:
            names = listed((file.relative_to(folder) for file in having[:4]), "and")
            raise InputError(f"{folder}: {names} each have the function; name one file or folder")
    for file in files:  # one that cannot be parsed may be the one, and running it says why not
        if not found[file] and (len(files) == 1 or file.name == "search.py" or _is_broken(file)):
            return file
    wanted = function or f"search, or as a course names {against}"
    raise CodeError(
        f"{folder}: no file has a function named {wanted}; add --function NAME", "wrong signature"
    )


def _python_files(folder: Path) -> list[Path]:
    """Return them by depth, without hidden ones or those of a virtual environment."""
    files, folders = [], [folder]
    for _ in range(_DEEPEST):
        entries = (entry for parent in folders for entry in sorted(parent.iterdir()))
        shown = [entry for entry in entries if not entry.name.startswith((".", "__"))]
        files += [entry for entry in shown if python_file(entry) and entry.is_file()]
        folders = [one for one in shown if one.is_dir() and not (one / "pyvenv.cfg").exists()]
    return files[:_MOST_FILES]


def _parsed(path: Path) -> ast.Module | None:
    with blaming(path):
        source = read_bytes(path, _MOST_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_broken(path: Path) -> bool:
    return _parsed(path) is None


def _definitions(path: Path) -> dict[str, ast.AST]:
    tree, definitions = _parsed(path), {}
    for statement in tree.body if tree else ():
        if isinstance(statement, _DEFINITIONS):
            definitions[statement.name] = statement
        elif isinstance(statement, ast.Assign):
            targets = (name for target in statement.targets for name in _names(target))
            definitions |= dict.fromkeys(targets, statement.value)  # type: ignore[arg-type]
    return definitions  # type: ignore[return-value]


def _searches_among(definitions: dict[str, ast.AST], against: str) -> list[str]:
    """Return the names by which a course knows the algorithm, the likeliest first."""
    row = ALGORITHM_ROWS["astar" if against == "auto" else against]
    stems = row.name, row.label, *row.aliases, *_COURSE_NAMES.get(row.name, ())
    wanted = [
        squashed(stem).removesuffix("search") + ending for ending in _ENDINGS for stem in stems
    ]
    found = [
        name for name in definitions if squashed(name) in wanted and not is_heuristic_name(name)
    ]
    return sorted(found, key=lambda name: wanted.index(squashed(name)))


def _possible_searches(definitions: dict[str, ast.AST]) -> list[str]:
    """List the definitions that `heuristic` does not use, and that are not shaped like it."""
    definitions, waiting = dict(definitions), ["heuristic"]
    while waiting:
        if used := definitions.pop(waiting.pop(), None):
            waiting += _names(used)
    return [name for name, definition in definitions.items() if _may_search(definition)]


def _names(tree: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]


def _may_search(definition: ast.AST) -> bool:
    if not isinstance(definition, _FUNCTIONS):
        return isinstance(definition, ast.ClassDef)
    takes = definition.args
    has_loop = any(isinstance(node, ast.While) for node in ast.walk(definition))
    takes_any = bool(takes.posonlyargs or takes.args or takes.vararg)
    return takes_any and (has_loop or not _is_like_heuristic(definition))


def _parameters(definition: ast.AST | None, only_needed: bool = False) -> list[str]:
    if not isinstance(definition, _FUNCTIONS):
        return []
    names = [argument.arg for argument in (*definition.args.posonlyargs, *definition.args.args)]
    return names[: len(names) - len(definition.args.defaults)] if only_needed else names


def _needs_only_a_problem(definition: ast.AST | None) -> bool:
    return bool(definition) and all(map(is_heuristic_parameter, _parameters(definition, True)[1:]))


def _is_like_heuristic(definition: ast.AST) -> bool:
    """Say whether it needs two arguments, which are not a problem and then its heuristic."""
    names = _parameters(definition, only_needed=True)
    return len(names) == 2 and "problem" not in names[0] and not is_heuristic_parameter(names[1])
