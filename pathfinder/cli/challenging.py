"""`pathfinder challenge`."""

from ..classroom.challenges.par import find_par
from ..classroom.challenges.walls import rules_of
from ..errors import real_number
from ..formats.overrides import Overrides
from ..jit import catch_up
from ..wording import amount, counted
from . import drawing, terminal
from .solving import open_scene


def challenge(source: str, flags: Overrides, seconds: float, as_json: bool) -> int:
    scene, seconds = open_scene(source, flags), real_number("--seconds", seconds, 0, 1e7)
    is_walked = rules_of(scene).score == "time"
    find_par(scene, 0, tries=20)
    catch_up()  # so that the time goes on searching, and not on plain Python
    score, cells, is_proven = find_par(scene, seconds)
    is_lost = is_walked and score == float("inf")
    if as_json:
        found = {"walls": [], "steps": cells} if is_walked else {"walls": cells}
        terminal.print_json(found | {"score": score, "proven": is_proven})
    elif is_lost:
        why = "cannot reach the goal" if is_proven else "found no way to the goal in the time"
        terminal.say(f"{scene.name}: the player {why}.", "red")
    else:
        what = counted(len(cells), "turn" if is_walked else "wall")
        terminal.say(f"{scene.name}: par is {amount(score)}, with {what}", "bold")
        drawing.draw(scene, [list(cell) for cell in cells])
        terminal.say(" ".join(f"{x},{y}" for x, y in cells))
        best = f"This is the best found in {amount(seconds)} s. A longer search may beat it."
        terminal.say("No score can be better." if is_proven else best, "green")
    return terminal.FAILED if is_lost else terminal.DONE
