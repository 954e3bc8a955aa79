//! Kinds of node that plugins add.

use super::raster::Light;
use super::sketch::Mark;
use super::{Bounds, Color, DisplayList, Easel, Styled};
use crate::Error;
use crate::ecs::{Add, Commands, Component, Entity, On, Requires, With, World};
use crate::math::Affine2;

/// A component that is drawn. [`add_node_kind`](crate::Declare::add_node_kind) adds it to a game.
///
/// What it draws takes its node's place, depth, alpha, blend mode, crop and effect, lies over the
/// node's own shape, sprite and text, and goes by the node's name in a golden's failure.
///
/// ```
/// use flipstage::draw::{Easel, NodeKind, nodes_at};
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// #[require(Transform)]
/// struct Ring(f32);
///
/// impl NodeKind for Ring {
///     fn draw(&self, easel: &mut Easel) -> Result<(), flipstage::Error> {
///         easel.shape(easel.place(), &Shape::circle(self.0).fill(Color::RED));
///         easel.shape(easel.place(), &Shape::circle(self.0 - 2.0).fill(Color::BLACK));
///         Ok(())
///     }
/// }
///
/// let mut stage = Game::new("target", 32, 32).start(0)?;
/// let ring = stage.world_mut().add_node_kind::<Ring>().spawn(Ring(10.0));
/// assert_eq!(stage.frame()?.pixel(7, 16), Color::RED);
/// assert_eq!(nodes_at(stage.world(), vec2(9.0, 0.0)), [ring]);
/// # Ok::<(), flipstage::Error>(())
/// ```
pub trait NodeKind: Component {
    /// Puts on the easel what the node shows. It must follow from the world alone.
    ///
    /// # Errors
    /// If the component's values cannot be drawn. The node's name is put before the message.
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error>;

    /// An upright box around all that it draws, in the world, when its node is at `place` there.
    ///
    /// [`bounds`](super::bounds) counts it, and while it is outside the frame, `draw` is not called.
    /// With `None`, as by default, the kind has no size and is always drawn.
    fn bounds(&self, place: Affine2) -> Option<Bounds> {
        let _ = place;
        None
    }

    /// Puts on the easel where [`nodes_at`](super::nodes_at) finds the node. By default that is
    /// wherever it draws. A thin line may want more, and smoke nothing.
    ///
    /// # Errors
    /// As [`draw`](Self::draw). The node is then not hit.
    fn hit_area(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        self.draw(easel)
    }
}

/// A function that adds to a frame's list, over all nodes. It is told whether a developer has asked
/// for the window's debug overlay, in which case what it adds is in no hash, file or golden.
pub type Overlay = fn(&World, &mut DisplayList, bool) -> Result<(), Error>;

pub(super) type Painter = fn(&mut Easel<'_>) -> Result<(), Error>;

/// What plugins add to a frame, in the order that they added it.
#[derive(Component, Clone, Default)]
pub(crate) struct Painters {
    #[state(skip)]
    pub nodes: Vec<Painter>,
    /// Whether a node is of each kind.
    #[state(skip)]
    pub kinds: Vec<fn(&World, Entity) -> bool>,
    #[state(skip)]
    pub bounds: Vec<fn(&World, Entity, Affine2) -> Option<Bounds>>,
    #[state(skip)]
    pub ambient: Option<fn(&World) -> Option<Color>>,
    #[state(skip)]
    pub overlays: Vec<Overlay>,
    #[state(skip)]
    pub checks: Vec<fn(&World) -> Result<(), Error>>,
    /// What has been drawn in this tick. It lies here so that drawing it changes no hash and no id.
    #[state(skip)]
    pub sketch: rpds::VectorSync<Mark>,
}

/// What they add to a hit test.
#[derive(Component, Clone, Default)]
pub(super) struct SolidPainters(#[state(skip)] pub Vec<Painter>);

pub(crate) fn enlist<T: NodeKind>(world: &mut World) {
    let painters = world.res_mut::<Painters>();
    painters.kinds.push(World::has::<T>);
    painters.bounds.push(|world, node, place| world.get::<T>(node)?.bounds(place));
    painters.nodes.push(|easel| {
        let kind = easel.world().get::<T>(easel.entity());
        kind.filter(|it| easel.may_show(|at| it.bounds(at))).map_or(Ok(()), |it| it.draw(easel))
    });
    world.res_mut::<SolidPainters>().0.push(|easel| {
        easel.world().get::<T>(easel.entity()).map_or(Ok(()), |it| it.hit_area(easel))
    });
    let (kind, mark) = (world.register::<T>(), world.register::<Styled>());
    if world.relation::<Requires>(kind, mark).is_none() {
        let nodes: Vec<Entity> = world.query_filtered::<Entity, With<T>>().iter().collect();
        nodes.into_iter().for_each(|node| _ = world.insert(node, Styled));
        world.observe(|on: On<'_, Add<T>>, mut commands: Commands<'_>| {
            let node = on.entity();
            commands.queue(move |world| _ = world.insert(node, Styled));
        });
    }
}

impl NodeKind for Light {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        easel.item(easel.place(), *self);
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}
