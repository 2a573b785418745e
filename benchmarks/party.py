"""What the FM's Party tab costs on a large campaign: when it opens, and for six phones after a change."""

import json
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from campaign import grown
from soak import Evening, ask
from threepenny.campaign import Campaign

ENTRIES, PHONES = 30_000, 6


def asked_at_once(evening: Evening, url: str) -> tuple[Any, float]:
    """One answer, and the seconds until all the phones have theirs."""
    began = time.monotonic()
    with ThreadPoolExecutor(PHONES) as phones:
        answers = [phones.submit(ask, url) for _ in range(PHONES)]
        evening.serve(*answers)
    return answers[0].result()[0], time.monotonic() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEPENNY_HOME"] = home
        evening = Evening(Campaign.open(grown(Path(home, "large.sqlite"), ENTRIES, every_trait=True)))
        url = f"{evening.server.url}party?since="
        print(f"{ENTRIES:,} entries and {len(evening.fm.game.traits):,} traits, {PHONES} phones at once")
        first, seconds = asked_at_once(evening, url)
        print(f"Opening the tab  {len(json.dumps(first)) / 1000:8.1f} KB {seconds:6.2f} s")
        evening.fm.session.play("damage", {"who": ["Seat 0"], "amount": ["1"]})
        news, seconds = asked_at_once(evening, url + first["stamp"])
        print(f"After a blow     {len(json.dumps(news)) / 1000:8.1f} KB {seconds:6.2f} s")
        evening.close()


if __name__ == "__main__":
    main()
