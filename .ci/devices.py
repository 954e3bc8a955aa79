"""Stands in for a sound card: takes floats at their own pace, and judges the tone in them.

The tone has 440 Hz at half of full scale, and a pan of 0.5.
"""

import array
import statistics
import sys
import time

rate, channels = 48_000, int(sys.argv[1])
samples, start = array.array("f"), time.monotonic()
while block := sys.stdin.buffer.read(rate // 100 * channels * samples.itemsize):
    samples.frombytes(block)
    time.sleep(max(0, start + len(samples) / channels / rate - time.monotonic()))

sides = [samples[side::channels] for side in range(channels)]
peaks = [round(max(side, default=0), 2) for side in sides]
first = sides[0]
rises = [index for index in range(1, len(first)) if first[index - 1] < 0 <= first[index]]
if len(rises) < 2:
    print("wrong: silence")
    sys.exit(1)
hertz = round(rate / statistics.median(after - before for before, after in zip(rises, rises[1:])))
steepest = max(abs(after - before) for before, after in zip(first, first[1:]))

wanted = [0.37] if channels == 1 else [0.25, 0.5] + [0] * (channels - 2)
is_right = hertz == 440 and all(abs(peak - level) <= 0.011 for peak, level in zip(peaks, wanted))
is_smooth = steepest < 1.1 * wanted[0] * 6.283 * 440 / rate
verdict = "heard" if is_right and is_smooth else "wrong:"
print(f"{verdict} {hertz} Hz, peaks {peaks}, steps up to {steepest:.4f}, in {len(first)} frames")
sys.exit(verdict != "heard")
