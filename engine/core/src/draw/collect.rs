//! Turning a world into a display list.

use super::boxes::Boxes;
use super::camera::{Lens, camera_in_use};
use super::compose::BORDER;
use super::culling::{Culler, LEAST_CHILDREN};
use super::node_kind::{Painter, Painters};
use super::order::{Depth, Order};
use super::place::Place;
use super::raster::{Entry, Item};
use super::walk::{Inherited, Node, Walk};
use super::{
    Bounds, Camera, DisplayList, Hidden, Hud, Shape, SortByY, Sprite, Styled, Text, Viewport,
    sketch, sort_by_y,
};
use crate::Error;
use crate::ecs::{Children, Entity, Has, Or, Parent, With, Without, World};
use crate::input::{Input, Seat};
use crate::math::{Affine2, Vec2};

/// Memory that is reused from frame to frame.
///
/// It walks the tree with the nodes' own transforms, so the frame shows the world as it is, even
/// if that was edited since the last tick.
#[derive(Default)]
pub(crate) struct Collector {
    roots: Vec<(u64, Entity)>,
    waiting: Vec<(Entity, Inherited)>,
    order: Order,
    /// The children that are to be visited, each with a number that sorts them.
    turns: Vec<(u64, Entity)>,
    pub(super) boxes: Boxes,
    /// With one, what is out of view is left out of the list.
    pub(super) culler: Option<Culler>,
    /// These three serve a frame that is made of several pictures.
    pub(super) entries: Vec<Entry>,
    pub(super) cameras: Vec<(u64, Entity)>,
    pub(super) aside: Option<DisplayList>,
}

type MayShow = Or<(With<Shape>, With<Sprite>, With<Text>, With<Children>, With<Styled>)>;

/// Which nodes to draw, and where.
pub(super) struct Scope<'a> {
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
    /// Whether an entry of [`BORDER`] is to come between the world's and the HUD's.
    pub has_border: bool,
    /// The camera layers that are wanted.
    pub sees: u32,
    /// The camera, if it is that of a viewport.
    pub viewport: Option<Entity>,
    /// The only nodes to visit, in ascending order.
    pub only: Option<&'a [Entity]>,
}

impl Scope<'_> {
    /// Every node as the camera sees it, with `screen` leading from the screen to the list's space.
    pub fn of(lens: &Lens, screen: Affine2, window: Bounds) -> Self {
        let (spaces, camera) =
            ([screen * lens.world_to_screen(), screen], lens.screen_to_world().translation);
        Self {
            spaces,
            window,
            camera,
            root: None,
            has_screen: true,
            has_sketch: false,
            has_border: false,
            sees: lens.sees.bits(),
            viewport: None,
            only: None,
        }
    }

    /// With what is fixed in this camera's viewport, in place of what is fixed to the screen.
    pub fn in_viewport(self, camera: Entity) -> Self {
        Self { viewport: Some(camera), has_screen: false, ..self }
    }

    /// Moves the picture of the world, by so many units of the screen.
    pub fn jolt(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.spaces[0].translation += self.spaces[1].transform_vector2(by);
        }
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
    /// One for frame after frame, whose lists hold little more than what is in view.
    pub fn culling() -> Self {
        Self { culler: Some(Culler::default()), ..Self::default() }
    }

    /// These nodes have been moved in a way that does not count as a change.
    pub fn note_posed(&mut self, nodes: impl Iterator<Item = Entity>) {
        if let Some(culler) = &mut self.culler {
            culler.posed.extend(nodes);
        }
    }

    /// Adds the nodes of a scope. One that cannot be drawn is left out with its descendants, and the
    /// first such is reported.
    pub(super) fn gather(
        &mut self,
        world: &World,
        scope: &Scope<'_>,
        painters: &[Painter],
        list: &mut DisplayList,
    ) -> Result<(), Error> {
        let nodes =
            world.query_filtered::<Node<'_, (Has<Hud>, Has<Styled>)>, (MayShow, Without<Hidden>)>();
        self.order.clear();
        let camera = camera_in_use(world).map(|(camera, _)| camera);
        let is_online = world.get_res().is_some_and(Input::is_online);
        let styles = &world.query();
        let mut walk = Walk { world, styles, painters, scope, list, order: &mut self.order };
        let first = Inherited::root(scope.sees);
        if let Some((culler, view)) = self.culler.as_mut().zip(walk.view(&first)) {
            culler.members(world, (None, view), &mut self.boxes, &mut self.roots);
        } else {
            list_roots(world, scope, &mut self.roots);
        }
        let mut roots = self.roots.iter().map(|(_, root)| (*root, first));
        let (mut outcome, all) =
            (Ok(()), scope.root.map(|_| world.query::<Node<'_, (Has<Hud>, Has<Styled>)>>()));
        self.waiting.extend(scope.root.map(|root| {
            let above =
                world.parent(root).map(|it| Place::of(world, it).passed_on(camera == Some(it)));
            (root, first.at(above.unwrap_or_default()))
        }));
        while let Some((entity, above)) = self.waiting.pop().or_else(|| roots.next()) {
            let hidden_root = || all.as_ref().filter(|_| scope.root == Some(entity))?.get(entity);
            let Some(node @ (_, _, (has_hud, is_styled), children, _)) =
                nodes.get(entity).or_else(hidden_root)
            else {
                continue;
            };
            if !scope.has_screen
                && (has_hud || above.place.is_on_screen && scope.viewport.is_none())
            {
                continue;
            }
            let is_elsewhere = || is_online && !Seat::is_here(world, entity);
            if (has_hud || above.place.is_on_screen) && is_elsewhere() {
                continue;
            }
            match (walk.visit(entity, node, above, &mut self.boxes), children) {
                (Ok(own), Some(children)) => {
                    let passed = if scope.viewport.or(camera) == Some(entity) {
                        own.on_camera()
                    } else if camera == Some(entity)
                        || is_styled && world.has::<Viewport>(entity)
                        || is_elsewhere() && world.has::<Camera>(entity)
                    {
                        own.on_another_camera()
                    } else {
                        own
                    };
                    let culler = self.culler.as_mut().filter(|_| children.len() >= LEAST_CHILDREN);
                    match culler.and_then(|culler| Some((culler, walk.view(&passed)?))) {
                        Some((culler, view)) => {
                            culler.members(
                                world,
                                (Some(entity), view),
                                &mut self.boxes,
                                &mut self.turns,
                            );
                        }
                        None => list_children(children, scope.only, &mut self.turns),
                    }
                    if is_styled && world.has::<SortByY>(entity) {
                        sort_by_y::sort(world, &passed.place.transform, &mut self.turns);
                    }
                    self.waiting.extend(self.turns.iter().rev().map(|it| (it.1, passed)));
                }
                (Ok(_), None) => {}
                (Err(error), _) => outcome = outcome.and(Err(error)),
            }
        }
        if scope.has_sketch && !world.res::<Painters>().sketch.is_empty() {
            outcome = outcome.and(walk.sketch(&mut self.boxes));
        }
        if scope.has_border {
            let border = Entry::new(BORDER, Affine2::IDENTITY, Item::End).light_layers(0);
            self.order.push(list, Depth { layer: 0, is_hud: false, z: f32::INFINITY }, border);
        }
        self.order.sort(list);
        outcome
    }
}

fn list_roots(world: &World, scope: &Scope<'_>, roots: &mut Vec<(u64, Entity)>) {
    let with_age = |root| Some((world.spawn_order(root)?, root));
    roots.clear();
    if let Some(only) = scope.only {
        roots.extend(
            only.iter().copied().filter(|it| world.parent(*it).is_none()).filter_map(with_age),
        );
    } else if scope.root.is_none() {
        let all = world.query_filtered::<Entity, (MayShow, Without<Parent>)>();
        roots.extend(all.into_iter().filter_map(with_age));
    }
    roots.sort_unstable();
}

fn list_children(children: &Children, only: Option<&[Entity]>, turns: &mut Vec<(u64, Entity)>) {
    let is_wanted = |child: &Entity| only.is_none_or(|only| only.binary_search(child).is_ok());
    turns.clear();
    turns.extend((0..).zip(children.iter().filter(is_wanted)));
}
