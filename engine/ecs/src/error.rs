//! Errors that are about an entity.

use flipstage_state::__private::Culprit;
pub use flipstage_state::{Error, ErrorKind};

use crate::Entity;

impl Entity {
    #[cold]
    pub(crate) fn not_alive(self) -> Error {
        Error::new(ErrorKind::DeadEntity, format!("entity {self} is not alive")).about(self)
    }
}

#[doc(hidden)]
impl Culprit for Entity {
    fn number(self) -> u64 {
        self.to_bits()
    }

    fn of_number(number: u64) -> Option<Self> {
        Self::from_bits(number)
    }
}
