"""Run from the repository's root, after `make test`: .venv/bin/python -m tools.matches --help"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from rules import new_game
from rules.computer.advice import LEVELS
from rules.mill.game import Mill
from rules.mill.settings import VARIANTS
from tools.matches import races, speed
from tools.matches.mills import Result, play_match
from tools.matches.players import THINK_MS, Computer, Player, material_search, novice
from tools.matches.programs import EarlierPlayer, ProgramError, UciEngine, rules_at

_STANDARD = "standard"
_MILLS = {name: new_game(name) for name in VARIANTS}
_MILLS[_STANDARD] = new_game("mill", rules={"preset": _STANDARD})


def _play(args: Namespace, game: Mill, player: Player, rival: Player, opening: int = 4) -> str:
    endings: Counter[str] = Counter()

    def note(result: Result) -> None:
        endings[result.ending] += 1
        if args.moves:
            print(result, file=sys.stderr, flush=True)

    options = {"random_actions": opening, "seed": args.seed, "jobs": args.jobs, "on_result": note}
    score = play_match(game, player, rival, args.games, **options)
    return f"{score} ({', '.join(f'{times} {ending}' for ending, times in endings.most_common())})"


def against_uci(args: Namespace) -> Iterator[str]:
    engine = UciEngine(args.path, args.ms, tuple(args.option))
    score = _play(args, _MILLS[_STANDARD], Computer(LEVELS[-1], args.ms), engine, opening=2)
    yield f"top level against {args.path}, standard: {score}"


def against_commit(args: Namespace) -> Iterator[str]:
    with rules_at(args.commit) as folder:
        player = Computer(args.level or LEVELS[-1], args.ms)
        rival = EarlierPlayer(folder, args.level, args.ms)
        for name in args.game or VARIANTS:
            score = _play(args, _MILLS[name], player, rival)
            yield f"level {player.level} against {args.commit}, {name}: {score}"


def against_mcts(args: Namespace) -> Iterator[str]:
    from tools.matches.open_spiel import Mcts

    bot = Mcts(args.ms)
    score = _play(args, _MILLS[_STANDARD], Computer(LEVELS[-1], args.ms), bot)
    yield f"top level against MCTS, standard: {score}"
    # With more jobs, the bots that played were copies.
    if bot.full_searches:
        simulations, spent_ms = map(fmean, zip(*bot.full_searches, strict=True))
        yield f"MCTS took {simulations:.0f} simulations and {spent_ms:.0f} ms a search, on average"


def against_material(args: Namespace) -> Iterator[str]:
    for name in args.game or VARIANTS:
        score = _play(args, _MILLS[name], Computer(LEVELS[-1], args.ms), material_search)
        yield f"top level against 4-ply material, {name}: {score}"


def levels(args: Namespace) -> Iterator[str]:
    for name in args.game or ["mill"]:
        for lower, higher in pairwise(LEVELS):
            score = _play(args, _MILLS[name], Computer(higher, args.ms), Computer(lower, args.ms))
            yield f"level {higher} against level {lower}, {name}: {score}"


def against_novice(args: Namespace) -> Iterator[str]:
    for name in args.game or VARIANTS:
        score = _play(args, _MILLS[name], Computer(LEVELS[0], args.ms), novice)
        yield f"easiest level against the novice, {name}: {score}"


def lanes(args: Namespace) -> Iterator[str]:
    games = args.games
    for rival in (races.stays_in_lane, races.random_lanes):
        share = races.races_won(races.advised, rival, games) / games
        margin = 1.96 * sqrt(share * (1 - share) / games)
        yield f"lane advice against {rival.__name__}: won {share:.1%} ± {margin:.1%} of {games}"


def speeds(args: Namespace) -> Iterator[str]:
    from tools.matches import open_spiel

    records = open_spiel.random_games(args.games)
    ours, theirs = speed.search_pace(_MILLS[_STANDARD], lambda: open_spiel.replay(records))
    yield f"positions a second: search {ours:,.0f}, OpenSpiel {theirs:,.0f}: {ours / theirs:.2f} ×"
    for laps in (3, 9):
        yield f"lane forecast for {laps} laps: {speed.forecast_ms(laps):.1f} ms"


class _Match(NamedTuple):
    play: Callable[[Namespace], Iterator[str]]
    games: int
    help: str


MATCHES = {
    "uci": _Match(against_uci, 60, "the top level against a UCI mill engine"),
    "commit": _Match(against_commit, 60, "against an earlier commit of ours"),
    "mcts": _Match(against_mcts, 100, "the top level against OpenSpiel's MCTS"),
    "material": _Match(against_material, 20, "the top level against a search that counts pawns"),
    "levels": _Match(levels, 60, "each level against the one below"),
    "novice": _Match(against_novice, 100, "the easiest level against a novice"),
    "lanes": _Match(lanes, 10_000, "the lane advice against none"),
    "speed": _Match(speeds, 1000, "the pace of the mill search and of the lane forecast"),
}


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is no count: give a whole number, 1 or more")
    return int(text)


def _option(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name and value):
        raise ArgumentTypeError(f"{text!r} sets nothing: write NAME=VALUE, such as SkillLevel=30")
    return name, value


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m tools.matches", description="Measure the computer.")
    matches = parser.add_subparsers(dest="match", required=True)
    for name, match in MATCHES.items():
        add = matches.add_parser(name, help=match.help, description=match.help).add_argument
        add("--games", type=_count, default=match.games, metavar="N", help="default: %(default)s")
        if name in ("lanes", "speed"):
            continue
        think_ms = 1000 if name == "uci" else THINK_MS
        add("--ms", type=_count, default=think_ms, help="for an action; default: %(default)s")
        add("--seed", type=int, default=0, metavar="N", help="for other openings")
        add("--jobs", type=_count, default=1, metavar="N", help="games at once: at most one a core")
        add("--moves", action="store_true", help="print each game's actions and result")
        if name == "uci":
            add("path", help="of the engine's program")
            add("--option", type=_option, action="append", default=[], metavar="NAME=VALUE")
        elif name != "mcts":
            add("--game", action="append", choices=_MILLS, help="play only this")
        if name == "commit":
            add("commit")
            add("--level", type=int, default=0, choices=LEVELS, help="for both; default: their top")
    return parser


def main(arguments: list[str] | None = None) -> None:
    args = _parser().parse_args(arguments)
    try:
        for line in MATCHES[args.match].play(args):
            print(line, flush=True)
    except ProgramError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
