//! Taking saves into a world as it is built, and out of it again.

use std::any::Any;
use std::sync::Arc;

use super::Saves;
use super::declaration::AnySave;
use super::stored::Stored;
use super::world::{self, Persist, Slots};
use crate::Error;
use crate::ecs::{Component, World};

/// What a game saves, and what it starts with. A game that saves keeps it as a resource.
#[derive(Component, Clone, Default)]
pub(crate) struct Plan {
    #[state(skip)]
    pub declared: Vec<Arc<dyn AnySave>>,
    /// What the slots hold of the world.
    #[state(skip)]
    pub persist: Arc<Persist>,
    #[state(skip)]
    pub has_started: bool,
    #[state(skip)]
    given: Option<Arc<Saves>>,
    /// For each save, once the game has started.
    #[state(skip)]
    stored: Arc<[Stored]>,
}

impl Plan {
    pub fn give(&mut self, saves: Saves) {
        Arc::make_mut(self.given.get_or_insert_default()).extend(saves);
    }

    /// Whether it is for the player's own saves. One with a mistake is not, and fails to load.
    pub fn wants_storage(&self) -> bool {
        self.saves_anything() && self.given.is_none() && self.check().is_ok()
    }

    /// The crate that declares what is saved.
    pub fn crate_name(&self) -> &str {
        self.declared.first().map_or_else(|| self.persist.crate_name(), |save| save.crate_name())
    }

    fn saves_anything(&self) -> bool {
        !(self.declared.is_empty() && self.persist.slots.is_empty())
    }

    fn check(&self) -> Result<(), Error> {
        let mut names: Vec<&str> = self.declared.iter().map(|save| save.name()).collect();
        self.persist.check()?;
        for slot in &self.persist.slots {
            let repeated = names.contains(&&**slot).then_some("another has the same name");
            if let Some(cause) = (!super::is_name(slot)).then_some(super::NAME_RULE).or(repeated) {
                return Err(refusal("declare", slot, Error::invalid(cause)));
            }
            names.push(slot);
        }
        for (index, save) in self.declared.iter().enumerate() {
            let kind = |save: &dyn AnySave| (save as &dyn Any).type_id();
            let repeated = self.declared[..index].iter().find_map(|other| {
                let same_resource = (kind(&**other) == kind(&**save)).then_some("resource");
                let same = (other.name() == save.name()).then_some("name").or(same_resource);
                same.map(|what| format!("another has the same {what}"))
            });
            if let Some(cause) = save.mistake().or(repeated) {
                return Err(refusal("declare", save.name(), Error::invalid(cause)));
            }
        }
        let mut given = self.given.iter().flat_map(|saves| saves.files());
        given.find(|(name, _)| !names.contains(name)).map_or(Ok(()), |(name, _)| {
            Err(refusal("load", name, Error::invalid(format!("the game declares only {names:?}"))))
        })
    }
}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Plan { persist: Arc::new(Persist::built_in()), ..Plan::default() });
}

pub(crate) fn declare(world: &mut World, save: Arc<dyn AnySave>) {
    match world.get_res_mut::<Plan>().filter(|plan| !plan.has_started) {
        Some(plan) => {
            plan.declared.push(Arc::clone(&save));
            save.add_default(world);
        }
        None => world.fail(refusal(
            "declare",
            save.name(),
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
    let stored = plan.declared.iter().map(|save| {
        let text = plan.given.as_ref().and_then(|it| it.file(save.name()));
        text.map_or(Ok(()), |text| save.load(text, world))
            .and_then(|()| Stored::new(&**save, text.map(String::from)))
            .map_err(|cause| refusal("load", save.name(), cause))
    });
    plan.stored = stored.collect::<Result<_, _>>()?;
    plan.has_started = true;
    if !plan.persist.slots.is_empty() {
        let given = Arc::make_mut(plan.given.get_or_insert_default());
        world::open(world, Arc::make_mut(&mut plan.persist), given)?;
    }
    if plan.saves_anything() {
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
    for (save, stored) in plan.flat_map(|plan| plan.declared.iter().zip(&*plan.stored)) {
        let Some(encode) = save.copy(world) else { continue };
        let updated = encode().and_then(|new| stored.updated(&**save, new));
        let updated = updated.map_err(|cause| refusal("write", save.name(), cause))?;
        if let Some(text) = updated.and_then(|stored| stored.text) {
            saves = saves.with_file(save.name(), &text);
        }
    }
    if let Some(slots) = world.get_res::<Slots>() {
        for (name, text) in slots.iter().filter_map(|slot| Some((slot.name(), slot.text()?))) {
            saves = saves.with_file(name, text);
        }
    }
    Ok(saves)
}

pub(super) fn refusal(verb: &str, name: &str, cause: Error) -> Error {
    cause.within(format_args!("cannot {verb} the save `{name}`"))
}
