//! The mistakes that fail a test.

use std::cell::Cell;

use flipstage_core::Error;
use flipstage_core::draw::Text;
use flipstage_core::ecs::{Entity, World};

use crate::Translations;

thread_local! {
    /// The first since the last check. A view has only a shared model to look messages up in, and
    /// no tick reads this, so it is not state.
    static NOTED: Cell<Option<Error>> = const { Cell::new(None) };
}

pub(crate) fn note(fault: impl FnOnce() -> Error) {
    NOTED.set(Some(NOTED.take().unwrap_or_else(fault)));
}

pub(crate) fn check(world: &World) -> Result<(), Error> {
    NOTED.take().map_or(Ok(()), Err)?;
    let Some(translations) = world.get_res::<Translations>() else { return Ok(()) };
    translations.check()?;
    for (entity, text) in world.query::<(Entity, &Text)>().iter() {
        if let Some(tag) = text.stray_tag() {
            let (words, language) = (text.as_str(), translations.language());
            let message = format!(
                "the text {words:?} in `{language}` has the tag `{tag}`, which is not in its \
                 `TextStyles` or has no partner"
            );
            return Err(Error::invalid(message).about(entity));
        }
    }
    Ok(())
}
