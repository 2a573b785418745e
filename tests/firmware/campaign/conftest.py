import pytest

from threepenny.campaign import Campaign


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Outer Rim.sqlite"


@pytest.fixture
def campaign(path):
    with Campaign.open(path) as campaign:
        yield campaign
