"""Taking the fenced code out of Markdown."""

from __future__ import annotations

import re

from admg.formats.parsing.builder import Builder
from admg.formats.parsing.lines import filled_lines

_FENCE = re.compile(r"^[ \t]*+`{3,}+[ \t]*+\{?([\w-]*+)[^`\n]*+$", re.MULTILINE)


def fenced_code(text: str, builder: Builder) -> tuple[str, str | None]:
    """Return the code, on the lines that it had, and its format if the fence tells.

    Where there are blocks of Mermaid or of R, no others are taken.
    """
    if "```" not in text:
        return text, None
    pieces = _FENCE.split(text)
    stretches, languages = pieces[::2], [language.lower() for language in pieces[1::2]]
    if not languages or len(languages) % 2:  # half of a fence was pasted
        return "".join(stretches), None
    wanted = next((name for name in ("mermaid", "r") if name in languages[::2]), None)
    code, prose = [], []
    for i, stretch in enumerate(stretches):
        is_code, blank = i % 2 and wanted in (None, languages[i - 1]), "\n" * stretch.count("\n")
        code.append(stretch if is_code else blank)
        prose.append(blank if is_code else stretch)
    # A document may well speak of an arrow, but beside a plain block it may be a part of the graph.
    builder.skip(filled_lines("".join(prose)), may_have_edges=wanted is not None)
    return "".join(code), "mermaid" if wanted == "mermaid" else None
