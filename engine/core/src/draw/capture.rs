//! Drawing the world, or a part of it, into an image.

use std::cell::RefCell;

use super::camera::camera_in_use;
use super::collect::{Scope, undrawable};
use super::compose::magnify;
use super::node_kind::Painters;
use super::raster::{Renderer, check_size};
use super::{Bounds, Collector, Color, DisplayList, Image};
use crate::ecs::{Entity, World};
use crate::math::{Affine2, Vec2};
use crate::validate::positive;
use crate::{Error, Layers};

thread_local! {
    /// It is only memory to use again: no picture depends on an earlier one.
    static RENDERER: RefCell<Renderer> = RefCell::default();
}

/// A picture of the frame as it is now, without overlays or a sketch, and before the frame's own
/// [`Shader`](super::Shader). It has the frame's pixels, so at a density it is larger than
/// [`Screen::size`](super::Screen::size).
///
/// # Errors
/// If something cannot be drawn.
pub fn screenshot(world: &World) -> Result<Image, Error> {
    let mut list = DisplayList::new(0, 0, Color::BLACK);
    Collector::culling().collect(world, &mut list, false)?;
    magnify(world, &mut list)?;
    RENDERER.with_borrow_mut(|it| it.render_opaque_image(&list)).map_err(|it| undrawable(world, it))
}

/// A picture of an area of the world, with `zoom` pixels for each of the world's: for a map or a
/// photograph. It is lit as the frame is, has nothing that is fixed to the screen, and is clear where
/// nothing is drawn.
///
/// ```
/// use flipstage::draw::capture;
/// use flipstage::prelude::*;
///
/// let island = scene![Transform::xy(500.0, 0.0), Shape::circle(40.0).fill(Color::GREEN)];
/// let stage = Game::new("sea", 64, 64).spawn(island).start(0)?;
/// let map = capture(stage.world(), Bounds::new((0.0, -100.0), (1000.0, 100.0)), 0.1)?;
/// assert_eq!((map.width(), map.pixel(50, 10)), (100, Some(Color::GREEN)));
/// # Ok::<(), flipstage::Error>(())
/// ```
///
/// # Errors
/// If something cannot be drawn, or an image may not have that size.
pub fn capture(world: &World, area: Bounds, zoom: f32) -> Result<Image, Error> {
    picture(world, None, area, zoom)
}

/// As [`capture`], but of one node and its descendants, unlit. It is drawn even if it or an ancestor
/// is [`Hidden`](super::Hidden), so a scene can exist only to be captured.
///
/// # Errors
/// As for [`capture`], and if the node has been despawned.
pub fn capture_node(world: &World, node: Entity, area: Bounds, zoom: f32) -> Result<Image, Error> {
    if !world.is_alive(node) {
        let message = format!("cannot capture {node}: it has been despawned");
        return Err(Error::new(crate::ErrorKind::DeadEntity, message));
    }
    picture(world, Some(node), area, zoom)
}

fn picture(world: &World, root: Option<Entity>, area: Bounds, zoom: f32) -> Result<Image, Error> {
    let size = (area.size() * zoom).round().as_uvec2();
    let checked = positive("the zoom", zoom).and_then(|_| check_size(size.x, size.y));
    checked.map_err(|error| error.within("cannot capture the area"))?;
    let (mut list, painters) =
        (DisplayList::new(size.x, size.y, Color::TRANSPARENT), world.res::<Painters>());
    list.set_ambient(
        painters.ambient.filter(|_| root.is_none()).and_then(|ambient| ambient(world)),
    );
    let corner = Vec2::new(-area.min.x, area.max.y) * zoom;
    let seen = camera_in_use(world).map_or(Layers::one(0), |(_, camera)| camera.sees);
    let scope = Scope {
        spaces: [Affine2::from_cols(Vec2::X * zoom, Vec2::NEG_Y * zoom, corner); 2],
        window: Bounds::new(Vec2::ZERO, size.as_vec2()),
        camera: area.center(),
        root,
        has_screen: root.is_some(),
        has_sketch: false,
        has_border: false,
        sees: root.map_or(seen, |_| Layers::ALL).bits(),
        viewport: None,
        only: None,
    };
    let mut collector = Collector::default();
    collector.gather(world, &scope, &painters.nodes, &mut list)?;
    let entries: Vec<_> = list.drain().collect();
    collector.fill_monitors(world, entries.into_iter(), false, &mut list)?;
    RENDERER.with_borrow_mut(|it| it.render_image(&list)).map_err(|error| undrawable(world, error))
}
