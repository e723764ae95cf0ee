"""Paths and open files, as the library takes them."""

import codecs
import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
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


def _remove(folder: bytes, owner: int) -> None:
    if os.getpid() == owner:  # The parent of a fork is still writing there.
        shutil.rmtree(folder, ignore_errors=True)


def _replace(target: bytes, written: bytes) -> None:
    with open(written, "rb") as file:
        os.fsync(file.fileno())  # Some file systems report a full disk only now.
    if os.path.exists(target):
        old = os.stat(target)
        with suppress(PermissionError):  # Only root may give a file away.
            os.chown(written, -1, old.st_gid)
            os.chown(written, old.st_uid, -1)
        shutil.copymode(target, written)
    os.replace(written, target)


@contextmanager
def draft(file: File) -> Iterator[bytes]:
    """Give a path to write to. If all goes well and it is not removed, it then becomes `file`."""
    with ExitStack() as stack:
        stream: Any = file if hasattr(file, "write") else None
        path = b"draft" if stream is not None else _path(file)
        if stream is None and os.path.exists(path):
            # What cannot be written fails before the work. Devices and pipes are not replaced, nor
            # is a log that is open as standard output.
            opened = stack.enter_context(open(path, "ab"))
            is_open = os.path.abspath(path).startswith((b"/dev/std", b"/dev/fd/", b"/proc/"))
            stream = None if os.path.isfile(path) and not is_open else opened
        target = os.path.realpath(path)
        try:
            folder = tempfile.mkdtemp(prefix=b".insanity",
                                      dir=os.path.dirname(target) if stream is None else None)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fsdecode(path)) from None
        stack.callback(_remove, folder, os.getpid())
        written = os.path.join(folder, os.path.basename(path))  # Its ending picks the compression.
        yield written
        if not os.path.exists(written):
            return
        if stream is not None:
            binary = stack.enter_context(open(written, "rb"))
            as_text = isinstance(stream, io.TextIOBase) or hasattr(stream, "encoding")
            for block in codecs.iterdecode(binary, "utf-8") if as_text else binary:
                stream.write(block)
            return
        _replace(target, written)


def draft_if(file: File | None) -> AbstractContextManager[bytes]:
    return nullcontext(b"") if file is None else draft(file)
