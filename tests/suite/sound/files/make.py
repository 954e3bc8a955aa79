#!/usr/bin/env python3
"""Encodes sines at half of full scale, one for each channel, and a staircase.

Needs `oggenc` from vorbis-tools, `lame` and `flac`."""

import math
import struct
import subprocess
from pathlib import Path


def sines(rate: int, frames: int, pitches: list[int]) -> list[int]:
    return [round(16_384 * math.sin(math.tau * hertz * n / rate)) for n in range(frames) for hertz in pitches]


def encode(name: str, rate: int, channels: int, samples: list[int], *options: str) -> None:
    file = Path(__file__).with_name(name)
    command = {
        ".ogg": f"oggenc --quiet --raw --raw-rate={rate} --raw-chan={channels} --quality=3 --serial=1",
        ".mp3": f"lame --quiet -r -s {rate / 1000} --resample {rate / 1000} -m {'mj'[channels - 1]}",
        ".flac": f"flac --silent --force --force-raw-format --endian=little --sign=signed --bps=16 "
        f"--no-padding --no-seektable --channels={channels} --sample-rate={rate}",
    }[file.suffix].split()
    output = ["-", file] if file.suffix == ".mp3" else ["-o", file, "-"]
    subprocess.run([*command, *options, *output], input=struct.pack(f"<{len(samples)}h", *samples), check=True)


short, long = sines(22_050, 12_350, [441]), sines(48_000, 288_000, [200, 300])
encode("blip.ogg", 22_050, 1, short[:101])
encode("short.ogg", 22_050, 1, short)
encode("long.ogg", 48_000, 2, long)
encode("looped.ogg", 48_000, 2, long, "-c", "LOOPSTART=100001", "-c", "LOOPLENGTH=150007")
encode("short.mp3", 22_050, 1, short, "-V", "4")
encode("long.mp3", 48_000, 2, long, "-V", "9")
encode("short.flac", 22_050, 1, short)
stairs = [n // 4_096 * 100 for n in range(288_000)]
encode("long.flac", 48_000, 1, stairs, "-T", "LOOPSTART=100001", "-T", "LOOPEND=250008")
