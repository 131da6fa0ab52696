"""How different two colours look, to most people and with each common colour blindness."""

import numpy as np

# On linear RGB, at full severity. From Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colours, vision):
    """sRGB from 0 to 1, as linear RGB."""
    colours = np.asarray(colours)[..., :3]
    linear = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    return (linear @ np.transpose(VISIONS[vision])).clip(0, 1)


def _lab(linear):
    shares = linear @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def difference(one, other):
    """The least CIE76 distance in any vision. About 2 can just be seen."""
    return min(np.linalg.norm(_lab(seen(one, v)) - _lab(seen(other, v))) for v in VISIONS)


def contrast(one, other, visions=VISIONS):
    """The least of WCAG's ratios."""
    pairs = (sorted(seen([one, other], vision) @ _TO_XYZ[1] + 0.05) for vision in visions)
    return min(light / dark for dark, light in pairs)
