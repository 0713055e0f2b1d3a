"""The simulated camera's pictures. This package needs OpenCV and NumPy."""

from drivers.simulated.filming.film import Film

__all__ = ["Film"]
