"""Opens the page on the user's desktop, if there is one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping

from device.background import Background


def openers(platform: str, environment: Mapping[str, str]) -> tuple[str, ...]:
    """The programs that may open an address here, best first."""
    if platform == "darwin":
        return () if "SSH_CONNECTION" in environment else ("open",)
    if "WSL_DISTRO_NAME" in environment:
        return ("wslview", "explorer.exe")
    if environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY"):
        return ("xdg-open",)
    return ()


def open_browser(address: str) -> None:
    # Returns at once. The `webbrowser` module would start Lynx in the terminal and wait for it.
    program = next(filter(None, map(shutil.which, openers(sys.platform, os.environ))), None)
    if program is None:
        return
    # In a session of its own, it can neither take the terminal nor die of our Ctrl-C.
    opener = subprocess.Popen(
        [program, address],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    Background("browser").run(opener.wait)
