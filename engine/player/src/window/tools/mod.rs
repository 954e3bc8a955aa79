//! A developer's tools around a game in a window: the inspector, its timeline and loop, and recording a
//! test. They read the world, and change only which tick of the run is shown. A release build has none.

mod acts;
mod blame;
mod diary;
mod link;
mod model;
mod panel;
mod screen;
mod script;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::process::Child;
use std::time::Duration;

use acts::Act;
pub(super) use diary::Diary;
use flipstage_core::Error;
use flipstage_core::input::Button;
use flipstage_core::math::{UVec2, Vec2};
pub(crate) use link::Link;
use panel::Panel;
use script::Check;
use serde::{Deserialize, Serialize};

use super::clock::uptime;
use super::desktop::Seat;
use super::driver::{Driver, dev_keys};
use super::remote::{Occupant, Picture, Report, Signal, Wishes};
use crate::console::tell;
use crate::crash::last_panic;

/// How often the panel is brought up to date while the game runs, and a test's process is looked at.
const INTERVAL: Duration = Duration::from_millis(100);

/// What the tools need to know of the program and its flags.
#[derive(Clone, Copy, Default)]
pub(crate) struct Errand {
    pub place: Option<&'static Location<'static>>,
    pub inspect: Option<u64>,
}

pub(super) struct Tools<'a> {
    pub seat: Seat<'a>,
    key: Option<Button>,
    desk: Desk,
    /// It is made when the inspector is first drawn at a size.
    panel: Option<Panel>,
    screen: screen::Screen,
    /// Where the pointer is in the window, and what it was pressed on.
    pointer: Vec2,
    grabbed: Option<screen::Area>,
    fault: Option<Fault>,
    /// The answer to the latest question.
    status: String,
    /// For the window of `cargo flipstage watch`, if that is what shows it.
    reports: Option<Vec<Report>>,
    /// A run of a recorded test.
    job: Option<Child>,
    next_refresh: Duration,
    is_stale: bool,
}

/// What the maker has set up, which goes on from build to build.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Desk {
    is_open: bool,
    /// The ends of the stretch that is looped.
    marks: [Option<u64>; 2],
    loops: bool,
    /// The owner whose fields are shown, and the path of one of them.
    chosen: Option<String>,
    field: Option<String>,
    /// The entities whose children are listed.
    unfolded: BTreeSet<u64>,
    /// For the test that is being recorded, by tick.
    checks: BTreeSet<(u64, Check)>,
}

/// The game has failed, and stands at the tick before.
struct Fault {
    message: String,
    /// Where it was going, and whether it was paused, for a build that does not fail.
    resume: (u64, bool),
}

impl<'a> Tools<'a> {
    pub fn around(mut seat: Seat<'a>) -> Result<Self, Error> {
        let inspect = seat.runner.driver.session().errand.inspect;
        let mut tools = Self {
            key: dev_keys(seat.runner.driver.world()).inspector,
            seat,
            desk: Desk { is_open: inspect.is_some(), ..Desk::default() },
            panel: None,
            screen: screen::Screen::default(),
            pointer: Vec2::ZERO,
            grabbed: None,
            fault: None,
            status: String::new(),
            reports: None,
            job: None,
            next_refresh: Duration::ZERO,
            is_stale: true,
        };
        inspect.map_or(Ok(()), |tick| tools.act(Act::Seek(tick)))?;
        Ok(tools)
    }

    fn driver(&mut self) -> &mut Driver<'a> {
        &mut self.seat.runner.driver
    }

    /// While a tool is in use, a failure of the game stops it at the tick before, and ends nothing.
    fn guard<T: Default>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !self.desk.is_open && self.reports.is_none() {
            return work(self);
        }
        let error = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => error,
            Err(_) => Error::invalid(last_panic()),
        };
        let driver = self.driver();
        let (Some(before), now) = (driver.span().0.checked_sub(1), driver.span().0) else {
            return Err(error);
        };
        let resume = (driver.target().unwrap_or(now), driver.is_paused());
        driver.seek(before)?;
        driver.pause(true);
        let message = format!("Tick {before} fails: {error}");
        tell("error", &message);
        self.status.clear();
        let resume = self.fault.as_ref().map_or(resume, |it| it.resume);
        (self.fault, self.is_stale) = (Some(Fault { message, resume }), true);
        Ok(T::default())
    }

    fn step(&mut self) -> Result<bool, Error> {
        self.seat.reserved = self.reserved();
        let (before, was_paused) = (self.driver().span().0, self.driver().is_paused());
        if let [Some(start), Some(end)] = self.desk.marks
            && self.desk.loops
            && before >= end
            && !was_paused
            && self.driver().target().is_none()
        {
            self.driver().seek(start)?;
        }
        let has_arrived = self.driver().catch_up()?;
        if has_arrived {
            self.seat.runner.begin(uptime());
        }
        let mut is_new = self.seat.advance()? || has_arrived;
        self.fault.take_if(|_| !was_paused);
        self.look_at_job();
        self.is_stale |= self.driver().diary.compare();
        self.is_stale |= has_arrived || (is_new && was_paused);
        if self.desk.is_open
            && (self.is_stale
                || (uptime() >= self.next_refresh && self.driver().span().0 != before))
        {
            (self.is_stale, self.next_refresh, is_new) = (false, uptime() + INTERVAL, true);
            for act in self.refresh_panel()? {
                self.act(act)?;
            }
        }
        Ok(is_new)
    }

    fn reserved(&self) -> UVec2 {
        if self.desk.is_open { screen::reserved(self.seat.window) } else { UVec2::ZERO }
    }
}

impl Occupant for Tools<'_> {
    fn hear(&mut self, signal: Signal) -> Result<(), Error> {
        if self.driver().is_online() {
            return self.seat.hear(signal);
        }
        self.guard(|tools| if tools.take(&signal)? { Ok(()) } else { tools.seat.hear(signal) })
    }

    fn advance(&mut self) -> Result<bool, Error> {
        // A match cannot wait or go back, and the run that follows it is another.
        if self.driver().is_online() {
            (self.desk, self.seat.reserved) = Default::default();
            return self.seat.advance();
        }
        self.guard(Self::step)
    }

    /// What is on the way to a tick is not shown, and the window of `watch` keeps its last picture while
    /// the game has failed.
    fn draw(
        &mut self,
        show: &mut dyn FnMut(Picture<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_hidden =
            self.driver().target().is_some() || (self.fault.is_some() && self.reports.is_some());
        self.guard(|tools| match tools.desk.is_open && tools.panel.is_some() {
            true => tools.draw_beside(show),
            false if is_hidden => Ok(()),
            false => tools.seat.draw(show),
        })
    }

    fn wishes(&mut self) -> Wishes {
        let wishes = self.seat.wishes();
        match self.desk.is_open {
            true => Wishes { cursor: "default".into(), captures_pointer: false, ..wishes },
            false => wishes,
        }
    }

    fn rest(&self) -> Option<Duration> {
        let is_busy =
            self.seat.runner.driver.target().is_some() || (self.is_stale && self.desk.is_open);
        let waits = [
            is_busy.then_some(Duration::ZERO),
            (self.job.is_some() || self.seat.runner.driver.diary.is_looking_back())
                .then_some(INTERVAL),
            self.seat.rest(),
        ];
        waits.into_iter().flatten().min()
    }

    fn is_over(&self) -> bool {
        self.seat.is_over()
    }

    fn leave(&mut self) {
        self.seat.leave();
        self.job.iter_mut().for_each(|job| _ = job.wait());
    }
}
