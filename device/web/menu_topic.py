"""The box's present menu or question, as the family's page is told it."""

from device.art.pictures import as_base64, picture
from device.box.page_view import PageView
from device.language import language
from device.play.family import Json
from device.screens.screen import Screen, render
from device.ui.sentences import spoken


class MenuTopic:
    def __init__(self) -> None:
        self._last: object = None

    def news(self, view: PageView) -> Json:
        """The topic `menu`, if it has changed. Pictures are one bit a pixel, in base64."""
        prompt, words = view.prompt, language(view.language)
        if self._last == (prompt, words):
            return {}
        self._last = (prompt, words)

        def drawn(screen: Screen | None) -> Json | None:
            if screen is None:
                return None
            return {"pixels": as_base64(render(screen, words).image), "alt": spoken(screen, words)}

        options = [
            {
                "label": words.say(option.label),
                "note": words.say(option.note),
                "picture": option.picture,
                "screen": drawn(option.screen),
            }
            for option in prompt.options
        ]
        names = {option.picture for option in prompt.options if option.picture}
        menu = {
            "title": words.say(prompt.title),
            "screen": drawn(prompt.screen),
            "options": options,
            "pictures": {name: as_base64(picture(name)) for name in sorted(names)},
            "showing": prompt.showing,
            "locked": prompt.locked,
        }
        return {"menu": menu}
