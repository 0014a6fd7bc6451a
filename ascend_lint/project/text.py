"""Reads a source file as text."""

import os

MAX_FILE_BYTES = 8 << 20


class Unreadable(Exception):
    """The message is the cause and the remedy, without the path."""


def as_read(unsaved: str) -> str:
    """Give an editor's text the form that a file has once it is read."""
    return unsaved.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str) -> str:
    """Return the text with LF line ends. Bytes that are not UTF-8, as in GBK comments, become U+FFFD."""
    try:
        if not os.path.isfile(path):
            os.stat(path)
            raise Unreadable("not a regular file")
        if os.path.getsize(path) > MAX_FILE_BYTES:
            raise Unreadable(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB: exclude it")
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read()
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from error
    if "\0" in text:
        raise Unreadable("holds NUL bytes, so it is binary or UTF-16: save it as UTF-8")
    return text
