//! The changes that take no time.

use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::draw::Hidden;
use flipstage_core::ecs::{Entity, Event, Node, World};
use flipstage_core::state::{State, Visitor};

use super::Cel;
use super::tween::show_cel;

#[derive(State, Clone)]
pub(super) enum Deed {
    Show(bool),
    SetImage(Cel),
    Spawn(Node),
    Despawn,
    Send(Parcel),
    Trigger(Parcel),
}

impl Deed {
    pub fn is_reversible(&self) -> bool {
        matches!(self, Self::Show(_))
    }

    pub fn perform(&self, world: &mut World, entity: Entity, backwards: bool) -> Result<(), Error> {
        match self {
            Self::Show(shown) if *shown != backwards => world.remove::<Hidden>(entity)?,
            Self::Show(_) => world.insert_new(entity, Hidden)?,
            Self::SetImage(cel) => show_cel(world, entity, cel, "set_image")?,
            Self::Spawn(child) => _ = world.spawn_child(entity, child.clone())?,
            Self::Despawn => world.despawn(entity)?,
            Self::Send(message) => message.0.send(world),
            Self::Trigger(event) => event.0.trigger(world, entity),
        }
        Ok(())
    }
}

/// An event of any type.
#[derive(Clone)]
pub(super) struct Parcel(Arc<dyn Deliver>);

impl Parcel {
    pub fn of(event: impl Event) -> Self {
        Self(Arc::new(event))
    }
}

impl State for Parcel {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.variant(self.0.name(), |data| self.0.visit(data));
    }
}

trait Deliver: State + Send + Sync {
    fn name(&self) -> &'static str;
    fn send(&self, world: &mut World);
    fn trigger(&self, world: &mut World, target: Entity);
}

impl<E: Event> Deliver for E {
    fn name(&self) -> &'static str {
        E::NAME
    }

    fn send(&self, world: &mut World) {
        world.send(self.clone());
    }

    fn trigger(&self, world: &mut World, target: Entity) {
        world.trigger_at(target, self.clone());
    }
}
