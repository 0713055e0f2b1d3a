"""Run from the repository's root: .venv/bin/python -m tools.training --help"""

from argparse import ArgumentParser
from pathlib import Path

from rules import computer
from tools.training.course import GAMES, Course, file_of, weights_of

_FOLDER = Path(computer.__file__).parent / "mill_weights"


def main() -> None:
    parser = ArgumentParser(
        prog="python -m tools.training", description="Train the mill networks, and store them."
    )
    parser.add_argument("names", nargs="+", choices=GAMES, metavar="NAME", help=", ".join(GAMES))
    parser.add_argument("--rounds", type=int, default=30, metavar="N")
    parser.add_argument("--depth", type=int, default=120, help="of each search; a turn uses 40")
    parser.add_argument("--rate", type=float, default=0.3, help="of learning, at the start")
    parser.add_argument(
        "--start", choices=[*GAMES, "nothing"], metavar="NAME", help="other weights, or nothing"
    )
    args = parser.parse_args()
    for option in ("rounds", "depth", "rate"):
        if not 0 < getattr(args, option) <= 1000:
            parser.error(f"--{option} must be above 0, and at most 1000")
    for name in args.names:
        start = args.start or name
        course = Course(name, None if start == "nothing" else weights_of(start))
        for number in range(args.rounds):
            errors = course.round(args.depth, args.rate * (1 - 0.8 * number / args.rounds))
            (_FOLDER / f"{name}.zlib").write_bytes(file_of(course.weights))
            shown = " ".join(f"{error:.3f}" for error in errors)
            print(f"{name}, round {number + 1}, error by stage: {shown}", flush=True)


if __name__ == "__main__":
    main()
