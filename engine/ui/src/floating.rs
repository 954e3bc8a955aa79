//! What floats over all menus: a tooltip, or the picture of a widget that is carried.

use std::fmt::Display;

use flipstage_core::Error;
use flipstage_core::draw::{Align, Bounds, Hud, Screen, Text};
use flipstage_core::ecs::{Component, Entity, Mount, Name, Node, World, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::time::Time;
use flipstage_core::transform::Transform;

use super::drag::{self, Carried};
use super::focus::{self, Cursor};
use super::operate::Handling;
use super::tree::Tree;
use super::{Draggable, MenuStyle, hit};

/// Explains a widget, once the pointer or the keys have rested on it for half a second.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// let potion = scene![MenuButton::new("Potion"), Tooltip::new("Heals two hearts")];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Tooltip(Text);

impl Tooltip {
    /// Anything that prints.
    pub fn new(content: impl Display) -> Self {
        Self(Text::new(content))
    }

    /// A text with spans. The theme gives its font, size and colour.
    pub fn rich(text: Text) -> Self {
        Self(text)
    }
}

/// Marks the node that shows a tooltip.
#[derive(Component, Clone)]
pub(super) struct Tip;

#[derive(Component, Clone, Default)]
struct Floating {
    mount: Mount,
    /// The widget whose tooltip is due, and for how many ticks.
    subject: Option<(Entity, u32)>,
    is_shown: bool,
}

/// In front of any menu.
const Z: f32 = 1e6;

pub(super) fn float(world: &mut World, reachable: &[Tree]) -> Result<(), Error> {
    let is_reachable = |node: Entity| reachable.iter().any(|tree| tree.index_of(node).is_some());
    if drag::carried(world).is_some_and(|it| !(is_reachable(it) && world.has::<Draggable>(it))) {
        drag::put_down(world, None)?;
    }
    let cursor = focus::active(world, reachable).map(|tree| Cursor::of(world, tree.root()));
    let is_pointed = |entity: &Entity| {
        world.has::<Tooltip>(*entity)
            && world.get(*entity).is_some_and(|it: &Handling| it.is_over && it.hand.is_none())
    };
    let inside_out = reachable.iter().flat_map(|tree| tree.items.iter().rev());
    let subject = match cursor.filter(|it| it.is_steered) {
        Some(cursor) => cursor.widget.filter(|it| world.has::<Tooltip>(*it)),
        None => inside_out.map(|item| item.entity).find(is_pointed),
    };
    let (last, was_shown) =
        world.get_res().map_or((None, false), |it: &Floating| (it.subject, it.is_shown));
    let waited =
        |entity: Entity| last.filter(|it| it.0 == entity).map_or(0, |it| it.1.saturating_add(1));
    let subject = subject.map(|entity| (entity, waited(entity)));
    let due = subject.filter(|(_, ticks)| *ticks >= world.res::<Time>().rate() / 2);
    let node = match drag::carried(world) {
        Some(entity) => ghost(world, entity, cursor.and_then(|it| it.widget)),
        None => due.and_then(|(entity, _)| tip(world, entity)),
    };
    if node.is_none() && subject.or(last).is_none() && !was_shown {
        return Ok(());
    }
    world.in_one_go(|world| {
        let mut mount = world
            .get_res_mut()
            .map(|it: &mut Floating| std::mem::take(&mut it.mount))
            .unwrap_or_default();
        let is_shown = node.is_some();
        let outcome = match node {
            Some(node) => {
                mount.show(world, scene![Hud, Transform::IDENTITY.z(Z), [node]]).map(drop)
            }
            None => {
                mount.clear(world);
                Ok(())
            }
        };
        world.insert_resource(Floating { mount, subject, is_shown });
        outcome
    })
}

fn ghost(world: &World, entity: Entity, focus: Option<Entity>) -> Option<Node> {
    let at = world.get::<Carried>(entity)?.0.or_else(|| Some(hit::screen_box(world, focus?).max));
    let ghost = world.get::<Draggable>(entity)?.ghost.clone();
    Some(scene![Transform::at(at?.round()), Name::new("dragged"), [ghost]])
}

/// It lies under its widget if there is room, and otherwise over it.
fn tip(world: &World, entity: Entity) -> Option<Node> {
    let (style, screen) = (MenuStyle::of(world, entity), world.res::<Screen>().size());
    let text = style.dress(world.get::<Tooltip>(entity)?.0.clone()).color(style.panel.text);
    let text = text.align(Align::Center).wrap((style.text_size * 16.0).min(screen.x * 0.8));
    let size = (text.measure() / 2.0 + style.margin * vec2(1.0, 0.75)).ceil() * 2.0;
    let (Bounds { min, max }, room) =
        (hit::screen_box(world, entity), ((screen - size) / 2.0).max(Vec2::ZERO));
    let below = min.y - style.gap - size.y / 2.0;
    let y = if below >= -room.y { below } else { max.y + style.gap + size.y / 2.0 };
    let at = vec2(min.x.midpoint(max.x), y).max(-room).min(room).round();
    let plate = style.panel.plate(size, style.corner_radius);
    hit::is_on_frame(world, entity)
        .then(|| scene![Transform::at(at), Name::new("tooltip"), Tip, plate, text])
}
