"""The one Markdown parser, for documents and notes: CommonMark with tables, by markdown-it-py.

Only blocks are parsed. Inline text stays as it was written, so that a hit quotes its source word for word.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

FIELD = re.compile(r"([\w-]+)\s*[:=](.*)")  # a line of front matter, in YAML or TOML
_DEEPEST = 60  # levels of nesting; a list and its item are two


def parse(lines: list[str], start: int = 0) -> list["Token"]:
    """The tokens of the lines from `start` on. Their line numbers count from the first of `lines`."""
    return _parser().parse("\n" * start + "\n".join(lines[start:]) + "\n")


def lines_of(token: "Token") -> tuple[int, int]:
    """A block's first line, and the line after its last."""
    start, end = token.map or (0, 0)
    return start, end


def front_matter_end(lines: list[str]) -> int:
    """The first line after the front matter, or 0 if there is none."""
    opening = lines[0].rstrip() if lines else ""
    if opening not in ("---", "+++"):
        return 0
    end = next((at for at in range(1, len(lines)) if lines[at].rstrip() in (opening, "...")), 0)
    return end + 1 if any(FIELD.match(line.lstrip()) for line in lines[1:end]) else 0


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt, rules_block

    parser = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST}).enable("table")
    parser.disable(["inline", "text_join", "reference"])  # so a link's definition stays, as a paragraph
    # At its own limit of nesting the library drops the rest of the text. Before that, read it as paragraphs.
    parser.block.ruler.before(
        "blockquote", "deep", lambda state, *at: state.level >= _DEEPEST and rules_block.paragraph(state, *at)
    )
    return parser
