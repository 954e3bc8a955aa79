//! Menus that show a part of their children.

use flipstage_core::draw::{Easel, Space, convert_point};
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::math::{Affine2, Vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::layout::{Placed, inset};
use super::operate::Hand;
use super::style::outline;
use super::tree::{self, Tree};
use super::{Focused, Menu, MenuStyle};

/// The room that is kept for the bar, which takes half of it.
pub(super) const GUTTER: f32 = 8.0;
/// A hand that moves this far scrolls or drags, and no longer clicks.
pub(super) const SLACK: f32 = 5.0;

/// Has a [`Menu`] scroll when its children are longer than it: than its [`Layout`](super::Layout)
/// allows, or the screen. The wheel, a drag, its bar and the page keys move it, and it follows the focus.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// let levels = scene![
///     Menu::column(),
///     Scroll::default(),
///     Layout::new().max_height(120.0),
///     for level in 1..=20 { [MenuButton::new(level)] },
/// ];
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Menu = Menu::column(), Grip)]
pub struct Scroll {
    /// How far it is from its start. The menu keeps this within its limits, so infinity is the end.
    pub offset: f32,
}

#[derive(Component, Clone, Copy, Default)]
pub(super) struct Grip(pub Option<Hold>);

/// A hand that went down on the menu.
#[derive(State, Clone, Copy)]
pub(super) struct Hold {
    pub hand: Hand,
    /// Where along the menu, and at which offset.
    from: (f32, f32),
    is_on_bar: bool,
    is_moving: bool,
}

/// A menu that has something to scroll to.
pub(super) struct Scroller {
    entity: Entity,
    pub flow: Vec2,
    placed: Placed,
    pub offset: f32,
}

impl Scroller {
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let (offset, flow) = (world.get::<Scroll>(entity)?.offset, world.get::<Menu>(entity)?.flow);
        let placed = Placed::of(world, entity);
        (placed.overflow > 0.0).then_some(Self { entity, flow, placed, offset })
    }

    /// The innermost one that is this node, or holds it.
    pub fn around(world: &World, entity: Entity) -> Option<Self> {
        tree::line(world, entity).find_map(|it| Self::of(world, it))
    }

    pub fn entity(&self) -> Entity {
        self.entity
    }

    pub fn length(&self) -> f32 {
        self.placed.size.dot(self.flow.abs())
    }

    /// Where it would be after moving so far, unless that is where it is.
    pub fn after(&self, distance: f32) -> Option<f32> {
        Some((self.offset + distance).max(0.0).min(self.placed.overflow))
            .filter(|it| *it != self.offset)
    }

    /// Returns whether it moved.
    pub fn shift(&self, world: &mut World, distance: f32) -> bool {
        let moved = self.after(distance).zip(world.get_mut::<Scroll>(self.entity));
        moved.map(|(offset, scroll)| scroll.offset = offset).is_some()
    }

    /// What a notch of the wheel or a key moves it by.
    pub fn step(&self, world: &World) -> f32 {
        (MenuStyle::of(world, self.entity).text_size * 3.0).min(self.length() / 2.0).ceil()
    }

    fn thumb(&self) -> f32 {
        let length = self.length();
        (length * length / (length + self.placed.overflow)).max(GUTTER).min(length - 1.0).round()
    }

    /// From the middle to the side that the bar is on.
    fn side(&self) -> Vec2 {
        self.flow.perp().abs() * Vec2::new(1.0, -1.0)
    }

    fn local(&self, world: &World, point: Vec2) -> Vec2 {
        convert_point(world, point, Space::Screen, self.entity).unwrap_or_default()
            - self.placed.center
    }

    pub fn is_bar_at(&self, world: &World, point: Vec2) -> bool {
        self.local(world, point).dot(self.side())
            >= self.placed.size.dot(self.side().abs()) / 2.0 - GUTTER
    }

    pub fn grip(&self, world: &mut World, hand: Hand, point: Vec2) {
        let (along, is_on_bar) =
            (self.local(world, point).dot(self.flow), self.is_bar_at(world, point));
        // A press beside the thumb brings its middle there.
        let from = match is_on_bar && (along - self.thumb_middle()).abs() > self.thumb() / 2.0 {
            true => self.thumb_middle(),
            false => along,
        };
        let hold = Hold { hand, from: (from, self.offset), is_on_bar, is_moving: is_on_bar };
        world.get_mut(self.entity).into_iter().for_each(|grip| *grip = Grip(Some(hold)));
    }

    fn thumb_middle(&self) -> f32 {
        (self.length() - self.thumb()) * (self.offset / self.placed.overflow - 0.5)
    }
}

/// Moves the menu that the hand holds, and returns whether it has come to do that.
pub(super) fn drag(world: &mut World, hand: Hand, point: Vec2) -> bool {
    let held = |(entity, grip): (Entity, &Grip)| {
        Some((Scroller::of(world, entity)?, grip.0.filter(|hold| hold.hand == hand)?))
    };
    let Some((it, mut hold)) = world.query::<(Entity, &Grip)>().into_iter().find_map(held) else {
        return false;
    };
    let moved = it.local(world, point).dot(it.flow) - hold.from.0;
    hold.is_moving |= moved.abs() > SLACK;
    if hold.is_moving {
        let rate =
            if hold.is_on_bar { it.placed.overflow / (it.length() - it.thumb()) } else { -1.0 };
        it.shift(world, hold.from.1 + moved * rate - it.offset);
        world.get_mut(it.entity).into_iter().for_each(|grip| *grip = Grip(Some(hold)));
    }
    hold.is_moving
}

/// Scrolls the menus around a node until it shows, and returns whether any moved. The first and the
/// last control also bring in what lies beyond them.
pub(super) fn reveal(world: &mut World, tree: &Tree, node: Entity) -> bool {
    let (size, mut center, mut has_moved) = (Placed::of(world, node).size, Vec2::ZERO, false);
    let line: Vec<Entity> = tree::line(world, node).collect();
    for pair in line.windows(2) {
        center += world.get::<Transform>(pair[0]).map_or(Vec2::ZERO, |it| it.position);
        let (Some(it), Some(menu)) = (Scroller::of(world, pair[1]), world.get(pair[1])) else {
            continue;
        };
        let along = (center - it.placed.center).dot(it.flow);
        let room = (it.length() - size.dot(it.flow.abs())) / 2.0;
        let room = (room - inset(world, it.entity, menu).dot(it.flow.abs())).max(0.0);
        let inside = tree.index_of(it.entity).map(|at| tree.choices(world, at..tree.items[at].end));
        let wish = match inside.as_deref() {
            Some([first, ..]) if *first == node => -it.offset,
            Some([.., last]) if *last == node => it.placed.overflow - it.offset,
            _ => 0.0,
        };
        let distance =
            it.after(wish.max(along - room).min(along + room)).map_or(0.0, |to| to - it.offset);
        has_moved |= it.shift(world, distance);
        center -= it.flow * distance;
    }
    has_moved
}

pub(super) fn draw_bar(easel: &mut Easel<'_>, place: Affine2, style: &MenuStyle) {
    let Some(it) = Scroller::of(easel.world(), easel.entity()) else { return };
    let is_focused = easel.world().has::<Focused>(it.entity);
    let thumb = if is_focused { style.filling } else { style.panel.text.with_alpha(150) };
    let aside = it.side() * (it.placed.size.dot(it.side().abs()) - GUTTER / 2.0) / 2.0;
    for (along, length, color) in
        [(0.0, it.length(), style.track), (it.thumb_middle(), it.thumb(), thumb)]
    {
        let size = it.flow.abs() * length + it.side().abs() * GUTTER / 2.0;
        let at = place * Affine2::from_translation(aside + it.flow * along);
        easel.shape(at, &outline(size, style.corner_radius).fill(color));
    }
}
