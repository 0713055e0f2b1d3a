"""What runs in a fresh process: the bare import, or `boardside run`. Each prints a report."""

import sys
import time


def import_only() -> None:
    import gpiozero  # noqa: F401
    import luma.oled.device  # noqa: F401

    print((time.monotonic(), peak_kb()))


def run(throws: int) -> None:
    """On gpiozero's mock pins and a slow wire. With `throws`, it plays that many and then stops."""
    import smbus2

    from benchmarks.wire import SlowWire
    from device.cli.main import main

    wire = SlowWire()
    smbus2.SMBus = lambda port: wire
    if throws:
        import threading

        threading.Thread(target=_throw, args=(throws,), daemon=True).start()
    status = main()
    peak = peak_kb()
    print((wire.transfers, peak))
    sys.exit(status)


def _throw(times: int) -> None:
    import signal

    sys.stdin.readline()  # the box is ready
    roll = sys.modules["gpiozero"].Device.pin_factory.pin(17)
    for _ in range(times):
        roll.drive_low()
        time.sleep(0.04)
        roll.drive_high()
        time.sleep(0.6)
    signal.raise_signal(signal.SIGTERM)


def peak_kb() -> int:
    if sys.platform == "linux":
        # Here `getrusage` would give the parent's peak, if that is higher.
        with open("/proc/self/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
