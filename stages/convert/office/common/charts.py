"""The figures behind a chart, from the copy that the chart keeps of them."""

from stages.convert.office.common import content
from stages.convert.office.common.content import Piece
from stages.convert.office.common.markup import NOTHING, Element, child, children, descendants, integer, local
from stages.convert.office.sheets.number_format import formatter

Points = dict[int, str]


def chart(root: Element) -> list[Piece]:
    """The chart's titles that come from cells, then its data as tables with a column for each series."""
    found: list[Piece] = [
        content.line(value.text or "")
        for title in descendants(root, "title")
        for value in descendants(title, "v")
    ]
    groups: dict[tuple[tuple[int, str], ...], list[tuple[str, Points]]] = {}
    for series in descendants(root, "ser", "series"):
        name = " ".join(value.text or "" for value in descendants(child(series, "tx"), "v"))
        categories, values = _data(root, series)
        groups.setdefault(tuple(categories.items()), []).append((name, values))
    for key, columns in groups.items():
        labels = dict(key)
        indexes = sorted({*labels, *(index for _, values in columns for index in values)})
        header = ["Category" if labels else "", *(name or "Value" for name, _ in columns)]
        rows = [
            [labels.get(index, ""), *(values.get(index, "") for _, values in columns)] for index in indexes
        ]
        found.append(content.text_table([header, *rows]))
    return found


def _data(root: Element, series: Element) -> tuple[Points, Points]:
    """A series' categories and values. The newer kinds of chart keep them apart from the series."""
    if local(series.tag) == "ser":
        categories = _points(child(series, "cat")) or _points(child(series, "xVal"))
        return categories, _points(child(series, "val")) or _points(child(series, "yVal"))
    wanted = child(series, "dataId").get("val")
    data = next(
        (data for data in children(child(root, "chartData"), "data") if data.get("id") == wanted), NOTHING
    )
    return _points(child(data, "strDim")), _points(child(data, "numDim"))


def _points(source: Element) -> Points:
    code = next(descendants(source, "formatCode"), None)
    points: Points = {}
    for point in descendants(source, "pt"):
        text = child(point, "v").text or (point.text or "").strip()
        if code is not None:
            text = _shown(text, point.get("formatCode") or code.text or "")
        index = integer(point.get("idx"))
        points[index] = (
            f"{text} {points[index]}" if index in points else text
        )  # levels go from inner to outer
    return points


def _shown(text: str, code: str) -> str:
    try:
        return formatter(code)(float(text))
    except ValueError:
        return text
