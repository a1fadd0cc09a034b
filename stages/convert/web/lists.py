"""What stands before a list's items: their numbers, and the boxes of tasks."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from stages.common.rulebook import Rules
from stages.convert.office.common.numbering import spell
from stages.convert.web.page import Element
from stages.convert.web.styles import Looks

_CSS_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")
# Attributes in which editors and note-taking programs keep a task's state, and the values that mean done.
_STATES = {
    "aria-checked": ("true", "false"),
    "data-checked": ("true", "false"),
    "data-list": ("checked", "unchecked"),
    "data-tag": ("to-do:completed", "to-do"),
}
_WITH_STATE = etree.XPath(f".//*[{' or '.join(f'@{name}' for name in _STATES)}]")


class Numbers:
    """Counts the items of one <ol>."""

    def __init__(self, element: Element) -> None:
        self._step = -1 if "reversed" in element.attrib else 1
        self._next = _number(element, "start", len(element.findall("li")) if self._step < 0 else 1)
        self._style = _style(element, "1")

    def label(self, item: Element) -> str:
        number = _number(item, "value", self._next)
        self._next = number + self._step
        return f"{spell(number, _style(item, self._style))}."


def _number(element: Element, name: str, default: int) -> int:
    text = element.get(name, "").strip()
    return int(text) if re.fullmatch("-?[0-9]{1,9}", text) else default


def _style(element: Element, default: str) -> str:
    if named := _CSS_STYLE.search(element.get("style", "")):
        letter = "i" if named[2] == "roman" else "a"
        return letter.upper() if named[1] == "upper" else letter
    return element.get("type", default)


def add_boxes(root: Element, looks: Looks, rules: Rules) -> None:
    """Give each task a real check box where only a style sheet would draw one."""
    for task, ticked in dict(_tasks(root, rules)).items():
        if not _has_box(task):
            box = etree.Element("input", {"type": "checkbox"} | ({"checked": ""} if ticked else {}))
            _put_before_text(box, task)
        if ticked and _is_all_struck(task, looks):  # that means that it is done, not that it is void
            looks.update({each: looks[each]._replace(struck=False) for each in task.iter() if each in looks})


def _is_all_struck(task: Element, looks: Looks) -> bool:
    """Whether a style draws a line through all its text. A tag that strikes words is the author's own."""
    owners = (
        each
        for each in task.iter()
        if "".join([each.text or "", *(part.tail or "" for part in each)]).strip()
    )
    return all(
        each in looks and looks[each].struck and each.tag not in ("s", "del", "strike") for each in owners
    )


def _put_before_text(box: Element, task: Element) -> None:
    """Put it right before the task's first word, so that no block parts the two."""
    texts: Any = task.xpath("(.//text()[normalize-space()])[1]")
    owner = texts[0].getparent() if texts else task
    if texts and texts[0].is_tail:
        tail, owner.tail = owner.tail, None
        owner.addnext(box)
    else:
        tail, owner.text = owner.text, None
        owner.insert(0, box)
    box.tail = tail


def _has_box(task: Element) -> bool:
    """Whether it has a check box of its own, rather than in a list below it."""
    return any(task.tag != "li" or next(box.iterancestors("li")) is task for box in task.iter("input"))


def _tasks(root: Element, rules: Rules) -> Iterator[tuple[Element, bool]]:
    settings = rules["formats"]["web"]
    is_task, ticked = (
        re.compile(settings["task_lists"], re.IGNORECASE).search,
        set(settings["ticked_classes"]),
    )
    for parent in root.iter("ul", "ol"):
        for item in parent.iterchildren("li"):
            classes = f"{parent.get('class', '')} {item.get('class', '')}"
            if states := [state for state in map(_state, (item, parent)) if state is not None]:
                yield item, states[0]
            elif is_task(classes):
                boxes = [each for each in list(item)[:1] if "checkbox" in each.get("class", "")]
                marks = " ".join([classes, *(box.get("class", "") for box in boxes)]).split()
                is_ticked = not ticked.isdisjoint(marks) or item.find("input[@checked]") is not None
                yield item, is_ticked
    stated: Any = _WITH_STATE(root)
    for element in stated:
        if element.tag not in ("ul", "ol", "li", "input") and (state := _state(element)) is not None:
            yield element, state


def _state(element: Element) -> bool | None:
    for name, (done, undone) in _STATES.items():
        if element.get(name) in (done, undone):
            return element.get(name) == done
    return None
