//! The kernel that works out light. `lighting` has the definition.

use glam::{Mat2, Vec3};

use super::lanes::Lanes;
use crate::compositor::kernels::prelude::*;
use crate::compositor::light_map::Beam;
use crate::compositor::lighting::{FLAT, FULL_LIGHT, MOST_LIGHT, STEPS};

/// For how many rows the distance is on its way.
const AHEAD: usize = 3;

#[inline(always)]
pub fn illuminate<V: Lanes>(surface: &Surface<'_>, rooms: &mut Rooms) {
    for beam in surface.start(rooms) {
        let (lamp, falloff) = (beam.lamp, &surface.lighting.falloffs[beam.lamp.falloff]);
        // The usual lamp has a loop of its own, which asks nothing more.
        if falloff.power == 1.0 && surface.normals.is_none() {
            shine::<V>(
                (surface, &beam),
                rooms,
                #[inline(always)]
                |steps| {
                    // Each operation of the definition is exact for this power, so it needs no table.
                    let full = V::splat((STEPS * 255 + STEPS / 2) as u32);
                    full.subtract(steps.multiply_small(V::splat(255))).shift_right(STEPS.ilog2())
                },
                #[inline(always)]
                |strength, _, _| strength,
            );
            continue;
        }
        shine::<V>(
            (surface, &beam),
            rooms,
            #[inline(always)]
            |steps| {
                let steps = steps.max(V::splat(0)).min(V::splat(STEPS as u32));
                // SAFETY: the table has a value for each index from 0 to `STEPS`.
                unsafe { V::gather(&falloff.strengths, steps) }
            },
            #[inline(always)]
            |strength, [x, y], index| {
                let Some((texels, axes)) = surface.normals else { return strength };
                let x = V::counting().add(V::splat(x as u32)).to_float().float_add(V::float(0.5));
                let across = V::float(lamp.center.x as f32).float_subtract(x);
                turned(strength, V::load(&texels[index..]), axes, across, lamp.seen_from(0, y))
            },
        );
    }
}

/// Adds a lamp's light, down strips that are one vector wide. `turn` is also given where a vector's
/// first pixel is in the frame, and in the band.
#[inline(always)]
fn shine<V: Lanes>(
    (surface, beam): (&Surface<'_>, &Beam<'_>),
    [reds, greens, blues]: &mut Rooms,
    falloff: impl Fn(V) -> V,
    turn: impl Fn(V, [i32; 2], usize) -> V,
) {
    let (Beam { lamp, area, .. }, all, stride) = (*beam, surface.lighting, beam.lamp.stride());
    let (firsts, downs) = lamp.downs(all, area.top)[..area.rows().len() + AHEAD].split_at(AHEAD);
    let columns = lamp.reach(area);
    if columns.is_empty() {
        return;
    }
    let (width, reds, greens, blues) = (surface.width, &mut **reds, &mut **greens, &mut **blues);
    let color = [V::splat(lamp.color[0]), V::splat(lamp.color[1]), V::splat(lamp.color[2])];
    // It starts a little early, so that the rooms' vectors are aligned.
    let lead = surface.index(columns.start, area.top) % V::COUNT;
    for x in (columns.start - lead as i32..columns.end).step_by(V::COUNT) {
        let before = V::first((columns.start - x).max(0) as usize);
        let wanted = V::first((columns.end - x) as usize).and(before.not());
        let across = V::load(lamp.acrosses(all, x));
        let covers = beam.covers(x).map(|it| &it[..(downs.len() - 1) * stride + V::COUNT]);
        // A root takes long, so each is begun some rows before it is needed.
        let mut distances = [V::splat(0); AHEAD];
        for (distance, down) in distances.iter_mut().zip(firsts) {
            *distance = across.float_add(V::splat(*down)).float_root();
        }
        let first = surface.index(x, area.top);
        let strip = first..first + (downs.len() - 1) * width + V::COUNT;
        let mut rooms = [&mut reds[strip.clone()], &mut greens[strip.clone()], &mut blues[strip]];
        for (row, down) in downs.iter().enumerate() {
            let ([distance, second, third], mut open) = (distances, V::splat(255));
            distances = [second, third, across.float_add(V::splat(*down)).float_root()];
            if let Some(covers) = covers {
                // SAFETY: `covers` was cut to end with the last row's vector.
                open = open.xor(V::load_bytes(unsafe {
                    covers.get_unchecked(row * stride..row * stride + V::COUNT)
                }));
                if open.is_zero() {
                    continue;
                }
            }
            let steps = distance.float_add(V::float(0.5)).float_min(V::float(STEPS as f32));
            let mut strength = falloff(steps.float_truncate());
            if covers.is_some() {
                strength = strength.multiply_halves(open).divide_halves();
            }
            let strength =
                turn(strength, [x, area.top + row as i32], first + row * width).and(wanted);
            for (rooms, color) in rooms.iter_mut().zip(color) {
                // SAFETY: so were the rooms.
                let rooms = unsafe { rooms.get_unchecked_mut(row * width..row * width + V::COUNT) };
                V::load(rooms).subtract(strength.multiply(color)).max(V::splat(0)).store(rooms);
            }
        }
    }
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
