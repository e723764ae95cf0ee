"""Paths and open files, as the library takes them."""

import codecs
import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import IO, Any, TypeGuard, Union

from . import _core
from ._errors import refuse

File = Union[str, "os.PathLike[str]", IO[str], IO[bytes]]


def is_file(value: object) -> TypeGuard[File]:
    return isinstance(value, (str, os.PathLike)) or callable(getattr(value, "read", None))


def name_of(file: object) -> bytes:
    """Give the path of a file, even of an open one, or nothing if it has none."""
    name = file if isinstance(file, (str, bytes, os.PathLike)) else getattr(file, "name", None)
    return _path(name) if name and isinstance(name, (str, bytes, os.PathLike)) else b""


def same_file(first: object, second: object) -> bool:
    paths = name_of(first), name_of(second)
    return all(map(os.path.isfile, paths)) and os.path.samefile(*paths)


def _path(file: object) -> bytes:
    if isinstance(file, (str, bytes, os.PathLike)):
        path = os.fsencode(file)
        if path and b"\0" not in path:
            return path
    refuse("file", "a path or an open file", file)


def text_source(text: str | bytes, name: str = "input") -> _core.Source:
    if not isinstance(text, (str, bytes)):
        refuse("text", "a string or bytes", text)
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return _core.Source(os.fsencode(name), data, True)


def contents(file: File) -> tuple[str | bytes, str]:
    """Give all that is in a file, and its name."""
    if isinstance(file, os.PathLike) or not hasattr(file, "read"):
        with open(os.fsdecode(_path(file)), "rb") as opened:
            return opened.read(), opened.name
    return file.read(), str(getattr(file, "name", "input"))


def source(file: File) -> _core.Source:
    if isinstance(file, os.PathLike) or not hasattr(file, "read"):
        return _core.Source(_path(file), _path(file), False)
    return text_source(*contents(file))


@contextmanager
def draft(file: File) -> Iterator[bytes]:
    """Give the path that the library is to write. An open file then gets what it wrote, if any."""
    if not hasattr(file, "write"):
        yield _path(file)
        return
    stream: Any = file
    folder, owner = tempfile.mkdtemp(prefix=b"insanity-"), os.getpid()
    try:
        yield (path := os.path.join(folder, b"draft"))
        if os.path.exists(path):
            as_text = isinstance(stream, io.TextIOBase) or hasattr(stream, "encoding")
            with open(path, "rb") as binary:
                for block in codecs.iterdecode(binary, "utf-8") if as_text else binary:
                    stream.write(block)
    finally:
        if os.getpid() == owner:  # The parent of a fork is still writing there.
            shutil.rmtree(folder, ignore_errors=True)


def draft_if(file: File | None) -> AbstractContextManager[bytes]:
    return nullcontext(b"") if file is None else draft(file)
