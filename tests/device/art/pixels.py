"""Ways to look at a one-bit image."""

from collections import defaultdict
from itertools import product

from device.art.pictures import picture


def rows(image):
    return [
        "".join("#" if image.getpixel((x, y)) else "." for x in range(image.width))
        for y in range(image.height)
    ]


def lit(image):
    return {xy for xy in product(range(image.width), range(image.height)) if image.getpixel(xy)}


def holes(image):
    """Return the dark patches that don't reach the edge: a die's pips."""
    dark = set(product(range(-1, image.width + 1), range(-1, image.height + 1))) - lit(image)
    patches = []
    while dark:
        patch = [dark.pop()]
        for x, y in patch:
            touching = dark & set(product((x - 1, x, x + 1), (y - 1, y, y + 1)))
            dark -= touching
            patch.extend(touching)
        patches.append(patch)
    return [patch for patch in patches if (-1, -1) not in patch]


def lookalikes(images):
    """Return the groups of names whose images are identical."""
    names = defaultdict(list)
    for name, image in images.items():
        names[image.size, image.tobytes()].append(name)
    return [group for group in names.values() if len(group) > 1]


def shows(glass, name, corner):
    """Whether the picture with that name has its top left corner there."""
    x, y = corner
    return glass.crop((x, y, x + 32, y + 32)).tobytes() == picture(name).tobytes()
