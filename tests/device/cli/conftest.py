from itertools import count

import pytest

from tests.device.cli.headless import Headless


@pytest.fixture
def headless(tmp_path):
    """Starts `boardside headless`, each time in a folder of its own, and ends it afterwards."""
    boxes, numbers = [], count()

    def start(*flags, **options):
        boxes.append(Headless(tmp_path / f"box-{next(numbers)}", *flags, **options))
        return boxes[-1]

    yield start
    for box in boxes:
        box.close()
