"""The exceptions, and the words that their messages use for options."""

import re
import reprlib
from typing import NoReturn


class Described(Exception):
    """An error or a warning with its data. Each is None where it does not apply.

    Attributes:
        source: The file that it is about.
        line: The line of that file, from 1.
        option: The first keyword or call that the message names.
    """

    source: str | None = None
    line: int | None = None
    option: str | None = None


class ReadWarning(Described, UserWarning):
    """A file has more or fewer colors than pieces, and so may have a typo."""


class Error(Described):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """A puzzle, a file, a model or an option is wrong."""


class RunError(Error, RuntimeError):
    """An outside solver could not be run or gave no answer, or a search was cut off by a fork."""


class CheckError(Error, RuntimeError):
    """An answer failed its check, or two engines disagree."""


class LimitReached(Error, TimeoutError):
    """The time limit was reached in a call that has no partial answer to give."""


_UNLIKE_THEIR_NAMES = {
    "break_symmetry": "symmetry=False",
    "read_puzzles": "read_all()",
    "write_puzzle": "Puzzle.write()",
    "write_result": "Result.to_json()",
    "survey_moves": "survey()",
    "showing": "showing()",
    "rotated": "rotated()",
    "on_axis": "on_axis()",
    "minimal_only": "minimal=True",
    "most_factors": "`limit`",
    "SolveOptions::shard": "solve(shard=...)",
    "SolveOptions::proof": "solve(proof=...)",
    "ObstacleOptions::proof": "obstacle(proof=...)",
}


def as_keyword(name: str, value: str) -> str:
    """Word an option or a call that a message of the library mentions."""
    return _UNLIKE_THEIR_NAMES.get(name, f"{name}={value!r}" if value else f"`{name}`")


def described(kind: type[Described], text: str, source: str, line: int, option: str) -> Described:
    """Make an error or a warning of the library's data."""
    made = kind(text)
    made.source, made.line = source or None, line or None
    made.option = re.findall(r"\w+", as_keyword(option, ""))[0] if option else None
    return made


def brief(value: object) -> str:
    """Show a user's value, which may be huge, in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return f"so large a {type(value).__name__}"


def refuse(name: str, wanted: str, value: object) -> NoReturn:
    raise described(InputError, f"`{name}` takes {wanted}, not {brief(value)}", "", 0, name)
