"""Synthesises the game's sounds into assets/sounds. Run: uv run python tools/make_sounds.py"""

from pathlib import Path

import numpy as np

from smartrockets.ui.music import as_wav

RATE = 22_050
FOLDER = Path(__file__).parent.parent / "assets" / "sounds"


def times(seconds):
    return np.arange(int(seconds * RATE)) / RATE


def rumble(seconds, smoothing):
    noise = np.random.default_rng(1).normal(size=len(times(seconds)))
    return np.convolve(noise, np.hanning(smoothing), "same")


def bell(pitch, seconds, delay=0.0):
    t = np.maximum(times(seconds) - delay, 0)
    tone = np.sin(2 * np.pi * pitch * t) + 0.2 * np.sin(4 * np.pi * pitch * t)
    return tone * np.exp(-7 * t) * np.minimum(t * 200, 1)


def chime(pitches, seconds, gap):
    return sum(bell(pitch, seconds, gap * place) for place, pitch in enumerate(pitches))


def spring(seconds):
    t = times(seconds)
    return np.sin(2 * np.pi * (170 * t + 900 * t**2)) * np.exp(-24 * t) * np.minimum(t * 400, 1)


def drone(seconds):
    """Low noise made from its spectrum, so that it loops without a seam."""
    pitches = np.fft.rfftfreq(len(times(seconds)), 1 / RATE)
    phases = np.random.default_rng(1).random(len(pitches))
    return np.fft.irfft(pitches * np.exp(-pitches / 90 + 2j * np.pi * phases))


LOOPS = {"engines": (0.8, drone(2))}
SOUNDS = {
    "click": (0.14, bell(1320, 0.05) * np.exp(-70 * times(0.05))),
    "bounce": (0.25, spring(0.18)),
    "checkpoint": (0.25, chime((587.33, 783.99), 0.45, 0.07)),
    "key": (0.25, chime((1318.5, 1568, 2093), 0.5, 0.05)),
    "record": (0.45, chime((392, 523.25, 783.99), 0.8, 0.08)),
    "star1": (0.45, chime((523.25, 1046.5), 0.55, 0)),
    "star2": (0.5, chime((659.25, 1318.5), 0.55, 0)),
    "star3": (0.55, chime((783.99, 1568), 0.55, 0)),
    "launch": (0.35, rumble(0.7, 48) * times(0.7) * np.exp(-8 * times(0.7))),
    "crash": (0.25, rumble(0.14, 70) * np.exp(-38 * times(0.14)) * np.minimum(times(0.14) * 400, 1)),
    "arrival": (0.3, bell(880, 0.5)),
    "win": (0.6, chime((523.25, 659.25, 783.99, 1046.5), 1.2, 0.1)),
}

if __name__ == "__main__":
    for name, (peak, samples) in (SOUNDS | LOOPS).items():
        fade = 1 if name in LOOPS else np.minimum(np.linspace(20, 0, len(samples)), 1)
        (FOLDER / f"{name}.wav").write_bytes(as_wav(samples * fade / np.abs(samples).max() * peak, RATE))
