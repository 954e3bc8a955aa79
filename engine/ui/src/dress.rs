//! Showing widgets as their views have them, and painting panels and backdrops.

use flipstage_core::Error;
use flipstage_core::draw::{Easel, NodeKind, Screen, Shape};
use flipstage_core::ecs::{Component, Entity, Mount, Node, World};
use flipstage_core::math::Affine2;
use flipstage_core::transform::Transform;

use super::container::Panel;
use super::focus::{self, Cursor};
use super::layout::Placed;
use super::operate::Handling;
use super::style::outline;
use super::tree::{self, Tree};
use super::{Look, Menu, MenuStyle, scroll, widget};

#[derive(Component, Clone, Default)]
pub(super) struct Dress {
    /// Whether it looks focused.
    pub is_lit: bool,
    mount: Option<Mount>,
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
            let Some(dress) = world.get_mut::<Dress>(entity) else { continue };
            dress.is_lit = is_lit;
            let look = Look::of(world, entity);
            let node = match widget::of(world, entity) {
                Some(_) if world.has::<Menu>(entity) => look.plate(),
                Some(widget) => widget.view(&look),
                None => Node::new(),
            };
            let shown = show(world, entity, |it: &mut Dress| &mut it.mount, node.with(Dressed));
            shown.map_err(|error| error.within(widget::title(world, entity)))?;
        }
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
