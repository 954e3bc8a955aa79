//! Resources: components stored on their own type's meta entity.

use super::{Edit, World};
use crate::system::missing_resource;
use crate::{Component, Error, Stored};

impl World {
    /// Sets the world's one `T`. Observers and change detection see it as they see any insert, but
    /// it brings no required components.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// world.insert_resource(Health(3));
    /// world.res_mut::<Health>().0 -= 1;
    /// assert_eq!(world.res::<Health>(), &Health(2));
    /// ```
    pub fn insert_resource(&mut self, resource: impl Component) -> &mut Self {
        self.flushed(|world| world.insert_resource_now(resource))
            .expect("a meta entity never dies");
        self
    }

    /// Removes the resource, if there is one.
    pub fn remove_resource<T: Component>(&mut self) {
        self.flushed(Self::remove_resource_now::<T>).expect("a meta entity never dies");
    }

    /// The resource.
    ///
    /// # Panics
    /// If there is none. [`get_res`](Self::get_res) allows that.
    #[track_caller]
    pub fn res<T: Component>(&self) -> &T {
        let Some(resource) = self.get_res() else {
            panic!("{}", missing_resource::<T>("use `get_res`"))
        };
        resource
    }

    /// The resource for writing, which counts as a change.
    ///
    /// # Panics
    /// If there is none. [`get_res_mut`](Self::get_res_mut) allows that.
    #[track_caller]
    pub fn res_mut<T: Component>(&mut self) -> &mut T {
        let Some(resource) = self.get_res_mut() else {
            panic!("{}", missing_resource::<T>("use `get_res_mut`"))
        };
        resource
    }

    /// The resource, if there is one.
    pub fn get_res<T: Component>(&self) -> Option<&T> {
        self.get(self.meta::<T>()?)
    }

    /// The resource for writing, if there is one.
    pub fn get_res_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.get_mut(self.meta::<T>()?)
    }

    pub(crate) fn insert_resource_now<T: Component>(&mut self, resource: T) -> Result<(), Error> {
        let meta = self.register_type(T::TYPE);
        self.insert_now(meta, resource, Edit::Insert)
    }

    pub(crate) fn remove_resource_now<T: Component>(&mut self) -> Result<(), Error> {
        self.meta::<T>().map_or(Ok(()), |meta| self.remove_now::<T>(meta))
    }
}
