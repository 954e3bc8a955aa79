//! Drawing for one tick, with no node.

use std::fmt::Display;

use super::node_kind::Painters;
use super::{Color, Mask, Shape, Text};
use crate::ecs::{Commands, Scene, World};
use crate::math::Vec2;
use crate::transform::Transform;

/// The owner of sketches in a display list. It is no entity's number.
pub(crate) const OWNER: u64 = 0;

/// Drawing from [`Commands`], a [`World`] or a [`Scene`], for prototypes and debugging.
///
/// What is drawn shows until the next tick begins, over the world's nodes and under the HUD, and
/// unlit. It is in frames and goldens, but not in the state hash.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn show_heading(place: &Transform, mut commands: Commands) {
///         commands.draw_arrow(place.position, place.position + place.forward() * 20.0, Color::RED);
///     }
/// );
///
/// let mut stage = Game::new("debug", 64, 64).spawn(Transform::xy(0.0, 0.5)).systems(show_heading).start(0)?;
/// stage.tick(&[])?;
/// assert_eq!(stage.frame()?.pixel(40, 31), Color::RED);
/// # Ok::<(), flipstage::Error>(())
/// ```
pub trait Sketch: sealed::Pad {
    /// Draws any [`Shape`], [`Sprite`](super::Sprite) or [`Text`] in the world.
    fn draw(&mut self, at: Transform, what: impl Into<Mask>) {
        self.add_mark(Mark { at, what: what.into(), is_on_screen: false });
    }

    /// Draws one on the screen, measured from its centre, over the HUD.
    fn draw_on_screen(&mut self, at: Transform, what: impl Into<Mask>) {
        self.add_mark(Mark { at, what: what.into(), is_on_screen: true });
    }

    /// Draws a line, one pixel of the world wide.
    fn draw_line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) {
        self.draw(Transform::IDENTITY, Shape::line([from.into(), to.into()]).stroke(color, 1.0));
    }

    /// Draws a line with a head at its end.
    fn draw_arrow(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) {
        let (from, to) = (from.into(), to.into());
        let head = ((to - from) / 2.0).clamp_length_max(6.0);
        self.draw_line(from, to - head, color);
        let corners = [to, to - head + head.perp() / 2.0, to - head - head.perp() / 2.0];
        self.draw(Transform::IDENTITY, Shape::polygon(corners).fill(color));
    }

    /// Draws a filled circle.
    fn draw_circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        self.draw(Transform::at(center.into()), Shape::circle(radius).fill(color));
    }

    /// Draws a filled rectangle of this width and height.
    fn draw_rect(&mut self, center: impl Into<Vec2>, size: impl Into<Vec2>, color: Color) {
        let size = size.into();
        self.draw(Transform::at(center.into()), Shape::rect(size.x, size.y).fill(color));
    }

    /// Draws anything that prints, centred on a point.
    fn draw_label(&mut self, center: impl Into<Vec2>, content: impl Display, color: Color) {
        self.draw(Transform::at(center.into()), Text::new(content).size(12.0).color(color));
    }
}

impl Sketch for World {}
impl Sketch for Commands<'_> {}
impl Sketch for Scene<'_> {}

/// One thing that was drawn.
#[derive(Clone)]
pub struct Mark {
    pub(super) at: Transform,
    pub(super) what: Mask,
    pub(super) is_on_screen: bool,
}

/// Forgets the last tick's.
pub(crate) fn wipe(world: &mut World) {
    if !world.res::<Painters>().sketch.is_empty() {
        world.res_mut::<Painters>().sketch = Default::default();
    }
}

mod sealed {
    use super::{Commands, Mark, Painters, Scene, World};

    pub trait Pad {
        fn add_mark(&mut self, mark: Mark);
    }

    impl Pad for World {
        fn add_mark(&mut self, mark: Mark) {
            self.res_mut::<Painters>().sketch.push_back_mut(mark);
        }
    }

    impl Pad for Scene<'_> {
        fn add_mark(&mut self, mark: Mark) {
            *self = self
                .edit_res(|old: Painters| Painters { sketch: old.sketch.push_back(mark), ..old });
        }
    }

    impl Pad for Commands<'_> {
        fn add_mark(&mut self, mark: Mark) {
            self.queue(|world| world.add_mark(mark));
        }
    }
}
