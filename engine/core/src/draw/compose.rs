//! From the nodes that each camera sees to a whole frame.
//!
//! All is collected in the game's units, and magnified last. So no kind of node and no overlay needs
//! to know the density.

use super::camera::Lens;
use super::collect::{Collector, Scope};
use super::raster::{Entry, Item};
use super::{
    Bounds, Color, DisplayList, Jolt, Monitor, Painters, Pane, Screen, Shader, Shape, Shift,
    Viewport, Wash,
};
use crate::Error;
use crate::ecs::{Entity, Without, World};
use crate::math::{Affine2, Vec2, vec2};
use crate::validate::{finite_vector, require};

/// The owner of the entry that parts the world's entries from the HUD's. It is never drawn.
pub(super) const BORDER: u64 = u64::MAX;

impl Collector {
    pub fn collect_all(
        &mut self,
        world: &World,
        list: &mut DisplayList,
        is_debugging: bool,
    ) -> Result<(), Error> {
        self.collect(world, list, true)?;
        if let (Some(shader), Some(owner)) = (world.get_res::<Shader>(), world.meta::<Screen>()) {
            let to_frame = around(world.res::<Screen>().size() / 2.0);
            shader.items(world).for_each(|it| {
                list.push(Entry::new(owner.to_bits(), to_frame, it).light_layers(0))
            });
        }
        let overlays = &world.res::<Painters>().overlays;
        overlays.iter().try_for_each(|add| add(world, list, is_debugging))?;
        magnify(world, list)
    }

    pub(super) fn collect(
        &mut self,
        world: &World,
        list: &mut DisplayList,
        has_sketch: bool,
    ) -> Result<(), Error> {
        let (screen, painters) = (world.res::<Screen>(), world.res::<Painters>());
        let (size, shift) = (screen.size(), Shift::total(world));
        self.boxes.reclaim(list);
        self.culler.iter_mut().for_each(|culler| culler.start_frame(world));
        list.set_size(size.x as u32, size.y as u32);
        list.set_background(screen.background);
        list.set_ambient(painters.ambient.and_then(|ambient| ambient(world)));
        let (to_frame, lens) = (around(size / 2.0 + vec2(shift.x, -shift.y)), Lens::of(world)?);
        let is_pixelated = screen.is_pixelated && screen.pixels_per_unit() > 1;
        let has_border = is_pixelated || !world.query::<&Viewport>().is_empty();
        let scope = Scope::of(&lens, to_frame, Bounds::new(Vec2::ZERO, size));
        let mut scope = Scope { has_sketch, has_border, ..scope };
        scope.jolt(jolt(world, lens.entity, true)?);
        if has_border && lens.is_replaced(world) {
            scope.sees = 0;
        }
        self.gather(world, &scope, &painters.nodes, list)?;
        if has_border {
            self.compose(world, &scope, is_pixelated, list)?;
        }
        if let Some(&Wash(color)) = world.get_res() {
            let cover = self.boxes.shapes.fill(Shape::rect(size.x, size.y).fill(color));
            let entry = Entry::new(screen_owner(world), around(size / 2.0), Item::Shape(cover));
            list.push(entry.light_layers(0));
        }
        Ok(())
    }

    /// Adds the entries again, with the pictures that are on monitors.
    pub(super) fn fill_monitors(
        &mut self,
        world: &World,
        entries: impl Iterator<Item = Entry>,
        has_sketch: bool,
        list: &mut DisplayList,
    ) -> Result<(), Error> {
        for entry in entries {
            let is_inset = matches!(entry.item, Item::Inset(_));
            let owner = Entity::from_bits(entry.owner).filter(|_| is_inset);
            list.push(entry);
            if let Some(monitor) = owner.filter(|it| world.has::<Monitor>(*it))
                && let Some(pane) = Pane::of(world, monitor)?
            {
                self.fill(world, pane, has_sketch, list)?;
            }
        }
        Ok(())
    }

    /// Sets the world into an inset if it is pixelated, and the viewports between it and the HUD.
    fn compose(
        &mut self,
        world: &World,
        scope: &Scope<'_>,
        is_pixelated: bool,
        list: &mut DisplayList,
    ) -> Result<(), Error> {
        let mut entries = std::mem::take(&mut self.entries);
        entries.extend(list.drain());
        let border = entries.iter().position(|it| it.owner == BORDER).expect("it was asked for");
        if is_pixelated {
            pixelate(screen_owner(world), &mut entries, border, list);
        } else {
            entries.drain(..border).for_each(|entry| list.push(entry));
        }
        let mut cameras = std::mem::take(&mut self.cameras);
        let viewports = world.query_filtered::<(Entity, &Viewport), Without<Monitor>>().into_iter();
        cameras.extend(viewports.filter_map(|(it, _)| Some((world.spawn_order(it)?, it))));
        cameras.sort_unstable();
        for (_, camera) in cameras.drain(..) {
            let Some(pane) = Pane::of(world, camera)? else { continue };
            let place = scope.spaces[1] * pane.place * pane.to_centre();
            let [start, end] = pane.items(world).map(|it| Entry::new(camera.to_bits(), place, it));
            list.push(start);
            self.fill(world, pane, scope.has_sketch, list)?;
            list.push(end);
        }
        self.fill_monitors(world, entries.drain(..).skip(1), scope.has_sketch, list)?;
        (self.entries, self.cameras) = (entries, cameras);
        Ok(())
    }

    /// Adds what a pane's camera sees, in the pane's own pixels.
    fn fill(
        &mut self,
        world: &World,
        pane: Pane,
        has_sketch: bool,
        list: &mut DisplayList,
    ) -> Result<(), Error> {
        let window = Bounds::new(Vec2::ZERO, pane.size);
        let scope = Scope::of(&pane.lens(world)?, around(pane.size / 2.0), window);
        let mut scope = Scope { has_sketch, ..scope.in_viewport(pane.camera) };
        scope.jolt(jolt(world, Some(pane.camera), pane.viewport.is_split())?);
        let mut own = self.aside.take().unwrap_or_else(|| DisplayList::new(0, 0, Color::BLACK));
        self.gather(world, &scope, &world.res::<Painters>().nodes, &mut own)?;
        own.drain().for_each(|entry| list.push(entry));
        self.aside = Some(own);
        Ok(())
    }
}

/// Moves the entries before the border into an inset of the list's size. Lights still reach across.
fn pixelate(owner: u64, entries: &mut Vec<Entry>, border: usize, list: &mut DisplayList) {
    let is_light = |it: &&Entry| matches!(it.item, Item::Light(_) | Item::Shadow(_));
    let is_lit = |it: &Entry| it.light_layers != 0 && !matches!(it.item, Item::Layer(_));
    let (ground, (world, hud)) = (list.ground(), entries.split_at(border));
    if hud.iter().any(is_lit) {
        world.iter().filter(is_light).for_each(|light| list.push(light.clone()));
    } else {
        list.set_ambient(None);
    }
    list.push(Entry::new(owner, Affine2::IDENTITY, Item::Inset(ground)));
    entries.drain(..border).for_each(|entry| list.push(entry));
    entries.iter().filter(is_light).for_each(|light| list.push(light.clone()));
    list.push(Entry::new(owner, Affine2::IDENTITY, Item::End));
}

/// From the game's units to the frame's pixels.
pub(super) fn magnify(world: &World, list: &mut DisplayList) -> Result<(), Error> {
    let screen = world.res::<Screen>();
    let density = screen.pixels_per_unit();
    if density != 1 {
        require(density > 0, "the screen's density", density, "1 or more")?;
        list.magnify(density, !screen.is_pixelated);
    }
    Ok(())
}

/// By whole units, which opens no seam between tiles.
fn jolt(world: &World, camera: Option<Entity>, has_shared: bool) -> Result<Vec2, Error> {
    let (own, shared) = (camera.and_then(|it| world.get(it)), world.get_res::<Jolt>());
    let total = own.into_iter().chain(shared.filter(|_| has_shared)).map(|it: &Jolt| it.0).sum();
    finite_vector("a camera's `Jolt`", total).map(|()| total.round())
}

/// To pixels with y down, from units around `centre` with y up.
fn around(centre: Vec2) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::NEG_Y, centre)
}

fn screen_owner(world: &World) -> u64 {
    world.meta::<Screen>().expect("a resource's type is known").to_bits()
}
