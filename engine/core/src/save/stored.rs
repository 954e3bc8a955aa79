//! A save as it is stored, and what it becomes when its resource changes.

use super::declaration::AnySave;
use super::unknown::carry_over;
use crate::Error;

#[derive(Clone, Default)]
pub(crate) struct Stored {
    pub text: Option<String>,
    /// The text that this build has for the value that it would start with.
    known: Option<String>,
}

impl Stored {
    pub fn new(save: &dyn AnySave, text: Option<String>) -> Result<Self, Error> {
        Ok(Self { known: save.rewrite(text.as_deref())?, text })
    }

    /// What to store for a resource that encodes as `new`, unless that is stored already.
    pub fn updated(&self, save: &dyn AnySave, new: String) -> Result<Option<Self>, Error> {
        if self.known.as_ref() == Some(&new) {
            return Ok(None);
        }
        save.rewrite(Some(&new)).map_err(|error| error.within("it would not load again"))?;
        let loads = |text: &str| save.rewrite(Some(text)).is_ok();
        let both =
            self.text.as_ref().zip(self.known.as_ref()).filter(|(text, known)| text != known);
        let whole = both.and_then(|(text, known)| carry_over(text, known, &new, loads));
        Ok(Some(Self { text: Some(whole.unwrap_or_else(|| new.clone())), known: Some(new) }))
    }
}
