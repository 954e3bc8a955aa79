//! Online play, as a build without the `net` feature sees it: there is never a match.

use std::time::Duration;

use flipstage_core::host::Setup;
use flipstage_core::input::{InputEvent, Seat};
use flipstage_core::{Error, Stage};

use super::{Happening, Session};
use crate::Options;

#[derive(Default)]
pub(crate) struct Online(());

#[cfg_attr(any(web, not(feature = "window")), allow(dead_code))]
impl Online {
    pub fn of(_: &Setup) -> Self {
        Self(())
    }

    pub fn is_on(&self) -> bool {
        false
    }

    pub fn shown(&self) -> Option<&Stage> {
        None
    }

    pub fn shown_mut(&mut self) -> Option<&mut Stage> {
        None
    }

    pub fn player(&self) -> Option<Seat> {
        None
    }

    pub fn caption(&self) -> Option<String> {
        None
    }

    pub fn take_copied(&mut self) -> Option<String> {
        None
    }
}

#[cfg_attr(any(web, not(feature = "window")), allow(dead_code))]
impl Session {
    pub fn connect_by_flags(&mut self, _: &Options, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    pub fn connect_if_asked(&mut self, _: Duration) {}

    pub fn play_online(
        &mut self,
        _: (Duration, u32),
        _: &[InputEvent],
        _: &mut dyn FnMut(Happening<'_>),
    ) -> Result<(), Error> {
        Ok(())
    }

    pub fn play_match(&mut self) -> Result<(), Error> {
        Ok(())
    }
}
