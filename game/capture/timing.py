"""Moves a session through a film, a frame at a time, with no regard to the clock."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..session import Session
from ..stage.replay import TRACE_BACK_SECONDS

_WALKING = 0.85  # of the pause


class Timing(NamedTuple):
    duration: float = 5  # seconds, the pause included
    fps: int = 15
    hold: float = 1.5  # the pause on the finished path

    @property
    def frames(self) -> int:
        return max(round(self.duration * self.fps), 1)


Cue = tuple[float, Callable[[], object]]  # an edit, and the second at which it happens


def play(session: Session, timing: Timing, cues: Sequence[Cue] = ()) -> Iterator[None]:
    """Yield once each frame is set. The replay ends in time for the pause, or the first edit.

    Units that are to meet an edit on their way walk at their own pace instead.
    """
    tab, waiting = session.tabs.current, sorted(cues, key=lambda cue: cue[0])
    opening = waiting[0][0] if waiting else (timing.frames - 1) / timing.fps
    shown = opening - min(timing.hold, opening / 2)  # when the path is whole
    tracing = min(TRACE_BACK_SECONDS, shown / 4)
    keeps_pace = tab.simulates or (tab.moves_units and bool(cues))
    for frame in range(timing.frames):
        now, replay = frame / timing.fps, session.replay
        while waiting and waiting[0][0] <= now:
            if not keeps_pace:
                replay.skip_to_end()
            waiting.pop(0)[1]()
        session.sync()
        if keeps_pace:
            tab.update(1 / timing.fps)
        elif now < shown - tracing:
            tab.wind_to(replay.total * now / (shown - tracing))
            replay.direction, replay.still_for, replay.chosen_speed = (
                1,
                1,
                replay.total / (shown - tracing),
            )
        else:
            replay.skip_to_end()
            pace = 1 if now >= shown else TRACE_BACK_SECONDS / tracing
            replay.at_end_for = TRACE_BACK_SECONDS + pace * (now - shown)
            if session.appearance.is_landscape and (walk := session.solution.walk):
                # The character walks during the pause, and arrives just before its end.
                share = (now - shown) / max(_WALKING * (opening - shown), 1e-9)
                is_walking = shown < now <= opening
                session.solution.walker.walked = share * walk.route.times[-1] * is_walking
        yield
