"""What the reader says about drawn trays. Accuracy on real photos is in test_accuracy.py."""

import json
import math

import cv2
import numpy as np
import pytest

from threepenny_vision import Reader, VisionError
from threepenny_vision.media.video import Video
from threepenny_vision.mock import art
from threepenny_vision.reading.faces.designs import us_silver
from vision.scenes import DESIGNS, PENNY_PX, felt, lay, letters, throw

read = Reader().read
SILVER = {design.name: design for design in us_silver().designs}


@pytest.mark.parametrize("design", DESIGNS)
def test_every_design_reads_at_any_turn(design):
    for turn in np.arange(0, 2 * math.pi, 0.7):
        [penny] = read(lay(felt(), design, 300, 170, turn), PENNY_PX)
        assert penny.face == ("heads" if design == "lincoln" else "tails")
        assert (penny.x, penny.y, penny.r) == pytest.approx((300, 170, PENNY_PX / 2), abs=2)


@pytest.mark.parametrize("colour", [(20, 20, 20), (230, 230, 230), (70, 110, 160), (40, 34, 130)])
@pytest.mark.parametrize("penny_px", [PENNY_PX, None, 0.88 * PENNY_PX, 1.12 * PENNY_PX])
def test_any_tray_with_the_scale_given_rough_or_unknown(colour, penny_px):
    assert letters(read(throw("shield", "lincoln", "wheat", colour=colour), penny_px)) == "THT"


def test_a_tie_goes_to_the_upper_penny():
    for turn in np.arange(0, 6, 0.5):
        scene = lay(lay(felt(), "shield", 300, 260, turn), "lincoln", 300, 100, -turn)
        assert letters(read(scene, PENNY_PX)) == "HT"


def test_a_slant_of_forty_degrees():
    assert letters(read(lay(felt(), "lincoln", 300, 170, 2, tilt=math.radians(40)), PENNY_PX)) == "H"


def test_a_penny_that_the_edge_of_the_picture_cuts():
    assert letters(read(lay(felt(), "memorial", 42, 170), PENNY_PX)) == "T"


def test_pennies_on_the_seams_of_a_large_picture_count_once():
    scene = felt(size=(1500, 1400))
    for x, y in (1300, 300), (300, 1299), (1299, 1300):
        lay(scene, "lincoln", x, y, width=56)
    assert letters(read(scene, 56)) == "HHH"


def test_a_jarful_is_read_to_the_last():
    scene = felt(size=(1200, 900))
    for number in range(108):
        lay(scene, "shield", 50 + 100 * (number % 12), 50 + 100 * (number // 12), number, width=80)
    assert letters(read(scene, 80)) == "T" * 108


@pytest.mark.parametrize("gap", [45, 60, 80, 100])
def test_a_covered_penny_is_never_dropped(gap):
    scene = lay(lay(felt(), "lincoln", 250, 170, 1), "shield", 250 + gap, 180, 2)
    assert letters(read(scene, PENNY_PX)) in ("HT", "?T")


def test_an_unreadable_penny_under_another_says_so():
    scene = lay(felt(), "lincoln", 250, 170, portrait=np.full((160, 160), 128, np.uint8))
    assert read(lay(scene, "shield", 320, 180), PENNY_PX)[0].why == "partly covered"


@pytest.mark.parametrize(
    ("why", "spoil", "penny_px"),
    [
        ("blurred", lambda scene: cv2.GaussianBlur(scene, (0, 0), 6), PENNY_PX),
        ("glare", lambda scene: cv2.circle(scene, (90, 120), 52, (255, 255, 255), cv2.FILLED), PENNY_PX),
        ("glare", lambda scene: cv2.circle(scene, (90, 120), 52, (140, 150, 152), cv2.FILLED), PENNY_PX),
        ("too small", lambda scene: cv2.resize(cv2.blur(scene, (11, 11)), (128, 72)), 22),
    ],
)
def test_an_unsure_penny_says_why(why, spoil, penny_px):
    [penny] = read(spoil(throw("lincoln")), penny_px)
    assert (penny.face, penny.why) == ("unsure", why)


def silvered(scene):
    silver = cv2.cvtColor(cv2.cvtColor(scene, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    silver[:40] = (200, 90, 40)  # A colour picture, in which silver can be told from copper.
    return silver


def unknown_design():
    """A coin's detail in no coin's layout: a quarter's head, stirred about its middle."""
    head = SILVER["quarter heads"].portrait
    down, across = np.mgrid[: len(head), : len(head)] - len(head) / 2
    place = across + 1j * down
    stirred = place * np.exp(0.04j * np.abs(place)) + len(head) / 2 * (1 + 1j)
    return cv2.remap(head, stirred.real.astype(np.float32), stirred.imag.astype(np.float32), cv2.INTER_LINEAR)


@pytest.mark.parametrize("width", [0.94, 1.11])
def test_an_unknown_design_in_copper_is_unsure_and_in_silver_is_left_out(width):
    scene = lay(felt((120, 120, 120)), "lincoln", 300, 170, width=width * PENNY_PX, portrait=unknown_design())
    assert letters(read(scene, PENNY_PX)) == "?"
    assert read(silvered(scene), PENNY_PX) == []


def test_an_unknown_silver_coin_of_a_penny_s_very_size_is_left_out_beside_a_penny():
    scene = silvered(lay(felt((120, 120, 120)), "lincoln", 300, 170, portrait=unknown_design()))
    assert letters(read(scene, PENNY_PX)) == "?"
    assert letters(read(lay(scene, "shield", 500, 200), PENNY_PX)) == "T"


@pytest.mark.parametrize("design", SILVER)
@pytest.mark.parametrize("penny_px", [PENNY_PX, None])
def test_a_silver_design_is_left_out_even_with_a_penny_s_size_and_colour(design, penny_px):
    scene = lay(throw("lincoln"), "lincoln", 300, 170, 2, portrait=SILVER[design].portrait)
    assert letters(read(scene, penny_px)) == "H"


@pytest.mark.parametrize("colour", [(40, 40, 200), (235, 235, 235), (70, 110, 170)])
def test_dice_are_left_out(colour):
    for side in 80, 95, 110:
        scene = felt()
        art.die(side, colour, 5, side / 30).paste(scene, 300, 170)
        assert read(scene, PENNY_PX) == []


@pytest.mark.parametrize("skin", [(176, 200, 240), (78, 112, 166), (44, 60, 92)])
def test_a_hand_is_left_out(skin):
    scene = felt(size=(1152, 648))
    art.hand(PENNY_PX, 500, skin, (104, 66, 52), 0).paste(scene, 570, 300)
    assert read(scene, PENNY_PX) == []


@pytest.mark.slow
def test_lettering_stripes_and_grain_on_a_copper_token_have_no_face():
    rng = np.random.default_rng(0)
    for number in range(60):
        face = np.full((160, 160), 150, np.uint8)
        if number % 3 == 0:
            for row in range(45, 140, int(rng.integers(20, 40))):
                word = "".join(rng.choice(list("ONECTKILHMU "), 8))
                cv2.putText(face, word, (15, row), cv2.FONT_HERSHEY_SIMPLEX, 0.9, 60, 2)
        elif number % 3 == 1:
            face[60:95, 30 : 130 : int(rng.integers(6, 12))] = 40
            face[rng.integers(40, 120, 4), 15:145] = 40
        else:
            face = cv2.resize(rng.integers(60, 200, (40, 4), np.uint8), (160, 160))
        assert letters(read(lay(felt(), "lincoln", 300, 170, number, portrait=face), PENNY_PX)) in ("", "?")


def test_bare_wood_has_no_pennies():
    assert read(felt((70, 110, 160), wood=True)) == []


@pytest.mark.parametrize("shape", [(1, 1, 3), (1, 900, 3), (900, 2, 3), (30, 30), (200, 200, 4)])
@pytest.mark.parametrize("penny_px", [None, 20, 140, 20_000])
def test_odd_pictures_hold_nothing(shape, penny_px):
    assert read(np.zeros(shape, np.uint8), penny_px) == []


def test_grey_alpha_and_cropped_arrays():
    scene = throw("lincoln", "wheat")
    for picture in (
        cv2.cvtColor(scene, cv2.COLOR_BGR2GRAY),
        cv2.cvtColor(scene, cv2.COLOR_BGR2BGRA),
        scene[30:, 9:400],
    ):
        assert letters(read(picture, PENNY_PX)) == "HT"


@pytest.mark.parametrize("penny_px", [0, -5, 3, 1e9, math.nan, math.inf])
def test_an_absurd_width_is_refused(penny_px):
    with pytest.raises(VisionError, match="from 20 to 20,000 pixels"):
        read(felt(), penny_px)


@pytest.mark.parametrize(
    "picture", [None, np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3)), np.zeros(9, np.uint8)]
)
def test_what_is_no_picture_is_refused(picture):
    with pytest.raises(VisionError, match="picture"):
        read(picture)


@pytest.mark.parametrize("name", ["touching.mp4", "overlapping.mp4", "die-in-tray.mp4"])
def test_real_pennies_at_rest_in_a_clip(shared, name):
    clips = map(json.loads, (shared / "clips/expected.jsonl").read_text().splitlines())
    first = next(clip for clip in clips if clip["file"] == name)["throws"][0]
    frame = next(f for f in Video(shared / "clips" / name).frames() if f.at > first["at_rest"] + 0.3)
    assert letters(read(frame.colour(), PENNY_PX)) == first["faces"]


@pytest.mark.parametrize("design", DESIGNS)
def test_a_mirrored_penny_keeps_its_place_and_never_has_the_wrong_face(design):
    for turn in np.arange(0, 2 * math.pi, 0.9):
        [penny] = read(cv2.flip(lay(felt(), design, 300, 170, turn), 1), PENNY_PX)
        # Some tails are nearly their own mirror image.
        assert penny.face in (("unsure",) if design == "lincoln" else ("unsure", "tails"))
        assert (penny.x, penny.y) == pytest.approx((339, 170), abs=4)


def test_no_shipped_design_is_one_coin():
    assert min(design.coins for design in DESIGNS.values()) >= 3


@pytest.mark.parametrize(("offset", "allowed"), [(70, {"HT"}), (40, {"HT", "?T"}), (18, {"HT", "?T"})])
def test_a_penny_under_another_is_read_or_marked(offset, allowed):
    scene = lay(lay(felt(), "lincoln", 300, 180), "shield", 300 + offset, 180)
    assert letters(Reader().read(scene, PENNY_PX)) in allowed


@pytest.mark.parametrize("penny_px", [105, 112, 119])
def test_a_sliver_of_a_penny_is_marked_though_the_width_is_a_little_out(penny_px):
    scene = lay(lay(felt(), "lincoln", 300, 180), "shield", 311, 180)
    assert letters(Reader().read(scene, penny_px)) == "?T"
