//! How a match takes the place of a session's own run, and gives it back.

use flipstage_core::ecs::World;
use flipstage_core::host::Setup;
use flipstage_core::input::InputEvent;
use flipstage_core::replay::Replay;
use flipstage_core::save::Saves;
use flipstage_core::{Error, Stage};
use flipstage_net::{Machine, Role};

use crate::crash::{self, Attempt};
use crate::session::{Happening, Session};

/// The session's own run and its recording stay as they are until the match has a tick.
pub(super) struct Handover {
    setup: Setup,
    role: Role,
    pub is_headless: bool,
    /// The match's game until then, and this player's own saves from then on.
    waiting: Option<Stage>,
    own_saves: Option<Saves>,
}

/// A session, as the machine of a peer.
pub(super) struct Table<'a> {
    pub session: &'a mut Session,
    pub handover: &'a mut Handover,
    pub tell_of: &'a mut dyn FnMut(Happening<'_>),
}

impl Handover {
    pub fn new(setup: Setup, role: Role, is_headless: bool) -> Self {
        Self { setup, role, is_headless, waiting: None, own_saves: None }
    }

    pub fn is_done(&self) -> bool {
        self.own_saves.is_some()
    }

    pub fn begin(&mut self, session: &mut Session) -> Result<(), Error> {
        let Some(stage) = self.waiting.take() else { return Ok(()) };
        session.save();
        (self.own_saves, session.is_guest) =
            (Some(session.stage.saves()?), self.role != Role::Host);
        session.restart(stage)
    }

    /// After a match the game starts afresh, with this player's saves. The recording stays the match's.
    pub fn come_back(&mut self, session: &mut Session) -> Result<(), Error> {
        let Some(own_saves) = self.own_saves.take() else { return Ok(()) };
        session.save();
        let saves = if session.is_guest { own_saves } else { session.stage.saves()? };
        let recorder = session.recorder.take();
        recorder.map_or(Ok(()), |(_, recorder)| recorder.finish(&mut session.stage))?;
        session.restart(self.start(session.stage.world().seed(), saves)?)?;
        session.is_guest = false;
        Ok(())
    }

    fn start(&self, seed: u64, saves: Saves) -> Result<Stage, Error> {
        let mut setup = self.setup.clone();
        setup.seed_late(seed);
        setup.give_saves(saves);
        crash::start(setup)
    }
}

impl Machine for Table<'_> {
    fn start(&mut self, seed: u64, saves: Saves) -> Result<(), Error> {
        self.handover.start(seed, saves).map(|stage| self.handover.waiting = Some(stage))
    }

    fn stage(&self) -> &Stage {
        self.handover.waiting.as_ref().unwrap_or(&self.session.stage)
    }

    fn confirm(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        self.handover.begin(self.session)?;
        self.session.tick(input)?;
        if self.handover.is_headless { self.session.stage.check() } else { Ok(()) }
    }

    fn attempt(&mut self, ticks: &[Vec<InputEvent>]) {
        let start = self.handover.waiting.as_ref().filter(|_| !ticks.is_empty()).map(Replay::of);
        crash::attempt(Attempt { start, ticks: ticks.into() });
    }

    fn hear(&mut self, world: &World) {
        (self.tell_of)(Happening::Tick(world));
    }

    fn undo(&mut self, ticks: u64) {
        (self.tell_of)(Happening::Undo(ticks));
    }
}
