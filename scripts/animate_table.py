"""Film the real page for docs/images/table.gif, and photograph the others for phone.jpg and screen.jpg.

Needs the `dev` extra, and `chromium` on the PATH.
"""

import base64
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
WIDTH, HEIGHT = 1280, 624  # the tray, the console and the throws
SCALE = 2 / 3  # leaves each of the OLED's pixels exactly two wide
FRAME_MS = 70
NOISE = 5  # levels; a pixel that changes by less keeps its colour, which is what keeps the file small
LARGEST_BYTES = 1_500_000
ALIENS = ("Kex", "Oolo", "Brin")
PHONE = {"viewport": {"width": 375, "height": 700}, "device_scale_factor": 2, "is_mobile": True}


@contextmanager
def device() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "threepenny", "play", "--camera", "mock", "--no-browser"]
        environment = os.environ | {"THREEPENNY_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                assert process.stdout
                yield re.findall(r"http://\S+", process.stdout.readline())[0]
            finally:
                process.terminate()


def wait_for_screen(page: Page, words: str) -> None:
    page.get_by_role("img", name=re.compile(f"^Screen:.*{words}", re.DOTALL)).wait_for()


def play(page: Page) -> None:
    page.wait_for_timeout(500)
    for faces, words, linger_ms in (
        ("heads, heads, tails", "SUCCESS", 1500),
        ("tails, tails, tails", "ABILITY", 3200),
    ):
        page.get_by_role("button", name=f"Throw {faces}").click(delay=150)
        wait_for_screen(page, words)
        page.wait_for_timeout(linger_ms)


def film(browser: Browser, url: str) -> list[tuple[float, bytes]]:
    """Each picture that the browser painted, with its time."""
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    page.goto(url)
    page.locator(".view[data-tray=ready]").wait_for()
    page.keyboard.press("Escape")  # "Which game?"
    wait_for_screen(page, "Ready")
    chromium = page.context.new_cdp_session(page)
    shots = []

    def keep(shot: dict[str, Any]) -> None:
        shots.append((shot["metadata"]["timestamp"], base64.b64decode(shot["data"])))
        chromium.send("Page.screencastFrameAck", {"sessionId": shot["sessionId"]})

    chromium.on("Page.screencastFrame", keep)
    chromium.send("Page.startScreencast", {"format": "jpeg", "quality": 98})
    play(page)
    chromium.send("Page.stopScreencast")
    page.close()
    return shots


def save_gif(shots: list[tuple[float, bytes]], path: Path) -> None:
    times = [at for at, _ in shots]
    frames, shown = [], None
    for at in np.arange(times[0], times[-1] + 1.8, FRAME_MS / 1000):
        picture = np.asarray(Image.open(io.BytesIO(shots[np.searchsorted(times, at, "right") - 1][1])))
        small = cv2.resize(picture, None, fx=SCALE, fy=SCALE, interpolation=cv2.INTER_AREA)
        if shown is not None:
            moved = (cv2.absdiff(small, shown).max(axis=2) > NOISE).astype(np.uint8)
            small = np.where(cv2.dilate(moved, np.ones((9, 9), np.uint8))[..., None], small, shown)
        shown = small
        frames.append(small)
    palette = Image.fromarray(np.vstack(frames[::6])).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (
        Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)


def photograph(browser: Browser, url: str) -> None:
    """A signed triple, as the FM's phone, its player's seat and the big screen show it."""
    fm, seat = browser.new_page(**PHONE), browser.new_page(**PHONE)
    code = f"{url}{fm.request.get(f'{url}seats').json()['key']}/"
    fm.request.post(f"{url}traits/remove", data={"campaign": "Campaign 1", "id": "1"})
    seat.goto(code)
    seat.get_by_role("button", name="Sit down").click()
    seat.get_by_label("A skill that applies").select_option(index=1)
    for name in ALIENS:
        fm.request.post(f"{code}sit", data={"alien": {"name": name}})
    seat.get_by_label("What you try").fill("jumps the reactor gap")
    seat.get_by_role("button", name="Mind").click()
    fm.goto(url)
    fm.get_by_role("button", name="Throw tails, tails, tails").click()
    seat.get_by_label("Name Zara's ability").wait_for()

    def shot(page: Page) -> Image.Image:
        page.evaluate("scrollTo(0, 0)")
        page.wait_for_timeout(3000)
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")

    table = shot(fm)
    fm.get_by_role("link", name="Party").click()
    screens = [np.pad(np.asarray(each), ((0, 0), (12, 12), (0, 0))) for each in (table, shot(fm), shot(seat))]
    Image.fromarray(np.hstack(screens)).reduce(2).save(IMAGES / "phone.jpg", quality=88, subsampling=0)
    tv = browser.new_page(viewport={"width": 1920, "height": 1080})
    tv.goto(f"{code}#screen")
    tv.locator(".photos").wait_for()
    shot(tv).reduce(2).save(IMAGES / "screen.jpg", quality=88)


def main() -> None:
    gif = IMAGES / "table.gif"
    with device() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        save_gif(film(browser, url), gif)
        photograph(browser, url)
    print(f"{gif.name} is {gif.stat().st_size:,} bytes")
    if gif.stat().st_size > LARGEST_BYTES:
        sys.exit(f"That is over {LARGEST_BYTES:,}. Shorten the film.")


if __name__ == "__main__":
    main()
