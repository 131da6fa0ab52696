"""What the Scout mode says of a walk."""

from pathfinder.agents.scouting import MOST_EXPANSIONS, MOST_STEPS, Repair, Stage
from pathfinder.figures import walks
from pathfinder.wording import counted, outcome

from .journey import Journey

_REPAINTED = "The map changed on the way, so press Space for a fair comparison."


def report(journey: Journey, stage: Stage | None) -> tuple[str, str, str]:
    """Return a headline, the role of its colour, and the rest."""
    if not stage or (stage is journey.stages[-1] and len(stage.plan) > 1):
        if not journey.is_whole:
            return "Planning…", "text", "On a large map, one search by D* Lite can take a while."
        limit = f"{MOST_EXPANSIONS:,} expansions"
        limit = f"{MOST_STEPS:,} steps" if len(journey.stages) > MOST_STEPS else limit
        return (
            "Stopped",
            "warning",
            f"A walk ends at {limit}. Move the goal nearer, or use a smaller map.",
        )
    if not len(stage.plan):
        return "The goal cannot be reached", "bad", _why_unreached(journey, stage)
    if len(stage.plan) == 1:
        return "Arrived", "good", _against_best(journey, stage)
    ahead = walks.plan_ahead(stage)
    if stage.repair.number and journey.stages[stage.repair.step] is stage:
        return "Replanned", "accent", ahead
    return "Walking", "text", ahead


def _why_unreached(journey: Journey, stage: Stage) -> str:
    if journey.best.found:
        return "It remembers walls that have since been erased. Press Walk again."
    if journey.best.status == "blocked":
        return f"{outcome(journey.best)}."
    return walks.SHUT_IN


def _against_best(journey: Journey, stage: Stage) -> str:
    return _REPAINTED if journey.carried_on else walks.against_best(stage, journey.best.cost)


def verdict(repairs: list[Repair]) -> str:
    """Return the verdict on the repairs so far, without the first search."""
    if not repairs:
        return "There has been nothing to repair yet."
    won = sum(repair.expanded < repair.fresh for repair in repairs)
    lost = sum(repair.expanded > repair.fresh for repair in repairs)
    return f"D* Lite won {won:,} of {counted(len(repairs), 'repair')}, and lost {lost:,}."
