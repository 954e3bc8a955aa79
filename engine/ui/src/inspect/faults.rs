//! Finding what would keep a player from reading or working the interface.

use flipstage_core::Error;
use flipstage_core::draw::{
    Bounds, Crop, Mask, Patch, Place, Screen, Sight, Text, draw_order, raster,
};
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::{Affine2, Vec2, vec2};

use super::{ancestors, quoted, texts};
use crate::floating::Tip;
use crate::focus::{self, Cursor};
use crate::layout::text_bounds;
use crate::operate::takes_step;
use crate::scroll::Scroller;
use crate::tree::{self, Tree};
use crate::{Menu, MenuControl, Scroll, drag, hit, widget};

/// What is wrong with the interface as it stands, in each of the game's languages: text that is cut off,
/// overlaps other text, lies behind a panel or has letters that its font lacks, and controls that cannot
/// be seen, or reached with a pad's directions.
///
/// # Errors
/// If the views fail in one of the languages.
pub fn faults(world: &World) -> Result<Vec<String>, Error> {
    #[cfg(feature = "fluent")]
    if let Some(words) = world.get_res::<flipstage_language::Translations>() {
        use flipstage_core::tick::{ArrangeMenus, UpdateViews};
        let mut all = Vec::new();
        for language in words.languages() {
            let mut world = world.clone();
            world.res_mut::<flipstage_language::Translations>().set_language(language);
            world.run_schedule(UpdateViews).and_then(|()| world.run_schedule(ArrangeMenus))?;
            all.extend(present_faults(&world).into_iter().map(|it| format!("in {language}, {it}")));
        }
        return Ok(all);
    }
    Ok(present_faults(world))
}

fn present_faults(world: &World) -> Vec<String> {
    let (trees, mut faults) = (tree::reachable(world), Vec::new());
    let mut seen: Vec<(Entity, &Text, Bounds)> = Vec::new();
    for entity in texts(world, &trees) {
        let Some((text, ink)) = ink(world, entity) else { continue };
        let mut report =
            |fault: String| faults.push(format!("the text {} {fault}", quoted(text.as_str())));
        if !text.missing().is_empty() {
            report(format!(
                "has letters that its font lacks: {}",
                String::from_iter(text.missing())
            ));
        }
        let Some(shown) = confine(world, entity, ink, &mut report) else { continue };
        // What floats is meant to lie over other things.
        if world.has::<Tip>(entity) || drag::carried(world).is_some() {
            continue;
        }
        // The same words a little aside are a shadow or an outline.
        let is_twin = |it: &Text, area: Bounds| {
            it.as_str() == text.as_str() && area.center().distance(shown.center()) < 4.0
        };
        for (_, other, _) in seen
            .iter()
            .filter(|(_, it, area)| overlap(*area, shown).is_some() && !is_twin(it, *area))
        {
            report(format!("overlaps the text {}", quoted(other.as_str())));
        }
        let is_cover = |it: &Entity| {
            (widget::is_control(world, *it)
                || world.get(*it).is_some_and(|it: &Menu| it.panel.is_some()))
                && draw_order(world, *it, entity).is_gt()
                && overlap(hit::screen_box(world, *it), shown).is_some()
                && hit::is_on_frame(world, *it)
        };
        let others =
            trees.iter().filter(|tree| ancestors(world, entity).all(|it| it != tree.root()));
        if let Some(cover) = others.flat_map(|tree| &tree.items).map(|it| it.entity).find(is_cover)
        {
            report(format!("lies behind {}", widget::title(world, cover)));
        }
        seen.push((entity, text, shown));
    }
    let active = focus::active(world, &trees);
    for tree in &trees {
        let reached = if active.is_some_and(|it| it.root() == tree.root()) {
            reach(world, tree)
        } else {
            Vec::new()
        };
        for entity in tree.all_choices(world) {
            let has_shortcut =
                widget::of(world, entity).is_some_and(|it| !it.shortcuts().is_empty());
            if Scroller::around(world, entity).is_none() && !hit::is_seen(world, entity) {
                faults.push(format!("{} cannot be seen", widget::title(world, entity)));
            } else if !has_shortcut && !reached.contains(&entity) {
                faults.push(format!(
                    "the focus cannot reach {}, which has no shortcut",
                    widget::title(world, entity)
                ));
            }
        }
    }
    faults
}

/// A text that is not blank or faded out, and its box on the screen less the room between lines.
fn ink(world: &World, entity: Entity) -> Option<(&Text, Bounds)> {
    let text = world.get::<Text>(entity).filter(|it| !it.as_str().trim().is_empty())?;
    let area = text_bounds(text)?;
    Sight::of(world, entity, Patch::Box(area)).ok()?;
    let slack = vec2(0.0, text.size * 0.15).min(area.size() / 4.0);
    Some((text, Bounds::new(area.min + slack, area.max - slack).transformed(place(world, entity))))
}

/// Reports the first box around a text that it does not fit in, and gives the part of it that shows.
fn confine(
    world: &World,
    text: Entity,
    mut ink: Bounds,
    report: &mut dyn FnMut(String),
) -> Option<Bounds> {
    let half = world.res::<Screen>().size() / 2.0;
    let mut boxes = Vec::new();
    for node in ancestors(world, text).take_while(|it| Place::of(world, *it).is_hud) {
        // Along this, the text may pass out of the box.
        let is_in_field = ancestors(world, node).any(|it| widget::is_field(world, it));
        let flow =
            world.get::<Menu>(node).filter(|_| world.has::<Scroll>(node)).map(|it| it.flow.abs());
        let free = flow.unwrap_or(if is_in_field { Vec2::X } else { Vec2::ZERO });
        if world.has::<Menu>(node) || widget::of(world, node).is_some() {
            boxes.push((
                hit::screen_box(world, node),
                free,
                format!("does not fit in {}", widget::title(world, node)),
            ));
        }
        if let Some(Crop { mask: Mask::Shape(shape), transform, is_inverted: false, .. }) =
            world.get(node)
        {
            let area =
                raster::Item::from(shape.clone()).bounds(place(world, node) * transform.affine());
            boxes.extend(
                area.map(|area| {
                    (area, free, format!("is cropped by {}", widget::title(world, node)))
                }),
            );
        }
    }
    boxes.push((Bounds::new(-half, half), Vec2::ZERO, "runs off the screen".into()));
    for (area, free, fault) in boxes {
        let beyond = (area.min - ink.min).max(ink.max - area.max) * (1.0 - free);
        if beyond.max_element() > 0.5 {
            report(fault);
            break;
        }
        ink = overlap(ink, area)?;
    }
    Some(ink)
}

fn place(world: &World, node: Entity) -> Affine2 {
    Place::of(world, node).transform.affine()
}

fn overlap(one: Bounds, other: Bounds) -> Option<Bounds> {
    let (min, max) = (one.min.max(other.min), one.max.min(other.max));
    ((max - min).min_element() > 0.5).then_some(Bounds { min, max })
}

/// Where the four directions lead from the focus.
fn reach(world: &World, tree: &Tree) -> Vec<Entity> {
    use MenuControl::{Down, Left, Right, Up};
    let mut reached = Vec::from_iter(Cursor::of(world, tree.root()).widget);
    for index in 0.. {
        let Some(&from) = reached.get(index) else { break };
        // Text that scrolls lets go of the focus at its end.
        let is_kept = |it: &MenuControl| {
            !world.has::<Scroll>(from) && it.way().is_some_and(|way| takes_step(world, from, way))
        };
        for control in [Up, Down, Left, Right].into_iter().filter(|it| !is_kept(it)) {
            let next = focus::neighbour(world, tree, from, control, false);
            reached.extend(next.filter(|it| !reached.contains(it)));
        }
    }
    reached
}
