//! Giving buttons the look of their state, and painting panels and backdrops.

use flipstage_core::Error;
use flipstage_core::draw::{Easel, NodeKind, Screen, Shape, Sprite, Text};
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::{Affine2, Vec2};

use super::focus::{self, Cursor};
use super::layout::Placed;
use super::operate::Handling;
use super::tree::{self, Tree};
use super::{ButtonLook, Menu, MenuButton};

pub(super) fn dress(world: &mut World) -> Result<(), Error> {
    let trees = tree::shown(world);
    let reach = tree::reach(world, &trees);
    let active = focus::active(world, &trees[..reach]).map(Tree::root);
    for (depth, tree) in trees.iter().enumerate() {
        let focus = Cursor::of(world, tree.root()).button;
        for item in &tree.items {
            let Some(button) = world.get::<MenuButton>(item.entity) else { continue };
            let handling: Handling = world.get(item.entity).copied().unwrap_or_default();
            let is_lit = match active == Some(tree.root()) {
                true => focus == Some(item.entity),
                false => depth < reach && handling.is_over,
            };
            let style = item.style(world);
            let look = match () {
                () if !button.is_enabled() => &style.disabled,
                () if handling.hand.is_some() && handling.is_over => &style.pressed,
                () if is_lit => &style.focused,
                () => &style.normal,
            };
            let shown: Option<&Text> = world.get(item.entity);
            let text = match shown.filter(|shown| shown.as_str() == button.label()) {
                Some(shown) => style.dress(shown.restarted()),
                None => style.text(button.label()),
            };
            let text = text.color(look.text);
            put_on(world, item.entity, look, text)?;
        }
    }
    Ok(())
}

fn put_on(world: &mut World, button: Entity, look: &ButtonLook, text: Text) -> Result<(), Error> {
    let placed = Placed::of(world, button);
    let shape = match look.border {
        Some((color, width)) => outline(placed, width / 2.0).stroke(color, width),
        None => outline(placed, 0.0),
    };
    world.insert_if_neq(button, shape.fill(look.fill))?;
    world.insert_if_neq(button, text)?;
    match look.sprite.clone() {
        Some(sprite) => world
            .insert_if_neq(button, sprite.size(placed.size.x, placed.size.y).anchor(0.5, 0.5))
            .map(drop),
        None if world.get::<Sprite>(button).is_some() => world.remove::<Sprite>(button),
        None => Ok(()),
    }
}

fn outline(placed: Placed, inset: f32) -> Shape {
    let size = (placed.size - 2.0 * inset).max(Vec2::ZERO);
    match placed.corner_radius - inset {
        radius if radius > 0.0 => Shape::rounded_rect(size.x, size.y, radius),
        _ => Shape::rect(size.x, size.y),
    }
}

impl NodeKind for Menu {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        if let Some(color) = self.backdrop {
            let screen = world.res::<Screen>().size();
            easel.shape(easel.space(), &Shape::rect(screen.x, screen.y).fill(color));
        }
        if let Some(color) = self.panel {
            let placed = Placed::of(world, entity);
            let place = easel.place() * Affine2::from_translation(placed.center);
            easel.shape(place, &outline(placed, 0.0).fill(color));
        }
        Ok(())
    }
}
