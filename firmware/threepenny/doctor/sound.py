"""The check of the optional speaker."""

from contextlib import closing

import click

from threepenny.config.settings import Settings
from threepenny.doctor.findings import Finding, absent, failed, ok, untried
from threepenny.doctor.machine import REINSTALL
from threepenny.drivers.speaker import LONGEST_SECONDS, Speaker, Utterance, find_card, missing_programs

WORDS = "Three heads"


def speaker(settings: Settings, ask: bool) -> Finding:
    card = settings.speaker or find_card()
    if not card:
        return absent("Speaker", "For a voice, plug in a USB one.")
    if missing := missing_programs():
        return failed("Speaker", f"There is no {' or '.join(missing)}.", REINSTALL)
    with closing(Speaker(card)) as voice:
        voice.say(Utterance("triple", WORDS))
        if not voice.wait(LONGEST_SECONDS) or voice.trouble:
            cure = "Plug it in again. If the settings name a speaker, it must be one that aplay -L lists."
            return failed("Speaker", f"{card} does not play: {voice.trouble or 'it is stuck'}", cure)
    if not ask:
        return untried("Speaker", f"{card} takes sound, but nobody listened.")
    if click.confirm(f'Did you hear four notes, and "{WORDS}"?', None):
        return ok("Speaker", card)
    cure = "Turn it up, with alsamixer too. To use another, set speaker to a name that aplay -L lists."
    return failed("Speaker", f"Nothing was heard from {card}.", cure)
