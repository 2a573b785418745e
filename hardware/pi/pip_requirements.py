"""Print what pip must install on a Pi: pyproject.toml's dependencies, less those that come from apt."""

import re
import tomllib
from pathlib import Path

# picamera2 is built against apt's numpy. pip does not know apt's OpenCV by this name, so it would fetch
# a wheel, and with it a numpy that breaks the camera.
FROM_APT = {"numpy", "opencv-python-headless", "pillow"}


def pip_requirements(pyproject: Path) -> list[str]:
    dependencies = tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]["dependencies"]
    return [line for line in dependencies if re.split(r"[^\w.-]", line)[0].lower() not in FROM_APT]


if __name__ == "__main__":
    print(*pip_requirements(Path(__file__).resolve().parents[2] / "pyproject.toml"), sep="\n")
