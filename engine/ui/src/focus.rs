//! Which button the keys and the pad are on, and how they move from it.

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::input::{Button, Controls, PadAxis, PadButton, Source};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::Menu;
use super::button::is_enabled;
use super::hit::is_on_frame;
use super::layout::Placed;
use super::tree::{self, Tree};

/// Marks the button that its menu's focus is on. Add it to a button to move the focus there, or
/// observe `Add<Focused>` to hear of each move.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focused;

/// What keys and pads do in a menu. The resource `Controls<MenuControl>` binds them, and the first
/// menu adds [the usual ones](Self::controls) unless the game has its own.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MenuControl {
    /// Moves the focus up.
    Up,
    /// Moves the focus down.
    Down,
    /// Moves the focus left.
    Left,
    /// Moves the focus right.
    Right,
    /// Moves the focus to the button that is written next, or while Shift is held, to the one before.
    Next,
    /// Clicks the button that has the focus.
    Confirm,
}

impl MenuControl {
    /// The arrows, WASD, the directional pad and the left stick move, and Tab goes to the next.
    /// Enter, Space and the pad's south button confirm.
    pub fn controls() -> Controls<Self> {
        use PadAxis::{LeftStickX, LeftStickY};
        let ways = [
            (Self::Up, Button::Up, Button::W, PadButton::Up, Source::Positive(LeftStickY)),
            (Self::Down, Button::Down, Button::S, PadButton::Down, Source::Negative(LeftStickY)),
            (Self::Left, Button::Left, Button::A, PadButton::Left, Source::Negative(LeftStickX)),
            (Self::Right, Button::Right, Button::D, PadButton::Right, Source::Positive(LeftStickX)),
        ];
        let controls =
            ways.into_iter().fold(Controls::new(), |all, (way, arrow, key, pad, stick)| {
                all.bind(way, arrow).bind(way, key).bind(way, pad).bind(way, stick)
            });
        (controls.bind(Self::Next, Button::Tab))
            .bind(Self::Confirm, Button::Enter)
            .bind(Self::Confirm, Button::NumpadEnter)
            .bind(Self::Confirm, Button::Space)
            .bind(Self::Confirm, PadButton::South)
    }
}

/// The button that keys and pads are on, if there is one. Enter clicks it if any of it is seen.
pub fn focused(world: &World) -> Option<Entity> {
    Cursor::of(world, active(world, &tree::reachable(world))?.root()).button
}

/// The focus of an outermost menu.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    pub button: Option<Entity>,
    /// The control that moved it last, and for how many ticks that has been held since.
    pub held: Option<(MenuControl, u32)>,
}

impl Cursor {
    pub fn of(world: &World, root: Entity) -> Self {
        world.get(root).copied().unwrap_or_default()
    }
}

/// The menu that keys and pads work: the foremost that has a focus, and a button on the frame.
pub(super) fn active<'a>(world: &World, trees: &'a [Tree]) -> Option<&'a Tree> {
    trees.iter().find(|tree| {
        Cursor::of(world, tree.root()).button.is_some()
            && tree.buttons(world).any(|button| is_on_frame(world, button))
    })
}

/// Leaves one enabled button marked, which is one that the game has newly marked if there is one.
pub(super) fn settle(world: &mut World, tree: &Tree) -> Result<(), Error> {
    let mut choices = tree.all_choices(world);
    // A menu that is about to fade or grow in keeps its focus.
    if choices.is_empty() {
        choices = tree.buttons(world).filter(|button| is_enabled(world, *button)).collect();
    }
    let last = Cursor::of(world, tree.root()).button;
    let marked = choices.iter().copied().filter(|button| world.get::<Focused>(*button).is_some());
    let chosen = marked.min_by_key(|button| Some(*button) == last);
    set(world, tree, chosen.or(choices.first().copied()))
}

pub(super) fn set(world: &mut World, tree: &Tree, button: Option<Entity>) -> Result<(), Error> {
    let button = button.filter(|_| tree.menu.takes_focus);
    let last = Cursor::of(world, tree.root()).button;
    if last != button
        && let Some(cursor) = world.get_mut::<Cursor>(tree.root())
    {
        cursor.button = button;
    }
    for &other in &tree.buttons(world).chain(last).collect::<Vec<Entity>>() {
        if Some(other) != button && world.get::<Focused>(other).is_some() {
            world.remove::<Focused>(other)?;
        }
    }
    let unmarked = button.filter(|it| world.is_alive(*it) && world.get::<Focused>(*it).is_none());
    unmarked.map_or(Ok(()), |button| world.insert(button, Focused))
}

/// The button that a control leads to from the focused one.
pub(super) fn neighbour(
    world: &World,
    tree: &Tree,
    control: MenuControl,
    is_shifted: bool,
) -> Option<Entity> {
    let from = Cursor::of(world, tree.root()).button?;
    let way = match control {
        MenuControl::Up => Vec2::Y,
        MenuControl::Down => Vec2::NEG_Y,
        MenuControl::Left => Vec2::NEG_X,
        MenuControl::Right => Vec2::X,
        MenuControl::Confirm => return None,
        MenuControl::Next => {
            let mut choices = tree.all_choices(world);
            if is_shifted {
                choices.reverse();
            }
            let after = choices.iter().skip_while(|button| **button != from).nth(1);
            return after.or(choices.first()).copied();
        }
    };
    let start = tree.items.iter().position(|item| item.entity == from)?;
    let centers = centers(world, tree);
    let distance = |index: &usize| {
        let half = Placed::of(world, tree.items[*index].entity).size.dot(way.abs()) / 2.0;
        let aside = (centers[*index] - centers[start]).perp_dot(way).abs();
        ((centers[*index].dot(way) - half) as i32, aside as i32)
    };
    let group = next_group(world, tree, start, way)?;
    let members = group..tree.items[group].end;
    let enabled = members.filter(|it| tree::is_choice(world, tree.items[*it].entity));
    enabled.min_by_key(distance).map(|index| tree.items[index].entity)
}

/// The next child with an enabled button in the innermost menu that has one this way. Past the
/// end, it is the first of the outermost menu that runs this way.
fn next_group(world: &World, tree: &Tree, start: usize, way: Vec2) -> Option<usize> {
    let (mut inner, mut first) = (start, None);
    while let Some(outer) = tree.items[inner].parent {
        let heading = world.get::<Menu>(tree.items[outer].entity)?.flow.dot(way);
        if heading != 0.0 {
            let has_choice = |it: &usize| !tree.choices(world, *it..tree.items[*it].end).is_empty();
            let mut groups: Vec<usize> = tree.children(outer).filter(has_choice).collect();
            if heading < 0.0 {
                groups.reverse();
            }
            if let Some(next) = groups.iter().skip_while(|group| **group != inner).nth(1) {
                return Some(*next);
            }
            first = groups.first().copied();
        }
        inner = outer;
    }
    first
}

/// Where each item is in the space of the outermost menu.
fn centers(world: &World, tree: &Tree) -> Vec<Vec2> {
    let mut centers: Vec<Vec2> = Vec::new();
    for item in &tree.items {
        let own = world.get::<Transform>(item.entity).map_or(Vec2::ZERO, |it| it.position);
        centers.push(item.parent.map_or(Vec2::ZERO, |parent| centers[parent] + own));
    }
    centers
}
