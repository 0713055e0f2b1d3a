"""Matches against other programs. The UCI engine here is a stand-in that plays by our rules."""

import sys
from pathlib import Path

import pytest

from rules import new_game, parse_action
from rules.actions import AgreeDraw
from tests.rules.table import Table
from tools.matches import programs
from tools.matches.__main__ import main
from tools.matches.mills import Score, play_match
from tools.matches.players import novice

ENGINE = """\
#!{python}
import sys
sys.path.insert(0, {root!r})
from rules import new_game, parse_action

game = new_game("mill", rules={{"preset": "standard", "repetitions": 0}})
for line in sys.stdin:
    print(line, end="", file=open({heard!r}, "a"), flush=True)
    match line.split():
        case ["uci"]:
            print("option name Skill Level type spin default 1 min 0 max 30\\nuciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", "moves", *played]:
            state = game.start()
            for action in played:
                state, _ = game.apply(state, parse_action(action))
        case ["go", *_]:
            first = game.legal(state)[0]
            {answer}
"""
FIRST_LEGAL = 'print("info depth 1\\ninfo score 0 bestmove", first, flush=True)'


def write_engine(folder, answer):
    path, heard, root = folder / "engine", str(folder / "heard"), str(Path(__file__).parents[2])
    path.write_text(ENGINE.format(python=sys.executable, root=root, heard=heard, answer=answer))
    path.chmod(0o755)
    return path


def play_engine(folder, *options, answer=FIRST_LEGAL):
    main(["uci", str(write_engine(folder, answer)), "--games", "2", "--ms", "1", *options])
    return (folder / "heard").read_text().splitlines()


def test_an_engine_is_set_up_and_plays_each_opening_with_both_colours(tmp_path, capsys):
    heard = play_engine(tmp_path, "--option", "Skill Level=30", "--moves")
    assert heard[:3] == ["uci", "setoption name Skill Level value 30", "isready"]
    assert heard[4] == "go movetime 1"
    printed = capsys.readouterr()
    assert "standard: won 2, drew 0, lost 0: 100.0%" in printed.out
    (first, one), (second, other) = (line.split(": ") for line in printed.err.splitlines())
    assert ("white" in first, "black" in second) == (True, True)
    assert one.split()[:2] == other.split()[:2]
    assert heard[3].split() == ["position", "startpos", "moves", *one.split()[:3]]


def test_an_engine_may_claim_a_draw_only_when_the_quiet_turns_are_nearly_up(tmp_path):
    engine = programs.UciEngine(
        str(write_engine(tmp_path, 'print("bestmove draw", flush=True)')), 1
    )
    table = Table("mill", preset="standard", repetitions=0)
    placed = "a7 b6 g7 f6 a1 b2 g1 f2 c5 d7 e5 a4 c3 g4 e3 d1 b4 c4"
    played = placed.split() + ["c5-d5", "b6-d6", "d5-c5", "d6-b6"] * 25
    for count, action in enumerate(played[:-1]):
        actions = [parse_action(text) for text in played[:count]]
        if count == 18 + 97:
            with pytest.raises(programs.ProgramError, match="said `bestmove draw`"):
                engine(table.game, table.state, actions, None)
        if count == 18 + 98:
            assert engine(table.game, table.state, actions, None) == AgreeDraw()
        table.play(action)


@pytest.mark.parametrize(
    ("options", "answer", "message"),
    [
        (["--option", "Hash=1"], FIRST_LEGAL, "has no option Hash: it has Skill Level"),
        ([], 'print("bestmove z9", flush=True)', "said `bestmove z9` .* set to the same rules"),
        ([], 'print("bestmove none", flush=True)', "said `bestmove none`"),
        ([], 'print("bestmove", flush=True)', "said `bestmove`"),
        ([], "sys.exit()", "never said `bestmove` to `go movetime 1`"),
    ],
)
def test_an_engine_that_goes_wrong_is_named_with_the_cause(tmp_path, options, answer, message):
    with pytest.raises(SystemExit, match=f"engine {message}"):
        play_engine(tmp_path, *options, answer=answer)


def test_a_silent_engine_is_not_waited_for_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "PATIENCE_MS", 1)
    with pytest.raises(SystemExit, match="engine never said"):
        play_engine(tmp_path, answer="pass")


def test_a_missing_engine_or_commit_is_refused_with_a_remedy(tmp_path):
    with pytest.raises(SystemExit, match="give the path of a built engine"):
        main(["uci", str(tmp_path / "nothing")])
    with pytest.raises(SystemExit, match=r"can't give no-such-commit .* name one from `git log`"):
        main(["commit", "no-such-commit"])


@pytest.mark.long
def test_level_1_chooses_as_easily_as_in_the_first_release(capsys):
    main(["commit", "c6b2b58", "--level", "1", "--game", "mill", "--games", "100", "--jobs", "2"])
    share = float(capsys.readouterr().out.split(": ")[-1].split("%")[0])
    assert 35 < share < 65
    with pytest.raises(SystemExit, match="no level 5: choose from 1 2 3 4"):
        main(["commit", "c6b2b58", "--level", "5"])


def test_games_at_once_come_out_as_they_do_in_turn():
    in_turn, at_once = [], []
    play_match(new_game("mill"), novice, novice, 4, on_result=in_turn.append)
    play_match(new_game("mill"), novice, novice, 4, on_result=at_once.append, jobs=2)
    assert in_turn == at_once
    assert in_turn[0].played != in_turn[2].played


def test_the_margin_is_that_of_a_fair_coin_when_nothing_is_drawn():
    assert Score(199, 0, 199).margin == pytest.approx(1.96 * 0.5 / 20)
    assert Score(10, 378, 10).margin < Score(199, 0, 199).margin / 4
