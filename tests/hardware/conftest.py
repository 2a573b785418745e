import pytest

from hardware.stand_in import Bench


@pytest.fixture
def bench(monkeypatch):
    """The stand-in for picamera2, with a Module 3 plugged in."""
    return Bench(monkeypatch)
