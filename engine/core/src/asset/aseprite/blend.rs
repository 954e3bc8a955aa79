//! Aseprite's blend modes. They are those of PDF, on straight colours of eight bits.

use aseprite_loader::binary::blend_mode::BlendMode;

/// Red, green, blue and straight alpha.
pub type Pixel = [u8; 4];

type Levels = [i32; 4];

pub fn blend(mode: BlendMode, below: Pixel, above: Pixel, opacity: u8) -> Pixel {
    let (below, above) = (below.map(i32::from), above.map(i32::from));
    let alpha = multiply(above[3], opacity.into());
    let plain = cover(below, above, alpha);
    if mode == BlendMode::Normal || below[3] == 0 || alpha == 0 {
        return plain.map(|level| level as u8);
    }
    // The mode counts for as much as there is something below.
    let mixed = cover(below, mix(mode, below, above), alpha);
    let toward = |from: Levels, share: i32| {
        std::array::from_fn(|at| from[at] + multiply(mixed[at] - from[at], share))
    };
    toward(toward(plain, below[3]), multiply(below[3], alpha)).map(|level: i32| level as u8)
}

/// With 255 for one, rounded.
pub fn multiply(one: i32, other: i32) -> i32 {
    let product = one * other + 128;
    (product + (product >> 8)) >> 8
}

/// With 255 for one, rounded, and at most that.
fn divide(one: i32, other: i32) -> i32 {
    match one {
        0 => 0,
        _ if one >= other => 255,
        _ => (one * 255 + other / 2) / other,
    }
}

/// Puts a colour with this alpha over another.
fn cover(below: Levels, above: Levels, alpha: i32) -> Levels {
    if alpha == 0 {
        return below;
    }
    if alpha == 255 || below[3] == 0 {
        return [above[0], above[1], above[2], alpha];
    }
    let both = alpha + below[3] - multiply(below[3], alpha);
    let [red, green, blue] = [0, 1, 2].map(|at| below[at] + (above[at] - below[at]) * alpha / both);
    [red, green, blue, both]
}

/// The colour that the mode makes of two opaque ones.
fn mix(mode: BlendMode, below: Levels, above: Levels) -> Levels {
    let [back, front] = [below, above].map(|it| [0, 1, 2].map(|at| f64::from(it[at]) / 255.0));
    let color = match mode {
        BlendMode::Hue => with_brightness(with_chroma(front, back), back),
        BlendMode::Saturation => with_brightness(with_chroma(back, front), back),
        BlendMode::Color => with_brightness(front, back),
        BlendMode::Luminosity => with_brightness(back, front),
        _ => return std::array::from_fn(|at| mix_channel(mode, below[at], above[at])),
    };
    let [red, green, blue] = color.map(|level| i32::from((level * 255.0) as u8));
    [red, green, blue, 255]
}

fn mix_channel(mode: BlendMode, below: i32, above: i32) -> i32 {
    match mode {
        BlendMode::Multiply => multiply(below, above),
        BlendMode::Screen => below + above - multiply(below, above),
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, above, below),
        BlendMode::Darken => below.min(above),
        BlendMode::Lighten => below.max(above),
        BlendMode::ColorDodge => divide(below, 255 - above),
        BlendMode::ColorBurn => 255 - divide(255 - below, above),
        BlendMode::HardLight if above < 128 => multiply(below, 2 * above),
        BlendMode::HardLight => mix_channel(BlendMode::Screen, below, 2 * above - 255),
        BlendMode::SoftLight => soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0),
        BlendMode::Difference => (below - above).abs(),
        BlendMode::Exclusion => below + above - 2 * multiply(below, above),
        BlendMode::Addition => (below + above).min(255),
        BlendMode::Subtract => (below - above).max(0),
        BlendMode::Divide => divide(below, above),
        _ => above,
    }
}

fn soft_light(below: f64, above: f64) -> i32 {
    let reach = match below {
        _ if above <= 0.5 => below * (1.0 - below),
        ..=0.25 => ((16.0 * below - 12.0) * below + 3.0) * below,
        _ => below.sqrt() - below,
    };
    ((below + (2.0 * above - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// The colour, spread as widely as `model` is.
fn with_chroma(color: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let ((least, most), (low, high)) = (extremes(color), extremes(model));
    let mut spread =
        color.map(
            |level| {
                if most > least { (level - least) * (high - low) / (most - least) } else { 0.0 }
            },
        );
    // Aseprite overlooks one of two channels that tie for the least, and its pictures show that.
    if let Some(tied) = (0..2).find(|at| color[*at] == least && color[at + 1] == least) {
        spread[tied] = color[tied];
    }
    spread
}

/// The colour, as bright as `model` is, and as pale as it must be for that.
fn with_brightness(color: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let brightness = |[red, green, blue]: [f64; 3]| 0.3 * red + 0.59 * green + 0.11 * blue;
    let wanted = brightness(model);
    let shifted = color.map(|level| level + (wanted - brightness(color)));
    let (least, most) = extremes(shifted);
    let from_below = if least < 0.0 { wanted / (wanted - least) } else { 1.0 };
    let from_above = if most > 1.0 { (1.0 - wanted) / (most - wanted) } else { 1.0 };
    shifted.map(|level| wanted + (level - wanted) * from_below * from_above)
}
