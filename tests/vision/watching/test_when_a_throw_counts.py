"""The rules of the tray, each played out in pixels."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from threepenny_vision.errors import VisionError
from threepenny_vision.mock import Style, art
from threepenny_vision.watching.report import Tray
from threepenny_vision.watching.watcher import TrayWatcher
from vision.watching.table import CountingReader, Table, reader


@pytest.fixture
def table():
    return Table()


def hand_at(x, y, tremble=0):
    """A lens that adds a hand from the bottom edge, with its palm here."""
    hand = art.hand(112, 648, Style.skin, Style.sleeve, 0)

    def lens(bgr, at):
        hand.paste(bgr, x + tremble * np.sin(9 * at), y + tremble * np.cos(7 * at))
        return bgr

    return lens


@pytest.mark.parametrize("fps", [8, 15, 30])
def test_three_pennies_are_a_throw_within_half_a_second(fps):
    table = Table(fps=fps)
    table.play("throw", "HTT")
    (throw,) = table.reports
    assert (throw.faces, throw.finished, table.state) == ("HTT", True, Tray.LANDED)
    assert 0 <= throw.at - table.tray.rested_at <= 0.5


def test_the_same_result_twice_is_two_throws(table):
    table.play("throw", "HHT")
    table.play("throw", "HHT")
    assert [(throw.number, throw.faces) for throw in table.reports] == [(1, "HHT"), (2, "HHT")]


def test_single_pennies_join_one_throw(table):
    for face in "THT":
        table.play("add", face)
        table.wait(5)
    assert [(throw.number, throw.faces, throw.finished) for throw in table.reports] == [
        (1, "T", False),
        (1, "TH", False),
        (1, "THT", True),
    ]


def test_a_late_penny_does_not_join():
    table = Table(join_seconds=2)
    table.play("throw", "H")
    assert table.finished == []
    table.wait(2)
    assert table.finished == ["H"]
    table.play("add", "T")
    assert (table.finished, table.state) == (["H"], Tray.CLEAR)


def test_a_penny_in_the_air_when_time_runs_out_still_joins():
    table = Table(join_seconds=1.2)
    table.play("throw", "H")
    table.play("add", "T")
    assert [(throw.faces, throw.finished) for throw in table.reports] == [("H", False), ("HT", False)]


def test_picking_up_or_ok_finishes_a_throw(table):
    table.play("throw", "HT")
    table.play("throw", "T")
    assert table.finished == ["HT"]
    assert [(throw.faces, throw.finished) for throw in table.watcher.finish().throws] == [("T", True)]
    assert table.watcher.finish().throws == ()


def test_two_beside_an_open_throw_are_no_throw(table):
    table.play("throw", "H")
    table.play("add", "TT")
    assert (table.finished, table.state) == (["H"], Tray.CLEAR)


def test_four_at_once_are_no_throw(table):
    table.play("throw", "HHTT")
    assert (table.reports, table.state) == ([], Tray.CLEAR)
    table.play("throw", "TTT")
    assert table.finished == ["TTT"]


def test_pennies_beside_a_leftover_are_no_throw(table):
    table.play("mishap", "leftover", "HTH")
    assert (table.finished, table.state) == (["HTH"], Tray.CLEAR)
    table.play("collect")
    table.wait(0.5)
    assert (table.finished, table.state) == (["HTH"], Tray.READY)


@pytest.mark.parametrize("faces", ["T", "HTH"])
@pytest.mark.parametrize("mishap", ["nudge", "lamp", "covered"])
def test_nothing_changes_a_throw_afterwards(table, mishap, faces):
    table.play("throw", faces)
    table.play("mishap", mishap)
    table.wait(9)
    assert (table.finished, table.state) == ([faces], Tray.LANDED)


@pytest.mark.parametrize("mishap", ["long-spin", "die"])
def test_a_spin_is_waited_for_and_a_die_ignored(table, mishap):
    table.play("mishap", mishap, "THH")
    assert [throw.faces for throw in table.reports] == ["THH"]
    assert table.reports[0].at >= table.tray.rested_at


def test_a_procedure_waits_for_its_pennies_with_no_time_limit(table):
    table.watcher.want(2)
    table.play("throw", "H")
    table.wait(20)
    assert table.finished == []
    table.play("add", "T")
    assert table.finished == ["HT"]


def test_pennies_lying_there_at_the_start_are_no_throw(table):
    table.play("throw", "HHH", watched=False)
    table.wait(1)
    assert (table.reports, table.state) == ([], Tray.CLEAR)
    table.play("throw", "HHT")
    assert table.finished == ["HHT"]


def test_nor_are_pennies_that_a_hand_hid_at_the_start(table):
    table.play("throw", "H", watched=False)
    (penny,) = reader().read(table.tray.frame(table.at).colour(), 112)
    table.lens = hand_at(penny.x, penny.y)
    table.wait(1)
    table.lens = None
    table.wait(1)
    assert (table.reports, table.state) == ([], Tray.CLEAR)


def test_nor_are_pennies_that_come_into_focus(table):
    table.play("throw", "HT", watched=False)
    table.lens = lambda bgr, at: cv2.blur(bgr, (25, 25))
    table.wait(0.5)
    table.lens = None
    table.wait(1)
    assert table.reports == []


@pytest.mark.parametrize("seconds", [3, 35])
def test_a_hand_resting_on_a_penny_makes_no_second_throw(table, seconds):
    table.play("throw", "T")
    (penny,) = table.sights[-1].pennies
    table.lens = hand_at(penny.x, penny.y)
    table.wait(seconds)
    table.lens = None
    table.wait(9)
    assert (table.finished, table.state) == (["T"], Tray.LANDED)


@pytest.mark.parametrize("tremble", [0, 4])
def test_play_goes_on_beside_a_hand_that_stays(tremble):
    table = Table()
    table.wait(0.5)
    table.lens = hand_at(1150, 900, tremble)
    table.wait(1)
    for face in "HTT":
        table.play("throw", face)
        assert table.reports[-1].at - table.tray.rested_at <= 0.5
    table.play("collect")
    table.wait(1)
    assert table.finished == ["H", "T", "T"]


def test_pennies_under_the_throwing_hand_join_when_it_lifts(table):
    table.wait(0.5)
    table.play("throw", "HTT", watched=False)
    last = reader().read(table.tray.frame(table.at).colour(), 112)[-1]
    table.lens = hand_at(last.x + 100, last.y)
    table.wait(2)
    assert table.finished == []
    table.lens = None
    table.wait(1)
    assert table.finished == ["HTT"]


@pytest.mark.parametrize(
    "cover", [(3, 3, 4), (13, 13, 14), (20, 30, 130)], ids=["black", "grey", "a lit finger"]
)
def test_a_covered_lens_is_said_and_makes_no_throw(table, cover):
    table.wait(0.5)
    table.lens = lambda bgr, at: np.full_like(bgr, cover)
    table.play("throw", "HHH")
    assert table.state is Tray.DARK
    table.lens = None
    table.wait(1)
    assert (table.reports, table.state) == ([], Tray.CLEAR)


def test_throws_count_in_a_dim_room(table):
    table.wait(0.5)
    table.lens = lambda bgr, at: cv2.convertScaleAbs(bgr, alpha=0.22)
    table.wait(0.5)
    table.play("throw", "HTH")
    assert table.finished == ["HTH"]


def test_a_cover_that_looks_like_the_tray_repeats_nothing(table):
    table.play("throw", "HHT")
    table.lens = lambda bgr, at: np.full_like(bgr, (50, 75, 26))
    table.wait(2)
    table.lens = None
    table.wait(2)
    assert (table.finished, table.state) == (["HHT"], Tray.LANDED)


def test_pennies_that_land_while_frames_are_missed_are_no_throw(table):
    table.wait(0.5)
    table.watcher.interrupt()
    table.play("throw", "HHT", watched=False)
    table.wait(1)
    assert (table.reports, table.state) == ([], Tray.CLEAR)


@pytest.mark.parametrize("fps", [8, 15])
def test_a_tray_that_is_empty_for_one_frame_was_empty(fps):
    table = Table(fps=fps)
    table.play("throw", "HHT")
    table.tray.collect()
    while table.sights[-1].pennies:
        table.step()
    assert table.state is Tray.WATCHING
    table.play("throw", "THT", watched=False)
    table.wait(1)
    assert table.finished == ["HHT", "THT"]


def test_a_penny_slid_far_under_the_hand_is_no_new_throw(table):
    table.play("throw", "H")
    (penny,) = table.sights[-1].pennies
    hand, start = art.hand(112, 648, Style.skin, Style.sleeve, 0), table.at

    def slide(bgr, at):
        shift = round(600 * np.clip(at - start - 0.5, 0, 1))
        box = np.s_[round(penny.y) - 70 : round(penny.y) + 70, 40:]
        bgr[box] = np.roll(bgr[box], shift, axis=1) if at - start > 2.5 else bgr[box]
        if at - start <= 2.5:
            if shift:
                cv2.circle(bgr, (round(penny.x), round(penny.y)), 66, bgr[round(penny.y), 576].tolist(), -1)
            hand.paste(bgr, penny.x + shift, penny.y)
        return bgr

    table.lens = slide
    table.wait(12)
    assert table.finished == ["H"]
    assert [round(now.x - penny.x, -1) for now in table.sights[-1].pennies] == [600]


def test_a_die_against_the_wall_holds_nothing_up(table):
    die = art.die(95, (44, 36, 190), 5, 0.1)
    table.wait(0.5)
    table.lens = lambda bgr, at: (die.paste(bgr, 1110, 40), bgr)[1]
    table.play("throw", "H")
    table.play("throw", "TTH")
    table.play("collect")
    table.wait(1.5)
    assert (table.finished, table.state) == (["H", "TTH"], Tray.READY)


def test_a_penny_against_the_wall_is_no_finger(table):
    table.wait(0.5)
    table.play("throw", "T", watched=False)
    (penny,) = reader().read(table.tray.frame(table.at).colour(), 112)
    table = Table(area=((penny.x - 59) / 1152, 0, 1, 1))
    table.wait(0.5)
    table.play("throw", "T")
    table.play("collect")
    assert table.finished == ["T"]


def test_a_passing_shadow_neither_makes_nor_hides_a_throw(table):
    across = np.arange(1152, dtype=np.float32)[:, None]

    def shadow(bgr, at):
        light = 1 - 0.35 * np.exp(-(((across - 576 - 500 * np.float32(np.sin(0.9 * at))) / 280) ** 2))
        return (bgr * light).astype(np.uint8)

    table.lens = shadow
    for faces in ("HHT", "TTT", "THT"):
        table.play("throw", faces)
        table.wait(1)
    assert table.finished == ["HHT", "TTT", "THT"]


def test_a_bumped_patterned_tray_plays_on():
    table = Table(Style(felt=(70, 110, 160), wood=True))
    table.play("throw", "HTT")
    table.lens = lambda bgr, at: np.roll(bgr, (14, 22), axis=(0, 1))
    table.wait(1)
    table.play("collect")
    table.wait(0.5)
    table.play("throw", "THH")
    assert table.finished == ["HTT", "THH"]


def test_what_lies_outside_the_area_is_ignored():
    table = Table(area=(0.38, 0.02, 1, 1))
    table.play("add", "H")  # lands in the left third
    assert (table.reports, table.state) == ([], Tray.READY)
    table.play("add", "T")
    table.play("add", "H")
    whole = reader().read(table.tray.frame(table.at).colour(), 112)
    seen = table.reports[-1].pennies
    assert (seen[-1].face, seen[-1].x) == ("heads", pytest.approx(whole[-1].x, abs=3))
    assert all(penny.x > 0.38 * 1152 for penny in seen)


def test_the_scale_is_learnt_from_the_first_pennies():
    table = Table(Style(penny_px=90), penny_px=None)
    assert table.watcher.penny_px is None
    table.play("throw", "THT")
    assert (table.finished, table.watcher.penny_px) == (["THT"], pytest.approx(90, rel=0.04))


def test_a_still_tray_is_not_read(table):
    table.play("throw", "HTT")
    reads = table.reader.reads
    table.wait(40)
    assert table.reader.reads == reads


class SlowToSee(CountingReader):
    """Cannot make out a head until it has had so many looks at it."""

    def __init__(self, looks):
        self.looks = looks

    def read(self, bgr, penny_px=None):
        pennies = reader().read(bgr, penny_px)
        self.looks -= any(penny.face == "heads" for penny in pennies)
        return [replace(p, face="unsure") if p.face == "heads" and self.looks >= 0 else p for p in pennies]


@pytest.mark.parametrize(("looks", "faces"), [(2, "THT"), (99, "T?T")])
def test_an_unsure_penny_gets_more_looks_before_the_throw_is_finished(looks, faces):
    table = Table(reader=SlowToSee(looks))
    table.play("throw", "THT")
    first = next(sight for sight in table.sights if sight.throws)
    assert (first.tray, first.throws[0].faces, first.throws[0].finished) == (Tray.WATCHING, "T?T", False)
    assert table.finished == [faces]


@pytest.mark.parametrize("options", [{"penny_px": 0}, {"penny_px": float("nan")}, {"area": (0.5, 0, 0.2, 1)}])
def test_absurd_options_are_refused(options):
    with pytest.raises(VisionError, match="Give"):
        TrayWatcher(reader(), **options)
