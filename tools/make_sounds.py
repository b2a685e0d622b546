"""Synthesises the game's sounds into assets/sounds. Run: uv run python tools/make_sounds.py"""

import wave
from pathlib import Path

import numpy as np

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


SOUNDS = {
    "launch": (0.35, rumble(0.7, 48) * times(0.7) * np.exp(-8 * times(0.7))),
    "crash": (0.25, rumble(0.14, 70) * np.exp(-38 * times(0.14)) * np.minimum(times(0.14) * 400, 1)),
    "arrival": (0.3, bell(880, 0.5)),
    "win": (0.6, sum(bell(pitch, 1.2, 0.1 * i) for i, pitch in enumerate((523.25, 659.25, 783.99, 1046.5)))),
}

if __name__ == "__main__":
    for name, (peak, samples) in SOUNDS.items():
        fade = np.minimum(np.linspace(20, 0, len(samples)), 1)
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples * fade / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes())
