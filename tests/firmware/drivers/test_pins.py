"""The buttons and the lamp, on gpiozero's mock pins."""

import sys
from unittest.mock import MagicMock

import pytest

from threepenny.config.settings import Settings
from threepenny.drivers import board, host
from threepenny.drivers.buttons import Buttons
from threepenny.drivers.lamp import Lamp
from threepenny.drivers.pins import BUTTON_GPIO, LAMP_GPIO, OLED_RESET_GPIO, WIRES
from threepenny.errors import ThreepennyError
from threepenny.events import Button


@pytest.fixture
def factory():
    factory = board.pin_factory(real=False)
    yield factory
    factory.close()


def test_every_tap_is_queued_in_order(factory):
    edges = []
    buttons = Buttons(factory, edges.append)
    taps = [(button, down) for button in [*Button, Button.OK] for down in (True, False)]
    for tap in taps:
        board.drive(factory, *tap)
    assert [(edge.button, edge.down) for edge in edges] == taps
    assert all(factory.pin(gpio).bounce <= 0.02 for gpio in BUTTON_GPIO.values())
    buttons.close()


def test_a_pin_in_use_names_the_cure_and_frees_the_others(factory):
    factory.reserve_pins(other := type("Other", (), {"_conflicts_with": lambda *_: True})(), "GPIO26")
    with pytest.raises(ThreepennyError, match=r"GPIO26.*systemctl stop threepenny"):
        Buttons(factory, print)
    factory.release_all(other)
    Buttons(factory, print).close()


def test_the_lamp_is_fully_on_or_off(factory):
    lamp, pin = Lamp(factory, Settings(lamp=True)), factory.pin(LAMP_GPIO)
    lamp.on()
    assert (pin.function, pin.state, pin.frequency) == ("output", 1, None)
    lamp.close()
    assert not pin.state


def test_a_lamp_that_is_not_fitted_leaves_its_pin_alone(factory):
    lamp = Lamp(factory, Settings())
    lamp.on()
    assert factory.pin(LAMP_GPIO).function == "input"


def test_a_pi_without_lgpio_gets_no_other_back_end(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)
    with pytest.raises(ThreepennyError, match=r"lgpio.*install\.sh"):
        board.pin_factory(real=True)


@pytest.fixture
def chips(monkeypatch, tmp_path):
    """Call with each chip's number and label. It stands in for lgpio, under gpiozero's real factory."""

    def plug(labels):
        lgpio = MagicMock(error=KeyError)
        lgpio.gpiochip_open.side_effect = lambda number: 100 + number
        lgpio.gpio_get_chip_info.side_effect = lambda handle: [0, 54, "gpiochip", labels[handle - 100]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setattr(board, "DEVICES", tmp_path)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        return lgpio

    yield plug
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize("label", board.HEADER_CHIPS)
def test_the_headers_chip_is_found_by_its_label(chips, label):
    lgpio = chips({0: "gpio-brcmstb@107d508500", 15: label, 4: "raspberrypi-exp-gpio"})
    factory = board.pin_factory(real=True)
    assert factory.chip == 15
    factory.close()
    assert [call.args for call in lgpio.gpiochip_close.call_args_list] == [(100,), (115,)]


@pytest.mark.parametrize(("allowed", "cure"), [(True, "kernel"), (False, "gpio group")])
def test_a_chip_that_cannot_be_had_names_the_true_cure(chips, monkeypatch, allowed, cure):
    chips({0: "another"})
    monkeypatch.setattr(board.os, "access", lambda *_: allowed)
    with pytest.raises(ThreepennyError, match=cure):
        board.pin_factory(real=True)


def test_the_oleds_reset_pin_goes_low_and_is_then_held_high(factory):
    line = factory.pin(OLED_RESET_GPIO)
    line.drive_high()
    line.clear_states()
    board.reset_oled(factory)
    assert [state for _, state in line.states] == [True, False, True]
    assert line.function == "output"


def test_the_pin_map_agrees_with_gpiozeros_header(factory):
    header = factory.board_info.headers["J8"].pins
    assert [header[wire.pin].name for wire in WIRES] == [wire.signal for wire in WIRES]
    assert len({wire.pin for wire in WIRES}) == len(WIRES)


@pytest.mark.parametrize(
    ("model", "is_pi"), [("Raspberry Pi Zero 2 W Rev 1.0\0", True), ("Radxa ROCK 5B\0", False), (None, False)]
)
def test_a_pi_is_known_by_its_model(monkeypatch, tmp_path, model, is_pi):
    monkeypatch.setattr(host, "MODEL_FILE", tmp_path / "model")
    if model:
        host.MODEL_FILE.write_text(model)
    assert board.on_a_pi() == is_pi
