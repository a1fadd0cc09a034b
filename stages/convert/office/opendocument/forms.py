"""The controls of an OpenDocument form. They are stored apart from the place where they are drawn."""

from stages.convert.office.common import content
from stages.convert.office.common.content import Piece
from stages.convert.office.common.markup import (
    Element,
    all_text,
    attribute,
    attributes,
    child,
    children,
    integer,
    local,
)


class Controls:
    def __init__(self) -> None:
        self._by_owner: dict[Element, dict[str, Element]] = {}  # a text, a sheet or a slide

    def shown(self, place: Element) -> list[Piece]:
        """What the control that is drawn at `place` shows."""
        key = attribute(place, "control")
        for owner in place.iterancestors("{*}text", "{*}table", "{*}page"):
            if owner not in self._by_owner:
                self._by_owner[owner] = {attribute(each, "id"): each for each in child(owner, "forms").iter()}
            if key and key in self._by_owner[owner]:
                return [content.line(_text(self._by_owner[owner][key]))]
        return []


def field_value(mark: Element) -> str:
    """What one of Word's check boxes or drop-down lists shows, as LibreOffice stores them."""
    settings = [(attribute(each, "name"), attribute(each, "value")) for each in children(mark, "param")]
    if attribute(mark, "type").endswith("FORMCHECKBOX"):
        return "☒" if ("Checkbox_Checked", "true") in settings else "☐"
    entries = [value for name, value in settings if name == "Dropdown_ListEntry"]
    chosen = integer(dict(settings).get("Dropdown_Selected"), -1)
    return entries[chosen] if 0 <= chosen < len(entries) else ""


def _text(control: Element) -> str:
    kind, settings = local(control.tag), attributes(control)
    if kind in ("checkbox", "radio"):
        is_set = (
            settings.get("current-state", settings.get("state")) == "checked"
            or settings.get("current-selected") == "true"
        )
        return f"{'☒' if is_set else '☐'} {settings.get('label', '')}"
    if kind == "listbox":
        options = map(attributes, children(control, "option"))
        return ", ".join(each.get("label", "") for each in options if each.get("current-selected") == "true")
    if kind in ("password", "hidden"):
        return ""
    typed = "\n".join(map(all_text, children(control, "p")))
    return settings.get("current-value") or typed or settings.get("label") or settings.get("value", "")
