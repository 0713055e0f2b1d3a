"""Turns what people type into the TOML that they mean. Every line keeps its number."""

import re

_TOKEN = r"""(?xm)
      ^[ \t]* (?P<several> [0-9]+ (?: [ ]*[-/,–][ ]*[0-9]+ )++ ) (?=[ \t]*=)
    | (?P<lanes> [0-9]{1,9}/[1-4] (?: ,[1-4](?![\w/]) )++ )
    | (?P<comment> \#.* )
    | (?P<sound>  \"{3}(?:\\[\s\S]|[^\\])*?\"{3} | '{3}[\s\S]*?'{3}
                | "(?!"")(?:\\.|[^"\\\n])*+" | '(?!'')[^'\n]*'
                | (?: true | false | 0x[0-9a-fA-F]+ | [+-]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)? )
                  (?![\w/+−–-]) )
    | (?P<unclosed> ""? | ''? )
    | [„“”](?P<curly>[^„“”"\n]*)[“”"] | [‚‘’](?P<single>[^‚‘’\n]*)[‘’]
    | (?P<bare> [\w/+−–\u0300-\u036f-]+ )
    | (?P<space> [^\S\n]+ | [\u200b\ufeff] | ^```\w*$ )
    | (?P<sign> [][{},\n] ) | (?P<other> . )
    """
# Each costs a search to the end, and the first is a fault already.
_MOST_UNCLOSED_QUOTES = 4


def mend(text: str, most_tokens: int) -> str:
    """Quote what TOML won't take bare (żółty, True, 12/2, 05), and straighten curly quotes.

    Odd spaces, and the fence lines of an example copied from the manual, become plain spaces.
    A comma with nothing after it goes, and a { table } of several lines is put on its first.
    """
    pieces: list[str] = []
    brackets: list[str] = []
    breaks_in_table: list[int] = []
    comma, unclosed = None, 0
    for number, token in enumerate(re.finditer(_TOKEN, text)):
        kind, piece = token.lastgroup or "", token[0]
        unclosed += kind == "unclosed"
        if unclosed > _MOST_UNCLOSED_QUOTES or number > most_tokens:
            pieces.append(text[token.start() :])
            break
        if comma is not None and (piece == "}" or (piece == "\n" and not brackets)):
            pieces[comma] = " "
        if kind not in ("space", "comment") and piece != "\n":
            comma = len(pieces) if piece == "," else None
        if piece in ("[", "{"):
            brackets.append(piece)
        elif piece in ("]", "}") and brackets:
            brackets.pop()
        if (piece == "\n" or kind == "comment") and "{" in brackets[-1:]:
            breaks_in_table.append(len(pieces))
        pieces.append(_mended(kind, token[kind]))
        if piece == "}" and not brackets:
            for at in breaks_in_table:
                pieces.append("\n" * (pieces[at] == "\n"))
                pieces[at] = " "
            breaks_in_table.clear()
    if comma is not None and not brackets:
        pieces[comma] = " "
    return "".join(pieces)


def _mended(kind: str, words: str) -> str:
    if kind in ("several", "lanes", "curly", "single", "bare"):
        return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return " " if kind == "space" else words
