//! Per-pixel effects, written as plain functions.

use std::fmt;
use std::sync::Arc;

use super::raster::{Item, Shading, shaders};
use super::{Color, Pixel, Styled};
use crate::ecs::{Component, World};
use crate::state::{self, State, Visitor};
use crate::time::Time;
use crate::transform::Transform;

/// A function that gives each [`Pixel`] a new colour. On a node it changes that node and its
/// descendants, which are drawn as one layer, as under an [`Effect`](super::Effect). As a resource it
/// changes the whole frame.
///
/// The function captures nothing, so all that it depends on is in snapshots and hashes. With
/// [`math`](crate::math) in place of `f32::sin` and its kin, it gives the same bytes everywhere.
///
/// ```
/// use flipstage::prelude::*;
///
/// let fade = Shader::with(0.5, |pixel, amount| pixel.color().lerp(Color::BLUE, *amount));
/// let hero = scene![Shape::rect(8.0, 8.0).fill(Color::RED), fade.then(Shader::outline(Color::WHITE, 1.0))];
/// let mut stage = Game::new("hero", 16, 16).spawn(hero).start(0)?;
/// let frame = stage.frame()?;
/// assert_eq!((frame.pixel(4, 8), frame.pixel(3, 8)), (Color::hex(0x800080), Color::WHITE));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform, Styled)]
pub struct Shader {
    /// Never empty.
    passes: Vec<Pass>,
    pub(super) is_before_lights: bool,
}

#[derive(Clone)]
struct Pass {
    name: &'static str,
    values: Arc<dyn State + Send + Sync>,
    reach: f32,
    /// The address of a game's own function. A built-in one is known by its name.
    code: usize,
    function: Arc<dyn Fn(&Pixel<'_>) -> Color + Send + Sync>,
}

impl Shader {
    /// A function of the pixel alone. It is not asked about clear pixels, unless it has a
    /// [`reach`](Self::reach).
    pub fn new(function: fn(&Pixel<'_>) -> Color) -> Self {
        Self::of("custom", (), move |pixel, ()| function(pixel)).at(function as usize)
    }

    /// A function that also takes some values: a number, a tuple, an image or any other `State`.
    /// To change them, put another shader in this one's place.
    pub fn with<T: State + Send + Sync + 'static>(
        values: T,
        function: fn(&Pixel<'_>, &T) -> Color,
    ) -> Self {
        Self::of("custom", values, function).at(function as usize)
    }

    /// Puts the second colour of each pair in place of the first. A pixel keeps its alpha. It runs
    /// [before lights](Self::before_lights).
    pub fn palette_swap(pairs: impl IntoIterator<Item = (Color, Color)>) -> Self {
        let pairs = Vec::from_iter(pairs);
        Self::of("palette swap", pairs, |pixel, pairs| shaders::palette_swap(pixel, pairs))
            .before_lights()
    }

    /// Draws a line of this width around whatever is not clear. A width of 1 leaves the corners of
    /// pixel art open, and 1.5 fills them.
    pub fn outline(color: Color, width: f32) -> Self {
        Self::of("outline", (color, width), shaders::outline).reach(width)
    }

    /// Clears a share of the node's own pixels, from 0 for none to 1 for all, in a fixed random order.
    pub fn dissolve(amount: f32) -> Self {
        Self::of("dissolve", amount, shaders::dissolve)
    }

    /// Moves each row sideways by up to `amplitude`, in waves that rise `speed` times their length
    /// in a second: for water and heat.
    pub fn ripple(amplitude: f32, wavelength: f32, speed: f32) -> Self {
        Self::of("ripple", [amplitude, wavelength, speed], shaders::ripple).reach(amplitude.abs())
    }

    /// Makes the whole frame an old television's: curved, with scan lines, colour fringes and dark
    /// corners. It is meant as a resource.
    pub fn crt() -> Self {
        Self::of("crt", (), shaders::crt)
    }

    /// Says how far from a pixel the last function looks, with [`Pixel::color_at`]. It is then also
    /// asked about the clear pixels that near to the node's picture, and about some others.
    #[must_use]
    pub fn reach(mut self, distance: f32) -> Self {
        self.passes.last_mut().into_iter().for_each(|pass| pass.reach = distance);
        self
    }

    /// Gives the functions the node's colours as they are without light, and lights their result.
    /// Normal maps, and the light layers of descendants, then have no effect.
    #[must_use]
    pub fn before_lights(self) -> Self {
        Self { is_before_lights: true, ..self }
    }

    /// Runs another shader on this one's result.
    #[must_use]
    pub fn then(mut self, next: Self) -> Self {
        self.passes.extend(next.passes);
        self.is_before_lights |= next.is_before_lights;
        self
    }

    /// How far all its functions together carry a colour.
    pub(super) fn spread(&self) -> f32 {
        self.passes.iter().map(|pass| pass.reach.max(0.0)).sum()
    }

    pub(super) fn items(&self, world: &World) -> impl Iterator<Item = Item> {
        let time = world.res::<Time>().elapsed();
        self.passes.iter().map(move |Pass { name, values, reach, function, .. }| {
            let (digest, function) = (state::hash(values), function.clone());
            Item::Shader(Box::new(Shading { name, digest, reach: *reach, time, function }))
        })
    }

    fn at(mut self, code: usize) -> Self {
        self.passes[0].code = code;
        self
    }

    fn of<T: State + Send + Sync + 'static>(
        name: &'static str,
        values: T,
        function: impl Fn(&Pixel<'_>, &T) -> Color + Send + Sync + 'static,
    ) -> Self {
        let values = Arc::new(values);
        let own = values.clone();
        let function = Arc::new(move |pixel: &Pixel<'_>| function(pixel, &own));
        Self {
            passes: vec![Pass { name, values, reach: 0.0, code: 0, function }],
            is_before_lights: false,
        }
    }
}

impl State for Pass {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.function_pointer(self.code);
        visitor.record(|fields| {
            fields
                .field("name", self.name)
                .field("values", &self.values)
                .field("reach", &self.reach);
        });
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}({})", self.name, state::Value::of(&self.values))
    }
}
