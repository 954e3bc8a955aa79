//! Turning a world into a display list.

use super::boxes::Boxes;
use super::camera::{Lens, camera_in_use};
use super::light_layers::LightLayers;
use super::looks::{Looks, each_item};
use super::node_kind::{Painter, Painters};
use super::order::{Depth, Order};
use super::place::Place;
use super::raster::{Entry, Item};
use super::sight::is_layer;
use super::{
    Alpha, Blend, Bounds, Crop, DisplayList, Easel, Effect, Hidden, Hud, Mesh, Parallax, Screen,
    Shader, Shape, Shift, Sprite, Styled, Text, sketch,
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
    /// Whether it is in a layer that is lit as a whole, after its shader.
    is_lit_later: bool,
}

/// A node's transform and alpha, whether it has `Hud` and `Styled`, its children and its looks.
type Node<'a, Flags = (bool, bool)> =
    (Option<&'a Transform>, Option<&'a Alpha>, Flags, Option<&'a Children>, Looks<'a>);
type MayShow = Or<(With<Shape>, With<Sprite>, With<Text>, With<Children>, With<Styled>)>;

/// Which nodes to draw, and where.
pub(super) struct Scope {
    /// From the world, and from the screen, to the list's space.
    pub spaces: [Affine2; 2],
    /// The part of that which is wanted.
    pub window: Bounds,
    /// Where it is in the world.
    pub camera: Vec2,
    /// The only node that is wanted, with its descendants.
    pub root: Option<Entity>,
    /// Whether what is fixed to the screen is wanted.
    pub has_screen: bool,
    pub has_sketch: bool,
}

impl Scope {
    /// Every node as the camera sees it, with `screen` leading from the screen to the list's space.
    pub fn of(lens: &Lens, screen: Affine2, window: Bounds) -> Self {
        let (spaces, camera) =
            ([screen * lens.world_to_screen(), screen], lens.screen_to_world().translation);
        Self { spaces, window, camera, root: None, has_screen: true, has_sketch: false }
    }
}

/// Names the node at fault in the message.
#[cold]
pub(crate) fn undrawable(world: &World, error: Error) -> Error {
    let culprit = match error.entity() {
        Some(owner) => world.names().describe(owner),
        None if error.entity() == Some(sketch::OWNER) => "a sketch".into(),
        None => "the frame".into(),
    };
    error.within(format_args!("cannot draw {culprit}"))
}

impl Collector {
    pub fn collect_all(
        &mut self,
        world: &World,
        list: &mut DisplayList,
        is_debugging: bool,
    ) -> Result<(), Error> {
        self.collect(world, list, true)?;
        if let (Some(shader), Some(owner)) = (world.get_res::<Shader>(), world.meta::<Screen>()) {
            let to_frame =
                Affine2::from_cols(Vec2::X, Vec2::NEG_Y, world.res::<Screen>().size() / 2.0);
            shader.items(world).for_each(|it| {
                list.push(Entry::new(owner.to_bits(), to_frame, it).light_layers(0))
            });
        }
        world.res::<Painters>().overlays.iter().try_for_each(|add| add(world, list, is_debugging))
    }

    pub(super) fn collect(
        &mut self,
        world: &World,
        list: &mut DisplayList,
        has_sketch: bool,
    ) -> Result<(), Error> {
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
        let scope = Scope { has_sketch, ..Scope::of(&Lens::of(world)?, to_frame, window) };
        self.gather(world, &scope, &painters.nodes, list)
    }

    /// Adds the nodes of a scope. One that cannot be drawn is left out with its descendants, and the
    /// first such is reported.
    pub(super) fn gather(
        &mut self,
        world: &World,
        scope: &Scope,
        painters: &[Painter],
        list: &mut DisplayList,
    ) -> Result<(), Error> {
        let nodes =
            world.query_filtered::<Node<'_, (Has<Hud>, Has<Styled>)>, (MayShow, Without<Hidden>)>();
        let roots = world.query_filtered::<Entity, (MayShow, Without<Parent>)>().into_iter();
        self.roots.clear();
        let roots = roots.filter(|_| scope.root.is_none());
        self.roots.extend(roots.filter_map(|root| Some((world.spawn_order(root)?, root))));
        self.roots.sort_unstable();
        self.order.clear();
        let camera = camera_in_use(world).map(|(camera, _)| camera);
        let mut walk = Walk { world, painters, scope, list, order: &mut self.order };
        let mut roots = self.roots.iter().map(|(_, root)| (*root, Inherited::root()));
        let (mut outcome, all) =
            (Ok(()), scope.root.map(|_| world.query::<Node<'_, (Has<Hud>, Has<Styled>)>>()));
        self.waiting.extend(scope.root.map(|root| {
            let above =
                world.parent(root).map(|it| Place::of(world, it).passed_on(camera == Some(it)));
            (root, Inherited { place: above.unwrap_or_default(), ..Inherited::root() })
        }));
        while let Some((entity, above)) = self.waiting.pop().or_else(|| roots.next()) {
            let hidden_root = || all.as_ref().filter(|_| scope.root == Some(entity))?.get(entity);
            let Some(node @ (_, _, (has_hud, _), children, _)) =
                nodes.get(entity).or_else(hidden_root)
            else {
                continue;
            };
            if !scope.has_screen && (has_hud || above.place.is_on_screen) {
                continue;
            }
            match (walk.visit(entity, node, above, &mut self.boxes), children) {
                (Ok(own), Some(children)) => {
                    let passed = if camera == Some(entity) { own.on_camera() } else { own };
                    self.waiting.extend(children.iter().rev().map(|child| (child, passed)));
                }
                (Ok(_), None) => {}
                (Err(error), _) => outcome = outcome.and(Err(error)),
            }
        }
        if scope.has_sketch && !world.res::<Painters>().sketch.is_empty() {
            outcome = outcome.and(walk.sketch(&mut self.boxes));
        }
        self.order.sort(list);
        outcome
    }
}

struct Walk<'a> {
    world: &'a World,
    painters: &'a [Painter],
    scope: &'a Scope,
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
            each_item(looks, affine, boxes, self.shower(entity, &own, Blend::Alpha))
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
        let mut blend = world.get::<Blend>(entity).copied().unwrap_or_default();
        if let Some(LightLayers(layers)) = world.get(entity).filter(|_| !own.is_lit_later) {
            own.light_layers = layers.bits();
        }
        let (effect, crop) = (world.get::<Effect>(entity), world.get::<Crop>(entity));
        if is_layer(world, entity) {
            let effect = effect.copied().unwrap_or_default();
            let opacity = own.alpha * effect.opacity.clamp(0.0, 1.0);
            let item = Item::Layer(boxes.layers.fill(effect.to_item()));
            let opener = Entry::new(entity.to_bits(), affine, item);
            let opener = opener.opacity(opacity).blend(std::mem::take(&mut blend));
            let layer = self.order.open(self.list, own.depth(), opener);
            *own = Inherited { alpha: 1.0, outer_alpha: own.outer_alpha * opacity, layer, ..*own };
            self.shade(entity, affine, own);
            self.end_layer(entity, affine, layer, crop, boxes)?;
        }
        let (painters, space, window) = (self.painters, self.space(own), self.scope.window);
        let mut show = self.shower(entity, own, blend);
        each_item(looks, affine, boxes, &mut show)?;
        if let Some(mesh) = world.get::<Mesh>(entity) {
            show(affine, mesh.to_item()?);
        }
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
        Some(above.then(Some(&parallax.apply(*local?, &above.transform, self.scope.camera)), false))
    }

    /// Adds the functions of the shader of a node that has just opened its layer.
    fn shade(&mut self, entity: Entity, affine: Affine2, own: &mut Inherited) {
        let Some(shader) = self.world.get::<Shader>(entity) else { return };
        own.is_lit_later |= shader.is_before_lights;
        let layers = if own.is_lit_later { std::mem::take(&mut own.light_layers) } else { 0 };
        let mut items = shader.items(self.world).peekable();
        while let Some(item) = items.next() {
            let entry = Entry::new(entity.to_bits(), affine, item);
            let entry = entry.light_layers(if items.peek().is_none() { layers } else { 0 });
            self.order.push(self.list, Depth::end_of(own.layer), entry);
        }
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

    fn sketch(&mut self, boxes: &mut Boxes) -> Result<(), Error> {
        self.world.res::<Painters>().sketch.iter().try_for_each(|mark| {
            let affine = self.scope.spaces[usize::from(mark.is_on_screen)] * mark.at.affine();
            let depth = Depth { layer: 0, is_hud: mark.is_on_screen, z: f32::INFINITY };
            let add = |affine, item| {
                let entry = Entry::new(sketch::OWNER, affine, item).light_layers(0);
                self.order.push(self.list, depth, entry);
            };
            each_item(mark.what.looks(), affine, boxes, add)
                .map_err(|it| undrawable(self.world, it.about(sketch::OWNER)))
        })
    }

    /// What adds an item of this node to the list.
    #[inline]
    fn shower(
        &mut self,
        entity: Entity,
        own: &Inherited,
        blend: Blend,
    ) -> impl FnMut(Affine2, Item) {
        move |affine, item| {
            let entry = Entry::new(entity.to_bits(), affine, item).opacity(own.alpha).blend(blend);
            self.order.push(self.list, own.depth(), entry.light_layers(own.light_layers));
        }
    }

    #[inline]
    fn space(&self, own: &Inherited) -> Affine2 {
        self.scope.spaces[usize::from(own.place.is_on_screen)]
    }
}

impl Inherited {
    #[inline]
    fn root() -> Self {
        Self {
            place: Place::default(),
            alpha: 1.0,
            outer_alpha: 1.0,
            layer: 0,
            light_layers: 1,
            is_lit_later: false,
        }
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
