//! Showing widgets as their views have them, and painting panels and backdrops.

use flipstage_core::Error;
use flipstage_core::draw::{Easel, NodeKind, Screen, Shape, Sprite, Text};
use flipstage_core::ecs::{Component, Entity, Mount, Node, World, scene};
use flipstage_core::math::Affine2;
use flipstage_core::state::same;
use flipstage_core::transform::Transform;

use super::container::Panel;
use super::focus::{self, Cursor};
use super::layout::Placed;
use super::operate::Handling;
use super::style::outline;
use super::tree::{self, Tree};
use super::{Look, Menu, MenuButton, MenuStyle, scroll, widget};

/// No widget requires it, since a view would then take it away, and leave what it showed.
#[derive(Component, Clone, Default)]
pub(super) struct Dress {
    /// Whether it looks focused.
    pub is_lit: bool,
    mount: Option<Mount>,
    #[state(skip)]
    worn: Node,
}

/// Keeps a view from taking the transform away with the last thing that it describes.
#[derive(Component, Clone)]
#[require(Transform)]
struct Dressed;

pub(super) fn dress(world: &mut World, trees: &[Tree]) -> Result<(), Error> {
    let reach = tree::reach(world, trees);
    let active = focus::active(world, &trees[..reach]).map(Tree::root);
    for (depth, tree) in trees.iter().enumerate() {
        let focus = Cursor::of(world, tree.root()).widget.filter(|_| active == Some(tree.root()));
        for entity in tree.items.iter().map(|item| item.entity) {
            let is_over =
                depth < reach && world.get(entity).is_some_and(|it: &Handling| it.is_over);
            let is_lit = focus.map_or(is_over, |focus| focus == entity);
            match world.get_mut::<Dress>(entity) {
                Some(dress) => dress.is_lit = is_lit,
                None => {
                    let Some(_) = widget::of(world, entity) else { continue };
                    world.insert(entity, Dress { is_lit, ..Dress::default() })?;
                }
            }
            let look = Look::of(world, entity);
            let node = match widget::of(world, entity) {
                Some(_) if world.has::<Menu>(entity) => look.plate(),
                Some(widget) => widget.view(&look),
                None => Node::new(),
            };
            wear(world, entity, node)
                .map_err(|error| error.within(widget::title(world, entity)))?;
        }
    }
    Ok(())
}

/// A widget's own shape and text are its view's, whatever else has written them.
fn wear(world: &mut World, entity: Entity, node: Node) -> Result<(), Error> {
    let node = node.with(Dressed);
    world.get_mut(entity).into_iter().for_each(|it: &mut Dress| it.worn = node.clone());
    show(world, entity, |it: &mut Dress| &mut it.mount, node.clone())?;
    if !world.is_alive(entity) {
        return Ok(());
    }
    node.get::<Shape>().map(|it| world.insert_if_neq(entity, it.clone())).transpose()?;
    node.get::<Text>().map(|it| world.insert_if_neq(entity, it.clone())).transpose()?;
    match node.get::<Sprite>() {
        Some(it) => world.insert_if_neq(entity, it.clone()).map(drop),
        None if world.has::<Sprite>(entity) && world.has::<MenuButton>(entity) => {
            world.remove::<Sprite>(entity)
        }
        None => Ok(()),
    }
}

/// Takes its looks off each node that is no longer a widget, or has become a menu. Those that the
/// game has given it since stay.
pub(super) fn undress(world: &mut World) -> Result<(), Error> {
    fn given<T: Component>(world: &World, entity: Entity, worn: &Node) -> Option<T> {
        world
            .get::<T>(entity)
            .filter(|it| worn.get::<T>().is_none_or(|own| !same(own, *it)))
            .cloned()
    }
    let is_outgrown = |(entity, dress): &(Entity, &Dress)| {
        widget::of(world, *entity).is_none()
            || world.has::<Menu>(*entity) && dress.worn.children().next().is_some()
    };
    let kept = |(entity, Dress { worn, .. }): (Entity, &Dress)| {
        let looks = scene![
            if let Some(it) = given::<Shape>(world, entity, worn) {
                it
            },
            if let Some(it) = given::<Sprite>(world, entity, worn) {
                it
            },
            if let Some(it) = given::<Text>(world, entity, worn) {
                it
            },
        ];
        (entity, looks)
    };
    let outgrown = world.query::<(Entity, &Dress)>().into_iter().filter(is_outgrown);
    for (entity, looks) in outgrown.map(kept).collect::<Vec<_>>() {
        wear(world, entity, looks)?;
        _ = world.remove::<Dress>(entity);
    }
    Ok(())
}

/// Shows a node on an entity, through the mount that one of its components keeps.
pub(super) fn show<T: Component>(
    world: &mut World,
    entity: Entity,
    place: fn(&mut T) -> &mut Option<Mount>,
    node: Node,
) -> Result<(), Error> {
    world.in_one_go(|world| {
        let Some(holder) = world.get_mut(entity) else { return Ok(()) };
        let mut mount = place(holder).take().unwrap_or_else(|| Mount::on(entity));
        let outcome = mount.show(world, node).map(drop);
        if let Some(holder) = world.get_mut(entity) {
            *place(holder) = Some(mount);
        }
        outcome
    })
}

impl NodeKind for Menu {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        if let Some(color) = self.backdrop {
            let screen = world.res::<Screen>().size();
            easel.shape(easel.space(), &Shape::rect(screen.x, screen.y).fill(color));
        }
        let (style, Placed { center, size, .. }) =
            (MenuStyle::of(world, entity), Placed::of(world, entity));
        let place = easel.place() * Affine2::from_translation(center);
        match self.panel {
            Some(Panel::Plain(color)) => {
                easel.shape(place, &outline(size, style.corner_radius).fill(color));
            }
            Some(Panel::Themed) => {
                easel.shape(place, &style.panel.shape(size, style.corner_radius));
                style.panel.sprite_at(size).map_or(Ok(()), |it| easel.sprite(place, &it))?;
            }
            None => {}
        }
        scroll::draw_bar(easel, place, style);
        Ok(())
    }
}
