import numpy as np


def count_near(pixels, colour, most):
    """The pixels that differ from a colour by at most so much in each channel."""
    is_near = np.abs(np.arange(256) - np.reshape(colour, (3, 1))) <= most
    red, green, blue = (is_near[channel].take(pixels[..., channel]) for channel in range(3))
    return np.count_nonzero(red & green & blue)
