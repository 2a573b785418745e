"""A stand-in for picamera2 and libcamera, with a lens and a light meter in front of a scene.

test_real_picamera2.py checks its signatures against the real package.
"""

import sys
from types import SimpleNamespace

import cv2
import numpy as np

from threepenny.camera.sources import pi
from threepenny.drivers.picamera.sensor import Sensor

# Each sensor's whole size, and its modes as (size, whether it sees the whole view).
SENSORS = {
    "imx708": ((4608, 2592), {(1536, 864): False, (2304, 1296): True, (4608, 2592): True}),
    "imx219": (
        (3280, 2464),
        {(640, 480): False, (1640, 1232): True, (1920, 1080): False, (3280, 2464): True},
    ),
    "ov5647": ((2592, 1944), {(1296, 972): True, (1920, 1080): False, (2592, 1944): True}),
    "imx296": ((1456, 1088), {(1456, 1088): True}),
}
CONTROLS = {
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1_000_000, None),
    "AnalogueGain": (1.0, 16.0, None),
    "AwbEnable": (False, True, None),
    "ColourGains": (0.0, 32.0, None),
    "ExposureTime": (26, 220_000_000, None),
    "ExposureValue": (-8.0, 8.0, 0.0),
    "FrameDurationLimits": (17_849, 220_000_000, None),
}
FOCUS_CONTROLS = {"AfMode": (0, 2, 0), "LensPosition": (0.0, 15.0, 1.0)}
GAMMA = 2.2
METER_STEP = 0.15  # of the gap to the wanted exposure, in each frame


class Bench:
    """What is plugged in, what lies under it, and what has been asked of it."""

    def __init__(self, monkeypatch):
        self.plugged = [{"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}]
        self.scene = np.full((864, 1152, 3), (60, 110, 50), np.uint8)
        self.light = 1.0  # with 1, the scene needs no gain
        self.metered_to = None  # a real meter brings any scene's mean to one grey
        self.sharp_at = None  # dioptres
        self.stalled = False
        self.fails = {}  # an exception for each method that should raise one
        self.cameras = []
        self.unreleased = self.frames = 0
        self.metered = 1.0
        kind = type("Picamera2", (Picamera2,), {"bench": self})
        kind.global_camera_info = staticmethod(lambda: self.plugged)
        monkeypatch.setitem(
            sys.modules, "picamera2", SimpleNamespace(Picamera2=kind, MappedArray=MappedArray)
        )
        monkeypatch.setitem(sys.modules, "libcamera", SimpleNamespace(Transform=dict))
        monkeypatch.setattr(pi, "SensorProcess", Sensor)  # so that a test can reach what it was asked

    @property
    def camera(self):
        return self.cameras[-1]

    def maybe_fail(self, method):
        if method in self.fails:
            raise self.fails[method]


class Picamera2:
    bench = None

    @staticmethod
    def global_camera_info():
        return []

    def __init__(self, camera_num=0):
        self.bench.maybe_fail("__init__")
        assert not any(camera.is_open for camera in self.bench.cameras), "the camera is still acquired"
        self.model = self.bench.plugged[camera_num]["Model"].split("_")[0]
        self.sensor_resolution = SENSORS[self.model][0]
        self.is_open, self.started, self.waiting_job = True, False, False
        self.configs, self.controls, self.queued = [], {}, []
        self.bench.cameras.append(self)

    @property
    def camera_controls(self):
        return CONTROLS | (FOCUS_CONTROLS if self.model == "imx708" else {})

    def create_preview_configuration(self, main=None, transform=None, buffer_count=4, sensor=None):
        return {"main": main, "transform": transform, "buffer_count": buffer_count, "sensor": sensor}

    def configure(self, camera_config=None):
        self.bench.maybe_fail("configure")
        assert not self.started
        self.configs.append(camera_config)
        self.controls = {}

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls = self.controls | controls

    def start(self):
        self.started = True
        self.queued = [self.controls] * self.configs[-1]["buffer_count"]

    def capture_request(self, wait=None):
        assert self.started
        assert isinstance(wait, float) and wait > 0, "this capture could wait for ever"
        if self.bench.stalled:
            self.waiting_job = True
            raise TimeoutError
        self.queued.append(self.controls)  # new controls wait behind the buffers already queued
        return CompletedRequest(self.bench, self.queued.pop(0))

    def cancel_all_and_flush(self):
        self.waiting_job = False

    def close(self):
        assert not self.waiting_job, "closing would hang behind the capture that timed out"
        self.is_open = self.started = False


class CompletedRequest:
    def __init__(self, bench, controls):
        self.bench, self.controls = bench, controls
        bench.unreleased += 1
        wanted = 2 ** controls.get("ExposureValue", 0) / bench.light
        if bench.metered_to:
            wanted *= (bench.metered_to / bench.scene[::8, ::8].mean()) ** GAMMA
        bench.frames += 1
        bench.metered += METER_STEP * (wanted - bench.metered)
        wanted = bench.metered
        self.time = controls.get("ExposureTime") or round(min(wanted, 4) * 16_000)
        self.gain = controls.get("AnalogueGain") or min(max(wanted / 4, 1), 16)

    def get_metadata(self):
        return {"ExposureTime": self.time, "AnalogueGain": self.gain, "ColourGains": (2.1, 1.7)}

    def make_array(self, name):
        assert name == "main"
        exposure = self.bench.light * self.gain * self.time / 16_000
        bgr = cv2.convertScaleAbs(self.bench.scene, alpha=exposure ** (1 / GAMMA))
        if self.bench.sharp_at is not None:
            # A Module 3's 2.6 mm aperture spreads a point by about 0.6 px (sigma) a dioptre.
            blur = 0.6 * abs(self.controls.get("LensPosition", 0) - self.bench.sharp_at)
            bgr = cv2.GaussianBlur(bgr, (0, 0), blur + 0.3)
        grey, red, blue = cv2.split(cv2.cvtColor(bgr, cv2.COLOR_BGR2YCrCb))
        planes = [grey, blue[::2, ::2], red[::2, ::2]]
        return np.concatenate([plane.ravel() for plane in planes]).reshape(-1, grey.shape[1])

    def release(self):
        self.bench.unreleased -= 1


class MappedArray:
    def __init__(self, request, stream, reshape=True, write=True):
        self._array = request.make_array(stream)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    @property
    def array(self):
        return self._array
