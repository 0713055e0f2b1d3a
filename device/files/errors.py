"""What is wrong with a file."""

from pathlib import Path

from rules.faults import Fault, Kind


class FileMistake(Kind):
    # Reading.
    MISSING = "there is no such file: check the name and the folder"
    MISNAMED = "there is no such file: rename {name}"
    FOLDER = "this is a folder: name a .toml file"
    UNREADABLE = "the file can't be read ({cause}): check its name and permissions"
    TOO_BIG = "the file is over {most} KB: shorten it, or name the right file"
    NOT_PLAIN_TEXT = "this is not plain text: save it as plain text, in UTF-8"
    NOT_TOML = (
        "line {line}, {text!r}: this is not TOML ({cause}): write key = value, with text "
        "in quotation marks, commas in lists, and every bracket closed"
    )
    LINE_TWICE = "line {line}, {text!r}: this is given twice: keep only one"
    TOO_DEEP = "a number is far too long, or lists lie far too deep in each other: remove it"
    LONG_KEY = "line {line}, {text!r}: a key has over {most} dotted parts: shorten it"
    TOO_MANY = "the file has over {most} keys and values: shorten it, or name the right file"

    # The config.
    PIN = "{typed} won't do: give a BCM number, not a header position, from {lowest} to {highest}"
    PIN_TWICE = "GPIO {pin} is listed twice: give each wire its own pin"
    LAMP_PINS = "a lamp has 3 pins, not {given}: list red, green and blue"
    ADDRESS = (
        "{address} is not an OLED's address: write 0x3C (marked 0x78 on some modules) "
        "or 0x3D (marked 0x7A)"
    )

    # A board that can be played, but not as it was meant.
    UNDRAWABLE = "the OLED can't draw {letters}, and shows a box: use letters and plain signs"
    UNKNOWN_PICTURE = (
        "there is no picture {typed}, so the effect's own is shown: "
        "name one that the editor offers, such as ladder, snake or cat"
    )
    OPEN_HOSPITAL = (
        "the hospital holds nobody, as any throw leaves it: "
        "give the throws that leave it and START under [rules], such as entry = [1, 6]"
    )


class FileError(Exception):
    """A file that can't be used. `problem` names the entry, the fault and the remedy.

    Plain English will do for a `fault` that only the command line meets.
    """

    def __init__(self, path: Path, fault: Fault | str) -> None:
        super().__init__(path, fault)
        self.path = path
        self.fault = fault
        self.problem = str(fault)

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}"
