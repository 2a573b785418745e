"""The threads between a camera and the loop, and the cameras that `--camera` gives."""

import queue
import threading

import cv2
import pytest

from threepenny.camera import capture
from threepenny.camera.sources.choose import choose_camera
from threepenny.camera.sources.files import PhotoCamera
from threepenny.camera.sources.mock import MISHAPS, MockCamera
from threepenny.camera.watch_thread import NUMBERS_A_WATCHER, WatchThread
from threepenny.config.settings import Settings
from threepenny.errors import CameraError, ThreepennyError
from threepenny.events import CameraTrouble
from threepenny_rules.errors import RulesError
from threepenny_vision.watching.report import Report, Tray
from threepenny_vision.watching.watcher import TrayWatcher
from vision.watching.table import reader

PATIENCE = 60  # seconds; only a failing test waits this long


class Posts:
    def __init__(self):
        self.queue, self.seen = queue.SimpleQueue(), []

    def until(self, wanted):
        while True:
            event = self.queue.get(timeout=PATIENCE)
            self.seen.append(getattr(event, "report", event))
            if wanted(self.seen[-1]):
                return self.seen[-1]

    def tray(self, state):
        return self.until(lambda event: isinstance(event, Report) and event.tray is state)

    def trouble(self):
        return self.until(lambda event: isinstance(event, CameraTrouble)).message

    def throws(self, count):
        self.until(lambda event: len(self.finished) >= count)
        return self.finished

    @property
    def finished(self):
        throws = [throw for event in self.seen if isinstance(event, Report) for throw in event.throws]
        return [(throw.number, throw.faces) for throw in throws if throw.finished]


@pytest.fixture
def look_through(monkeypatch):
    monkeypatch.setattr(capture, "RETRY", 0.05)
    monkeypatch.setattr(capture, "CLOSE_PATIENCE", 0.1)
    lookouts = []

    def start(camera, make_watcher=lambda: TrayWatcher(reader(), 112)):
        posts = Posts()
        lookouts.append(WatchThread(camera, make_watcher, posts.queue.put))
        lookouts[-1].start()
        return lookouts[-1], posts

    yield start
    for lookout in lookouts:
        lookout.stop()


class Flaky(MockCamera):
    def __init__(self):
        super().__init__(1)
        self.fault, self.held, self.captures = None, [], threading.Semaphore(0)
        self.answers = threading.Event()
        self.answers.set()

    def capture(self):
        self.answers.wait()
        if self.fault:
            raise self.fault
        self.captures.release()
        return super().capture()

    def hold_exposure(self, held):
        self.held.append(held)

    def close(self):
        threading.Event().wait(PATIENCE)  # as a Pi's can


def test_queued_throws_each_count_and_numbers_survive_a_restart(look_through):
    camera = Flaky()
    lookout, posts = look_through(camera)
    posts.tray(Tray.READY)
    camera.throw("t t t")
    camera.throw("TTT")
    camera.throw("H")
    posts.until(lambda sight: any(throw.faces == "H" for throw in sight.throws))
    assert camera.held[:4] == [False, True, False, True]
    lookout.restart()
    posts.tray(Tray.CLEAR)
    lookout.want(2)
    camera.throw("HT")
    assert posts.throws(4) == [(1, "TTT"), (2, "TTT"), (3, "H"), (NUMBERS_A_WATCHER + 1, "HT")]
    assert len(lookout.latest()[1].pennies) == 2
    assert all(one != other for one, other in zip(posts.seen, posts.seen[1:], strict=False))


@pytest.mark.parametrize("fault", [CameraError("It stopped."), ZeroDivisionError("It stopped.")])
def test_a_camera_that_comes_back_repeats_nothing(look_through, fault):
    camera = Flaky()
    lookout, posts = look_through(camera)
    posts.tray(Tray.READY)
    camera.throw("HHT")
    posts.throws(1)
    camera.fault = fault
    assert "It stopped." in posts.trouble()
    assert lookout.latest() is None
    with pytest.raises(CameraError, match="It stopped"):
        lookout.borrow(lambda camera: None).result(PATIENCE)
    camera.fault = None
    assert posts.trouble() is None
    posts.tray(Tray.LANDED)
    assert posts.finished == [(1, "HHT")]


def test_a_capture_that_hangs_is_reported(look_through, monkeypatch):
    monkeypatch.setattr(capture, "CAPTURE_PATIENCE", 0.5)
    camera = Flaky()
    camera.answers.clear()
    _, posts = look_through(camera)
    assert posts.trouble() == capture.HUNG
    camera.answers.set()
    assert posts.trouble() is None


def test_a_failing_watcher_is_reported_and_replaced(look_through):
    makers = iter([lambda: 1 / 0, lambda: TrayWatcher(reader(), 112)])
    _, posts = look_through(MockCamera(1), lambda: next(makers)())
    assert "ZeroDivisionError" in posts.trouble()
    assert posts.trouble() is None


def test_frames_are_dropped_while_the_watcher_is_busy(look_through):
    camera, go_on, times = Flaky(), threading.Event(), queue.SimpleQueue()

    class Slow(TrayWatcher):
        def see(self, frame):
            times.put(frame.at)
            go_on.wait()
            return Report(Tray.READY)

    lookout, _ = look_through(camera, lambda: Slow(reader()))
    times.get(timeout=PATIENCE)
    while camera.captures.acquire(blocking=False):
        pass
    for _ in range(5):
        camera.captures.acquire()
    lookout.finish()
    newest = lookout.latest()[0].at
    go_on.set()
    assert times.get(timeout=PATIENCE) >= newest


def test_pennies_laid_out_for_a_borrowed_camera_are_no_throw(look_through):
    def job(camera):
        camera.throw("HHH")
        return len([camera.capture() for _ in range(30)])

    lookout, posts = look_through(MockCamera(1))
    posts.tray(Tray.READY)
    assert lookout.borrow(job).result(PATIENCE) == 30
    posts.tray(Tray.CLEAR)
    assert posts.finished == []
    with pytest.raises(ZeroDivisionError):
        lookout.borrow(lambda camera: 1 / 0).result(PATIENCE)


def test_a_recording_that_ends_finishes_its_throw_and_says_so(look_through, film):
    _, posts = look_through(choose_camera(str(film), Settings()), lambda: TrayWatcher(reader(), 100))
    assert posts.trouble() == "The recording has ended."
    assert posts.finished == [(1, "TTT"), (2, "HT")]


def test_each_photo_is_one_throw_at_its_own_scale(look_through, photos):
    lookout, posts = look_through(PhotoCamera(sorted(photos.iterdir()), seconds=2))
    posts.throws(2)
    lookout.restart()
    with pytest.raises(queue.Empty):
        posts.queue.get(timeout=2)
    assert posts.finished == [(1, "HHT"), (2, "TT")]


def test_a_photo_dropped_on_the_mock_tray_is_a_throw(look_through, photos):
    camera = MockCamera(1)
    _, posts = look_through(camera)
    camera.show_photo(cv2.imread(str(photos / "a.png")))
    camera.throw("TTH")
    assert posts.throws(2) == [(1, "HHT"), (2, "TTH")]


def test_the_mock_refuses_what_cannot_be_thrown():
    camera = MockCamera()
    for name in MISHAPS:
        camera.mishap(name)
    for faces in (0, 99, "H?", "", "coins"):
        with pytest.raises((ThreepennyError, RulesError), match="Give"):
            camera.throw(faces)
    with pytest.raises(ThreepennyError, match="Choose from"):
        camera.mishap("flood")
    with pytest.raises(ThreepennyError, match="catch up"):
        [camera.collect() for _ in range(99)]


def test_a_bad_camera_is_refused_with_its_cure(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "bad.jpg").write_text("no photo")
    (tmp_path / "bad.mp4").write_text("no video")
    cures = {
        "97": "try another number",
        "webcam": "Give mock, pi",
        "": "Give mock, pi",
        "-1": "Give mock, pi",
    }
    files = {"empty": "no photos", "bad.jpg": "bad.jpg", "bad.mp4": "not a video"}
    for spec, cure in {**cures, **{str(tmp_path / name): cure for name, cure in files.items()}}.items():
        with pytest.raises(CameraError, match=cure):
            choose_camera(spec, Settings())
    assert isinstance(choose_camera(" Mock ", Settings()), MockCamera)
