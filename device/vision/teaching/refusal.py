"""How a step of teaching says no."""


class StepRefusedError(Exception):
    """`key` names a message under [camera.refused] in desk.toml. Values are spots and colours."""

    def __init__(self, key: str, **values: str) -> None:
        super().__init__(key)
        self.key, self.values = key, values
