//! Turning a world into a display list.

use super::boxes::Boxes;
use super::camera::Lens;
use super::light_layers::LightLayers;
use super::looks::{Looks, each_item};
use super::node_kind::{Painter, Painters};
use super::order::{Depth, Order};
use super::place::Place;
use super::raster::{self, Entry, Item, Renderer};
use super::{
    Alpha, Blend, Bounds, Color, Crop, DisplayList, Easel, Effect, Frame, Hidden, Hud, Image,
    Parallax, Screen, Shape, Shift, Sprite, Styled, Text,
};
use crate::Error;
use crate::ecs::{Children, Entity, Has, Or, Parent, With, Without, World};
use crate::math::{Affine2, Vec2};
use crate::transform::{Transform, not_finite};

/// Memory that is reused from frame to frame.
///
/// It walks the tree with the nodes' own transforms, so the frame shows the world as it is, even
/// if that was edited since the last tick.
#[derive(Default)]
pub(crate) struct Collector {
    roots: Vec<(u64, Entity)>,
    waiting: Vec<(Entity, Inherited)>,
    order: Order,
    boxes: Boxes,
}

/// What a node passes down to its children.
#[derive(Clone, Copy)]
struct Inherited {
    place: Place,
    /// The product of the alphas within the layer.
    alpha: f32,
    /// The product of those outside it.
    outer_alpha: f32,
    layer: usize,
    light_layers: u32,
}

/// A node's transform and alpha, whether it has `Hud` and `Styled`, its children and its looks.
type Node<'a, Flags = (bool, bool)> =
    (Option<&'a Transform>, Option<&'a Alpha>, Flags, Option<&'a Children>, Looks<'a>);
type MayShow = Or<(With<Shape>, With<Sprite>, With<Text>, With<Children>, With<Styled>)>;

/// A picture of the world as it is now, without overlays.
///
/// # Errors
/// If something cannot be drawn.
pub fn screenshot(world: &World) -> Result<Image, Error> {
    let (mut list, mut frame) = (DisplayList::new(0, 0, Color::BLACK), Frame::default());
    Collector::default().collect(world, &mut list)?;
    Renderer::new().render(&list, &mut frame).map_err(|error| undrawable(world, error))?;
    let rgba = frame.pixels().iter().flat_map(|argb| argb.rotate_left(8).to_be_bytes());
    Image::from_rgba(frame.width(), frame.height(), &rgba.collect::<Vec<u8>>())
}

/// Names the node at fault in the message.
#[cold]
pub(crate) fn undrawable(world: &World, error: Error) -> Error {
    let culprit = error.entity().map_or("the frame".into(), |owner| world.names().describe(owner));
    error.within(format_args!("cannot draw {culprit}"))
}

impl Collector {
    pub fn collect_all(
        &mut self,
        world: &World,
        list: &mut DisplayList,
        is_debugging: bool,
    ) -> Result<(), Error> {
        self.collect(world, list)?;
        world.res::<Painters>().overlays.iter().try_for_each(|add| add(world, list, is_debugging))
    }

    fn collect(&mut self, world: &World, list: &mut DisplayList) -> Result<(), Error> {
        let screen = world.res::<Screen>();
        self.boxes.reclaim(list);
        list.set_size(screen.size.x, screen.size.y);
        list.set_background(screen.background);
        let shift = Shift::total(world);
        let centre = screen.size() / 2.0 + Vec2::new(shift.x, -shift.y);
        let to_frame = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, centre);
        let painters = world.res::<Painters>();
        list.set_ambient(painters.ambient.and_then(|ambient| ambient(world)));
        let window = Bounds::new(Vec2::ZERO, screen.size());
        self.gather(world, &Lens::of(world)?, to_frame, window, &painters.nodes, list)
    }

    /// Adds every node, with `screen` leading from the screen to the list's space, of which only
    /// `window` is wanted. A node that cannot be drawn is left out with its descendants, and the
    /// first such is reported.
    pub(super) fn gather(
        &mut self,
        world: &World,
        lens: &Lens,
        screen: Affine2,
        window: Bounds,
        painters: &[Painter],
        list: &mut DisplayList,
    ) -> Result<(), Error> {
        let nodes =
            world.query_filtered::<Node<'_, (Has<Hud>, Has<Styled>)>, (MayShow, Without<Hidden>)>();
        let roots = world.query_filtered::<Entity, (MayShow, Without<Parent>)>().into_iter();
        self.roots.clear();
        self.roots.extend(roots.filter_map(|root| Some((world.spawn_order(root)?, root))));
        self.roots.sort_unstable();
        self.order.clear();
        let spaces = [screen * lens.world_to_screen(), screen];
        let camera = lens.screen_to_world().translation;
        let mut walk =
            Walk { world, painters, spaces, window, camera, list, order: &mut self.order };
        let mut roots = self.roots.iter().map(|(_, root)| (*root, Inherited::root()));
        let mut outcome = Ok(());
        while let Some((entity, above)) = self.waiting.pop().or_else(|| roots.next()) {
            let Some(node @ (.., children, _)) = nodes.get(entity) else { continue };
            match (walk.visit(entity, node, above, &mut self.boxes), children) {
                (Ok(own), Some(children)) => {
                    let passed = if lens.entity == Some(entity) { own.on_camera() } else { own };
                    self.waiting.extend(children.iter().rev().map(|child| (child, passed)));
                }
                (Ok(_), None) => {}
                (Err(error), _) => outcome = outcome.and(Err(error)),
            }
        }
        self.order.sort(list);
        outcome
    }
}

struct Walk<'a> {
    world: &'a World,
    painters: &'a [Painter],
    /// From the world, and from the screen, to the list's space.
    spaces: [Affine2; 2],
    window: Bounds,
    /// Where it is in the world.
    camera: Vec2,
    list: &'a mut DisplayList,
    order: &'a mut Order,
}

impl Walk<'_> {
    #[inline]
    fn visit(
        &mut self,
        entity: Entity,
        (local, alpha, (has_hud, is_styled), _, looks): Node<'_>,
        above: Inherited,
        boxes: &mut Boxes,
    ) -> Result<Inherited, Error> {
        let mut own = Inherited { place: above.place.then(local, has_hud), ..above };
        if is_styled && !own.place.is_on_screen {
            own.place = self.with_parallax(entity, local, above.place).unwrap_or(own.place);
        }
        if !own.place.transform.is_finite() {
            return Err(not_finite(self.world.names(), entity, local).about(entity));
        }
        if own.place.is_hud && !above.place.is_hud {
            own = own.on_hud();
        }
        own.alpha *= alpha.map_or(1.0, |alpha| alpha.0.clamp(0.0, 1.0));
        let affine = self.space(&own) * own.place.transform.affine();
        let outcome = if is_styled {
            self.styled(entity, affine, looks, &mut own, boxes)
        } else {
            each_item(looks, affine, boxes, self.shower(entity, &own, raster::Blend::Alpha))
        };
        outcome.map(|()| own).map_err(|fault| undrawable(self.world, fault.about(entity)))
    }

    #[inline(never)]
    fn styled(
        &mut self,
        entity: Entity,
        affine: Affine2,
        looks: Looks<'_>,
        own: &mut Inherited,
        boxes: &mut Boxes,
    ) -> Result<(), Error> {
        let world = self.world;
        let mut blend = world.get::<Blend>(entity).copied().unwrap_or_default().to_item();
        if let Some(LightLayers(layers)) = world.get(entity) {
            own.light_layers = layers.bits();
        }
        let (effect, crop) = (world.get::<Effect>(entity), world.get::<Crop>(entity));
        if effect.is_some() || crop.is_some() {
            let effect = effect.copied().unwrap_or_default();
            let opacity = own.alpha * effect.opacity.clamp(0.0, 1.0);
            let item = Item::Layer(boxes.layers.fill(effect.to_item()));
            let opener = Entry::new(entity.to_bits(), affine, item);
            let opener = opener.opacity(opacity).blend(std::mem::take(&mut blend));
            let layer = self.order.open(self.list, own.depth(), opener);
            *own = Inherited { alpha: 1.0, outer_alpha: own.outer_alpha * opacity, layer, ..*own };
            self.end_layer(entity, affine, layer, crop, boxes)?;
        }
        let (painters, space, window) = (self.painters, self.space(own), self.window);
        let mut show = self.shower(entity, own, blend);
        each_item(looks, affine, boxes, &mut show)?;
        let own = own.place.transform.affine();
        let mut easel = Easel { world, entity, own, space, window, show: &mut show, boxes };
        painters.iter().try_for_each(|paint| paint(&mut easel))
    }

    #[inline(never)]
    fn with_parallax(
        &self,
        entity: Entity,
        local: Option<&Transform>,
        above: Place,
    ) -> Option<Place> {
        let parallax: &Parallax = self.world.get(entity)?;
        Some(above.then(Some(&parallax.apply(*local?, &above.transform, self.camera)), false))
    }

    /// Adds the entries that follow a layer's content.
    fn end_layer(
        &mut self,
        entity: Entity,
        affine: Affine2,
        layer: usize,
        crop: Option<&Crop>,
        boxes: &mut Boxes,
    ) -> Result<(), Error> {
        let mut add = |affine, item| {
            let entry = Entry::new(entity.to_bits(), affine, item).light_layers(0);
            self.order.push(self.list, Depth::end_of(layer), entry);
        };
        let outcome = crop.map_or(Ok(()), |crop| {
            add(affine, Item::Mask { is_inverted: crop.is_inverted });
            each_item(crop.mask.looks(), affine * crop.transform.affine(), boxes, &mut add)
        });
        add(affine, Item::End);
        outcome
    }

    /// What adds an item of this node to the list.
    #[inline]
    fn shower(
        &mut self,
        entity: Entity,
        own: &Inherited,
        blend: raster::Blend,
    ) -> impl FnMut(Affine2, Item) {
        move |affine, item| {
            let entry = Entry::new(entity.to_bits(), affine, item).opacity(own.alpha).blend(blend);
            self.order.push(self.list, own.depth(), entry.light_layers(own.light_layers));
        }
    }

    #[inline]
    fn space(&self, own: &Inherited) -> Affine2 {
        self.spaces[usize::from(own.place.is_on_screen)]
    }
}

impl Inherited {
    #[inline]
    fn root() -> Self {
        Self { place: Place::default(), alpha: 1.0, outer_alpha: 1.0, layer: 0, light_layers: 1 }
    }

    /// Out of every layer, but no more opaque for that.
    fn on_hud(self) -> Self {
        let alpha = self.alpha * self.outer_alpha;
        Self { place: self.place, alpha, light_layers: 0, ..Self::root() }
    }

    fn on_camera(self) -> Self {
        Self { place: self.place.passed_on(true), light_layers: 0, ..self }
    }

    #[inline]
    fn depth(&self) -> Depth {
        Depth { layer: self.layer, is_hud: self.place.is_hud, z: self.place.transform.z() }
    }
}
