//! The built-in widgets.

/// The methods of `Widget` for the fields `label` and `is_enabled`.
macro_rules! labelled {
    ($role:ident) => {
        fn role(&self) -> crate::Role {
            crate::Role::$role
        }

        fn label(&self) -> &str {
            &self.label
        }

        fn is_enabled(&self) -> bool {
            self.is_enabled
        }
    };
}

mod button;
mod choice;
mod field;
mod label;
mod progress;
mod rebind;
mod slider;
mod toggle;

pub use button::{Clicked, MenuButton};
pub use choice::Choice;
pub use field::TextField;
pub(super) use field::{ask_for_typing, put_drafts_aside, take_drafts_back};
pub use label::Label;
pub use progress::ProgressBar;
pub use rebind::Rebind;
pub use slider::Slider;
pub use toggle::Toggle;
