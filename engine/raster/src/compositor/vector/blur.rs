//! The kernels that blur. `blur` has the definition.
//!
//! Each lane takes one row or column, so a line has a vector for each position along those. One
//! channel at a time goes through all three filters at once.

use std::ops::Range;

use super::lanes::Lanes;
use crate::compositor::blur::{HALF, PASSES, PRECISION, STRIPE};
use crate::compositor::kernels::prelude::*;
use crate::compositor::prefetch::prefetch;

/// Going down, the row that is so far ahead is asked for.
const AHEAD: usize = 8;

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
        let line = &mut filter::<V>(blur, width, 0, lines)[..length];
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
    let height = from.len() / width;
    lines.reserve([blur; 2], height);
    let (room, rows) = ((height + blur.reach() as usize) * V::COUNT, to.len() / width);
    for left in (0..width).step_by(STRIPE) {
        let count = (width - left).min(STRIPE).div_ceil(V::COUNT);
        let ahead = |y: usize| (y + AHEAD) * width + left..(y + AHEAD) * width + left + STRIPE;
        for y in 0..height {
            from.get(ahead(y)).into_iter().for_each(prefetch);
            for line in 0..count {
                let x = left + line * V::COUNT;
                let own = V::load_some(from, y * width + x).and(V::first(width - x));
                own.store(&mut lines.before[line * room + y * V::COUNT..]);
            }
        }
        for start in (0..count).map(|line| line * room) {
            filter::<V>(blur, height, start, lines);
            let blurred = &lines.after[room - (height - skipped) * V::COUNT..][..rows * V::COUNT];
            lines.before[start..][..blurred.len()].copy_from_slice(blurred);
        }
        for y in 0..rows {
            to.get(ahead(y)).into_iter().for_each(prefetch);
            for line in 0..count {
                let (x, start) = (left + line * V::COUNT, y * width + left + line * V::COUNT);
                let mut own = V::load(&lines.before[line * room + y * V::COUNT..]);
                if x + V::COUNT > width {
                    own = own.or_else(V::first(width - x), V::load_some(to, start));
                }
                own.store_some(to, start);
            }
        }
    }
}

#[inline(always)]
fn is_clear(pixels: &[u32]) -> bool {
    pixels.iter().fold(0, |any, pixel| any | pixel) == 0
}

/// Blurs the line of this `length` that begins at `start` in `lines.before`, and gives the result.
#[inline(always)]
fn filter<V: Lanes>(blur: Blur, length: usize, start: usize, lines: &mut Lines) -> &mut [u32] {
    let (reach, Lines { before, after, delays }) = (blur.reach() as usize, lines);
    let (steps, before) = ((length + reach) * V::COUNT, &mut before[start..]);
    before[length * V::COUNT..steps].fill(0);
    after[..steps].fill(0);
    let vectors = || before[..length * V::COUNT].chunks_exact(V::COUNT);
    let is_shown = |vector: &[u32]| !is_clear(vector);
    let first = vectors().position(is_shown).unwrap_or(0);
    let end = vectors().rposition(is_shown).map_or(0, |last| last + 1);
    let (mut any, mut unlike) = (V::splat(0), V::splat(0));
    let (start, mut varied) = (V::load(before), V::splat(0));
    for vector in vectors() {
        let pixels = V::load(vector);
        let alphas = pixels.spread(3);
        (any, unlike) = (any.or(pixels), unlike.or(pixels.xor(alphas.or(alphas.shift_left(8)))));
        varied = varied.or(pixels.xor(start));
    }
    // A channel that is zero stays so, and one that equals alpha goes on doing that.
    let (any, unlike) = (!any.not().common_bits(), !unlike.not().common_bits());
    let is_like_alpha = |shift: &u32| unlike >> shift & 255 == 0;
    for shift in [24, 16, 8, 0] {
        let places = match shift {
            _ if any >> shift & 255 == 0 => continue,
            24 => [24, 16, 8, 0].into_iter().filter(is_like_alpha).map(|it| 1 << it).sum(),
            _ if is_like_alpha(&shift) => continue,
            _ => 1 << shift,
        };
        // Where alpha is even, only the ends change, and each as the other's mirror image.
        let is_even = shift == 24 && length > 4 * reach && varied.shift_right(24).is_zero();
        let steps =
            first..if is_even { 2 * reach + 1 } else { (end + 2 * reach).min(length + reach) };
        filter_channel::<V>(blur, (length, steps), (shift, places), (before, after), delays);
        for position in if is_even { reach..length } else { 0..0 } {
            let known = reach + (length - 1 - position).min(reach);
            V::load(&after[known * V::COUNT..]).store(&mut after[(reach + position) * V::COUNT..]);
        }
    }
    &mut after[reach * V::COUNT..]
}

/// Takes the byte at `shift` from `before`, and adds it to `after` times `places`. Each filter's
/// result lags its input by an arm.
#[inline(always)]
fn filter_channel<V: Lanes>(
    blur: Blur,
    (length, mut steps): (usize, Range<usize>),
    (shift, places): (u32, u32),
    (before, after): (&[u32], &mut [u32]),
    delays: &mut [u32],
) {
    let (arm, places) = (blur.arm(), V::splat(places));
    let (inner, end) = (V::splat(blur.inner_weight), V::splat(blur.end_weight));
    let delays = &mut delays[..2 * arm * PASSES * V::COUNT];
    delays.fill(0);
    let (mut totals, mut lasts, mut turn) = ([V::splat(HALF); PASSES], [V::splat(0); PASSES], 0);
    while !steps.is_empty() {
        // What the first two filters spread beyond the line is lost. So a run ends where that changes.
        let borders = [arm, 2 * arm, length + arm, length + 2 * arm, steps.end];
        let stop = borders
            .into_iter()
            .filter(|it| *it > steps.start)
            .fold(steps.start + 2 * arm - turn, usize::min);
        let is_inside =
            |lag: usize| u32::from((lag..length + lag).contains(&steps.start)).wrapping_neg();
        let kept = [V::splat(is_inside(arm)), V::splat(is_inside(2 * arm)), V::splat(u32::MAX)];
        let run = steps.start * V::COUNT..stop * V::COUNT;
        let line =
            before[run.clone()].chunks_exact(V::COUNT).zip(after[run].chunks_exact_mut(V::COUNT));
        let delayed = delays[turn * PASSES * V::COUNT..].chunks_exact_mut(PASSES * V::COUNT);
        for ((before, after), delayed) in line.zip(delayed) {
            let mut value = V::load(before).byte(shift);
            for pass in 0..PASSES {
                let oldest = V::load(&delayed[pass * V::COUNT..]);
                value.store(&mut delayed[pass * V::COUNT..]);
                totals[pass] = totals[pass].add(lasts[pass].subtract(oldest).multiply(inner));
                lasts[pass] = value;
                let total = totals[pass].add(value.add(oldest).multiply(end));
                value = total.shift_right(PRECISION).and(kept[pass]);
            }
            V::load(after).or(value.multiply(places)).store(after);
        }
        (turn, steps.start) = ((turn + stop - steps.start) % (2 * arm), stop);
    }
}
