"""A photo of unknown scale, for which the tray's scale is a mere hint."""

import cv2
import pytest

from threepenny_vision import Reader, load_photo
from threepenny_vision.reading.photo import read_photo
from vision.scenes import PENNY_PX, felt, lay, letters, throw

READER = Reader()


@pytest.mark.slow
@pytest.mark.parametrize("size", [0.5, 1, 2])
def test_pennies_among_silver_read_the_same_whatever_the_hint(shared, size):
    photo = cv2.resize(load_photo(shared / "pennies/learn/colingibbons-21.jpg"), None, fx=size, fy=size)
    plain = READER.read(photo)
    assert letters(plain) == "HHT"
    for hint in None, PENNY_PX, 140 * size, 160 * size:
        assert read_photo(READER, photo, hint) == plain


def test_unreadable_pennies_stay_unsure_under_a_wrong_hint():
    assert letters(read_photo(READER, cv2.GaussianBlur(throw("lincoln", "wheat"), (0, 0), 6), 300)) == "??"


@pytest.mark.slow
def test_the_hint_finds_a_penny_too_small_to_be_sought_without_it():
    photo = lay(felt(size=(4400, 3600)), "shield", 900, 700, width=46)
    assert letters(read_photo(READER, photo, None)) == ""
    assert letters(read_photo(READER, photo, 46)) == "T"


def test_a_mirror_image_is_read_and_each_penny_keeps_its_place_in_the_photo():
    photo = throw("lincoln", "lincoln", "wheat")
    mirror = cv2.flip(photo, 1)
    assert READER.read(mirror)[-1].why == "mirrored"
    pennies = read_photo(READER, mirror, None)
    assert letters(pennies) == "THH"
    places = [photo.shape[1] - 1 - penny.x for penny in reversed(READER.read(photo))]
    assert [penny.x for penny in pennies] == pytest.approx(places, abs=1)
