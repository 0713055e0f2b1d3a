"""The latest value of each topic, for viewers who each read at their own pace."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping


class LatestTopics:
    """Lives on the server's thread. A slow viewer skips values, so nothing piles up for it."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._posted = asyncio.Event()

    def post(self, topics: Mapping[str, object]) -> None:
        for topic, value in topics.items():
            self._latest[topic] = json.dumps(value, separators=(",", ":"))
        self._posted.set()
        self._posted = asyncio.Event()

    async def follow(self) -> AsyncIterator[str]:
        """JSON objects by topic: first all that stands, then whatever has changed since."""
        told: dict[str, str] = {}
        while True:
            posted = self._posted
            news = {topic: text for topic, text in self._latest.items() if told.get(topic) != text}
            if news:
                told |= news
                yield "{" + ",".join(f'"{topic}":{text}' for topic, text in news.items()) + "}"
            await posted.wait()
