//! Where a node is drawn: in the world, or fixed to the screen.

use super::camera::camera_in_use;
use super::{Camera, Hud, Viewport};
use crate::ecs::{Entity, World};
use crate::transform::{Transform, WorldTransform, fold_from_root};

/// Where a node is drawn, as the world is at this moment.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// To the screen if the node is fixed there, and otherwise to the world.
    pub transform: WorldTransform,
    /// Whether it is fixed to the screen, under a [`Hud`] or the camera in use.
    pub is_on_screen: bool,
    /// Whether it is under a [`Hud`].
    pub is_hud: bool,
}

impl Place {
    /// Where the entity is at this moment.
    pub fn of(world: &World, entity: Entity) -> Self {
        Self::passed_to(world, entity).child(world, entity)
    }

    /// The space that the entity's own transform is in.
    pub(crate) fn above(world: &World, entity: Entity) -> Self {
        Self::passed_to(world, entity).then(None, world.has::<Hud>(entity))
    }

    fn passed_to(world: &World, entity: Entity) -> Self {
        if world.parent(entity).is_none() {
            return Self::default();
        }
        let camera = camera_in_use(world).map(|(camera, _)| camera);
        fold_from_root(world, world.parent(entity), Self::default(), |above, node| {
            above.child(world, node).passed_on(camera == Some(node)).in_viewport(world, node)
        })
    }

    /// The place of a node whose parent passes this one on.
    #[inline]
    pub(super) fn then(self, local: Option<&Transform>, has_hud: bool) -> Self {
        let is_new_hud = has_hud && !self.is_hud;
        let above = if is_new_hud { Self { is_hud: true, ..self.on_screen() } } else { self };
        Self { transform: above.transform.then(local), ..above }
    }

    pub(super) fn child(self, world: &World, entity: Entity) -> Self {
        self.then(world.get(entity), world.get::<Hud>(entity).is_some())
    }

    /// What a node at this place passes on to its children.
    #[inline]
    pub(super) fn passed_on(self, is_camera: bool) -> Self {
        if is_camera { self.on_screen() } else { self }
    }

    /// What is fixed in a viewport lies where that camera sees it in the world.
    pub(super) fn in_viewport(self, world: &World, node: Entity) -> Self {
        let camera = world.get::<Viewport>(node).and_then(|_| world.get::<Camera>(node));
        let Some(camera) = camera.filter(|_| !self.is_on_screen) else { return self };
        let own = Transform::at(self.transform.position()).rotated(self.transform.rotation());
        let own = own.scaled(1.0 / camera.zoom).z(self.transform.z());
        Self { transform: WorldTransform::default().then(Some(&own)), ..self }
    }

    /// Starts again from the frame's centre, at the same depth.
    fn on_screen(self) -> Self {
        let depth = Transform::IDENTITY.z(self.transform.z());
        Self { transform: WorldTransform::default().then(Some(&depth)), is_on_screen: true, ..self }
    }
}
