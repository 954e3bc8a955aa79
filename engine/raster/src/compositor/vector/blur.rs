//! The kernels that blur. `blur` has the definition.
//!
//! Each lane takes one row or column, so a line has a vector for each position along those. One
//! channel at a time goes through all three filters at once.

use std::ops::Range;

use super::lanes::Lanes;
use crate::compositor::blur::{HALF, PASSES, PRECISION};
use crate::compositor::kernels::prelude::*;
use crate::compositor::prefetch::prefetch_line;

/// The most positions that one channel after another takes.
const RUN: usize = 32;

#[inline(always)]
pub fn across<V: Lanes>(blur: Blur, width: usize, from: &[u32], to: &mut [u32], lines: &mut Lines) {
    lines.reserve([blur; 2], width);
    let length = width.next_multiple_of(4) * V::COUNT;
    for (from, to) in from.chunks(width * V::COUNT).zip(to.chunks_mut(width * V::COUNT)) {
        if from.chunks(width).all(is_clear) {
            to.fill(0);
            continue;
        }
        let line = &mut lines.before[..length];
        if from.len() < width * V::COUNT {
            line.fill(0);
        }
        for (lane, row) in from.chunks(width).enumerate() {
            let (fours, rest) = row.as_chunks::<4>();
            let mut places =
                line.chunks_exact_mut(4 * V::COUNT).map(|it| &mut it[place::<V>(lane)..][..4]);
            fours.iter().zip(&mut places).for_each(|(four, place)| place.copy_from_slice(four));
            places.for_each(|place| place[..rest.len()].copy_from_slice(rest));
        }
        turn::<V>(line);
        let (before, line) = (&*line, &mut lines.after[..length]);
        filter::<V>(
            blur,
            (width, 0..width),
            &mut lines.filters,
            #[inline(always)]
            |x| V::load(&before[x * V::COUNT..]),
            #[inline(always)]
            |x, own| own.store(&mut line[x * V::COUNT..]),
        );
        turn::<V>(line);
        for (lane, row) in to.chunks_mut(width).enumerate() {
            let (fours, rest) = row.as_chunks_mut::<4>();
            let mut places = line.chunks_exact(4 * V::COUNT).map(|it| &it[place::<V>(lane)..][..4]);
            fours.iter_mut().zip(&mut places).for_each(|(four, place)| four.copy_from_slice(place));
            places.for_each(|place| rest.copy_from_slice(&place[..rest.len()]));
        }
    }
}

/// Where, among four vectors, [`turn`] takes four pixels from to put them in this lane.
#[inline(always)]
fn place<V: Lanes>(lane: usize) -> usize {
    lane % 4 * V::COUNT + lane / 4 * 4
}

/// Transposes each four lanes of each four vectors.
#[inline(always)]
fn turn<V: Lanes>(line: &mut [u32]) {
    for four in line.chunks_exact_mut(4 * V::COUNT) {
        let (a, b) = (V::load(four), V::load(&four[V::COUNT..]));
        let (c, d) = (V::load(&four[2 * V::COUNT..]), V::load(&four[3 * V::COUNT..]));
        let (evens, odds) = ([a.evens(b), c.evens(d)], [a.odds(b), c.odds(d)]);
        evens[0].evens(evens[1]).store(four);
        odds[0].evens(odds[1]).store(&mut four[V::COUNT..]);
        evens[0].odds(evens[1]).store(&mut four[2 * V::COUNT..]);
        odds[0].odds(odds[1]).store(&mut four[3 * V::COUNT..]);
    }
}

#[inline(always)]
pub fn down<V: Lanes>(
    blur: Blur,
    width: usize,
    from: &[u32],
    skipped: usize,
    to: &mut [u32],
    lines: &mut Lines,
) {
    lines.reserve([blur; 2], 0);
    let (height, wanted) = (from.len() / width, skipped..skipped + to.len() / width);
    // Rows are too far apart for the processor to see them coming.
    let ahead = RUN * width + V::COUNT - 1;
    for x in (0..width).step_by(V::COUNT) {
        let lanes = V::first(width - x);
        filter::<V>(
            blur,
            (height, wanted.clone()),
            &mut lines.filters,
            #[inline(always)]
            |y| {
                prefetch_line(from.as_ptr().wrapping_add(y * width + x + ahead));
                V::load_some(from, y * width + x).and(lanes)
            },
            #[inline(always)]
            |y, mut own| {
                let start = (y - skipped) * width + x;
                prefetch_line(to.as_ptr().wrapping_add(start + ahead));
                if x + V::COUNT > width {
                    own = own.or_else(lanes, V::load_some(to, start));
                }
                own.store_some(to, start);
            },
        );
    }
}

#[inline(always)]
fn is_clear(pixels: &[u32]) -> bool {
    pixels.iter().fold(0, |any, pixel| any | pixel) == 0
}

/// Blurs a line of this `length`, and writes the positions that are `wanted`. The result lags the
/// input by the blur's reach.
///
/// A channel shares the filters of alpha for as long as it has equalled that. Filters rest once their
/// input has stayed the same for so long that their output does.
#[inline(always)]
fn filter<V: Lanes>(
    blur: Blur,
    (length, wanted): (usize, Range<usize>),
    filters: &mut [u32],
    read: impl Fn(usize) -> V,
    mut write: impl FnMut(usize, V),
) {
    const ALPHA: usize = 3;
    let (arm, reach, zero) = (blur.arm(), blur.reach() as usize, V::splat(0));
    let (size, end) = (blur.memory() * V::COUNT, wanted.end + reach);
    let (totals, delays) = filters[ALPHA * size..][..size].split_at_mut(PASSES * V::COUNT);
    totals.fill(HALF);
    delays.fill(0);
    // For each channel, a one in each byte that its filters serve, and the step from which they rest.
    let (mut places, mut rests) = ([0, 0, 0, 0x0101_0101_u32], [0; 4]);
    let (mut inputs, mut outputs) = ([zero; RUN], [zero; RUN]);
    let (mut input, mut output, mut step, mut turn) = (zero, zero, 0, 0);
    while step < end {
        let is_resting = rests.iter().all(|rest| *rest <= step);
        while is_resting && step < length.min(end) && read(step).xor(input).is_zero() {
            if step >= wanted.start + reach {
                write(step - reach, output);
            }
            step += 1;
        }
        // What the first two filters spread beyond the line is lost. So a run ends where that changes.
        let borders = [arm, 2 * arm, length, length + arm, length + 2 * arm];
        let stop =
            borders.into_iter().filter(|it| *it > step).fold(end.min(step + RUN), usize::min);
        let is_inside = |lag: usize| u32::from((lag..length + lag).contains(&step)).wrapping_neg();
        let kept = [V::splat(is_inside(arm)), V::splat(is_inside(2 * arm)), V::splat(u32::MAX)];
        let (inputs, outputs) = (&mut inputs[..stop - step], &mut outputs[..stop - step]);
        let (mut changed, mut unlike) = (zero, zero);
        for (own, step) in inputs.iter_mut().zip(step..) {
            *own = if step < length { read(step) } else { zero };
            let alphas = own.spread(3);
            unlike = unlike.or(own.xor(alphas.or(alphas.shift_left(8))));
            (changed, input) = (changed.or(own.xor(input)), *own);
        }
        let (changed, unlike, mut busy) =
            (!changed.not().common_bits(), !unlike.not().common_bits(), 0);
        for channel in 0..=ALPHA {
            let own = 1 << (8 * channel);
            if places[channel] == 0 && unlike & (own * 255) != 0 {
                filters.copy_within(ALPHA * size..(ALPHA + 1) * size, channel * size);
                (places[channel], places[ALPHA], rests[channel]) =
                    (own, places[ALPHA] - own, rests[ALPHA]);
            }
            if changed & (places[channel] * 255) != 0 {
                rests[channel] = stop + 2 * reach;
            }
            busy |= if rests[channel] > step { places[channel] * 255 } else { 0 };
        }
        outputs.fill(output.and(V::splat(!busy)));
        for channel in (0..=ALPHA).filter(|it| rests[*it] > step) {
            let (own, bytes) =
                (&mut filters[channel * size..][..size], (8 * channel as u32, places[channel]));
            filter_channel(blur, (own, turn), (bytes, kept), inputs, outputs);
        }
        for (own, step) in outputs.iter().zip(step..) {
            if step >= wanted.start + reach {
                write(step - reach, *own);
            }
            output = *own;
        }
        (turn, step) = ((turn + stop - step) % (2 * arm), stop);
    }
}

/// Takes the byte at `shift` from each input, and adds its result to the output, times `places`. The
/// `memory` has the three filters' totals, their last inputs, and a ring of those before, whose oldest
/// is at `turn`.
#[inline(always)]
fn filter_channel<V: Lanes>(
    blur: Blur,
    (memory, turn): (&mut [u32], usize),
    ((shift, places), kept): ((u32, u32), [V; PASSES]),
    inputs: &[V],
    outputs: &mut [V],
) {
    let (inner, end) = (V::splat(blur.inner_weight), V::splat(blur.end_weight));
    let (state, ring) = memory.split_at_mut(2 * PASSES * V::COUNT);
    let mut own = [V::splat(0); 2 * PASSES];
    for index in 0..2 * PASSES {
        own[index] = V::load(&state[index * V::COUNT..]);
    }
    let (totals, lasts) = own.split_at_mut(PASSES);
    let (mut line, mut rest) = (inputs.iter().zip(outputs), turn * PASSES * V::COUNT);
    while line.len() > 0 {
        let delays = ring[std::mem::take(&mut rest)..].chunks_exact_mut(PASSES * V::COUNT);
        for (delayed, (input, output)) in delays.zip(&mut line) {
            let mut value = input.byte(shift);
            for pass in 0..PASSES {
                let oldest = V::load(&delayed[pass * V::COUNT..]);
                value.store(&mut delayed[pass * V::COUNT..]);
                totals[pass] = totals[pass].add(lasts[pass].subtract(oldest).multiply(inner));
                lasts[pass] = value;
                let total = totals[pass].add(value.add(oldest).multiply(end));
                value = total.shift_right(PRECISION).and(kept[pass]);
            }
            *output = output.or(value.multiply(V::splat(places)));
        }
    }
    for index in 0..2 * PASSES {
        own[index].store(&mut state[index * V::COUNT..]);
    }
}
