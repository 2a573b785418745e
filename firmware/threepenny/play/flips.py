"""Plain flips, as the campaign keeps them."""

from threepenny.campaign import Campaign, Entry, Source, Thrown
from threepenny_rules import flip
from threepenny_rules.flips import facts_of
from threepenny_rules.model import traits
from threepenny_rules.model.game import Game


def record_flip(campaign: Campaign, faces: str, source: Source, read_as: str | None = None) -> Entry:
    """Log a flip, with the ability or hindrance of a triple."""
    entry = _entry(Thrown(faces, source, read_as))
    if not entry.facts["trait"]:
        return campaign.record(entry)
    game = campaign.game.copy()
    _gain(entry, game)
    return campaign.record(entry, game)


def correct_flip(campaign: Campaign, old: Entry, faces: str) -> Entry:
    """Work a logged flip out again from other faces. It stays one entry."""
    entry = _entry(corrected(old.throws[0], faces))
    return campaign.amend(old.number, entry, lambda game: _gain(entry, game))


def corrected(was: Thrown, faces: str) -> Thrown:
    """Other faces for a throw. One that the camera never read is simply keyed in afresh."""
    read_as = was.faces if was.source is Source.CAMERA else was.read_as
    return Thrown(faces, Source.CORRECTED if read_as else Source.KEYED, read_as)


def _entry(thrown: Thrown) -> Entry:
    result = flip(thrown.faces)
    return Entry("flip", "Flip", result.headline, (result.summary,), facts=facts_of(result), throws=(thrown,))


def _gain(entry: Entry, game: Game) -> None:
    if entry.facts["trait"]:
        traits.gain(game, entry.facts["trait"])
