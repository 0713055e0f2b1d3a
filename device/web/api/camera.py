"""The Camera tab's list of cardboards, and what may be asked of the camera outside a teaching."""

from device.box.box import Box
from device.games.cardboards import Cardboard, cardboards
from device.games.catalogue import family_of
from device.language import Text
from device.play import Json
from device.players import COLOURS, seated
from device.web.api import saved_boards
from device.web.api.call import ApiCall
from device.web.api.camera_jobs import outcome_of
from drivers.errors import Cause, Reason

CAMERA = "camera"


def list_boards(call: ApiCall, _payload: Json) -> Json:
    def describe(box: Box) -> Json:
        is_chosen, fault = box.settings.sensors == CAMERA, box.sensing.link_fault
        # The list itself says which boards are untaught.
        is_told = not fault or (isinstance(fault, Reason) and fault.cause is Cause.UNTAUGHT)
        return {
            "chosen": is_chosen,
            "fault": call.explain(fault) if is_chosen and not is_told else "",
            "boards": [_card(call, box, board) for board in cardboards(box.data.boards)],
        }

    return call.on_box(describe)


def choose_camera(call: ApiCall, payload: Json) -> Json:
    def choose(box: Box) -> None:
        if box.settings.sensors != CAMERA:
            box.settings.sensors = CAMERA
            box.sensing.start_afresh()

    call.on_box(choose)
    return list_boards(call, payload)


def propose_colours(call: ApiCall, payload: Json) -> Json:
    """The colours that the stored empty board shows, as the editor's form. Nothing is stored."""
    board = call.on_box(lambda box: wanted_cardboard(call, box, payload))
    view = call.on_box(lambda box: box.data.camera_views.get(board.map_key))
    if not _is_painted(call, board):
        raise call.refusal("garbled")
    if view is None:
        raise call.refusal("camera.colours.untaught")
    places = [spot for spot in board.spots if not spot.startswith("0/")]
    job = call.on_box(lambda box: box.camera.ask("colours", view=str(view.path), spots=places))
    return outcome_of(call, job) | {"key": board.board_key}


def wanted_cardboard(call: ApiCall, box: Box, payload: Json) -> Cardboard:
    key = call.take(payload, "board", str)
    for board in cardboards(box.data.boards):
        if board.map_key == key:
            return board
    raise call.refusal("boards.gone")


def pawn_colours(board: Cardboard) -> list[str]:
    """Those that can be chosen in a game on that board."""
    seats, players = family_of(board.game).seats, board.game.players
    return [c for c in COLOURS if c in (seat.colour for seat in seats(seated([c]), players))]


def _card(call: ApiCall, box: Box, board: Cardboard) -> Json:
    view = box.data.camera_views.get(board.map_key)
    is_taught = bool(view and view.fits(board.spots))
    state = "taught" if is_taught else "untaught" if view is None else "unfit"
    known = [colour for colour in COLOURS if view and colour in view.colours]
    names = ", ".join(call.say(f"camera.pawn.{colour}") for colour in known)
    return {
        "key": board.map_key,
        "name": call.language.say(board.title),
        "taught": is_taught,
        "status": call.language.say(Text(f"desk.camera.state.{state}", pawns=names)),
        "painted": _is_painted(call, board),
    }


def _is_painted(call: ApiCall, board: Cardboard) -> bool:
    """Whether the editor gives this board's places colours."""
    editor = saved_boards.editor_of(board.game) if board.board_key else None
    return bool(editor and "colours" in editor.choices(board.game, call.language))
