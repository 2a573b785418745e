"""The fairness report counts real throws only, and seldom accuses fair pennies."""

import json
from math import comb

import pytest

from firmware.campaign.play import command, roll, throw
from threepenny.campaign import Source, Thrown
from threepenny.campaign.fairness import fairness, interval, judge
from threepenny.play.recording import correct_flip, record_flip


def test_only_throws_that_the_camera_saw_and_that_stand_are_counted(campaign):
    throw(campaign, "HHH", "HT", "HT?")
    throw(campaign, "TTT", "TTT", source=Source.KEYED)
    throw(campaign, "H", source=Source.DEVICE)
    roll(campaign, throws=(Thrown("TTT", Source.CAMERA), Thrown("HHT", Source.CAMERA)))
    throw(campaign, "HHH")
    campaign.undo()
    report = fairness(campaign)
    assert (report.throws, report.pennies, report.heads, report.share) == (5, 13, 7, 7 / 13)
    assert (report.threes, report.triples, report.expected_triples) == (4, 2, 1)
    tallies = [(tally.label, tally.seen, tally.expected) for tally in report.tallies]
    assert tallies == [("HHH", 1, 0.5), ("Mixed", 2, 3), ("TTT", 1, 0.5)]
    assert (report.keyed, report.by_device, report.undone) == (2, 1, 1)
    assert report.finding == "too few"


def test_an_unsure_camera_is_told_from_a_wrong_one(campaign):
    correct_flip(campaign, throw(campaign, "HHT"), "HTT")
    record_flip(campaign, Thrown("HHT", Source.CORRECTED, "HH?"))
    throw(campaign, "HT?", "TTH")
    report = fairness(campaign)
    assert (report.unsure, report.corrected, report.heads, report.pennies) == (2, 1, 5, 11)
    assert "Camera corrected: 1 throw (25.0%)" in report.lines


@pytest.mark.parametrize(
    ("hits", "tries", "expected"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))]
)
def test_the_interval_is_wilsons(hits, tries, expected):
    assert interval(hits, tries) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("counts", "finding", "words"),
    [
        ((0, 0, 0, 0), "too few", "Too few"),
        ((9, 9, 3, 3), "too few", "Too few"),
        ((30, 30, 10, 10), "unfair", "favour heads"),
        ((150, 300, 25, 100), "fair", "44% and 56%"),
        ((130, 300, 25, 100), "doubtful", "lean to tails"),
        ((100, 300, 33, 100), "unfair", "favour tails"),
        ((150, 300, 37, 100), "doubtful", "many triples"),
        ((150, 300, 0, 100), "unfair", "too few triples"),
    ],
)
def test_verdicts(counts, finding, words):
    assert judge(*counts)[0] == finding
    assert words in judge(*counts)[1]


def chance_of_being_called_unfair(throws, p):
    """Exactly, over every number of HHH, of TTT, and of two-head throws among the rest."""
    q, total = 1 - p, 0
    for triples in range(throws + 1):
        mixed = throws - triples
        for hhh in range(triples + 1):
            ways = comb(throws, triples) * comb(triples, hhh) * p ** (3 * hhh) * q ** (3 * (triples - hhh))
            for two in range(mixed + 1):
                if judge(3 * hhh + mixed + two, 3 * throws, triples, throws)[0] == "unfair":
                    total += (
                        ways * comb(mixed, two) * (3 * p * p * q) ** two * (3 * p * q * q) ** (mixed - two)
                    )
    return total


@pytest.mark.parametrize("throws", [1, 4, 10, 25, 40, 50])
def test_fair_pennies_are_seldom_called_unfair(throws):
    assert chance_of_being_called_unfair(throws, 0.5) < 0.003


def test_pennies_that_give_seven_heads_in_ten_are_caught_in_fifty_throws():
    assert chance_of_being_called_unfair(50, 0.7) > 0.95


def test_the_command(campaign, path):
    assert command("fairness").output.startswith("Too few throws")
    throw(campaign, *["HHT", "TTH", "HTH", "HHH", "THT", "TTT", "HTT", "THH"] * 5)
    output = command("fairness", "--campaign", path).output
    assert output.startswith("These pennies look fair")
    assert "Heads: 60 of 120 pennies, 50.0% (95% interval 41.2% to 58.8%)" in output
    assert "Triples: 10 in 40 throws of three, against 10.0 expected" in output
    assert json.loads(command("fairness", "--json", "--campaign", path).output)["heads"] == 60


def test_mock_throws_and_other_coins_are_left_out(campaign):
    for marks in ({}, {"mock": True}, {"coins": "Euro"}, {"coins": "Euro"}):
        record_flip(campaign, Thrown("HT", Source.CAMERA, **marks))
    pennies, euros = fairness(campaign), fairness(campaign, "euro")
    assert (pennies.throws, pennies.mock, pennies.other_coins, euros.throws) == (1, 1, 2, 2)
