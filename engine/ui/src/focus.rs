//! Which widget the keys and the pad are on, and how they move from it.

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::input::{Button, Controls, PadAxis, PadButton, Source};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::Menu;
use super::hit::is_on_frame;
use super::layout::Placed;
use super::operate::Held;
use super::scroll::{self, Scroller};
use super::tree::{self, Tree};
use super::widget::is_enabled;

/// Marks the widget that its menu's focus is on. Add it to a widget to move the focus there, or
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

    pub(super) fn way(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::Y),
            Self::Down => Some(Vec2::NEG_Y),
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            Self::Next | Self::Confirm => None,
        }
    }
}

/// The widget that keys and pads are on, if there is one. Enter clicks it if any of it is seen.
pub fn focused(world: &World) -> Option<Entity> {
    Cursor::of(world, active(world, &tree::reachable(world))?.root()).widget
}

/// The focus of an outermost menu.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    pub widget: Option<Entity>,
    /// What was last taken, and for how many ticks that has been held since.
    pub held: Option<(Held, u32)>,
    /// Whether keys or a pad worked it since the pointer last moved.
    pub is_steered: bool,
    /// The field that was last pressed, until the focus, a press elsewhere or Escape leaves it.
    pub chosen_field: Option<Entity>,
}

impl Cursor {
    pub fn of(world: &World, root: Entity) -> Self {
        world.get(root).copied().unwrap_or_default()
    }
}

/// The menu that keys and pads work: the foremost that has a focus, and a control on the frame
/// or in a menu there that scrolls. One with a field that was pressed comes first.
pub(super) fn active<'a>(world: &World, trees: &'a [Tree]) -> Option<&'a Tree> {
    let is_at_hand = |control: Entity| {
        let scrollers = tree::line(world, control).filter(|it| Scroller::of(world, *it).is_some());
        is_on_frame(world, scrollers.last().unwrap_or(control))
    };
    let is_ready = |tree: &&Tree| {
        Cursor::of(world, tree.root()).widget.is_some() && tree.controls(world).any(is_at_hand)
    };
    let mut chosen = trees.iter().filter(|it| Cursor::of(world, it.root()).chosen_field.is_some());
    chosen.find(is_ready).or_else(|| trees.iter().find(is_ready))
}

/// Gives the keys to a field in an outermost menu, wherever that is, or takes them back.
pub(super) fn choose_field(world: &mut World, field: Option<(Entity, Entity)>) {
    for (root, cursor) in world.query_mut::<(Entity, &mut Cursor)>() {
        cursor.chosen_field = field.filter(|it| it.0 == root).map(|it| it.1);
    }
}

/// Leaves one enabled widget marked, which is one that the game has newly marked if there is one.
/// Returns whether a menu scrolled to show that.
pub(super) fn settle(world: &mut World, tree: &Tree) -> Result<bool, Error> {
    let mut choices = tree.all_choices(world);
    // A menu that is about to fade or grow in keeps its focus.
    if choices.is_empty() {
        choices = tree.controls(world).filter(|button| is_enabled(world, *button)).collect();
    }
    let last = Cursor::of(world, tree.root()).widget;
    let marked = choices.iter().copied().filter(|button| world.has::<Focused>(*button));
    let chosen = marked.min_by_key(|button| Some(*button) == last);
    let is_near =
        |it: &&Entity| Scroller::around(world, **it).is_none() || is_on_frame(world, **it);
    let focus = chosen.or_else(|| choices.iter().find(is_near).or(choices.first()).copied());
    set(world, tree, focus)?;
    Ok(chosen.is_some_and(|it| Some(it) != last && scroll::reveal(world, tree, it)))
}

/// Moves the focus as keys do: the widget is scrolled into sight, and a list gets the rows around it.
pub(super) fn go_to(world: &mut World, tree: &Tree, widget: Entity) -> Result<(), Error> {
    set(world, tree, Some(widget))?;
    if Scroller::around(world, widget).is_some() {
        scroll::reveal(world, tree, widget);
        super::place(world)?;
    }
    Ok(())
}

pub(super) fn set(world: &mut World, tree: &Tree, button: Option<Entity>) -> Result<(), Error> {
    let Cursor { widget: last, chosen_field, .. } = Cursor::of(world, tree.root());
    let button = button.filter(|it| tree.menu.takes_focus || chosen_field == Some(*it));
    if last != button
        && let Some(cursor) = world.get_mut::<Cursor>(tree.root())
    {
        (cursor.widget, cursor.chosen_field) =
            (button, chosen_field.filter(|it| Some(*it) == button));
    }
    for &other in &tree.controls(world).chain(last).collect::<Vec<Entity>>() {
        if Some(other) != button && world.get::<Focused>(other).is_some() {
            world.remove::<Focused>(other)?;
        }
    }
    let unmarked = button.filter(|it| world.is_alive(*it) && world.get::<Focused>(*it).is_none());
    unmarked.map_or(Ok(()), |button| world.insert(button, Focused))
}

/// The widget that a control leads to from another.
pub(super) fn neighbour(
    world: &World,
    tree: &Tree,
    from: Entity,
    control: MenuControl,
    is_shifted: bool,
) -> Option<Entity> {
    let way = match control.way() {
        Some(way) => way,
        None if control == MenuControl::Confirm => return None,
        None => {
            let mut choices = tree.all_choices(world);
            if is_shifted {
                choices.reverse();
            }
            let after = choices.iter().skip_while(|button| **button != from).nth(1);
            return after.or(choices.first()).copied();
        }
    };
    let start = tree.index_of(from)?;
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

/// The next child with an enabled control in the innermost menu that has one this way. Past the
/// end, it is the first of the outermost menu that runs this way.
fn next_group(world: &World, tree: &Tree, start: usize, way: Vec2) -> Option<usize> {
    let (mut inner, mut first) = (start, None);
    while let Some(outer) = tree.items[inner].parent {
        let menu = world.get::<Menu>(tree.items[outer].entity)?;
        let mut groups = in_line(tree, outer, menu, inner, way);
        groups
            .retain(|it| *it == inner || !tree.choices(world, *it..tree.items[*it].end).is_empty());
        if let Some(next) = groups.iter().skip_while(|group| **group != inner).nth(1) {
            return Some(*next);
        }
        first = groups.first().copied().or(first);
        inner = outer;
    }
    first
}

/// The children of a menu that lie along a way through one of them. In a grid, a last row that is
/// short is reached from every column.
fn in_line(tree: &Tree, parent: usize, menu: &Menu, child: usize, way: Vec2) -> Vec<usize> {
    let all: Vec<usize> = tree.children(parent).collect();
    let own = all.iter().position(|it| *it == child).unwrap_or_default();
    let mut line = match menu.columns.map(|columns| (all.chunks(columns.max(1)), columns.max(1))) {
        Some((rows, columns)) if way.x == 0.0 => {
            rows.map(|row| row[(own % columns).min(row.len() - 1)]).collect()
        }
        Some((mut rows, columns)) => rows.nth(own / columns).unwrap_or_default().to_vec(),
        None if menu.flow.dot(way) == 0.0 => Vec::new(),
        None => all,
    };
    if way.x - way.y < 0.0 {
        line.reverse();
    }
    line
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
