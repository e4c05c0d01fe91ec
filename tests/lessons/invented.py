"""How the data of the lessons on features and counts were made."""

import numpy as np

SEASONAL_WEIGHTS = (12, -3, -9)  # of 1, the sine and the cosine


def seasons():
    day = np.arange(1, 731, 10)
    angle, (mean, sine, cosine) = 2 * np.pi * day / 365, SEASONAL_WEIGHTS
    noise = 1.5 * np.random.default_rng(4).standard_normal(len(day))
    return day, (mean + sine * np.sin(angle) + cosine * np.cos(angle) + noise).round(1)


def growth():
    hours = np.linspace(0, 10, 51).round(1)
    noise = 0.22 * np.random.default_rng(1).standard_normal(len(hours))
    return hours, (20 * np.exp(0.35 * hours + noise)).round()


def lawns():
    random = np.random.default_rng(2)
    width, length = random.uniform(2, 20, (2, 40)).round(1)
    return width, length, (5 + 0.25 * width * length + 2 * random.standard_normal(40)).round()


def ice_creams():
    degrees = np.arange(8, 31, 2)
    return degrees, np.random.default_rng(3).poisson(np.exp(-1.6 + 0.17 * degrees))
