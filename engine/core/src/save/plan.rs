//! Taking saves into a world as it is built, and out of it again.

use std::any::Any;
use std::sync::Arc;

use super::Saves;
use super::declaration::Slot;
use super::stored::Stored;
use crate::Error;
use crate::ecs::{Component, World};

/// What a game saves, and what it starts with. A game that saves keeps it as a resource.
#[derive(Component, Clone, Default)]
pub(crate) struct Plan {
    #[state(skip)]
    pub slots: Vec<Arc<dyn Slot>>,
    #[state(skip)]
    given: Option<Arc<Saves>>,
    /// For each slot, once the game has started.
    #[state(skip)]
    stored: Arc<[Stored]>,
}

impl Plan {
    pub fn give(&mut self, saves: Saves) {
        Arc::make_mut(self.given.get_or_insert_default()).extend(saves);
    }

    /// Whether it is for the player's own saves. One with a mistake is not, and fails to load.
    pub fn wants_storage(&self) -> bool {
        !self.slots.is_empty() && self.given.is_none() && self.check().is_ok()
    }

    /// The crate that declares what is saved.
    pub fn crate_name(&self) -> &str {
        self.slots.first().map_or("", |slot| slot.crate_name())
    }

    fn check(&self) -> Result<(), Error> {
        let names: Vec<&str> = self.slots.iter().map(|slot| slot.name()).collect();
        for (index, slot) in self.slots.iter().enumerate() {
            let kind = |slot: &dyn Slot| (slot as &dyn Any).type_id();
            let repeated = self.slots[..index].iter().find_map(|other| {
                let same_resource = (kind(&**other) == kind(&**slot)).then_some("resource");
                let same = (other.name() == slot.name()).then_some("name").or(same_resource);
                same.map(|what| format!("another has the same {what}"))
            });
            if let Some(cause) = slot.mistake().or(repeated) {
                return Err(refusal("declare", slot.name(), Error::invalid(cause)));
            }
        }
        let mut given = self.given.iter().flat_map(|saves| saves.files());
        given.find(|(name, _)| !names.contains(name)).map_or(Ok(()), |(name, _)| {
            Err(refusal("load", name, Error::invalid(format!("the game declares only {names:?}"))))
        })
    }
}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Plan::default());
}

pub(crate) fn declare(world: &mut World, slot: Arc<dyn Slot>) {
    match world.get_res_mut::<Plan>().filter(|plan| plan.stored.is_empty()) {
        Some(plan) => {
            plan.slots.push(Arc::clone(&slot));
            slot.add_default(world);
        }
        None => world.fail(refusal(
            "declare",
            slot.name(),
            Error::invalid("the game has started already"),
        )),
    }
}

/// Adds what was saved, once all is declared. So a game that also adds such a resource itself
/// does not wipe its player's save.
pub(crate) fn load(world: &mut World) -> Result<(), Error> {
    let mut plan = world.res::<Plan>().clone();
    world.remove_resource::<Plan>();
    plan.check()?;
    let stored = plan.slots.iter().map(|slot| {
        let text = plan.given.as_ref().and_then(|it| it.file(slot.name()));
        text.map_or(Ok(()), |text| slot.load(text, world))
            .and_then(|()| Stored::new(&**slot, text.map(String::from)))
            .map_err(|cause| refusal("load", slot.name(), cause))
    });
    plan.stored = stored.collect::<Result<_, _>>()?;
    if !plan.slots.is_empty() {
        world.insert_resource(plan);
    }
    Ok(())
}

/// The saves that the game started with.
pub(crate) fn given(world: &World) -> Saves {
    world.get_res::<Plan>().and_then(|plan| plan.given.as_deref().cloned()).unwrap_or_default()
}

/// The saves that a player would have by now: those given, with what has changed written over them.
pub(crate) fn current(world: &World) -> Result<Saves, Error> {
    let mut saves = given(world);
    let plan = world.get_res::<Plan>().into_iter();
    for (slot, stored) in plan.flat_map(|plan| plan.slots.iter().zip(&*plan.stored)) {
        let Some(encode) = slot.copy(world) else { continue };
        let updated = encode().and_then(|new| stored.updated(&**slot, new));
        let updated = updated.map_err(|cause| refusal("write", slot.name(), cause))?;
        if let Some(text) = updated.and_then(|stored| stored.text) {
            saves = saves.with_file(slot.name(), &text);
        }
    }
    Ok(saves)
}

pub(super) fn refusal(verb: &str, name: &str, cause: Error) -> Error {
    cause.within(format_args!("cannot {verb} the save `{name}`"))
}
