"""The menus in which the family tells the box a place's colour."""

from collections.abc import Callable
from functools import partial

from device.games.race.colours import painted
from device.games.race.stories import COLOUR_PICTURES
from device.language import Text, Words
from device.ui.menu import Menu, ask
from device.ui.position import Position
from device.ui.prompt import Option
from device.ui.scene import Stage
from rules.place import Place
from rules.speedway.board import FIELDS, LANES, Colour, SpeedwayBoard


def colour_options(
    answer: Callable[[Colour], None], position: Position | None = None
) -> list[Option]:
    """Plain comes first, so that ROLL alone says it."""
    return [
        Option(
            Text(f"colour.name.{colour}"),
            COLOUR_PICTURES[colour],
            partial(answer, colour),
            Text(f"colour.effect.{colour}"),
            position=position,
        )
        for colour in Colour
    ]


def field_picker(
    stage: Stage,
    board: Callable[[], SpeedwayBoard],
    paint: Callable[[SpeedwayBoard], None],
    begin_at: Place,
    last_option: Option | None = None,
) -> Menu:
    """Asks for a field, its lane and the colour. `paint` gets the changed board."""

    def fields() -> list[Option]:
        options = [
            Option(str(field), "palette", partial(ask_lane, field), _colours_on(board(), field))
            for field in range(1, FIELDS + 1)
        ]
        return [*options, last_option] if last_option else options

    def ask_lane(field: int) -> None:
        places = [Place(field, lane) for lane in LANES]
        options = [
            Option(
                Text("colour.lane", lane=place.lane),
                "lanes",
                partial(ask_colour, [place], Text("colour.question", field=field, lane=place.lane)),
                _lane_note(board(), place),
            )
            for place in places
        ]
        whole = partial(ask_colour, places, Text("colour.question-all", field=field))
        options.append(Option(Text("colour.all-lanes"), "lanes", whole))
        index = begin_at.lane - 1 if field == begin_at.field else 0
        ask(stage, Text("colour.which-lane", field=field), options, index)

    def ask_colour(places: list[Place], title: Words) -> None:
        def answer(colour: Colour) -> None:
            if changed := painted(stage, board(), places, colour):
                paint(changed)

        ask(stage, title, colour_options(answer), list(Colour).index(board().colour_at(places[0])))

    return Menu(stage, Text("colour.which-field"), fields, max(begin_at.field - 1, 0))


def _colours_on(board: SpeedwayBoard, field: int) -> Words:
    lanes = [lane for lane in LANES if board.colour_at(Place(field, lane)) is not Colour.PLAIN]
    if len(lanes) == 1:
        colour = board.colour_at(Place(field, lanes[0]))
        return Text("colour.one-lane", lane=lanes[0], colour=Text(f"colour.name.{colour}"))
    return Text("colour.some-lanes", lanes=" ".join(map(str, lanes))) if lanes else ""


def _lane_note(board: SpeedwayBoard, place: Place) -> Words:
    if (colour := board.colour_at(place)) is not Colour.PLAIN:
        return Text(f"colour.name.{colour}")
    edges = {LANES[0]: Text("colour.inner"), LANES[-1]: Text("colour.outer")}
    return edges.get(place.lane, "")
