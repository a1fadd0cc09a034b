"""Make rough print easier to read."""

import numpy as np
from PIL import Image, ImageFilter

_WHITE = 0.97  # what is this light, beside the paper around it, is paper


def retouched(image: Image.Image, size: tuple[int, int], blur: float, darken: float) -> Image.Image:
    """Faint or dotted print at another size, black on white. Blurring joins the dots of a stroke."""
    image = image.resize(size, Image.Resampling.BICUBIC)
    paper = image.reduce(8).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.BoxBlur(2))
    paper = paper.resize(size, Image.Resampling.BILINEAR)
    shades = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), np.float32) / np.asarray(paper).clip(1)
    ink = min(np.percentile(shades[::2, ::2], 1), _WHITE - 0.1)
    return Image.fromarray((np.clip((shades - ink) / (_WHITE - ink), 0, 1) ** darken * 255).astype("uint8"))
