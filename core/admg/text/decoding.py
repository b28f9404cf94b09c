"""From the bytes of a file to its text."""

from __future__ import annotations

from contextlib import suppress

from admg.errors import AdmgError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252: the first of these that fits.

    >>> decode("a → b".encode()), decode("a → b".encode("utf-16")), decode("süß".encode("cp1252"))
    ('a → b', 'a → b', 'süß')
    """
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):  # this saves most commands an import of 30 ms
            return content.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    # Its own ranking and threshold go by how much the text looks like prose, and a graph does not.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf"))
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise AdmgError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text
