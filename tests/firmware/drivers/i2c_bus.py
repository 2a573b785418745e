"""A recording I2C bus in smbus2's place, with a panel on it that keeps its memory as the chips do."""

import errno

import smbus2
from PIL import Image

ON, OFF, CHARGE_PUMP = 0xAF, 0xAE, 0x8D
COMMANDS, PIXELS = 0x00, 0x40
ONE_ARGUMENT = {0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB}


class Bus:
    def __init__(self, monkeypatch, chip="ssd1306", address=0x3C):
        self.chip, self.address = chip, address
        self.plugged = True
        self.fail_pixels = False
        self.pixel_bytes = 0
        self.open_handles = self.times_turned_off = 0
        self._power_up()
        if monkeypatch:
            monkeypatch.setattr(smbus2, "SMBus", self._open)

    def unplug(self):
        self.plugged = False
        self._power_up()

    def picture(self):
        """What a player sees; None while the panel is dark."""
        if not (self.on and self.pumped):
            return None
        margin = 2 if self.chip == "sh1106" else 0  # its 128 columns lie in the middle of 132
        image = Image.new("1", (128, 64))
        for y in range(64):
            for x in range(128):
                image.putpixel((x, y), 255 * (self.memory[y // 8][x + margin] >> y % 8 & 1))
        return image

    def write_i2c_block_data(self, address, register, data):
        self._answer(address)
        assert register == COMMANDS
        self.take(bytes([register, *data]))

    def i2c_rdwr(self, message):
        self._answer(message.addr)
        if self.fail_pixels:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.take(bytes(message))

    def take(self, write):
        """One write, as it is on the wires after the address."""
        register, *data = write
        if register == COMMANDS:
            commands = iter(data)
            for command in commands:
                self._obey(command, commands)
            return
        assert register == PIXELS
        self.pixel_bytes += len(data)
        for byte in data:
            self.memory[self.page][self.column] = byte
            self.column = (self.column + 1) % (132 if self.chip == "sh1106" else 128)
            if self.column == 0 and self.wraps:
                self.page = (self.page + 1) % 8

    def close(self):
        self.open_handles -= 1

    def _open(self, port):
        assert port == 1
        self.open_handles += 1
        return self

    def _answer(self, address):
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")

    def _power_up(self):
        self.memory = [[0x5A] * 132 for _ in range(8)]  # noise
        self.on = self.pumped = self.wraps = False
        self.page = self.column = 0

    def _obey(self, command, rest):
        if command in (ON, OFF):
            self.on = command == ON
            self.times_turned_off += command == OFF
        elif command in ONE_ARGUMENT:
            argument = next(rest)
            self.pumped |= command == CHARGE_PUMP
            self.wraps |= (command, argument) == (0x20, 0) and self.chip != "sh1106"
        elif command in (0x21, 0x22):
            first, _ = next(rest), next(rest)
            if self.chip != "sh1106":
                setattr(self, "column" if command == 0x21 else "page", first)
        elif 0xB0 <= command <= 0xB7:
            self.page = command & 7
        elif command < 0x10:
            self.column = self.column & 0xF0 | command
        elif command < 0x20:
            self.column = self.column & 0x0F | (command & 15) << 4
