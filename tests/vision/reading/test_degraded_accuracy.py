"""The reader on real photos as a worse camera would have taken them. Any wrong face or phantom fails."""

import sys

import pytest

from vision.reading.scoring import score, succeeds

pytestmark = pytest.mark.slow


@pytest.fixture
def degraded(shared, tmp_path):
    def folder(kind):
        tool = shared / "tools/degrade_photos.py"
        succeeds(sys.executable, tool, shared / "pennies/check", tmp_path / kind, kind)
        return tmp_path / kind

    return folder


@pytest.mark.parametrize(
    ("kind", "share", "most_dropped", "most_strays"),
    [
        ("small", 0.95, 0, 7),
        ("dark", 0.95, 0, 6),
        ("warm", 0.98, 0, 6),
        ("jpeg", 0.95, 0, 9),
        ("glare", 0.94, 2, 24),  # Two pennies are burnt into their white ground.
        ("blurred", 0, 1, 56),  # No design survives this blur, so pennies and many dimes are unsure.
    ],
)
def test_a_worse_camera_or_light(shared, degraded, kind, share, most_dropped, most_strays):
    assert score(shared, degraded(kind)).reaches(share, most_dropped, most_strays)


@pytest.mark.parametrize(("kind", "share"), [("slanted", 0.95), ("steep", 0.85)])
def test_a_camera_at_a_slant(shared, degraded, kind, share):
    """Every fourth photo, since a slant with no scale is the slowest reading of all."""
    assert score(shared, degraded(kind), scaled=False, every=4).reaches(share, 0, 5)
