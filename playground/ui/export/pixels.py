"""Qt's images, as NumPy and Pillow take them."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtGui import QImage


def pixels_in(image: QImage) -> NDArray[np.uint32]:
    """A view of the image's own memory, with a number for each pixel."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)


def in_pillow(image: QImage) -> Image.Image:
    mode, layout = ("RGBA", "BGRa") if image.hasAlphaChannel() else ("RGB", "BGRX")
    size = (image.width(), image.height())
    return Image.frombytes(mode, size, image.constBits(), "raw", layout)
