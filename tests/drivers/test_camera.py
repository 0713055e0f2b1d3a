"""The camera's driver, on a simulated webcam and a stand-in for Picamera2."""

import os
from dataclasses import replace

import numpy as np
import pytest

from drivers.camera import Camera, Ports
from drivers.errors import Cause, HardwareError
from drivers.simulated.filming_capture import SimulatedCapture, simulated_ports
from drivers.simulated.scene import Light, Scene
from drivers.simulated.webcam import SimulatedWebcam

RIBBON = {"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 1}
ON_USB = {"Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825", "Num": 0}


@pytest.fixture
def webcam(tmp_path):
    webcam = SimulatedWebcam(tmp_path)
    webcam.size = (320, 180)
    webcam.show(Scene())
    return webcam


def cause_of(camera):
    with pytest.raises(HardwareError) as refusal:
        camera.read()
    return refusal.value.reason.cause


def picamera2(*cameras, fault=None):
    class Picamera2:
        opened = []  # noqa: RUF012

        @staticmethod
        def global_camera_info():
            return list(cameras)

        def __init__(self, number):
            self.number, self.started, self.is_waiting = number, False, False
            self.opened.append(self)

        def create_video_configuration(self, **configuration):
            return configuration

        def configure(self, configuration):
            self.configuration = configuration

        def start(self):
            self.started = True

        def capture_array(self, wait=None):
            assert self.started
            assert wait, "it would wait for ever on a loose ribbon"
            if fault:
                self.is_waiting = True
                raise fault
            main = self.configuration["main"]
            # A red wall. The manual's table of formats gives each one's order of bytes.
            pixel = {"RGB888": (0, 0, 255), "BGR888": (255, 0, 0)}[main["format"]]
            return np.full((*reversed(main["size"]), 3), pixel, np.uint8)

        def cancel_all_and_flush(self):
            self.is_waiting = False

        def close(self):
            assert not self.is_waiting, "it would wait for ever behind the capture that timed out"
            self.opened.remove(self)

    return Picamera2


@pytest.mark.parametrize("device", ["", "0", "{dev}/video0"])
def test_a_webcam_is_found_by_itself_by_number_or_by_path(device, webcam, tmp_path):
    camera = Camera(device.format(dev=tmp_path), simulated_ports(tmp_path))
    assert camera.read().shape == (180, 320, 3)
    assert camera.name == "video0"


def test_a_slow_reader_sees_the_present_though_the_queue_holds_the_past(webcam, tmp_path):
    camera, plain = Camera("", simulated_ports(tmp_path)), SimulatedCapture(tmp_path / "video0", 0)
    lit = camera.read().mean()
    plain.grab(), plain.retrieve()
    webcam.show(Scene(light=Light(0.02)))
    plain.grab()
    assert plain.retrieve()[1].mean() == pytest.approx(lit, abs=3)
    assert camera.read().mean() < lit / 2


def test_an_unplugged_webcam_is_named_as_such_and_comes_back(webcam, tmp_path):
    camera = Camera("", simulated_ports(tmp_path))
    camera.read()
    webcam.show(replace(Scene(), plugged=False))
    assert [cause_of(camera), cause_of(camera)] == [Cause.NO_CAMERA] * 2
    webcam.show(Scene())
    assert camera.read().any()


@pytest.mark.parametrize(("spoilt", "works"), [(1, True), (3, True), (100, False)])
def test_a_few_spoilt_frames_are_no_fault(webcam, tmp_path, spoilt, works):
    left = iter(range(spoilt))

    class Capture(SimulatedCapture):
        def retrieve(self):
            return super().retrieve() if next(left, None) is None else (False, None)

    camera = Camera("", Ports(tmp_path, Capture))
    assert camera.read().any() if works else cause_of(camera) is Cause.NO_PICTURE


def test_the_pis_codecs_are_not_taken_for_cameras(tmp_path):
    (tmp_path / "video10").touch()
    assert cause_of(Camera("", simulated_ports(tmp_path))) is Cause.NO_CAMERA


@pytest.mark.parametrize("device", ["7", "/no/such/camera", "nul\0", "x" * 300])
def test_a_named_camera_that_is_not_there(device, webcam, tmp_path):
    assert cause_of(Camera(device, simulated_ports(tmp_path))) is Cause.NO_SUCH_CAMERA


def test_a_camera_that_may_not_be_opened(webcam, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert cause_of(Camera("", simulated_ports(tmp_path))) is Cause.CAMERA_FORBIDDEN


def test_the_real_opencv_finds_no_picture_in_a_file_that_is_no_camera(tmp_path):
    (tmp_path / "video0").touch()
    assert cause_of(Camera("0", Ports(tmp_path))) is Cause.NO_PICTURE


@pytest.mark.parametrize("device", ["", "ribbon"])
def test_a_ribbon_camera_gives_blue_first_and_no_stale_picture(device, tmp_path):
    library = picamera2(ON_USB, RIBBON)
    camera = Camera(device, Ports(tmp_path, picamera2=lambda: library))
    picture = camera.read()
    assert (picture.shape, list(picture[0, 0])) == ((720, 1280, 3), [0, 0, 255])
    (opened,) = library.opened
    assert (opened.number, opened.configuration["queue"]) == (RIBBON["Num"], False)
    camera.close()
    assert library.opened == []


def test_each_fault_of_a_ribbon_camera_has_its_cause(tmp_path):
    def on(library):
        return Camera("ribbon", Ports(tmp_path, picamera2=lambda: library))

    loose = picamera2(RIBBON, fault=TimeoutError())
    assert cause_of(on(loose)) is Cause.NO_PICTURE
    assert loose.opened == []
    assert cause_of(on(picamera2(ON_USB))) is Cause.NO_CAMERA
    assert cause_of(Camera("ribbon", simulated_ports(tmp_path))) is Cause.NO_PICAMERA2
