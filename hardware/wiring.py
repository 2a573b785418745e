"""Draw wiring.svg and write wiring.md from the firmware's pin map."""

from pathlib import Path
from typing import Any

import schemdraw.elements

from threepenny.drivers.pins import WIRES, Wire

elements: Any = schemdraw.elements  # its type hints leave out each wire's length

INK = {"yellow": "#c9a400"}  # plain yellow does not show on white
PI_EDGE = 4.0  # where the wires leave the Pi
ROW = 1.1

PAGE = """\
# Wiring

<!-- Written by wiring.py from firmware/threepenny/drivers/pins.py. -->

Wire with the power off. **Pin** is the place on the 40-pin header, not the GPIO number. Pin 1 is at the
SD card's end, in the row nearer the middle of the board. The odd pins are in that row.

![The wiring diagram](wiring.svg)

| Pin | Signal | Goes to | Wire in the picture |
|---|---|---|---|
{rows}

- **OLED.** Go by the names printed on its board: sellers swap VCC and GND, and swapped power can destroy it.
- **A 2.42 inch OLED** needs the setting `oled_driver=ssd1309`. **A seven-pin one comes set for SPI.** Move
  its resistors to I2C as its maker shows, join DC and CS to ground, and wire RES: it stays dark without that
  reset pulse. Some never acknowledge on I2C, and those cannot be used.
- **Speaker (optional).** Use USB: on a Zero, the inner socket. An I2S amplifier would take BACK's pin.
- **Buttons.** One leg of each goes to its pin. Join the other five legs, and take them to the common pin.
  They need no resistors.
- **Lamp (optional).** The strip's + goes to 5 V, and its - to the MOSFET's drain. The 100 kΩ resistor from
  gate to source keeps it off while the Pi starts. Never feed LEDs from a GPIO pin, which gives 16 mA at most.
"""


def page() -> str:
    rows = (
        f"| {wire.pin} | {wire.signal} | {wire.part}: {wire.terminal} | {wire.colour} |" for wire in WIRES
    )
    return PAGE.format(rows="\n".join(rows))


def diagram() -> bytes:
    drawing = schemdraw.Drawing(canvas="svg", show=False)
    drawing.config(fontsize=12, bgcolor="white", margin=0.5)
    oled, buttons, lamp = (
        [wire for wire in WIRES if wire.part == part] for part in ("OLED", "Buttons", "Lamp")
    )
    _oled(drawing, _leads(drawing, oled, [0, 1, 2, 3, 4]))
    _buttons(drawing, _leads(drawing, buttons, [6, 7, 8, 9, 10, 11]))
    _lamp(drawing, _leads(drawing, lamp, [13, 15, 17]))
    _frame(drawing, "Raspberry Pi header", (0, 0.7), (PI_EDGE, -17 * ROW - 0.7))
    return bytes(drawing.get_imagedata("svg"))


Lead = tuple[Wire, tuple[float, float]]  # a wire, and its loose end


def _leads(drawing: Any, wires: list[Wire], rows: list[int]) -> list[Lead]:
    leads = []
    for wire, row in zip(wires, rows, strict=True):
        y = -row * ROW
        _text(drawing, f"pin {wire.pin}", 0.3, y)
        _text(drawing, wire.signal, 2.0, y)
        ink = INK.get(wire.colour, wire.colour)
        drawing.add(elements.Line(color=ink, lw=4).at((PI_EDGE, y)).right(3))
        leads.append((wire, (PI_EDGE + 3, y)))
    return leads


def _oled(drawing: Any, leads: list[Lead]) -> None:
    for wire, (x, y) in leads:
        _text(drawing, wire.terminal, x + 0.3, y)
    (_, (left, top)), *_, (_, (_, bottom)) = leads
    _frame(drawing, "128x64 I2C OLED", (left, top + 0.7), (left + 4, bottom - 0.7))


def _buttons(drawing: Any, leads: list[Lead]) -> None:
    *switches, (_, common) = leads
    for wire, start in switches:
        drawing.add(elements.Button().at(start).right(4))
        drawing.add(elements.Dot())
        _text(drawing, wire.terminal, start[0] + 4.4, start[1])
    drawing.add(elements.Line().at(common).right(4))
    drawing.add(elements.Line().toy(switches[0][1][1]))


def _lamp(drawing: Any, leads: list[Lead]) -> None:
    power, gate, ground = (end for _, end in leads)
    drawing.add(elements.Line().at(gate).right(2))
    mosfet = drawing.add(elements.NFet().right().reverse().anchor("gate"))
    _text(drawing, "N-channel MOSFET,\nfor 3.3 V drive", mosfet.drain.x + 0.5, gate[1])
    drawing.add(elements.LED().at(power).tox(mosfet.drain.x))
    _text(drawing, "5 V LED strip\n(optional)", mosfet.drain.x + 0.5, power[1])
    drawing.add(elements.Line().at((mosfet.drain.x, power[1])).to(mosfet.drain))
    drawing.add(elements.Wire("|-").at(mosfet.source).to(ground))
    drawing.add(elements.Resistor().at(gate).toy(ground[1]).dot().idot())
    _text(drawing, "100 kΩ", gate[0] + 0.5, (gate[1] + ground[1]) / 2)


def _text(drawing: Any, words: str, x: float, y: float) -> None:
    drawing.add(elements.Label().right().at((x, y)).label(words, halign="left", valign="center", ofst=0))


def _frame(drawing: Any, title: str, corner: tuple[float, float], opposite: tuple[float, float]) -> None:
    drawing.add(elements.Rect(corner, opposite).right().at((0, 0)))
    _text(drawing, title, corner[0], corner[1] + 0.4)


if __name__ == "__main__":
    here = Path(__file__).parent
    (here / "wiring.svg").write_bytes(diagram())
    (here / "wiring.md").write_text(page(), encoding="utf-8", newline="\n")
