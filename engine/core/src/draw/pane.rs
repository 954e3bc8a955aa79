//! Where viewports lie on the screen.

use super::camera::Lens;
use super::raster::{Inset, Item, check_size};
use super::sight::line;
use super::{Bounds, Hidden, Monitor, Painters, Patch, Place, Screen, Sight, Viewport, draw_order};
use crate::Error;
use crate::ecs::{Entity, World};
use crate::input::{Input, Seat};
use crate::math::{Affine2, Vec2, vec2};
use crate::validate::{blame, require};

/// A viewport, in one place where it is shown.
#[derive(Clone, Copy)]
pub(crate) struct Pane {
    /// The monitor, or else the camera.
    pub owner: Entity,
    pub(super) camera: Entity,
    pub(super) viewport: Viewport,
    /// In whole units.
    pub(super) size: Vec2,
    /// To the screen, from units around its centre.
    pub(super) place: Affine2,
}

impl Pane {
    /// The pane of a monitor, or of a camera that has a rectangle, if it is there and has an area.
    pub fn of(world: &World, owner: Entity) -> Result<Option<Self>, Error> {
        if world.has::<Monitor>(owner) {
            return Self::of_monitor(world, owner);
        }
        let Some(&viewport) = world.get::<Viewport>(owner) else { return Ok(None) };
        let Some(area) = rectangle(world, owner, viewport) else { return Ok(None) };
        let place = Affine2::from_translation(area.center());
        let pane = Self { owner, camera: owner, viewport, size: area.size(), place };
        pane.checked(world).map_err(|fault| blame(world.names(), owner, fault))
    }

    /// The foremost one that is seen at a point of the screen.
    pub fn at(world: &World, point: Vec2) -> Option<Self> {
        if world.query::<&Viewport>().is_empty() {
            return None;
        }
        let under = |owner| Self::of(world, owner).ok()?.filter(|it| it.contains(world, point));
        let monitors = world.query::<(Entity, &Monitor)>().into_iter();
        let monitor = (monitors.filter_map(|(owner, _)| under(owner)))
            .max_by(|one, other| draw_order(world, one.owner, other.owner));
        let age = |pane: &Self| world.spawn_order(pane.owner);
        let cameras = || world.query::<(Entity, &Viewport)>().into_iter();
        monitor.or_else(|| cameras().filter_map(|(owner, _)| under(owner)).max_by_key(age))
    }

    /// From the screen to the world.
    pub fn to_world(self, world: &World) -> Result<Affine2, Error> {
        Ok(self.lens(world)?.screen_to_world() * self.place.inverse())
    }

    /// From the screen to the world by the main camera, or else by the first part of a split screen.
    pub fn first_to_world(world: &World) -> Result<Affine2, Error> {
        let (main, cameras) = (Lens::of(world)?, world.query::<(Entity, &Viewport)>());
        let parts = cameras.into_iter().filter(|(_, it)| main.entity.is_none() && it.is_split());
        let parts = parts.map(|(camera, _)| camera).filter(|it| Seat::is_here(world, *it));
        let first = parts.min_by_key(|it| world.spawn_order(*it));
        let lens = first.map_or(Ok(main), |it| Lens::through(world, it, Self::size_for(world, it)));
        Ok(lens?.screen_to_world())
    }

    /// How much of the screen a camera shows the world on.
    pub(super) fn size_for(world: &World, camera: Entity) -> Vec2 {
        let screen = world.res::<Screen>().size();
        let Some(viewport) = world.get::<Viewport>(camera) else { return screen };
        rectangle(world, camera, *viewport).map(Bounds::size).unwrap_or_else(|| {
            let monitors = world.query::<(Entity, &Monitor)>().into_iter();
            let own = monitors.filter(|(node, it)| it.subject(world, *node) == Some(camera));
            own.fold(Vec2::ZERO, |most, (_, it)| most.max(it.size.round()))
        })
    }

    pub(super) fn lens(self, world: &World) -> Result<Lens, Error> {
        Lens::through(world, self.camera, self.size)
    }

    /// From its pixels, which count from the top left, to units around its centre.
    pub(super) fn to_centre(self) -> Affine2 {
        Affine2::from_cols(Vec2::X, Vec2::NEG_Y, self.size * vec2(-0.5, 0.5))
    }

    /// What comes before and after its content in a display list.
    pub(super) fn items(self, world: &World) -> [Item; 2] {
        let Viewport { background, is_lit, .. } = self.viewport;
        let ambient = world.res::<Painters>().ambient.filter(|_| is_lit);
        let ground = background.unwrap_or(world.res::<Screen>().background);
        let inset = Inset {
            is_opaque: background.is_none_or(|color| color.a == 255),
            ambient: ambient.and_then(|ambient| ambient(world)),
            ..Inset::new(self.size.as_uvec2(), ground)
        };
        [Item::Inset(inset), Item::End]
    }

    pub(super) fn of_monitor(world: &World, owner: Entity) -> Result<Option<Self>, Error> {
        let Some(monitor) = world.get::<Monitor>(owner) else { return Ok(None) };
        let place = Place::of(world, owner);
        if !place.is_hud {
            return Err(Error::invalid("it has a `Monitor`, so put it under a `Hud`"));
        }
        let Some(camera) = monitor.subject(world, owner) else { return Ok(None) };
        let Some(&viewport) = world.get::<Viewport>(camera) else {
            return Err(Error::invalid(format!(
                "its `Monitor` shows {}, which is no camera with a `Viewport`: \
                 give that `Viewport::on_monitor()`",
                world.names().describe(camera)
            )));
        };
        let (size, place) = (monitor.size.round(), place.transform.affine());
        Self { owner, camera, viewport, size, place }.checked(world)
    }

    fn checked(self, world: &World) -> Result<Option<Self>, Error> {
        let is_valid = self.size.is_finite() && self.size.min_element() >= 0.0;
        require(is_valid, "its viewport's size", self.size, "finite, and zero or more")?;
        if self.size.min_element() == 0.0 || is_hidden(world, self.camera) {
            return Ok(None);
        }
        check_size(self.size.x as u32, self.size.y as u32).map(|()| Some(self))
    }

    fn contains(self, world: &World, point: Vec2) -> bool {
        let (own, half) = (self.place.inverse().transform_point2(point), self.size / 2.0);
        let is_seen = || {
            let sight = Sight::of(world, self.owner, Patch::Box(Bounds::new(-half, half)));
            !is_hidden(world, self.owner) && sight.is_ok_and(|it| it.shows(point, &[]))
        };
        own.cmpge(-half).all() && own.cmplt(half).all() && (self.owner == self.camera || is_seen())
    }
}

/// Online, a player's part of a split screen is the whole of their own.
fn rectangle(world: &World, camera: Entity, viewport: Viewport) -> Option<Bounds> {
    let is_whole = viewport.is_split()
        && world.res::<Input>().is_online()
        && Seat::of(world, camera).is_some();
    let viewport = if is_whole { Viewport::split(0.0..1.0, 0.0..1.0) } else { viewport };
    viewport.rectangle(world.res::<Screen>().size())
}

fn is_hidden(world: &World, node: Entity) -> bool {
    line(world, node).any(|node| world.has::<Hidden>(node)) || !Seat::is_here(world, node)
}
