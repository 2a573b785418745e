"""These tests take an hour, and only `make pi-test` collects them."""

import os
from pathlib import Path

import pytest

CACHE = os.environ.get("PI_TEST_CACHE")
collect_ignore_glob = [] if CACHE else ["*"]


@pytest.fixture(scope="module")
def machine(request):
    """One for each file, whose tests follow on from each other. Its folder is kept to look into."""
    from vm.machine import Machine

    cache = Path(CACHE).resolve()
    machine = Machine(cache, cache / request.path.stem)
    yield machine
    machine.cut_power()
