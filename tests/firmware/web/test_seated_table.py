"""Six phones and a big screen over plain HTTP, with throws landing: in Chromium, and in Firefox."""

import re

import pytest

from firmware.web.bench import call, eventually
from firmware.web.table import INSECURE, PHONE, TV, playing

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

NAMES = ["Zara", "<b>Kex", "Oolo", "Brin", "@everyone", "Zoë"]
SPEECH = """window.said = [];
speechSynthesis.speak = (speech) => (speech.text && said.push(speech.text), speech.onend?.());"""


def players_code(device):
    call(device + "seats/open", {})
    return call(device + "seats").json()["url"].replace("127.0.0.1", INSECURE)


def throw(device, faces):
    call(device + "mock/throw", {"pennies": faces})


def test_an_evening_of_six_seats(visit):
    with playing() as device:
        code, seats = players_code(device), []
        for name in NAMES:
            seats.append(seat := visit(code, PHONE))
            seat.type_in("Name", name)
            seat.type_in("Skills", "Piloting")
            seat.click("Sit down")
            expect(seat.page.get_by_role("region", name="My sheet")).to_contain_text(name)
        zara, kex = seats[:2]
        tv, fm = visit(code, TV), visit(device.replace("127.0.0.1", INSECURE), PHONE)
        tv.click("Be the big screen")
        expect(tv.page.get_by_role("list", name="The party").get_by_role("listitem")).to_have_count(6)
        assert not tv.page.evaluate("isSecureContext")
        tv.page.evaluate(f"() => {{ {SPEECH} }}")
        tv.click("Speak from here")
        expect(tv.button("Speaking here")).to_be_visible()

        for seat in zara, kex:
            seat.page.get_by_label("A skill that applies").select_option("Piloting")
            seat.type_in("What you try", "jumps the reactor gap")
            seat.click("Mind 3 pennies")
            expect(seat.button("Never mind")).to_be_visible()
        expect(kex.page.get_by_text("Wait for Zara, then throw 3 pennies")).to_be_visible()
        throw(device, "TTT")
        zara.type_in("Name Zara's ability 1", "Walks on air")
        zara.click("Save")
        result = tv.page.get_by_role("region", name="Last result")
        expect(result).to_contain_text("Zara jumps the reactor gap")
        expect(result.locator("img")).to_have_count(3)
        throw(device, "HHH")
        fm.page.get_by_role("complementary", name="A new hindrance").get_by_role("textbox").fill("Glows")
        fm.page.keyboard.press("Enter")
        expect(kex.page.get_by_role("region", name="My sheet")).to_contain_text("Glows")
        for visitor in (*seats, tv):
            expect(visitor.page.get_by_role("region", name="Last result")).to_contain_text("<b>Kex succeeds")
            assert not visitor.overflows()
        eventually(lambda: any("gains a hindrance" in words for words in tv.page.evaluate("said")))
        said = " ".join(tv.page.evaluate("said"))
        assert said.count("Zara fails, and gains an ability") == 1 and "<" not in said

        fm.turn_to("Log")
        fm.click("Recap", "Copy")
        expect(fm.button("Copied")).to_be_visible()
        expect(fm.page.get_by_label("The recap")).to_have_value(re.compile("Walks on air.*Glows", re.DOTALL))
        zara.page.goto(code)  # scanning the code again
        expect(zara.page.get_by_role("region", name="My sheet")).to_contain_text("Walks on air")

    expect(tv.page.locator("#offline")).to_contain_text("does not answer")
    with playing() as device:
        throw(device, "HTT")
        for visitor in zara, tv:
            expect(visitor.page.locator("#result .headline")).to_have_text("Success")
            expect(visitor.page.locator("#result .whose")).to_have_text("Flip")


@pytest.fixture
def firefox(program, tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")
    browser = marionette.Marionette(
        bin=program("firefox-esr"),
        port=0,
        headless=True,
        prefs={"network.dns.localDomains": INSECURE, "dom.security.https_first": False},
        gecko_log=str(tmp_path / "firefox.log"),
    )
    browser.start_session()
    browser.timeout.implicit = 30
    yield browser
    browser.quit(in_app=False)


def test_a_seat_the_big_screen_and_the_fms_page_in_firefox(device, firefox):
    def find(tag, words):
        return firefox.find_element("xpath", f'//{tag}[contains(normalize-space(), "{words}")]')

    def open_window(url, width, height):
        firefox.switch_to_window(firefox.open(type="window")["handle"])
        firefox.set_window_rect(width=width, height=height)
        firefox.navigate(url)
        return firefox.current_window_handle

    def fits():
        return firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")

    code = players_code(device)
    seat = open_window(code, 500, 900)
    find("button", "Sit down").click()
    find("button", "Mind 2 pennies").click()
    find("p", "Throw 2 pennies")
    assert fits() and not firefox.execute_script("return isSecureContext")
    tv = open_window(code + "#screen", 1920, 1080)
    find("li", "Zara")
    open_window(device, 1280, 900)
    firefox.find_element("css selector", '[aria-label="Throw heads, tails"]').click()
    firefox.find_element("css selector", '#oled[aria-label*="SUCCESS"]')
    assert fits()
    for window in tv, seat:
        firefox.switch_to_window(window)
        find("p", "Zara succeeds")
        assert fits()
