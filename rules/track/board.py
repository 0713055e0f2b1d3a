"""A single track and its special fields."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from rules.place import START

EFFECTS = ("wait", "move", "goto", "again", "restart", "hospital", "repeat", "hold")
WITHOUT_VALUE = ("again", "restart", "repeat", "hold")
MOST_FIELDS = 1000


@dataclass(frozen=True)
class Special:
    effect: str = ""
    """Empty for a field that has only a story."""
    value: int = 0
    """Turns for `wait`, steps for `move`, a field for `goto` and `hospital`; otherwise 0."""
    story: str = ""
    """The key of a built-in field's story."""
    text: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The family's own story, by language code: in both languages or in none."""
    picture: str = ""


@dataclass(frozen=True)
class TrackBoard:
    length: int
    fields: Mapping[int, Special] = field(default_factory=dict, hash=False)
    title: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The family's name for the game, by language code: in both languages or in none."""
    example: bool = False
    """Whether the length is invented, and not read off a real board."""

    def ahead(self, field: int, steps: int) -> int:
        return min(max(field + steps, START), self.length)

    def effect_at(self, field: int) -> str:
        return self.fields[field].effect if field in self.fields else ""

    def sends_to(self, landing: int) -> int:
        """Where that one field sends a pawn, whatever was thrown."""
        match self.fields.get(landing):
            case Special("move", steps):
                return self.ahead(landing, steps)
            case Special("goto" | "hospital", end):
                return end
            case Special("restart"):
                return START
        return landing

    def to_data(self) -> dict[str, Any]:
        fields = {
            str(number): {name: value for name, value in asdict(special).items() if value}
            for number, special in sorted(self.fields.items())
        }
        return {
            "length": self.length,
            "fields": fields,
            "title": dict(self.title),
            "example": self.example,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        fields = {int(number): Special(**special) for number, special in data["fields"].items()}
        return cls(data["length"], fields, data["title"], data["example"])
