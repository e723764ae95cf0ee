"""Users' numbers and lists. NumPy and pandas are known by how they behave, and never imported."""

import operator
from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any

from ._errors import InputError, brief, refuse

MOST_VARIABLES = 2**31 - 1


def plain(value: Any) -> Any:
    """Give Python's own value for a NumPy scalar, an array of no dimensions, or another integer."""
    if isinstance(value, int):
        return value
    if not isinstance(value, type) and getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        return value.item()
    try:
        return operator.index(value)
    except TypeError:
        return value


def integer(value: object) -> int | None:
    """Give None for what is no whole number, as a truth value is not."""
    value = plain(value)
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else None


def is_frame(value: object) -> bool:
    return not isinstance(value, type) and hasattr(value, "columns")


def has_items(value: Any) -> bool:
    """Tell whether a loop over it gives its items, and not letters, keys or columns."""
    if isinstance(value, (str, bytes, bytearray, Mapping)) or is_frame(value):
        return False
    try:
        iter(value)  # An array of no dimensions passes any other test.
    except TypeError:
        return False
    return True


def is_list(value: object) -> bool:
    return has_items(value) and isinstance(value, Sized) and not isinstance(value, Set)


def items(name: str, wanted: str, value: Any, *, in_order: bool = True) -> Iterable[Any]:
    if not has_items(value):
        refuse(name, wanted, value)
    if in_order and isinstance(value, (set, frozenset)):
        raise InputError(f"`{name}` takes {wanted}, and not a set, which has no order")
    # A list is much quicker to go through than an array, but would lose the names of its fields.
    found: Iterable[Any] = (value.tolist() if hasattr(value, "tolist") and not field_names(value)
                            else value)
    return found


def field_names(array: object) -> tuple[str, ...] | None:
    return getattr(getattr(array, "dtype", None), "names", None)


def cube_index(value: object, count: int) -> int:
    """Count from the end if it is negative, as a list does."""
    index = integer(value)
    if index is None:
        raise InputError(f"the index of a cube is a whole number, not {brief(value)}")
    if not -count <= index < count:
        raise IndexError(f"there is no cube {brief(index)} among {count:,}, counted from 0")
    return index % count


def cube_indexes(cubes: object, count: int) -> tuple[int, ...]:
    """Read indexes, or a mask with a truth value for each cube."""
    given = list(items("cubes", "indexes or a mask", cubes))
    if set(map(type, given)) == {int} and min(given) >= 0 and 1 < max(given) < count:
        return tuple(given)  # The usual case, and quick for a million.
    given = [plain(one) for one in given]
    if given and all(isinstance(one, bool) for one in given):
        if len(given) != count:
            raise InputError(f"the mask has {len(given):,} truth values for {count:,} cubes")
        return tuple(index for index, chosen in enumerate(given) if chosen)
    indexes = tuple(cube_index(one, count) for one in given)
    if len(given) == count > len(set(indexes)) and set(given) <= {0, 1}:
        raise InputError(f"`cubes` may be indexes or a mask in {brief(given)}; write a mask with "
                         "True and False, or with astype(bool)")
    return indexes


def literal(value: object, place: str) -> int:
    number = value if type(value) is int else integer(value)
    if not isinstance(number, int) or not 0 < abs(number) <= MOST_VARIABLES:
        raise InputError(f"{place} has {brief(value)}, but a literal is a variable's number "
                         "from 1, or its negative")
    return number
