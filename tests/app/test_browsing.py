"""The dialog in which files are opened, saved and exported."""

import os
import sys

import pytest

from game.model.browsing import Entry

MAP = "S.\n.G\n"


def listed(app):
    return [name for name, _ in app.session.dialog.listing]


@pytest.fixture
def browsing(app, write):
    for name in "b.txt", "A.TXT", ".hidden.txt", "notes.doc", "old.svg", "maps/c.txt", ".git/d.txt":
        write(name, MAP)
    app.open("marsh")
    app.resize(1024, 640)
    return app


@pytest.mark.parametrize(
    ("chords", "names"),
    [("ctrl+o", ["maps", "A.TXT", "b.txt"]), ("ctrl+e enter", ["maps", "old.svg"])],
)
def test_folders_come_first_and_then_the_files_of_the_right_kinds(browsing, chords, names):
    browsing.press(*chords.split())
    assert listed(browsing) == names


def test_keys_go_down_into_a_folder_and_up_again_and_the_folder_is_remembered(browsing, tmp_path):
    browsing.press("ctrl+o", "down", "enter")
    assert listed(browsing) == ["c.txt"]
    browsing.press("ctrl+up")
    browsing.type("m", then="down enter down enter")
    assert browsing.document.scene.files == (tmp_path / "maps/c.txt",)
    browsing.session.close()
    browsing.restart()
    browsing.press("ctrl+o")
    assert listed(browsing) == ["c.txt"]


def test_a_pasted_path_may_be_in_quotes_and_home_is_a_click_away(browsing, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "maps"))
    browsing.press("ctrl+o")
    browsing.click("place: Home")
    assert listed(browsing) == ["c.txt"]
    browsing.send("on_text", f'"{tmp_path / "b.txt"}"')
    browsing.press("enter")
    assert browsing.document.scene.files == (tmp_path / "b.txt",)


@pytest.mark.parametrize("name", [" two  spaces", "~root", "地図 Αθήνα", "x" * 120])
def test_a_file_opens_whatever_its_name(app, write, name):
    path = write(f"{name}.txt", MAP)
    app.press("ctrl+o")
    app.picture()
    app.click(f"file: {path.name}", f"file: {path.name}")
    assert app.document.scene.files == (path,)


@pytest.mark.skipif(sys.platform != "linux", reason="others do not allow such names")
def test_a_name_that_is_not_text_opens_too(app, write):
    path = write(os.fsdecode(b"caf\xe9\n/\xff.txt"), MAP)
    app.press("ctrl+o", "down", "enter", "down")
    app.picture()
    app.press("enter")
    assert app.document.scene.files == (path,)


def test_saving_keeps_its_name_through_folders_old_and_new(browsing, tmp_path):
    browsing.press("ctrl+s")
    browsing.type("mine", then="down enter")
    browsing.click("New folder")
    browsing.type("a/b")
    assert browsing.says("no slashes")
    browsing.press("escape")
    browsing.click("New folder")
    browsing.type("c.txt")
    assert browsing.says("cannot be made")
    browsing.press("ctrl+a")
    browsing.type("week 1", then="enter enter")
    assert browsing.document.state.path == tmp_path / "maps/week 1/mine.yaml"


def test_a_folder_that_cannot_be_read_says_so_and_the_list_stays(browsing, tmp_path):
    browsing.press("ctrl+o")
    browsing.session.dialog.enter(tmp_path / "gone")
    assert browsing.says("cannot be opened") and listed(browsing) == ["maps", "A.TXT", "b.txt"]


def test_only_the_rows_in_view_of_a_huge_folder_are_laid_out(browsing):
    browsing.press("ctrl+o")
    browsing.session.dialog.listing = [Entry(f"{n}.txt", False) for n in range(100_000)]
    browsing.type("99999", then="down")
    assert browsing.where("file: 99999.txt") and len(browsing.names) < 150
