"""Reads and writes the file: gzipped JSON Lines, between a header and a checksum line."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import IO, Any, NamedTuple

import orjson

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from tournaments.archive.format.errors import Fault, Record, damaged, on_line, quoted

NAME = "salad-league-archive"
VERSION = 2
SUFFIX = ".jsonl.gz"
MEDIA_TYPE = "application/gzip"

MEGABYTE = 2**20
MAX_HEADER_LENGTH = 4096
MAX_LINE_LENGTH = 64 * MEGABYTE  # room for 2,000 entries over 50 rounds, with their outlooks
MAX_UNPACKED_SIZE = 4096 * MEGABYTE  # unpacked
MAX_PACKING = 200  # random ids keep a real archive far below this

_END = b'{"end":'
LINES_AT_ONCE = 100
_encode = partial(orjson.dumps, option=orjson.OPT_APPEND_NEWLINE)


class Line(NamedTuple):
    number: int
    kind: str
    record: Any
    size: int


def write(out: IO[bytes], about: Record, records: Iterable[tuple[str, Record]]) -> None:
    def lines() -> Iterator[Record]:
        yield {"format": NAME, "version": VERSION, **about}
        yield from ({kind: record} for kind, record in records)

    checksum = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=out, mtime=0) as packed:
        encoded = map(_encode, lines())
        while text := b"".join(islice(encoded, LINES_AT_ONCE)):
            checksum.update(text)
            packed.write(text)
        packed.write(_encode({"end": {"sha256": checksum.hexdigest()}}))


def verify(source: IO[bytes]) -> int:
    """Checks the version and the checksum, which is quick, and returns the number of records."""
    return sum(1 for _line in _checked_lines(source))


def read(source: IO[bytes]) -> Iterator[Line]:
    for number, text in _checked_lines(source):
        content = _parse(text)
        if not (isinstance(content, dict) and len(content) == 1):
            raise on_line(number, Fault(_("This is not a JSON object with one key.")))
        [(kind, record)] = content.items()
        yield Line(number, kind, record, len(text))


def _checked_lines(source: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    room = min(MAX_UNPACKED_SIZE, MAX_PACKING * source.seek(0, io.SEEK_END) + MEGABYTE)
    source.seek(0)
    is_packed = source.read(2) == b"\x1f\x8b"  # some browsers unpack what they download
    source.seek(0)
    try:
        yield from _between(gzip.GzipFile(fileobj=source, mode="rb") if is_packed else source, room)
    except EOFError:
        raise _cut_short() from None
    except (gzip.BadGzipFile, zlib.error) as failure:
        raise damaged(_("It cannot be unpacked: %(why)s.") % {"why": failure}) from None


def _between(stream: IO[bytes] | gzip.GzipFile, room: int) -> Iterator[tuple[int, bytes]]:
    header = stream.readline(MAX_HEADER_LENGTH).removeprefix(b"\xef\xbb\xbf")
    _check_header(_parse(header))
    checksum, number = hashlib.sha256(header.rstrip() + b"\n"), 1
    while text := stream.readline(MAX_LINE_LENGTH + 1):
        number, room = number + 1, room - len(text)
        if room < 0 or len(text) > MAX_LINE_LENGTH:
            raise _too_large()
        if text.startswith(_END):
            _check_end(_parse(text), checksum.hexdigest(), rest=stream.read(MAX_HEADER_LENGTH))
            return
        if not text.startswith(b"{"):
            raise on_line(number, Fault(_("This is not a record.")))
        checksum.update(text.rstrip() + b"\n")
        yield number, text
    raise _cut_short()


def _check_header(header: object) -> None:
    if not isinstance(header, dict) or header.get("format") != NAME:
        message = _("This is not a Salad League archive, or its first line is damaged.")
        raise Invalid("not_an_archive", message)
    version = header.get("version")
    if type(version) is not int or version < 1:
        raise damaged(_("Its version is %(version)s.") % {"version": quoted(version)})
    if version > VERSION:
        message = _(
            "This archive is in format %(found)s, from a newer Salad League. This one reads up to "
            "format %(known)d: upgrade it first."
        )
        raise Invalid("newer_archive", message % {"found": quoted(version), "known": VERSION})


def _check_end(end: object, checksum: str, rest: bytes) -> None:
    if end != {"end": {"sha256": checksum}}:
        raise damaged(_("Its checksum does not match, so it has changed since it was made."))
    if rest.strip() or len(rest) == MAX_HEADER_LENGTH:
        raise damaged(_("Something follows its last line."))


def _parse(text: bytes) -> object:
    try:
        return orjson.loads(text)
    except ValueError:
        return None


def _cut_short() -> Invalid:
    return damaged(_("It is cut short: download or copy it again."))


def _too_large() -> Invalid:
    message = _(
        "This archive unpacks to more than can be restored: %(line)d MB in a line, %(whole)d MB "
        "in all, or %(times)d times the file's size."
    )
    limits = {
        "line": MAX_LINE_LENGTH // MEGABYTE,
        "whole": MAX_UNPACKED_SIZE // MEGABYTE,
        "times": MAX_PACKING,
    }
    return Invalid("archive_too_large", message % limits)
