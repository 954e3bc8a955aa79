"""Stands in for a sound card: takes raw samples at their own pace, and judges the tone in them.

The tone has 440 Hz at half of full scale, and a pan of 0.5.
"""

import array
import statistics
import sys
import time

rate, channels, code, scale = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], float(sys.argv[4])
samples, start = array.array(code), time.monotonic()
while block := sys.stdin.buffer.read(rate // 100 * channels * samples.itemsize):
    samples.frombytes(block)
    time.sleep(max(0, start + len(samples) / channels / rate - time.monotonic()))

sides = [[sample / scale for sample in samples[side::channels]] for side in range(channels)]
peaks = [round(max(side), 2) for side in sides]
first = sides[0]
rises = [index for index in range(1, len(first)) if first[index - 1] < 0 <= first[index]]
hertz = round(rate / statistics.median(after - before for before, after in zip(rises, rises[1:])))
steepest = max(abs(after - before) for before, after in zip(first, first[1:]))

wanted = [0.37] if channels == 1 else [0.25, 0.5] + [0] * (channels - 2)
is_right = hertz == 440 and all(abs(peak - level) <= 0.011 for peak, level in zip(peaks, wanted))
# The plugin that sets another number of channels underruns without a card, and drops buffers.
is_smooth = channels != 2 or (steepest < 1.1 * wanted[0] * 6.283 * 440 / rate and first[-1] == 0)
verdict = "heard" if is_right and is_smooth else "wrong:"
print(f"{verdict} {hertz} Hz, peaks {peaks}, steps up to {steepest:.4f}, in {len(first)} frames")
