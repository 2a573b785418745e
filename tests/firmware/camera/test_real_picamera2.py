"""The stand-in and the driver's requests, against picamera2's own code.

Install it with `pip install --no-deps picamera2`. The libraries under it exist only on a Pi, and are mocked.
"""

import importlib
import inspect
import sys
import threading
from unittest.mock import MagicMock

import numpy as np
import pytest

from firmware.camera import stand_in
from threepenny.camera.sources.pi import PiCamera
from threepenny.config.settings import Settings

PI_ONLY = """libcamera kms pykms prctl av simplejpeg piexif pidng pidng.camdefs pidng.core videodev2 v4l2
OpenEXR Imath jsonschema libarchive tqdm"""


@pytest.fixture
def real(monkeypatch, require):
    if sys.platform != "linux":
        pytest.skip("picamera2 needs Linux")
    require(importlib.util.find_spec("picamera2"), "picamera2 (pip install --no-deps picamera2)")
    for name in PI_ONLY.split():
        monkeypatch.setitem(sys.modules, name, MagicMock())
    yield importlib.import_module("picamera2")
    for name in [name for name in sys.modules if name.partition(".")[0] == "picamera2"]:
        del sys.modules[name]


@pytest.fixture
def unopened(real):
    """A real Picamera2 with no sensor behind it, so that no frame ever comes."""
    camera = object.__new__(real.Picamera2)
    camera._reset_flags()
    camera.camera = MagicMock()
    camera.is_open, camera._preview = False, None
    camera.sensor_format = "SRGGB10_CSI2P"
    camera._is_rpi_camera = lambda: True
    camera.lock = threading.Lock()
    return camera


@pytest.mark.parametrize("kind", ["Picamera2", "CompletedRequest", "MappedArray"])
def test_the_stand_in_takes_only_calls_that_the_real_class_takes(real, kind):
    ours, theirs = getattr(stand_in, kind), getattr(real, kind)
    members = {name: member for name, member in vars(ours).items() if not name.startswith("_") and member}
    assert members
    if kind == "MappedArray":
        members["__init__"] = ours.__init__
    if kind == "Picamera2":
        members["__init__"] = ours.__init__
        assert "self.sensor_resolution =" in inspect.getsource(theirs)
    for name, member in members.items():
        if isinstance(member, property):
            assert isinstance(getattr(theirs, name), property)
            continue
        parameters = list(inspect.signature(getattr(ours, name)).parameters)
        signature = inspect.signature(getattr(theirs, name))
        signature.bind(**dict.fromkeys(parameters))
        assert list(signature.parameters)[: len(parameters[:2])] == parameters[:2], name


def test_the_real_code_accepts_the_configuration_and_lays_frames_out_alike(real, unopened, monkeypatch):
    with monkeypatch.context() as patch:
        bench = stand_in.Bench(patch)
        PiCamera(Settings()).open()
    asked = bench.camera.configs[0]
    config = unopened.create_preview_configuration(**asked)
    unopened.check_stream_config(config["main"], "main")
    assert config["sensor"] == asked["sensor"]
    assert config["colour_space"] is sys.modules["libcamera"].ColorSpace.Sycc()  # full range
    for platform in real.Platform:
        monkeypatch.setattr(real.Picamera2, "platform", platform)
        real.Picamera2.align_configuration(config)
        assert config["main"]["size"] == asked["main"]["size"], "rows would be padded"
    planes = bench.camera.capture_request(wait=1.0).make_array("main")
    stream = config["main"] | {"stride": planes.shape[1]}
    assert np.array_equal(real.request.Helpers(unopened).make_array(planes.ravel(), stream), planes)


def test_a_real_capture_times_out_and_stays_queued_until_cancelled(unopened):
    with pytest.raises(TimeoutError):
        unopened.capture_request(wait=0.01)
    assert unopened._job_list
    unopened.cancel_all_and_flush()
    assert not unopened._job_list
