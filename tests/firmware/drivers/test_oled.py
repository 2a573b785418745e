"""luma's real drivers, over a recording bus."""

import atexit
import sys

import pytest
from PIL import Image, ImageDraw

from threepenny.config.settings import OLED_DRIVERS, Settings
from threepenny.drivers.display import Picture
from threepenny.drivers.oled import REFRESH_SECONDS, Oled

if sys.platform != "linux":
    pytest.skip("I2C needs Linux", allow_module_level=True)

from firmware.drivers.i2c_bus import Bus


def drawing(width=40):
    image = Image.new("1", (128, 64))
    ImageDraw.Draw(image).polygon([(0, 0), (width, 3), (127, 63)], fill=1)
    return image


def sees(bus, image):
    return bus.picture() is not None and bus.picture().tobytes() == image.tobytes()


class Loop:
    """Calls `show` twenty times a second, as the device does."""

    def __init__(self, **settings):
        self.now, self.asleep = 0.0, False
        self.oled = Oled.real(Settings(**settings), lambda: self.now)

    def run(self, image, seconds=0.05):
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            self.oled.show(Picture(image, asleep=self.asleep))


@pytest.mark.parametrize("chip", OLED_DRIVERS)
@pytest.mark.parametrize("address", [0x3C, 0x3D])
@pytest.mark.parametrize("upside_down", [False, True])
def test_every_panel_shows_the_picture(monkeypatch, chip, address, upside_down):
    bus = Bus(monkeypatch, chip, address)
    Loop(oled_driver=chip, oled_upside_down=upside_down).run(drawing())
    assert sees(bus, drawing().rotate(180 if upside_down else 0))
    assert bus.open_handles == 1


def test_the_wrong_driver_shows_noise(monkeypatch):
    bus = Bus(monkeypatch, "sh1106")
    Loop(oled_driver="ssd1306").run(drawing())
    assert bus.picture() is not None
    assert not sees(bus, drawing())


def test_a_set_address_is_the_only_one_tried(monkeypatch):
    bus = Bus(monkeypatch, address=0x3C)
    loop = Loop(oled_address=0x3D)
    loop.run(drawing())
    assert bus.picture() is None
    assert "0x3D" in str(loop.oled.trouble)


def test_between_refreshes_only_a_changed_picture_is_sent(monkeypatch):
    bus, loop, image = Bus(monkeypatch), Loop(), drawing()
    loop.run(image)
    sent = bus.pixel_bytes
    loop.run(drawing(), seconds=REFRESH_SECONDS / 3)
    assert bus.pixel_bytes == sent
    image.putpixel((0, 63), 1)
    loop.run(image, seconds=REFRESH_SECONDS / 3)
    assert bus.pixel_bytes == sent + 1024


@pytest.mark.parametrize("chip", OLED_DRIVERS)
def test_an_unplugged_panel_comes_back_with_the_same_picture(monkeypatch, caplog, chip):
    bus, loop = Bus(monkeypatch, chip), Loop(oled_driver=chip)
    loop.run(drawing())
    bus.unplug()
    loop.run(drawing(), seconds=30)
    assert bus.open_handles == 0
    assert len(caplog.records) == 1
    bus.plugged = True
    loop.run(drawing(), seconds=1.1)
    assert sees(bus, drawing())
    assert loop.oled.trouble is None


def test_a_failure_in_the_middle_of_a_frame_is_survived(monkeypatch):
    bus, loop = Bus(monkeypatch), Loop()
    loop.run(drawing())
    bus.fail_pixels = True
    loop.run(drawing(90), seconds=3)
    bus.fail_pixels = False
    loop.run(drawing(90), seconds=1.1)
    assert sees(bus, drawing(90))
    assert bus.open_handles == 1


def test_a_marginal_bus_makes_no_more_luma_devices(monkeypatch):
    bus, loop, hooks = Bus(monkeypatch), Loop(), []
    monkeypatch.setattr(atexit, "register", hooks.append)
    bus.fail_pixels = True
    loop.run(drawing(), seconds=60)
    assert loop.oled.trouble and not hooks


@pytest.mark.parametrize("chip", OLED_DRIVERS)
def test_a_panel_that_resets_between_two_writes_is_set_up_again_without_a_blink(monkeypatch, chip):
    bus, loop = Bus(monkeypatch, chip), Loop(oled_driver=chip)
    loop.run(drawing())
    bus.unplug()
    bus.plugged = True
    loop.run(drawing(), seconds=REFRESH_SECONDS + 0.1)
    assert sees(bus, drawing())
    loop.run(drawing(), seconds=3 * REFRESH_SECONDS)
    assert not bus.times_turned_off


def test_a_missing_panel_names_every_address_that_was_tried(monkeypatch):
    Bus(monkeypatch).unplug()
    loop = Loop()
    loop.run(drawing())
    assert "0x3C or 0x3D" in str(loop.oled.trouble)


def test_a_panel_that_waits_for_a_reset_pulse_gets_one(monkeypatch):
    bus, loop = Bus(monkeypatch, "ssd1309"), Loop(oled_driver="ssd1309")
    bus.unplug()
    loop.run(drawing())
    loop.oled.reset_with(lambda: setattr(bus, "plugged", True))
    loop.run(drawing())
    assert sees(bus, drawing())


@pytest.mark.parametrize("chip", OLED_DRIVERS)
@pytest.mark.parametrize("upside_down", [False, True])
def test_a_pillow_without_getdata_still_shows_the_picture(monkeypatch, chip, upside_down):
    monkeypatch.delattr(Image.Image, "getdata", raising=False)
    bus = Bus(monkeypatch, chip)
    Loop(oled_driver=chip, oled_upside_down=upside_down).run(drawing())
    assert sees(bus, drawing().rotate(180 * upside_down))


def test_a_sleeping_panel_stays_dark_and_wakes_to_the_newest_picture(monkeypatch):
    bus, loop = Bus(monkeypatch), Loop()
    loop.run(drawing())
    loop.asleep = True
    loop.run(drawing())
    assert bus.picture() is None
    bus.unplug()
    loop.run(drawing(90), seconds=2)
    bus.plugged = True
    loop.run(drawing(90), seconds=2)
    assert bus.picture() is None
    loop.asleep = False
    loop.run(drawing(90))
    assert sees(bus, drawing(90))


def test_closing_leaves_the_panel_dark(monkeypatch):
    bus, loop = Bus(monkeypatch), Loop()
    loop.run(drawing())
    loop.oled.close()
    assert bus.picture() is None
    assert bus.open_handles == 0


def test_the_dummy_keeps_the_last_picture():
    oled = Oled.dummy()
    oled.show(Picture(drawing()))
    assert oled.image.tobytes() == drawing().tobytes()
    oled.close()
