"""Running a grammar: from text to statements, or to a message with a line number."""

from __future__ import annotations

from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from admg.formats.messages import at_line, quote

Node = Token | Tree[Token]


def statements(grammar: str, text: str) -> list[Tree[Token]]:
    try:
        return branches(_parser(grammar).parse(text))
    except UnexpectedCharacters as error:
        raise at_line(error.line, _explain_character(error)) from None
    except UnexpectedToken as error:
        raise at_line(error.line, _explain_token(error)) from None


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def leaves(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def split_attributes(statement: Tree[Token]) -> tuple[list[Node], list[list[Token]]]:
    """The parts of a statement, and the key and any value of each attribute at its end."""
    *parts, last = statement.children
    if isinstance(last, Tree) and last.data == "attributes":
        return parts, [leaves(attribute) for attribute in branches(last)]
    return [*parts, last], []


def line_of_token(node: Node) -> int:
    assert isinstance(node, Token) and node.line is not None
    return node.line


@cache
def _parser(grammar: str) -> Lark:
    return Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=False)


def _explain_character(error: UnexpectedCharacters) -> str:
    if error.char in '"“':
        return "a quoted name is never closed."
    if error.char == "~":
        return '"~" is lavaan\'s syntax, which is not a format that we read. Write "a -> b".'
    if error.char in "-<>–—":
        return f'"{error.char}" is not an arrow. Write "->", "<-" or "<->", or quote the name.'
    shown = error.char if error.char.isprintable() else ascii(error.char)[1:-1]
    return (
        f'"{shown}" is not expected here. Put a name that has it in "double quotes", '
        'and "# " before a title.'
    )


def _explain_token(error: UnexpectedToken) -> str:
    if error.token == ",":
        return (
            '"," is not expected here. Part edges with ";" or a new line. '
            'A table needs a header, such as "from,to", and rows below it.'
        )
    if error.token.type != "$END":
        return (
            f'{quote(error.token)} is not expected here. An edge is written "a -> b" or "a <-> b".'
        )
    for terminal, bracket in (("RSQB", "]"), ("RBRACE", "}")):
        if terminal in (error.accepts or ()):
            return f'a closing "{bracket}" is missing.'
    return "the text ends where a name is needed."
