//! Long lists, of which only the rows in sight exist.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::draw::Screen;
use flipstage_core::ecs::{Component, Entity, Key, Mount, Node, With, Without, World, scene};
use flipstage_core::validate::blame;

use super::layout::{LONGEST, Placed, gap, inset};
use super::{Alignment, Focused, Menu, MenuStyle, Scroll, drag, dress, tree, widget};

type Describe = Arc<dyn Fn(usize) -> Node + Send + Sync>;

/// A column that scrolls, whose rows are described as they come into sight. So it costs the same
/// with ten thousand rows as with twenty. Give it a width with a [`Layout`](super::Layout).
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// let rows = List::new(10_000, 28.0, |row| scene![MenuButton::new(format!("Level {row}"))]);
/// let stage = Game::new("levels", 320, 180).spawn((rows, Layout::size(200.0, 140.0))).start(0)?;
/// assert!(stage.world().entity_count() < 12);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone)]
#[require(Menu = Menu::column().align(Alignment::Stretch), Scroll)]
pub struct List {
    count: usize,
    row_height: f32,
    #[state(skip)]
    describe: Describe,
}

impl List {
    /// So many rows of this height. `describe` gives the row with a number, counted from 0.
    pub fn new(
        count: usize,
        row_height: f32,
        describe: impl Fn(usize) -> Node + Send + Sync + 'static,
    ) -> Self {
        Self { count, row_height: (row_height / 2.0).ceil() * 2.0, describe: Arc::new(describe) }
    }

    /// How many rows it has.
    pub fn count(&self) -> usize {
        self.count
    }
}

impl fmt::Debug for List {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("List").field("count", &self.count).finish_non_exhaustive()
    }
}

/// The rows that exist, and what described them. A list does not require it, since a view would then
/// write it anew, or take it away and leave the rows.
#[derive(Component, Clone, Default)]
struct Rows {
    numbers: Vec<usize>,
    #[state(skip)]
    describe: Option<Describe>,
    mount: Option<Mount>,
}

#[derive(Component, Clone, Copy)]
struct Row(usize);

/// The number and the height of a node that is a row.
pub(super) fn row_of(world: &World, entity: Entity) -> Option<(usize, f32)> {
    Some((world.get::<Row>(entity)?.0, world.get::<List>(world.parent(entity)?)?.row_height))
}

/// Despawns the rows of each node that is no longer a list.
pub(super) fn empty(world: &mut World) -> Result<(), Error> {
    let former = world.query_filtered::<Entity, (With<Rows>, Without<List>)>();
    for entity in former.into_iter().collect::<Vec<_>>() {
        dress::show(world, entity, |it: &mut Rows| &mut it.mount, Node::new())?;
        _ = world.remove::<Rows>(entity);
    }
    Ok(())
}

/// Brings the rows of each list that is shown up to date, and returns whether any changed.
pub(super) fn fill(world: &mut World) -> Result<bool, Error> {
    let lists = world.query::<(Entity, &List)>().into_iter();
    let lists = lists.filter(|(entity, _)| tree::is_shown(world, *entity));
    let mut lists: Vec<_> = lists.map(|(entity, list)| (entity, list.clone())).collect();
    lists.sort_by_cached_key(|(entity, _)| world.spawn_order(*entity));
    let mut has_changed = false;
    for (entity, list) in lists {
        let numbers =
            needed(world, entity, &list).map_err(|it| blame(world.names(), entity, it))?;
        if world.is_alive(entity) && !world.has::<Rows>(entity) {
            world.insert(entity, Rows::default())?;
        }
        let Some(rows) = world.get_mut::<Rows>(entity) else { continue };
        if rows.numbers != numbers
            || rows.describe.as_ref().is_none_or(|it| !Arc::ptr_eq(it, &list.describe))
        {
            let node = scene![for &row in &numbers {
                [(list.describe)(row), Key(row), Row(row)]
            }];
            (rows.numbers, rows.describe, has_changed) = (numbers, Some(list.describe), true);
            dress::show(world, entity, |it: &mut Rows| &mut it.mount, node)?;
        }
    }
    Ok(has_changed)
}

/// Those in sight, and wherever the focus may go next: the first, the last, and around itself.
fn needed(world: &World, entity: Entity, list: &List) -> Result<Vec<usize>, Error> {
    let (Some(menu), Some(scroll)) = (world.get::<Menu>(entity), world.get::<Scroll>(entity))
    else {
        return Ok(Vec::new());
    };
    if menu.flow.x != 0.0 || menu.columns.is_some() {
        return Err(Error::invalid(
            "a `List` must be a column: for a grid, make each of its rows a `Menu::row()`",
        ));
    }
    let pitch = list.row_height + gap(menu, MenuStyle::of(world, entity));
    let total = pitch * list.count as f32;
    if !(pitch >= 1.0 && list.row_height > 0.0 && total <= LONGEST) {
        return Err(Error::invalid(format!(
            "its {} rows are {pitch} apart, but that must be at least 1, and at most {LONGEST} in all",
            list.count
        )));
    }
    let most = world.res::<Screen>().size().y;
    let height = Some(Placed::of(world, entity).size.y)
        .filter(|it| *it > 0.0)
        .unwrap_or(most)
        .min(4.0 * most);
    let top = (scroll.offset - inset(world, entity, menu).y).min(total - height).max(0.0);
    let in_sight = (top / pitch) as usize..=((top + height) / pitch) as usize;
    let held = world
        .query::<(Entity, &Focused)>()
        .into_iter()
        .map(|(it, _)| it)
        .chain(drag::carried(world));
    let held = held.filter_map(|node| {
        let row = tree::line(world, node).find(|it| world.parent(*it) == Some(entity))?;
        world.get::<Row>(row).map(|&Row(row)| row..=row)
    });
    let held: Vec<_> = held.collect();
    // The focus passes over headings and disabled rows, for up to a page.
    let idle = world.children(entity).filter(|it| !held.is_empty() && !holds_choice(world, *it));
    let idle: Vec<usize> = idle.filter_map(|it| Some(world.get::<Row>(it)?.0)).collect();
    let page = (height / pitch) as usize + 2;
    let widened = |it: RangeInclusive<usize>| {
        let back = (1..page).find(|far| !idle.contains(&it.start().wrapping_sub(*far)));
        let on = (1..page).find(|far| !idle.contains(&(it.end() + far)));
        it.start().saturating_sub(back.unwrap_or(page))..=it.end() + on.unwrap_or(page)
    };
    let around = held.into_iter().chain([in_sight]).flat_map(widened);
    let mut numbers: Vec<usize> = around.chain([0, list.count.saturating_sub(1)]).collect();
    numbers.retain(|row| *row < list.count);
    numbers.sort_unstable();
    numbers.dedup();
    Ok(numbers)
}

fn holds_choice(world: &World, node: Entity) -> bool {
    widget::is_enabled(world, node)
        || world.has::<Menu>(node) && world.children(node).any(|it| holds_choice(world, it))
}
