"""What the screens call a race's fields and lanes."""

from device.language import Text, Words
from rules.place import START, Place


def field_name(place: Place | None) -> Words:
    if place is None:
        return Text("race.finish")
    return Text("race.start") if place.field == START else str(place.field)


def lane_name(place: Place | None) -> Words:
    return Text("race.lane", lane=place.lane) if place and place.lane else ""
