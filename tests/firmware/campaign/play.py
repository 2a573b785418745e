"""Small moves for the campaign's tests."""

import sqlite3
from contextlib import closing

from click.testing import CliRunner

from threepenny.campaign import Campaign, Entry, Source, Thrown
from threepenny.cli import main
from threepenny.play.recording import record_flip
from threepenny_rules.model.game import Character


def throw(campaign, *throws, source=Source.CAMERA):
    return [record_flip(campaign, Thrown(faces, source)) for faces in throws][-1]


def join(campaign, name="Zara", **sheet):
    key = campaign.game.copy().new_id("characters")
    campaign.edit(f"Added {name}", lambda game: game.characters.update({key: Character(name, **sheet)}))
    return key


def setting(key, **fields):
    return lambda game: vars(game.characters[key]).update(fields)


def roll(campaign, change=lambda game: None, title="Injury", **entry):
    game = campaign.game.copy()
    change(game)
    return campaign.record(Entry("roll", title, **entry), game)


def played(path, *throws):
    """A closed campaign with these flips, and a backup of it."""
    with Campaign.open(path) as campaign:
        throw(campaign, *throws)
        campaign.back_up_in_background().join()
    return path


def faces(campaign):
    return [entry.throws[0].faces for entry in campaign.history() if entry.kind == "flip"]


def faces_in(path):
    with Campaign.read(path) as campaign:
        return faces(campaign)


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def command(*words, **options):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False, **options)
