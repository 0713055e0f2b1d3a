"""A webcam as a file in a folder that stands in for /dev. The file holds what is before its lens.

A file, because the camera is read in another process. `filming_capture.py` is that end.
"""

from pathlib import Path

from drivers.simulated.scene import Scene


class SimulatedWebcam:
    size = (1280, 720)
    """The one size of picture that it has."""

    def __init__(self, dev: Path) -> None:
        self._node = dev / "video0"
        self._link = dev / "v4l/by-id/usb-Simulated_Webcam-video-index0"
        self._link.parent.mkdir(parents=True)
        self._shown: Scene | None = None

    def poll(self, now_ms: int) -> None:
        """It does nothing by itself, but must be read on time."""

    def show(self, scene: Scene) -> None:
        if scene is self._shown:
            return
        self._shown = scene
        if scene.plugged:
            draft = self._node.with_suffix(".draft")
            draft.write_text(f"{self.size[0]} {self.size[1]} {scene.to_json()}")
            draft.replace(self._node)
            if not self._link.is_symlink():
                self._link.symlink_to(self._node)
        else:
            self._link.unlink(missing_ok=True)
            self._node.unlink(missing_ok=True)
