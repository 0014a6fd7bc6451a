"""Reads a source file as text."""

import os
import stat

MAX_FILE_BYTES = 8 << 20


class Unreadable(Exception):
    """The message is the cause and the remedy, without the path."""


def as_read(text: str) -> str:
    """Give a file's or an editor's text the one form that the rest of the program sees."""
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: str) -> str:
    """Return the text with LF line ends. Bytes that are not UTF-8, as in GBK comments, become U+FFFD."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise Unreadable(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB: exclude it")
        with open(path, "rb", buffering=0) as file:
            text = as_read(file.read().decode(errors="replace"))
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from error
    if "\0" in text:
        raise Unreadable("holds NUL bytes, so it is binary or UTF-16: save it as UTF-8")
    return text
