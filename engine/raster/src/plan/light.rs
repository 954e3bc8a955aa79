//! From the lights of a list to lamps.

use glam::{DAffine2, DVec2};

use super::layer::{blur, reach};
use super::placement::{place, stretches};
use super::shadow::Casters;
use crate::Error;
use crate::color::Color;
use crate::compositor::{Area, FULL_LIGHT, Falloff, Lamp, Lighting, PADDING, STEPS};
use crate::list::{Entry, Inset, Item, Light};
use crate::outline::check_curve;
use crate::refusal::{length, too_many};
use crate::size::MAX_SIDE;

/// The most pixels that the lights of a frame may cover together.
const MAX_LIT_PIXELS: usize = 1 << 28;

/// The most tables of falloff that are kept from one frame to the next.
const KEPT_FALLOFFS: usize = 64;

/// The most pixels beyond the frame that are lit.
const WIDEST: i32 = MAX_SIDE as i32;

/// Any more than this changes nothing.
const MAX_INTENSITY: f64 = 65_536.0;

/// The working memory of lighting.
#[derive(Default)]
pub struct LightPlanner {
    casters: Casters,
    /// How many pixels the lights so far reach.
    lit_pixels: usize,
    /// For each open layer, how far it carries colours in by itself, and how far those within it do.
    margins: Vec<[i32; 2]>,
    /// The memory of a lit inset, while an unlit one is drawn.
    spare: Option<Lighting>,
}

impl LightPlanner {
    /// Replaces `lighting` with that of the entries, or with `None` if that is off. The lights of a frame
    /// that is not drawn are only checked.
    pub fn plan(
        &mut self,
        (entries, ambient): (&[Entry], Option<Color>),
        frame: Area,
        is_drawn: bool,
        lighting: &mut Option<Lighting>,
    ) -> Result<(), Error> {
        let Some(ambient) = ambient else {
            self.spare = lighting.take().or_else(|| self.spare.take());
            return Ok(());
        };
        let lighting: &mut Lighting =
            lighting.get_or_insert_with(|| self.spare.take().unwrap_or_default());
        lighting.ambient = levels(ambient, 1.0);
        lighting.lamps.clear();
        lighting.squares.clear();
        lighting.edges.clear();
        lighting.falloffs.drain(..lighting.falloffs.len().saturating_sub(KEPT_FALLOFFS));
        self.casters.clear();
        self.lit_pixels = 0;
        let (mut margin, around) = ([0; 2], &mut self.margins);
        around.clear();
        for entry in Inset::skip_all(entries) {
            let blame = |error: Error| error.about(entry.owner);
            let transform = || place(entry, DVec2::ZERO).map(|it| it.0).map_err(blame);
            match &entry.item {
                Item::Shadow(geometry) => {
                    self.casters.add(geometry, transform()?).map_err(blame)?
                }
                // Colours that come from beyond the frame need their light too.
                Item::Layer(layer) => {
                    let blur = blur(layer, transform()?).map_err(blame)?;
                    around
                        .push(std::mem::replace(&mut margin, [blur.map_or(0, |it| it.reach()), 0]));
                }
                Item::Shader(shading) => {
                    margin[0] =
                        (margin[0] + reach(shading, transform()?).map_err(blame)?).min(WIDEST);
                }
                Item::End => {
                    let [own, inner] = around.pop().unwrap_or_default();
                    margin = [own, inner.max(margin[0] + margin[1]).min(WIDEST)];
                }
                _ => {}
            }
        }
        Inset::skip_all(entries).try_for_each(|entry| {
            let Item::Light(light) = &entry.item else { return Ok(()) };
            let lighting = is_drawn.then_some(&mut *lighting);
            place(entry, DVec2::ZERO)
                .and_then(|placed| self.add_lamp(light, placed, frame.grown(margin[1]), lighting))
                .map_err(|error| error.about(entry.owner))
        })
    }

    fn add_lamp(
        &mut self,
        light: &Light,
        (transform, opacity): (DAffine2, u32),
        within: Area,
        lighting: Option<&mut Lighting>,
    ) -> Result<(), Error> {
        let (center, scale) = (transform.translation, stretches(transform.matrix2)[1]);
        let radius = length("light's radius", light.radius)? * scale;
        let height = length("light's height", light.height)? * scale;
        let intensity = length("light's intensity", light.intensity)?.min(MAX_INTENSITY);
        length("light's falloff", light.falloff)?;
        let color = levels(light.color, intensity * f64::from(opacity) / (255.0 * 255.0));
        let area = within.clip_box([center - radius, center + radius]);
        let Some(area) = area.filter(|_| radius > 0.0 && color != [0; 3]) else { return Ok(()) };
        check_curve("light's radius", radius)?;
        check_curve("light's height", height)?;
        if area.pixels() > MAX_LIT_PIXELS - self.lit_pixels {
            return Err(too_many("pixels within the reach of lights", MAX_LIT_PIXELS));
        }
        self.lit_pixels += area.pixels();
        let Some(Lighting { lamps, falloffs, squares, edges, .. }) = lighting else {
            return Ok(());
        };
        let (first_edge, first_square) = (edges.len(), squares.len());
        let squared = |pixel: i32, center: f64| {
            let steps = (f64::from(pixel) + 0.5 - center) * STEPS as f64 / radius;
            ((steps * steps) as f32).to_bits()
        };
        let Area { left, right, .. } = area.grown(PADDING as i32);
        squares.extend((left..right).map(|x| squared(x, center.x)));
        squares.extend(area.rows().map(|y| squared(y, center.y)).chain([0; PADDING]));
        if light.has_shadows {
            self.casters.cast(center, radius, area, edges);
        }
        lamps.push(Lamp {
            area,
            layers: light.layers.bits(),
            color: color.map(|it| it.min(1 << 23)),
            center,
            radius,
            height: height as f32,
            falloff: falloff(light.falloff, falloffs),
            squares: first_square,
            shadow: first_edge..edges.len(),
        });
        Ok(())
    }
}

/// The index of the table for a power, which is made if it is new.
fn falloff(power: f32, known: &mut Vec<Falloff>) -> usize {
    known.iter().position(|it| it.power == power).unwrap_or_else(|| {
        let strength = |step: usize| match STEPS - step {
            0 => 0,
            left => ((libm::powf(left as f32 / STEPS as f32, power) * 255.0 + 0.5) as u8).into(),
        };
        known.push(Falloff { power, strengths: std::array::from_fn(strength) });
        known.len() - 1
    })
}

/// The levels of a colour, whose alpha dims it.
fn levels(Color { r, g, b, a }: Color, factor: f64) -> [u32; 3] {
    let factor = factor * f64::from(a) * f64::from(FULL_LIGHT) / (255.0 * 255.0);
    [r, g, b].map(|channel| (f64::from(channel) * factor + 0.5) as u32)
}
