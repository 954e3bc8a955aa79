//! Saying in taffy's terms what each node of a menu asks for.

use flipstage_core::Error;
use flipstage_core::draw::Bounds;
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::Vec2;
use flipstage_core::validate::blame;
use taffy::prelude::{auto, fr, length, percent};
use taffy::{AlignContent, AlignItems, FlexDirection, Rect, Size, Style};

use super::solver::{Cell, Content, even};
use super::{Alignment, LONGEST, Layout, looks_bounds};
use crate::tree::Tree;
use crate::{Look, Menu, MenuButton, MenuStyle, Scroll, list, scroll, widget};

/// A cell for each item. One that has nothing to show is no cell's child, and so takes no room.
pub(super) fn cells<'a>(world: &'a World, tree: &Tree) -> Result<Vec<Cell<'a>>, Error> {
    let mut cells: Vec<Cell<'a>> = Vec::with_capacity(tree.items.len());
    for (index, item) in tree.items.iter().enumerate() {
        let content = content(world, item.entity);
        if let (Some(parent), Some(_)) = (item.parent, content) {
            cells[parent].children.push(index.into());
        }
        let content = content.unwrap_or(Content::Fixed(Vec2::ZERO));
        check(world, item.entity, content).map_err(|it| blame(world.names(), item.entity, it))?;
        let (children, cache, layout) = Default::default();
        cells.push(Cell { style: style(world, item.entity), content, children, cache, layout });
    }
    for (index, item) in tree.items.iter().enumerate().rev() {
        let Some(&menu) = world.get::<Menu>(item.entity) else { continue };
        let children: Vec<_> = cells[index].children.iter().map(|it| usize::from(*it)).collect();
        let entities = children.iter().map(|child| (*child, tree.items[*child].entity));
        fit_children(world, item.entity, menu, entities.collect(), &mut cells);
        // A menu can give way along its scrolling, and so must those around it.
        let style = &mut cells[index].style;
        if style.min_size.width.is_auto() && scrolls(world, tree, index, Vec2::X) {
            style.min_size.width = length(0.0);
        }
        if scrolls(world, tree, index, Vec2::NEG_Y) {
            if style.min_size.height.is_auto() {
                style.min_size.height = length(0.0);
            }
            // Only a column shrinks its children's heights.
            let outer = item.parent.and_then(|it| world.get::<Menu>(tree.items[it].entity));
            if outer.is_some_and(|it| it.flow.x != 0.0 || it.columns.is_some())
                && style.size.height.is_auto()
                && style.max_size.height.is_auto()
            {
                style.max_size.height = percent(1.0);
            }
        }
    }
    Ok(cells)
}

/// Whether an item, or a menu in it, scrolls this way.
pub(super) fn scrolls(world: &World, tree: &Tree, index: usize, way: Vec2) -> bool {
    tree.items[index..tree.items[index].end].iter().any(|it| {
        world.has::<Scroll>(it.entity)
            && world.get(it.entity).is_some_and(|it: &Menu| it.flow == way)
    })
}

fn content(world: &World, entity: Entity) -> Option<Content<'_>> {
    match (world.get::<Menu>(entity), widget::of(world, entity)) {
        (Some(menu), _) => Some(if menu.columns.is_some() { Content::Grid } else { Content::Line }),
        (None, Some(widget)) => Some(Content::Widget(widget, Look::of(world, entity))),
        (None, None) => (looks_bounds(world, entity).map(Bounds::size))
            .or(world.get::<Layout>(entity).map(|_| Vec2::ZERO))
            .map(Content::Fixed),
    }
}

pub(super) fn asked(world: &World, entity: Entity) -> Layout {
    let layout: Layout = world.get(entity).copied().unwrap_or_default();
    let size = world.get::<MenuButton>(entity).and_then(|button| button.size);
    size.map_or(layout, |size| layout.width(size.x).height(size.y))
}

fn check(world: &World, entity: Entity, content: Content<'_>) -> Result<(), Error> {
    let (it, style) = (asked(world, entity), MenuStyle::of(world, entity));
    let size = match content {
        Content::Fixed(size) => size,
        Content::Widget(widget, look) => widget.measure(&look, None),
        Content::Line | Content::Grid => Vec2::ZERO,
    };
    let menu = world.get::<Menu>(entity);
    if menu.is_some_and(|menu| menu.columns.is_some_and(|it| !(1..=1_000).contains(&it))) {
        return Err(Error::invalid("a grid must have from 1 to 1,000 columns"));
    }
    let own = [it.width, it.height, it.min_width, it.min_height, it.max_width, it.max_height];
    let spaces = menu.map(|it| [gap(it, style), inset(world, entity, it).abs().element_sum()]);
    let spaces = spaces.into_iter().flatten().chain([style.margin]).map(f32::abs);
    let mut lengths = own.into_iter().flatten().chain(size.to_array()).chain(spaces);
    match lengths.find(|length| !(0.0..=LONGEST).contains(length)) {
        Some(length) => Err(Error::invalid(format!(
            "it has a length of {length} in a menu, but that must be finite, and from 0 to \
             {LONGEST}: check its own size, and the lengths in the `MenuStyle`"
        ))),
        None => Ok(()),
    }
}

fn style(world: &World, entity: Entity) -> Style {
    let it = asked(world, entity);
    let bound = |side: Option<f32>| side.map_or(auto(), |side| length(even(side)));
    let side = |side: Option<f32>, is_full: bool| match side {
        _ if is_full => percent(1.0),
        Some(side) => length(even(side)),
        None => auto(),
    };
    let own = Style {
        size: Size {
            width: side(it.width, it.is_full_width),
            height: side(it.height, it.is_full_height),
        },
        min_size: Size { width: bound(it.min_width), height: bound(it.min_height) },
        max_size: Size { width: bound(it.max_width), height: bound(it.max_height) },
        flex_grow: it.grows.into(),
        align_self: it.align.map(across),
        ..Style::DEFAULT
    };
    let Some(menu) = world.get::<Menu>(entity) else { return own };
    let (inset, gap) = (inset(world, entity, menu), gap(menu, MenuStyle::of(world, entity)));
    let gutter =
        menu.flow.perp().abs() * world.get::<Scroll>(entity).map_or(0.0, |_| scroll::GUTTER);
    let padding =
        Rect { left: inset.x, right: inset.x + gutter.x, top: inset.y, bottom: inset.y + gutter.y };
    Style {
        flex_direction: if menu.flow.x == 0.0 { FlexDirection::Column } else { FlexDirection::Row },
        grid_template_columns: vec![fr(1.0); menu.columns.unwrap_or(0)],
        padding: padding.map(length),
        gap: Size { width: length(gap), height: length(gap) },
        align_items: across(menu.align),
        justify_items: across(menu.align),
        align_content: if menu.columns.is_some() {
            AlignContent::START
        } else {
            AlignContent::STRETCH
        },
        justify_content: match menu.justify {
            Alignment::Start => AlignContent::START,
            Alignment::Center => AlignContent::SAFE_CENTER,
            Alignment::End => AlignContent::SAFE_END,
            Alignment::Stretch => AlignContent::SPACE_BETWEEN,
        },
        ..own
    }
}

/// Sets what depends on the menu that a node is in.
fn fit_children(
    world: &World,
    entity: Entity,
    menu: Menu,
    children: Vec<(usize, Entity)>,
    cells: &mut [Cell<'_>],
) {
    let (is_column, mut widest) = (menu.flow.x == 0.0, 0.0_f32);
    let across = |child: Entity| {
        let it = asked(world, child);
        if is_column { it.width.or(it.min_width) } else { it.height.or(it.min_height) }
    };
    let is_even = |child: Entity| widget::is_control(world, child) && across(child).is_none();
    for &(index, _) in children.iter().filter(|(_, child)| is_even(*child)) {
        if let Content::Widget(widget, look) = cells[index].content {
            widest = widest.max(even(widget.measure(&look, None).dot(menu.flow.perp().abs())));
        }
    }
    let mut next_row = 0;
    for (index, child) in children {
        let (it, style) = (asked(world, child), &mut cells[index].style);
        let is_fixed = if is_column { it.height.is_some() } else { it.width.is_some() };
        style.flex_shrink = f32::from(!is_fixed && !world.has::<Scroll>(entity));
        if is_column && it.width.or(it.max_width).is_none() {
            style.max_size.width = percent(1.0);
        }
        match (is_even(child), menu.columns, is_column) {
            (false, ..) => {}
            (true, Some(_), _) => style.justify_self = Some(AlignItems::STRETCH),
            (true, None, true) => style.min_size.width = length(widest),
            (true, None, false) => style.min_size.height = length(widest),
        }
        if let Some((row, height)) = list::row_of(world, child) {
            let pitch = height + gap(&menu, MenuStyle::of(world, entity));
            style.size.height = length(height);
            style.min_size.width = length(0.0);
            style.margin.top = length(row.saturating_sub(next_row) as f32 * pitch);
            next_row = row + 1;
        }
    }
}

fn across(alignment: Alignment) -> AlignItems {
    match alignment {
        Alignment::Start => AlignItems::START,
        Alignment::Center => AlignItems::CENTER,
        Alignment::End => AlignItems::END,
        Alignment::Stretch => AlignItems::STRETCH,
    }
}

pub(crate) fn gap(menu: &Menu, style: &MenuStyle) -> f32 {
    menu.gap.unwrap_or(style.gap)
}

/// The room between a menu's edges and its children.
pub(crate) fn inset(world: &World, entity: Entity, menu: &Menu) -> Vec2 {
    let style = MenuStyle::of(world, entity);
    match (menu.padding, menu.panel, widget::of(world, entity)) {
        (Some(padding), ..) => Vec2::splat(padding),
        (None, Some(_), _) => Vec2::splat(style.margin),
        (None, None, widget) => widget.map_or(Vec2::ZERO, |_| style.padding),
    }
}
