"""Which simulated reed lies under which spot."""

from collections.abc import Mapping, Sequence
from itertools import count


def reed_layout(spots: Sequence[str], taught: Mapping[str, int] | None = None) -> dict[str, int]:
    """Natural order, except where the box was taught otherwise. No two spots share a reed."""
    taught = taught or {}
    taken = set(taught.values())
    layout = {spot: reed for reed, spot in enumerate(spots) if reed not in taken} | dict(taught)
    taken = set(layout.values())
    free = (reed for reed in count() if reed not in taken)
    return {spot: layout[spot] if spot in layout else next(free) for spot in spots}
