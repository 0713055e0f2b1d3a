"""`boardside run`: shows the splash, and only then loads the box."""

import gc
from argparse import Namespace
from contextlib import ExitStack

from device.files import installed
from device.machine.loop import Loop


def execute(args: Namespace) -> int:
    with Loop() as loop, ExitStack() as logo:
        # What is imported lives for good. Looking through it slows the start, and later a press.
        gc.disable()
        try:
            from device.machine.splash import splash

            config, data_dir = installed.config_path(args.config), installed.data_dir(args.data_dir)
            logo.enter_context(splash(config, data_dir))
            from device.cli.real_box import run_real_box

            gc.freeze()
        finally:
            gc.enable()
        run_real_box(args, loop)
    return 0
