//! The kernel that works out light. `lighting` has the definition.

use std::ops::Range;

use glam::{Mat2, Vec3};

use super::lanes::Lanes;
use crate::compositor::PADDING;
use crate::compositor::kernels::prelude::*;
use crate::compositor::lighting::{FLAT, FULL_LIGHT, MOST_LIGHT, STEPS};

#[inline(always)]
pub fn illuminate<V: Lanes>(surface: &Surface<'_>, rooms: &mut Rooms) {
    let &Surface { lighting, area, normals, .. } = surface;
    for y in area.rows() {
        for (lamp, covers) in surface.start_row(y, rooms) {
            let columns = lamp.reach(area.left..area.right, y);
            if columns.is_empty() {
                continue;
            }
            // It starts a little early, so that the rooms' vectors are aligned.
            let lead = surface.index(columns.start, y) % V::COUNT;
            let (first, left) =
                (surface.index(columns.start, y) - lead, columns.start - lead as i32);
            let own = (PADDING as i32 + left - lamp.area.left) as usize;
            let ((squares, down), falloff) =
                (lamp.squares(lighting, y), &lighting.falloffs[lamp.falloff]);
            let (ray, covers) =
                ((&squares[own..], down, lead..lead + columns.len()), covers.map(|it| &it[own..]));
            let [reds, greens, blues] = rooms;
            let rooms = [&mut reds[first..], &mut greens[first..], &mut blues[first..]];
            // The usual lamp has a loop of its own, which asks nothing more.
            if falloff.power == 1.0 && normals.is_none() {
                shine::<V>(
                    (ray, covers),
                    lamp.color,
                    rooms,
                    #[inline(always)]
                    |steps| {
                        // Each operation of the definition is exact for this power, so it needs no table.
                        let full = V::splat((STEPS * 255 + STEPS / 2) as u32);
                        full.subtract(steps.multiply_small(V::splat(255)))
                            .shift_right(STEPS.ilog2())
                    },
                    #[inline(always)]
                    |strength, _| strength,
                );
                continue;
            }
            shine::<V>(
                (ray, covers),
                lamp.color,
                rooms,
                #[inline(always)]
                |steps| {
                    let steps = steps.max(V::splat(0)).min(V::splat(STEPS as u32));
                    // SAFETY: the table has a value for each index from 0 to `STEPS`.
                    unsafe { V::gather(&falloff.strengths, steps) }
                },
                #[inline(always)]
                |strength, column| {
                    let Some((texels, axes)) = normals else { return strength };
                    let x = V::counting().add(V::splat((left + column as i32) as u32));
                    let across = V::float(lamp.center.x as f32)
                        .float_subtract(x.to_float().float_add(V::float(0.5)));
                    turned(
                        strength,
                        V::load(&texels[first + column..]),
                        axes,
                        across,
                        lamp.seen_from(0, y),
                    )
                },
            );
        }
    }
}

/// Adds a lamp's light to some pixels of a row, which have these squares. `turn` is also given the
/// index of a vector's first.
#[inline(always)]
fn shine<V: Lanes>(
    ((squares, down, wanted), covers): ((&[u32], f32, Range<usize>), Option<&[u8]>),
    color: [u32; 3],
    [reds, greens, blues]: [&mut [u32]; 3],
    falloff: impl Fn(V) -> V,
    turn: impl Fn(V, usize) -> V,
) {
    let (whole, zero) = (wanted.end.next_multiple_of(V::COUNT), V::splat(0));
    let (reds, greens, blues) = (&mut reds[..whole], &mut greens[..whole], &mut blues[..whole]);
    let (squares, covers) = (&squares[..whole + 2 * V::COUNT], covers.map(|it| &it[..whole]));
    // A root takes long, so each is begun two turns before it is needed.
    let mut distances = [root::<V>(squares, down), root(&squares[V::COUNT..], down)];
    let color = [V::splat(color[0]), V::splat(color[1]), V::splat(color[2])];
    for index in 0..whole / V::COUNT {
        let column = index * V::COUNT;
        let (distance, mut open) = (distances[0], V::splat(255));
        distances = [distances[1], root(&squares[column + 2 * V::COUNT..], down)];
        if let Some(covers) = covers {
            open = open.xor(V::load_bytes(&covers[column..]));
            if open.is_zero() {
                continue;
            }
        }
        let steps = distance.float_add(V::float(0.5)).float_min(V::float(STEPS as f32));
        let mut strength = falloff(steps.float_truncate());
        if covers.is_some() {
            strength = strength.multiply_halves(open).divide_halves();
        }
        strength = turn(strength, column);
        if index == 0 {
            strength = strength.and(V::first(wanted.start).not());
        }
        if column + V::COUNT > wanted.end {
            strength = strength.and(V::first(wanted.end - column));
        }
        for (rooms, color) in
            [(&mut *reds, color[0]), (&mut *greens, color[1]), (&mut *blues, color[2])]
        {
            let rooms = &mut rooms[column..];
            V::load(rooms).subtract(strength.multiply(color)).max(zero).store(rooms);
        }
    }
}

#[inline(always)]
fn root<V: Lanes>(squares: &[u32], down: f32) -> V {
    V::load(squares).float_add(V::float(down)).float_root()
}

/// Weakens each strength by the angle between the surface's normal and the way to the lamp, whose x is
/// in `across`.
#[inline(always)]
fn turned<V: Lanes>(strength: V, texels: V, axes: Mat2, across: V, towards: Vec3) -> V {
    let (texels, middle) = (texels.over(V::splat(FLAT)), V::splat(128));
    let red = texels.byte(16).subtract(middle).to_float();
    let green = texels.byte(8).subtract(middle).to_float();
    let normal = [
        red.float_multiply(V::float(axes.x_axis.x))
            .float_add(green.float_multiply(V::float(axes.y_axis.x))),
        red.float_multiply(V::float(axes.x_axis.y))
            .float_add(green.float_multiply(V::float(axes.y_axis.y))),
        texels.byte(0).subtract(middle).to_float(),
    ];
    let (towards, one) = ([across, V::float(towards.y), V::float(towards.z)], V::float(1.0));
    let lengths = dot(normal, normal).float_multiply(dot(towards, towards)).float_root();
    let has_length = lengths.greater(V::splat(0));
    let facing = dot(normal, towards)
        .or_else(has_length, one)
        .float_divide(lengths.or_else(has_length, one));
    let weakened = strength.to_float().float_multiply(facing).float_add(V::float(0.5));
    weakened.float_max(V::float(0.0)).float_min(V::float(255.0)).float_truncate()
}

#[inline(always)]
fn dot<V: Lanes>(a: [V; 3], b: [V; 3]) -> V {
    a[0].float_multiply(b[0])
        .float_add(a[1].float_multiply(b[1]))
        .float_add(a[2].float_multiply(b[2]))
}

/// Pixels under the light that begins at this index.
#[inline(always)]
pub fn lit<V: Lanes>(pixels: V, [reds, greens, blues]: [&[u32]; 3], start: usize) -> V {
    let alpha = pixels.shift_right(24);
    let mut all = alpha;
    for (rooms, shift) in [(reds, 16), (greens, 8), (blues, 0)] {
        let level = V::splat(MOST_LIGHT).subtract(V::load(&rooms[start..start + V::COUNT]));
        let channel = pixels.byte(shift).multiply(level).add(V::splat(FULL_LIGHT / 2));
        all = all.shift_left(8).or(channel.shift_right(16).min(alpha));
    }
    all
}
