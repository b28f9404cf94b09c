"""Reading bnlearn's model strings, in which `[C|A:B]` is a vertex C with the parents A and B."""

from __future__ import annotations

import re

from admg.formats.parsing.builder import FORWARD, Builder
from admg.formats.parsing.lines import filled_lines
from admg.formats.parsing.messages import at_line, quote

_FAMILY = re.compile(r"\[([^][|:;,]++)(?:\|([^][|]++))?\]")
# R prints a string in quotes, after "[1]".
_FAMILIES = re.compile(rf'\s*+(?:(?:\[1\] )?")?((?:{_FAMILY.pattern}\s*+)+)"?\s*+')


def read(text: str, builder: Builder) -> None:
    families = []
    for line in filled_lines(text):
        builder.line = line.number
        if match := _FAMILIES.fullmatch(line.text):
            for family in _FAMILY.finditer(match[1]):
                families.append((line.number, builder.new_vertex(family[1].strip()), family[2]))
        elif {"[", "]", "|"} & set(line.text):
            raise builder.refusal(f'{quote(line.text.strip())} is not like "[A][B|A][C|A:B]".')
        else:
            builder.skip([line])
    if not families:
        raise at_line(1, 'there is no model string, such as "[A][B|A][C|A:B]".')
    for builder.line, child, parents in families:
        for parent in parents.split(":") if parents else ():
            builder.edge(builder.known_vertex(parent.strip()), FORWARD, child)
