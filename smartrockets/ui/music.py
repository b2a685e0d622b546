"""Quiet music, composed afresh each time that the game opens: slow chords, and a wandering bell."""

import io
import wave
from functools import cache

import numpy as np

from smartrockets.arrays import Floats

RATE = 16_000
_BEAT, _BEATS_A_CHORD = 0.75, 8
_MIDDLE_C = 261.63
# In semitones from middle C. The tune's scale is pentatonic, so none of its notes can clash with a chord.
_CHORDS = (-12, -5, 4), (-15, -8, 0), (-19, -12, -3), (-17, -10, -3)
_SCALE = 0, 2, 4, 7, 9, 12, 14, 16, 19
_ROUNDS = 4


def _tone(semitones: int, seconds: float) -> tuple[Floats, Floats]:
    """The moments of a note, and its phase at each."""
    times = np.arange(int(seconds * RATE)) / RATE
    return times, 2 * np.pi * _MIDDLE_C * 2 ** (semitones / 12) * times


def _pad(semitones: int) -> Floats:
    seconds = 1.5 * _BEAT * _BEATS_A_CHORD
    times, phase = _tone(semitones, seconds)
    return (np.sin(phase) + 0.3 * np.sin(2.003 * phase)) * np.sin(np.pi * times / seconds) ** 2


def _bell(semitones: int) -> Floats:
    times, phase = _tone(semitones, 3)
    return (np.sin(phase) + 0.15 * np.sin(3 * phase)) * np.exp(-2.2 * times) * np.minimum(times * 80, 1)


def compose(rng: np.random.Generator) -> Floats:
    """A piece that loops without a seam, since what rings on past its end is added to its start."""
    pad, bell, beat = cache(_pad), cache(_bell), int(_BEAT * RATE)
    beats = _ROUNDS * len(_CHORDS) * _BEATS_A_CHORD
    piece, degree = np.zeros((beats + 2 * _BEATS_A_CHORD) * beat), len(_SCALE) // 2

    def add(note: Floats, at: float, loudness: float) -> None:
        start = int(at * beat)
        piece[start : start + len(note)] += note * loudness

    for count in range(beats):
        bar, within = divmod(count, _BEATS_A_CHORD)
        if within == 0:
            for semitones in _CHORDS[bar % len(_CHORDS)]:
                add(pad(semitones), count, 0.35)
        if rng.random() < (0.7 if within % 2 == 0 else 0.25):
            degree = int(np.clip(degree + rng.choice((-2, -1, 1, 2)), 0, len(_SCALE) - 1))
            loudness = rng.uniform(0.3, 0.55)
            add(bell(_SCALE[degree]), count, loudness)
            add(bell(_SCALE[degree]), count + 1.5, loudness / 4)  # an echo
    loop, overhang = piece[: beats * beat], piece[beats * beat :]
    loop[: len(overhang)] += overhang
    return np.asarray(loop / np.abs(loop).max())


def as_wav(samples: Floats, rate: int) -> bytes:
    """Samples from -1 to 1."""
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return buffer.getvalue()
