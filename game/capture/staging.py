"""Sets a session's controls as a shot's keys ask, for a capture or for the window."""

from ..session import Session
from .shots import Look

_SIMULATED_FPS = 30


def present(session: Session, look: Look) -> None:
    search = session.search
    session.tab, session.crowd.count = look.view or session.tab, look.units
    search.page = look.page if look.page in search.pages else search.page
    session.solution.path_form = look.path
    session.settings.shade = look.shade
    if "overlay" in look.model_fields_set:
        search.show_truth = look.overlay == "truth"
        session.race.wants_overlay = look.overlay == "difference"
    session.settings.switch(coordinates=look.coordinates, costs=look.costs, blank=look.blank)
    session.settings.switch(art=look.art is not False)
    if look.landscape is not None:
        session.appearance.insist(look.landscape)
    if look.blank or "tree" in look.model_fields_set:
        search.show_tree = look.tree and not look.blank
    session.scout.sight = look.sight
    if "cooperation" in look.model_fields_set:
        session.squad.march.cooperates = look.cooperation
    if "units" in look.model_fields_set:
        session.squad.march.stand_ins = look.units
    if look.range is not None:
        session.settings.range = look.range
    if look.camera:
        session.camera.zoom = look.camera.zoom
        if look.camera.centre is not None:
            board = session.document.board
            centre = board.positions([board.read_node(look.camera.centre, "centre")])[0] + 0.5
            session.camera.look_at(*centre.tolist())


def go_to(session: Session, look: Look) -> None:
    tab, replay = session.tabs.current, session.replay
    if tab.simulates:
        for _ in range(round(look.time * _SIMULATED_FPS)):
            tab.update(1 / _SIMULATED_FPS)
    elif look.step != "end":
        tab.wind_to(look.position_in(replay.total))
        replay.still_for = 1
    if look.step == "end" or replay.at_end:
        replay.skip_to_end()
