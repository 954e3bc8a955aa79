#!/usr/bin/env python3
"""Synthesises the platformer's sounds into this folder. Needs `oggenc`, from vorbis-tools."""

import math
import random
import struct
import subprocess
import wave
from pathlib import Path

RATE = 32_000
FOLDER = Path(__file__).parent


def pulse(duty):
    """A pulse wave of a few harmonics: softer than a true one, and with none to fold back."""
    levels = [math.sin(math.pi * n * duty) / n * 0.88**n for n in range(1, 13)]
    return lambda phase, hertz: sum(
        level * math.cos(math.tau * n * phase)
        for n, level in enumerate(levels, 1)
        if n * hertz < RATE * 0.4
    )


def triangle(phase, _):
    return 1 - 4 * abs((phase + 0.25) % 1 - 0.5)


SQUARE, REED, THIN = pulse(0.5), pulse(0.25), pulse(0.125)


def hertz(note):
    """Of a name such as `F#4`."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** ((semitone - 9) / 12)


def envelope(time, seconds, decay):
    return min(1, time / 0.003, (seconds - time) / min(0.03, seconds / 3)) * math.exp(-decay * time)


def tone(voice, start, seconds, decay=0, end=None, vibrato=0):
    """A note that slides from `start` to `end` hertz. Its vibrato comes in late, like a singer's."""
    samples, phase = [], 0
    for index in range(round(seconds * RATE)):
        time = index / RATE
        pitch = start * ((end or start) / start) ** (time / seconds)
        pitch *= 1 + vibrato * min(1, time / 0.3) ** 2 * math.sin(math.tau * 5.5 * time)
        samples.append(voice(phase, pitch) * envelope(time, seconds, decay))
        phase += pitch / RATE
    return samples


def noise(seconds, decay, brightness):
    source, samples, level = random.Random(1), [], 0
    for index in range(round(seconds * RATE)):
        level += brightness * (2 * source.random() - 1 - level)
        samples.append(level * envelope(index / RATE, seconds, decay))
    return samples


def layer(*parts):
    """The sum of (start in seconds, volume, samples)."""
    total = [0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, volume, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            total[index] += volume * sample
    return total


def pcm(samples, peak):
    scale = 32_767 * peak / max(map(abs, samples))
    return struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples))


def effect(name, peak, samples):
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(samples, peak))


class Loop:
    """Bars of eight steps, in stereo. What rings past the end wraps round, so there is no seam."""

    def __init__(self, beats_a_minute, bars):
        self.step = 30 / beats_a_minute
        self.sides = [[0] * round(8 * bars * self.step * RATE) for _ in range(2)]

    def add(self, step, samples, volume, pan=0):
        for side, gain in zip(self.sides, (1 - pan, 1 + pan)):
            for index, sample in enumerate(samples, round(step * self.step * RATE)):
                side[index % len(side)] += sample * volume * gain

    def melody(self, score, voice, volume, decay):
        """Each word is a step: a note, `-` to hold it, or `.` to rest. An echo follows."""
        words = score.replace("|", " ").split() + ["."]
        for step, word in enumerate(words):
            if word not in "-.":
                steps = next(n for n in range(1, len(words)) if words[step + n] != "-")
                note = tone(voice, hertz(word), (steps - 0.1) * self.step, decay, vibrato=0.006)
                self.add(step, note, volume, -0.1)
                self.add(step + 3, note, volume * 0.16, 0.6)

    def figure(self, chords, pattern, octave, voice, volume, decay, pan=0):
        """Plays each bar's chord by the same pattern: a digit picks a note, and 3 is the octave."""
        for bar, chord in enumerate(chords.split()):
            root = hertz(chord.rstrip("m") + str(octave))
            semitones = [0, 3 if chord.endswith("m") else 4, 7, 12]
            for step, pick in enumerate(pattern):
                if pick.isdigit():
                    steps = len(pattern[step + 1 :]) - len(pattern[step + 1 :].lstrip("-")) + 0.9
                    pitch = root * 2 ** (semitones[int(pick)] / 12)
                    self.add(8 * bar + step, tone(voice, pitch, steps * self.step, decay), volume, pan)

    def drums(self, bars, pattern, volume):
        kit = {
            "k": (tone(triangle, 150, 0.11, 18, end=45), 1, 0),
            "s": (noise(0.12, 28, 0.55), 0.75, -0.1),
            "h": (noise(0.035, 80, 1), 0.22, 0.3),
        }
        for step, letter in enumerate(pattern * (8 * bars // len(pattern))):
            if letter in kit:
                samples, level, pan = kit[letter]
                self.add(step, samples, volume * level, pan)

    def save(self, name, peak, *options):
        frames = pcm([sample for frame in zip(*self.sides) for sample in frame], peak)
        command = ["oggenc", "--quiet", "--raw", f"--raw-rate={RATE}", "--quality=0", "--serial=1"]
        subprocess.run([*command, *options, "-o", FOLDER / f"{name}.ogg", "-"], input=frames, check=True)


def effects():
    effect("jump", 0.35, tone(REED, 250, 0.16, 9, end=720))
    sparkle = [(0, "A5", 0.05), (0.04, "D6", 0.05), (0.08, "A6", 0.26)]
    effect("coin", 0.3, layer(*((at, 1, tone(SQUARE, hertz(n), s, 12)) for at, n, s in sparkle)))
    thud = (0, 1, tone(triangle, 320, 0.14, 12, end=60))
    bounce = (0.07, 0.4, tone(SQUARE, 330, 0.1, 18, end=560))
    effect("stomp", 0.5, layer(thud, (0, 0.7, noise(0.08, 35, 0.3)), bounce))
    sighs = [(0.1 * n, 1 - 0.2 * n, tone(THIN, f, 0.15, 6, end=f * 0.6)) for n, f in enumerate((520, 400, 300))]
    effect("hurt", 0.45, layer((0, 0.5, noise(0.14, 20, 0.4)), *sighs))
    effect("click", 0.25, tone(SQUARE, hertz("E5"), 0.05, 55))
    rise = "G4 C5 E5 A4 D5 F5 B4 D5 G5".split()
    parts = [(0.085 * n, 1, tone(REED, hertz(note), 0.1, 6)) for n, note in enumerate(rise)]
    chord = [(REED, "C6", 0.9), (SQUARE, "E5", 0.35), (SQUARE, "G5", 0.3), (triangle, "C3", 0.7)]
    parts += [(0.8, v, tone(voice, hertz(n), 0.8, 3.5, vibrato=0.006)) for voice, n, v in chord]
    effect("win", 0.5, layer(*parts))


def title():
    loop, chords = Loop(100, 8), "C Em F G Am F Dm G"
    loop.melody(
        """E5 - - G5 C6 - G5 - | B5 - - G5 E5 - - . | A5 - G5 F5 C5 - F5 A5 | G5 - - - D5 - - . |
        C5 - E5 A5 B5 - C6 - | A5 - - G5 F5 - C5 - | D5 - F5 A5 G5 - F5 E5 | D5 - - - B4 - D5 -""",
        SQUARE, 0.45, 1.6,
    )
    loop.figure(chords, "01232121", 3, REED, 0.2, 6, 0.35)
    loop.figure(chords, "0--0--2-", 2, triangle, 0.42, 1.2)
    loop.drums(8, "k.h.h.h.", 0.25)
    loop.save("title", 0.5)


def level():
    loop, chords = Loop(150, 16), "G G C D G Em C D Em C G D C D Am D"
    loop.melody(
        """G4 . B4 D5 . G5 - D5 | E5 D5 B4 - D5 - - . | E5 . G5 E5 . C5 - E5 | D5 - A4 B4 C5 B4 A4 . |
        G4 . B4 D5 . G5 - A5 | B5 - G5 E5 G5 - - . | E5 G5 E5 C5 . E5 D5 C5 | A4 - D5 - F#5 - - . |
        G5 - - F#5 E5 - B4 - | C5 - E5 G5 - - E5 . | D5 - - B4 G4 - B4 D5 | F#5 - E5 D5 A4 - - . |
        E5 E5 . G5 - E5 C5 - | F#5 F#5 . A5 - F#5 D5 - | C6 - B5 A5 E5 - G5 - | F#5 - D5 . A4 . F#4 .""",
        REED, 0.5, 2.5,
    )
    loop.figure(chords, ".1.2.1.2", 3, SQUARE, 0.15, 10, 0.35)
    loop.figure(chords, "0-3.0.2.", 2, triangle, 0.42, 2)
    loop.drums(16, "k.s.k.shk.s.kks.", 0.3)
    # In as few bytes, mono is cleaner than stereo.
    loop.save("level", 0.45, "--downmix")


if __name__ == "__main__":
    effects()
    title()
    level()
