"""Where a picture seems to have writing, judged by shapes alone, in a fraction of the time that OCR takes."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from stages.common.layout.model import Box

_CONTRAST = 18  # shades by which ink is darker than its surroundings
_SURROUNDINGS = 12  # pixels
_HEIGHTS = 6, 90  # of a letter, in pixels
_WORKING_SIZE = 18  # pixels; type of this size still has its shapes
_SHORTEST_ROW = 2  # times its height
_CLEAR = 0.72  # ink and paper explain this share of a row's variance; in leaves or gravel it is about 0.65


class Row(NamedTuple):
    """Letter-like shapes side by side."""

    box: Box
    shapes: int
    clarity: float

    @property
    def promise(self) -> float:
        """Higher for a row that is more likely to be writing."""
        return (self.clarity - _CLEAR) * self.shapes


def unread_rows(image: Image.Image, lines: list[Box], type_size: float) -> list[Box]:
    """What looks like writing of about the size of `lines`, but lies outside them."""
    step = max(1, int(type_size / _WORKING_SIZE))
    rows = rows_of(image.reduce(step), [Box(*(side / step for side in box)) for box in lines])
    boxes: list[Box] = []
    for box in sorted(Box(*(side * step for side in row.box)) for row in rows):
        if not 0.4 < (box.bottom - box.top) / type_size < 3:
            continue
        middle = (box.top + box.bottom) / 2
        for number, start in enumerate(boxes):  # a line is found in parts where a comma or a dash breaks it
            if start.top < middle < start.bottom and box.left - start.right < 2 * type_size:
                right, bottom = max(start.right, box.right), max(start.bottom, box.bottom)
                boxes[number] = Box(start.left, min(start.top, box.top), right, bottom)
                break
        else:
            boxes.append(box)
    return boxes


def rows_of(image: Image.Image, without: Iterable[Box] = ()) -> list[Row]:
    """The rows of dark shapes on a lighter, even ground, outside the boxes `without`."""
    from scipy import ndimage

    darker = ImageChops.subtract(image.filter(ImageFilter.BoxBlur(_SURROUNDINGS)), image)
    for box in without:
        ImageDraw.Draw(darker).rectangle(box, 0)
    labels, _ = ndimage.label(np.asarray(darker) > _CONTRAST, np.ones((3, 3)))
    found = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(labels)]
    boxes = np.array(found, int).reshape(-1, 4)
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    fill = np.bincount(labels.ravel())[1:] / (width * height)
    # In Bengali and Arabic, one shape is a whole word. A solid wide one is a bar.
    is_letter = (width < 10 * height) & (fill > 0.15) & ((fill < 0.85) | (2 * width < height))
    rows, pixels = [], np.asarray(image)
    for chain in _chains(boxes[is_letter & (height >= _HEIGHTS[0]) & (height <= _HEIGHTS[1])]):
        (left, top), (right, bottom) = chain[:, :2].min(0).tolist(), chain[:, 2:].max(0).tolist()
        if right - left >= _SHORTEST_ROW * (bottom - top):
            # In stretches, since the light may change along a line.
            stretches = max(1, (right - left) // (4 * (bottom - top)))
            parts = np.array_split(pixels[top:bottom, left:right], stretches, axis=1)
            clarity = median(map(_two_toned, parts))
            if clarity >= _CLEAR:
                rows.append(Row(Box(left, top, right, bottom), len(chain), clarity))
    return rows


def _chains(boxes: NDArray[np.int_]) -> list[NDArray[np.int_]]:
    """Groups of two or more boxes of like height that follow each other closely on one level."""
    from scipy.sparse import coo_array, csgraph
    from scipy.spatial import KDTree

    if len(boxes) < 2:
        return []
    left, top, right, bottom = boxes.T
    height, middle = bottom - top, (top + bottom) / 2
    starts, ends = np.c_[left, 2 * middle], np.c_[right, 2 * middle]
    nearest = min(4, len(boxes))
    one = np.arange(len(boxes)).repeat(nearest)
    other = KDTree(starts).query(ends, nearest)[1].ravel()
    low, high = np.minimum(height[one], height[other]), np.maximum(height[one], height[other])
    follows = (
        (high < 2 * low)
        & (abs(left[other] - right[one]) < high)
        & (abs(middle[one] - middle[other]) < 0.3 * high)
    )
    links = coo_array((np.ones(follows.sum()), (one[follows], other[follows])), (len(boxes),) * 2)
    groups = csgraph.connected_components(links, directed=False)[1]
    return [boxes[groups == group] for group in np.flatnonzero(np.bincount(groups) > 1)]


def _two_toned(pixels: NDArray[np.uint8]) -> float:
    """The share of the variance that lies between the darker and the lighter pixels."""
    is_dark = pixels < (np.percentile(pixels, 5) + np.percentile(pixels, 95)) / 2
    share = is_dark.mean()
    if not share:
        return 0.0
    return float(share * (1 - share) * (pixels[is_dark].mean() - pixels[~is_dark].mean()) ** 2 / pixels.var())
