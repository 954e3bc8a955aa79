#!/usr/bin/env python3
"""Encodes sines at half of full scale, one for each channel. Needs `oggenc`, from vorbis-tools."""

import math
import struct
import subprocess
from pathlib import Path

for name, rate, frames, pitches in [
    ("blip", 22_050, 101, [441]),
    ("short", 22_050, 12_350, [441]),
    ("long", 48_000, 288_000, [200, 300]),
]:
    samples = [0.5 * math.sin(math.tau * hertz * n / rate) for n in range(frames) for hertz in pitches]
    raw = struct.pack(f"<{len(samples)}h", *(round(sample * 32_768) for sample in samples))
    form = ["--raw", f"--raw-rate={rate}", f"--raw-chan={len(pitches)}", "--quality=3", "--serial=1"]
    file = Path(__file__).with_name(f"{name}.ogg")
    subprocess.run(["oggenc", "--quiet", *form, "-o", file, "-"], input=raw, check=True)
