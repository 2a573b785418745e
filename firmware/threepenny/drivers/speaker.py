"""The optional speaker: espeak-ng makes the words, and aplay plays them. It never blocks."""

import logging
import math
import re
import shutil
import subprocess
import threading
import wave
from array import array
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

SOUND_CARDS = Path("/proc/asound/cards")
SPEAK = ("espeak-ng", "-b", "1", "-s", "165", "--stdin", "--stdout")
LONGEST_SECONDS = 20  # a program that takes longer is stuck
MOST_LETTERS = 400
RATE = 16_000
# Each note's pitch in hertz, and its length in seconds.
SOUNDS = {
    "result": ((660, 0.07),),
    "correction": ((660, 0.06), (495, 0.08)),
    "triple": ((523, 0.09), (659, 0.09), (784, 0.09), (1047, 0.22)),
    "death": ((220, 0.25), (208, 0.25), (165, 0.5)),
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Utterance:
    """One that is `urgent` cuts off whatever is playing. Any other cuts off only its like."""

    sound: str = ""
    words: str = ""
    urgent: bool = True


def find_card() -> str | None:
    """ALSA's name for a speaker: a USB one first, which is seldom card 0, and never HDMI."""
    with suppress(OSError):
        cards = re.findall(r"^\s*\d+ \[(\w+)\s*\]: (\S+)", SOUND_CARDS.read_text(), re.MULTILINE)
        usable = sorted(
            (driver != "USB-Audio", name) for name, driver in cards if "hdmi" not in driver.lower()
        )
        return f"plughw:CARD={usable[0][1]}" if usable else None
    return None


def missing_programs() -> list[str]:
    return [program for program in (SPEAK[0], "aplay") if not shutil.which(program)]


class Speaker:
    """`card` is ALSA's name for it. With none, it is looked for each time, so it may be plugged in later."""

    def __init__(self, card: str | None = None) -> None:
        self._card = card
        self._changed = threading.Condition()
        self._waiting: deque[Utterance] = deque()
        self._playing: Utterance | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self.trouble: str | None = None
        threading.Thread(target=self._run, name="speaker", daemon=True).start()

    def say(self, utterance: Utterance) -> None:
        with self._changed:
            self._waiting = deque(
                [*(u for u in self._waiting if u.urgent and not utterance.urgent), utterance]
            )
            if self._playing and (utterance.urgent or not self._playing.urgent):
                self._playing = None
                if self._process:
                    self._process.kill()
            self._changed.notify_all()

    def wait(self, seconds: float) -> bool:
        """Until all has been said."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._waiting or self._playing), seconds)

    def close(self) -> None:
        self.say(Utterance())

    def _run(self) -> None:
        while True:
            with self._changed:
                self._playing = None
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._waiting)
                utterance = self._playing = self._waiting.popleft()
            try:
                if card := self._card or find_card():
                    self._play(utterance, ("aplay", "-q", f"--device={card}"))
            except (OSError, subprocess.SubprocessError) as error:
                if not self.trouble:
                    log.warning("The speaker is silent: %s", error)
                self.trouble = str(error)

    def _play(self, utterance: Utterance, player: tuple[str, ...]) -> None:
        if utterance.sound:
            self._pipe(player, sound(utterance.sound))
        if utterance.words and (speech := self._pipe(SPEAK, as_plain_words(utterance.words).encode())):
            self._pipe(player, speech)

    def _pipe(self, command: tuple[str, ...], given: bytes) -> bytes:
        """What a program makes of this, or nothing if it was cut off."""
        if self._playing is None:
            return b""
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            with self._changed:
                self._process = process
                if self._playing is None:
                    process.kill()
            try:
                made, _ = process.communicate(given, LONGEST_SECONDS)
            finally:
                process.kill()
        if process.returncode and self._playing:
            raise subprocess.CalledProcessError(process.returncode, command[0])
        self.trouble = None
        return made if self._playing else b""


def as_plain_words(words: str) -> str:
    """espeak-ng takes [[...]] for phonemes, and a control code for a command."""
    return re.sub(r"[\[\]\x00-\x1f]", " ", words)[:MOST_LETTERS]


@cache
def sound(name: str) -> bytes:
    """As a WAV file."""
    samples = array("h")
    for pitch, seconds in SOUNDS[name]:
        count = round(RATE * seconds)
        samples.extend(
            round(12_000 * min(n / 80, 1 - n / count) * math.sin(math.tau * pitch * n / RATE))
            for n in range(count)
        )
    file = BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(samples.tobytes())
    return file.getvalue()
