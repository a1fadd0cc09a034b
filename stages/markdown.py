"""A Document as Markdown."""

from stages.cleanup import clean
from stages.document import Document


def to_markdown(document: Document) -> str:
    parts = []
    for block in document.blocks:
        text = clean(block.text)
        if block.kind == "heading":
            text = f"{'#' * max(block.level, 1)} {text}"
        elif block.kind == "item":
            text = f"{block.label or '-'} {text}"
        parts.append(text)
    return "\n\n".join(parts) + "\n"
