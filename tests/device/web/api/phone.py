"""A phone that calls the desk's handlers straight, beside a table."""

import base64
import json

from device.language import language
from device.web.api import HANDLERS, ApiCall


class Phone:
    def __init__(self, table):
        self.table = table
        self.boards_dir = table.data_dir / "boards"

    def __call__(self, handler, **payload):
        box = self.table.box
        speech = language(box.settings.language)
        call = ApiCall(speech, self.table.data_dir, lambda function: function(box))
        answer = json.loads(json.dumps(HANDLERS[handler](call, json.loads(json.dumps(payload)))))
        self.table.wait(100)
        return answer

    def open(self, key=""):
        return self("board-open", key=key)

    def save(self, opened, answer=None, **changes):
        known = {name: opened[name] for name in ("key", "game", "revision")}
        return self("board-save", **known, form=opened["form"] | changes, **answer or {})

    def make(self, name, *fields, length="20"):
        return self.save(self.open(), name={"en": name}, length=length, fields=list(fields))

    def upload(self, name, content, choice=None):
        """`choice` is the label of the answer to give, should the box ask."""
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "content": base64.b64encode(content).decode()}
        reply = self("board-upload", **file)
        if choice is None:
            return reply
        (answer,) = (each["add"] for each in reply["answers"] if each["label"] == choice)
        return self("board-upload", **file, **answer)

    def files(self):
        return {path.name: path.read_text("utf-8") for path in self.boards_dir.iterdir()}


def field(number, effect, value="", text="", picture=""):
    texts = {"en": text} if text else {}
    row = {"field": str(number), "effect": effect, "value": str(value)}
    return row | {"text": texts, "picture": picture}


def games_on_offer(table):
    return [table.box.settings.say(option.label) for option in table.scene.options]
