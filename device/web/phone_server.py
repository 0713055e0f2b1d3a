"""The family's page: only a paired phone sees the game, or plays in it."""

import asyncio
import socket
from concurrent.futures import Future
from typing import TypeVar

from aiohttp import web

from device.box.box import Box
from device.box.page_view import PageView
from device.box.phone_control import Request, Verdict
from device.menus.phones.pairing import CODE_DIGITS
from device.web.box_jobs import PATIENCE_S, BoxBusyError
from device.web.phone_messages import MenuTopic, describe_offer, read_wish
from device.web.requests import LOOPBACK_NAMES, CallRefusedError, answer, read_object
from device.web.server import LONGEST_MESSAGE_BYTES, PageServer
from device.web.topics import Topics, describe_texts

COOKIE = "boardside"
# The longest that browsers keep one. Every visit renews it.
_COOKIE_AGE_S = 400 * 24 * 3600
# A box that loses its power closes no connection: the page tells from the silence.
_PULSE_S = 5

T = TypeVar("T")


class PhoneServer(PageServer):
    front_page = "family.html"

    def __init__(self, listener: socket.socket, box: Box) -> None:
        super().__init__(listener, box)
        name = socket.gethostname().lower()
        self.own_names = (*LOOPBACK_NAMES, name, f"{name}.local")
        self._paired = box.data.paired_phones
        self._topics, self._menu = Topics(), MenuTopic()
        self._requests: list[Request] = []
        self._view: PageView | None = None
        self._hashes = self._paired.hashes
        self._fault: Exception | None = None

    def exchange(self, view: PageView) -> list[Request]:
        """Swap the view for the phones' requests. Call this often, from the box's thread."""
        if self._fault:
            raise self._fault  # the page could not show a view
        self.box_jobs.run()
        if self._paired.hashes is not self._hashes:
            self._hashes = self._paired.hashes
            forgotten = self._dismiss(lambda request: not self._is_allowed(request))
            asyncio.run_coroutine_threadsafe(forgotten, self._loop)
        if view is not self._view:
            self._view = view
            self._loop.call_soon_threadsafe(self._post, view)
        requests, self._requests = self._requests, []
        return requests

    def _post(self, view: PageView) -> None:
        try:
            offer = describe_offer(view.offer, view.moment)
            menu = self._menu.news(view)
            self._latest.post(self._topics.news(view) | {"offer": offer} | menu)
        except Exception as error:
            self._fault = error

    async def _start(self) -> None:
        await super()._start()
        self._pulse(0)

    def _pulse(self, number: int) -> None:
        self._latest.post({"pulse": number})
        self._loop.call_later(_PULSE_S, self._pulse, number + 1)

    def _add_routes(self, router: web.UrlDispatcher) -> None:
        router.add_get("/hello", self._greet)
        router.add_post("/pair", self._pair)
        router.add_post("/play", self._play)
        # The QR code's address. The page takes the code from it and pairs.
        router.add_get(f"/{{code:[0-9]{{{CODE_DIGITS}}}}}", self._serve_file)
        super()._add_routes(router)

    def _is_allowed(self, request: web.Request) -> bool:
        return self._paired.knows(request.cookies.get(COOKIE, ""))

    async def _greet(self, request: web.Request) -> web.Response:
        paired = self._is_allowed(request)
        response = answer({"paired": paired, "texts": describe_texts(self._language)})
        return _with_token(response, request.cookies[COOKIE]) if paired else response

    async def _pair(self, request: web.Request) -> web.Response:
        code = (await read_object(request, LONGEST_MESSAGE_BYTES)).get("code")
        if not isinstance(code, str):
            raise CallRefusedError(400, "garbled")
        held = request.cookies.get(COOKIE, "")
        admitted = self.box_jobs.submit(lambda box: box.phones.admit(code, held))
        outcome, token = await _result(admitted)
        if outcome != "right":
            raise CallRefusedError(429 if outcome == "wait" else 403, outcome)
        return _with_token(answer({}), token)

    async def _play(self, request: web.Request) -> web.Response:
        self._check_access(request)
        message = await read_object(request, LONGEST_MESSAGE_BYTES)
        self._check_access(request)
        verdict: Future[Verdict] = Future()
        # Once running, it can't be cancelled under the box's hands.
        verdict.set_running_or_notify_cancel()
        moment, phone = str(message.get("moment")), request.cookies[COOKIE]
        wish = Request(moment, read_wish(message), verdict.set_result, phone)
        await _result(self.box_jobs.submit(lambda box: self._requests.append(wish)))
        if (reason := await _result(verdict)) != "done":
            raise CallRefusedError(409, reason)
        return answer({})


async def _result(future: Future[T]) -> T:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(future), PATIENCE_S)
    except TimeoutError:
        raise BoxBusyError from None


def _with_token(response: web.Response, token: str) -> web.Response:
    response.set_cookie(COOKIE, token, max_age=_COOKIE_AGE_S, httponly=True, samesite="Strict")
    return response
