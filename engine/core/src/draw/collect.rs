//! Turning a world into a display list.

use super::boxes::Boxes;
use super::camera::{Lens, camera_in_use};
use super::compose::BORDER;
use super::node_kind::{Painter, Painters};
use super::order::{Depth, Order};
use super::place::Place;
use super::raster::{Entry, Item};
use super::walk::{Inherited, Node, Walk};
use super::{
    Bounds, DisplayList, Hidden, Hud, Shape, SortByY, Sprite, Styled, Text, Viewport, sketch,
    sort_by_y,
};
use crate::Error;
use crate::ecs::{Children, Entity, Has, Or, Parent, With, Without, World};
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
    /// Children that are being sorted by y.
    turns: Vec<(u64, Entity)>,
    pub(super) boxes: Boxes,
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
        let roots = world.query_filtered::<Entity, (MayShow, Without<Parent>)>().into_iter();
        self.roots.clear();
        let with_age = |root| Some((world.spawn_order(root)?, root));
        if let Some(only) = scope.only {
            let roots = only.iter().copied().filter(|it| world.parent(*it).is_none());
            self.roots.extend(roots.filter_map(with_age));
        } else if scope.root.is_none() {
            self.roots.extend(roots.filter_map(with_age));
        }
        self.roots.sort_unstable();
        self.order.clear();
        let camera = camera_in_use(world).map(|(camera, _)| camera);
        let mut walk = Walk { world, painters, scope, list, order: &mut self.order };
        let first = Inherited::root(scope.sees);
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
            match (walk.visit(entity, node, above, &mut self.boxes), children) {
                (Ok(own), Some(children)) => {
                    let passed = if scope.viewport.or(camera) == Some(entity) {
                        own.on_camera()
                    } else if camera == Some(entity) || is_styled && world.has::<Viewport>(entity) {
                        own.on_another_camera()
                    } else {
                        own
                    };
                    let is_sorted = is_styled && world.has::<SortByY>(entity);
                    if is_sorted || scope.only.is_some() {
                        let order = (world, scope.only, is_sorted.then_some(passed.place));
                        take_turns(order, children, &mut self.turns);
                        self.waiting.extend(self.turns.iter().rev().map(|it| (it.1, passed)));
                    } else {
                        self.waiting.extend(children.iter().rev().map(|child| (child, passed)));
                    }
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

/// Lists those of the children that are among `only`, by y if their parent's place is given.
#[inline(never)]
fn take_turns(
    (world, only, parent): (&World, Option<&[Entity]>, Option<Place>),
    children: &Children,
    turns: &mut Vec<(u64, Entity)>,
) {
    let wanted =
        children.iter().filter(|it| only.is_none_or(|only| only.binary_search(it).is_ok()));
    turns.clear();
    turns.extend(wanted.enumerate().map(|(index, child)| {
        let by_y = parent.map(|it| sort_by_y::turn(world, &it.transform, child, index));
        (by_y.unwrap_or(index as u64), child)
    }));
    turns.sort_unstable();
}
