"""Which machine this is. Doctor asks before it knows that any other package loads."""

from pathlib import Path

MODEL_FILE = Path("/proc/device-tree/model")
I2C_BUS = 1  # on GPIO 2 and 3, in every model


def pi_model() -> str | None:
    """Such as "Raspberry Pi Zero 2 W Rev 1.0"; None on any other machine."""
    try:
        model = MODEL_FILE.read_text(encoding="ascii", errors="replace").rstrip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def on_a_pi() -> bool:
    return pi_model() is not None
