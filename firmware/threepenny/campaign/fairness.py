"""Whether these pennies are fair, from the throws that the camera saw. docs/campaigns.md gives the method."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Literal

from threepenny.campaign import Campaign, Source, Thrown
from threepenny.text import name_key
from threepenny_rules.words import counted

Finding = Literal["too few", "fair", "doubtful", "unfair"]

ENOUGH_PENNIES = 100  # narrows the interval to 10 points either way
ENOUGH_THREES = 40  # ten triples expected, so that the normal curve is a fair guide
TRIPLE_ODDS = 1 / 4
SHOWN_LEVEL = 0.95
# The table will look again and again, and by chance alone a 95% interval misses one time in twenty.
ACCUSING_LEVEL = 0.999
DOUBTING_TRIPLES_LEVEL = 0.99


@dataclass(frozen=True)
class Tally:
    """One kind of three-penny throw: how often it came, and how often fair pennies would give it."""

    label: str
    seen: int
    expected: float


@dataclass(frozen=True)
class Fairness:
    throws: int  # real throws, whose results stand
    pennies: int  # faces known in them
    heads: int
    share: float | None  # of heads, 0 to 1
    low: float  # its 95% interval
    high: float
    threes: int  # throws of three that are known to be a triple or not
    triples: int
    expected_triples: float
    tallies: tuple[Tally, ...]  # HHH, mixed, TTT
    unsure: int  # throws with a penny that the camera could not read
    corrected: int  # throws in which the FM changed a face that the camera had read
    keyed: int  # these five are left out
    by_device: int
    undone: int
    mock: int
    other_coins: int
    finding: Finding
    verdict: str

    @property
    def lines(self) -> list[str]:
        """The figures in words, without the verdict."""
        lines = [f"Real throws: {self.throws}"]
        if self.share is not None:
            lines.append(
                f"Heads: {self.heads} of {counted(self.pennies, 'penny', 'pennies')}, {self.share:.1%}"
                f" (95% interval {self.low:.1%} to {self.high:.1%})"
            )
        if self.threes:
            hhh, _, ttt = self.tallies
            lines.append(
                f"Triples: {self.triples} in {counted(self.threes, 'throw')} of three,"
                f" against {self.expected_triples:.1f} expected ({hhh.seen} HHH, {ttt.seen} TTT)"
            )
        if self.throws:
            for label, times in (("Camera unsure", self.unsure), ("Camera corrected", self.corrected)):
                lines.append(f"{label}: {counted(times, 'throw')} ({times / self.throws:.1%})")
        left_out = {
            "keyed in": self.keyed,
            "made by the device": self.by_device,
            "undone": self.undone,
            "on the mock table": self.mock,
            "with other coins": self.other_coins,
        }
        if any(left_out.values()):
            lines.append(
                "Left out: " + ", ".join(f"{times} {why}" for why, times in left_out.items() if times)
            )
        return lines


def fairness(campaign: Campaign, coins: str | None = None) -> Fairness:
    """Of one set of coins. Keyed-in faces may never have been thrown, and nor may an undone result."""
    real: Counter[Thrown] = Counter()
    left_out: Counter[Source | str] = Counter()
    for (thrown, undone), times in campaign.throws().items():
        if thrown.source not in (Source.CAMERA, Source.CORRECTED):
            left_out[thrown.source] += times
        elif undone:
            left_out["undone"] += times
        elif thrown.mock or name_key(thrown.coins) != name_key(coins or ""):
            left_out["mock" if thrown.mock else "other coins"] += times
        else:
            real[thrown] += times

    faces: Counter[str] = Counter()
    kinds: Counter[str | None] = Counter()
    for thrown, times in real.items():
        faces.update({face: thrown.faces.count(face) * times for face in "HT"})
        kinds[_kind(thrown.faces)] += times
    heads, pennies = faces["H"], faces.total()
    triples = kinds["HHH"] + kinds["TTT"]
    threes = triples + kinds["Mixed"]
    odds = {"HHH": TRIPLE_ODDS / 2, "Mixed": 1 - TRIPLE_ODDS, "TTT": TRIPLE_ODDS / 2}
    low, high = interval(heads, pennies)
    finding, verdict = judge(heads, pennies, triples, threes)
    return Fairness(
        throws=real.total(),
        pennies=pennies,
        heads=heads,
        share=heads / pennies if pennies else None,
        low=low,
        high=high,
        threes=threes,
        triples=triples,
        expected_triples=threes * TRIPLE_ODDS,
        tallies=tuple(Tally(label, kinds[label], threes * chance) for label, chance in odds.items()),
        unsure=sum(times for thrown, times in real.items() if "?" in thrown.faces + (thrown.read_as or "")),
        corrected=sum(times for thrown, times in real.items() if _was_misread(thrown)),
        keyed=left_out[Source.KEYED],
        by_device=left_out[Source.DEVICE],
        undone=left_out["undone"],
        mock=left_out["mock"],
        other_coins=left_out["other coins"],
        finding=finding,
        verdict=verdict,
    )


def interval(hits: int, tries: int, level: float = SHOWN_LEVEL) -> tuple[float, float]:
    """Wilson's score interval, which stays sensible with few tries or no hits."""
    z = NormalDist().inv_cdf((1 + level) / 2)
    middle = (hits + z * z / 2) / (tries + z * z)
    reach = z * sqrt(hits * (tries - hits) / max(tries, 1) + z * z / 4) / (tries + z * z)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def judge(heads: int, pennies: int, triples: int, threes: int) -> tuple[Finding, str]:
    side = "heads" if 2 * heads > pennies else "tails"
    amount = "many" if triples > threes * TRIPLE_ODDS else "few"
    if _rules_out(1 / 2, heads, pennies, ACCUSING_LEVEL):
        return "unfair", f"These pennies do not look fair: they favour {side} by more than luck explains."
    if threes >= ENOUGH_THREES and _rules_out(TRIPLE_ODDS, triples, threes, ACCUSING_LEVEL):
        return (
            "unfair",
            f"These throws do not look fair: too {amount} triples for luck. Shake the pennies well.",
        )
    if pennies < ENOUGH_PENNIES:
        return "too few", f"Too few throws to tell: {pennies} of the {ENOUGH_PENNIES} pennies that it takes."
    if _rules_out(1 / 2, heads, pennies, SHOWN_LEVEL):
        return "doubtful", f"They lean to {side}, but that may still be luck. Keep throwing."
    if threes >= ENOUGH_THREES and _rules_out(TRIPLE_ODDS, triples, threes, DOUBTING_TRIPLES_LEVEL):
        return "doubtful", f"Rather {amount} triples, but that may still be luck. Keep throwing."
    low, high = interval(heads, pennies)
    return (
        "fair",
        f"These pennies look fair: their chance of heads is likely between {low:.0%} and {high:.0%}.",
    )


def _rules_out(chance: float, hits: int, tries: int, level: float) -> bool:
    low, high = interval(hits, tries, level)
    return not low <= chance <= high


def _kind(faces: str) -> str | None:
    """HT? stands with its unsure penny, and leaving it out would make triples seem too many."""
    if len(faces) == 3 and "H" in faces and "T" in faces:
        return "Mixed"
    return faces if faces in ("HHH", "TTT") else None


def _was_misread(thrown: Thrown) -> bool:
    """Setting a penny that the camera had marked as unsure is no correction of it."""
    if thrown.source is not Source.CORRECTED:
        return False
    if thrown.read_as is None or len(thrown.read_as) != len(thrown.faces):
        return True
    return any(read not in ("?", face) for read, face in zip(thrown.read_as, thrown.faces, strict=True))
