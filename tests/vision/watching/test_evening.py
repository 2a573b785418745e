"""A short run of the benchmark's throws, on trays and with hands of every colour."""

import runpy
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).resolve().parents[3] / "benchmarks" / "watcher.py"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_no_throw_is_missed_doubled_invented_or_misread(seed):
    played = list(runpy.run_path(str(BENCHMARK))["evening"](5, seed))
    assert len(played) == 5
    assert [turn for turn in played if turn[1] != "right" and turn != ("overlap", "unsure")] == []
