//! One machine of a test's match.

use std::time::Duration;

use flipstage::ecs::World;
use flipstage::input::InputEvent;
use flipstage::save::Saves;
use flipstage::{Error, Stage};
use flipstage_core::host::Setup;
use flipstage_net::{Address, Machine, Peer, Plan, Role};

pub(super) struct Station {
    pub peer: Peer,
    pub arrives: u64,
    desk: Desk,
}

struct Desk {
    setup: Setup,
    stage: Stage,
    rollbacks: u64,
}

impl Station {
    pub fn new(setup: Setup, role: Role, plan: Plan, arrives: u64) -> Result<Self, Error> {
        let stage = setup.clone().start()?;
        let peer = Peer::new(&stage, role, setup.seed(), plan)?;
        Ok(Self { peer, arrives, desk: Desk { setup, stage, rollbacks: 0 } })
    }

    pub fn advance(
        &mut self,
        tick: u64,
        time: Duration,
        packets: Vec<(Address, Vec<u8>)>,
    ) -> Result<(), Error> {
        if tick < self.arrives {
            return Ok(());
        }
        packets.into_iter().for_each(|(from, packet)| self.peer.receive(from, &packet));
        self.peer.advance(time, 1, &mut self.desk)
    }

    pub fn ticks(&self) -> u64 {
        self.desk.stage.ticks()
    }

    pub fn hash(&self) -> u64 {
        self.desk.stage.world().state_hash()
    }

    pub fn rollbacks(&self) -> u64 {
        self.desk.rollbacks
    }
}

impl Machine for Desk {
    fn start(&mut self, seed: u64, saves: Saves) -> Result<(), Error> {
        let mut setup = self.setup.clone();
        setup.seed_late(seed);
        setup.give_saves(saves);
        setup.start().map(|stage| self.stage = stage)
    }

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn confirm(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        self.stage.tick(input)
    }

    fn hear(&mut self, _: &World) {}

    fn undo(&mut self, ticks: u64) {
        self.rollbacks += u64::from(ticks > 0);
    }
}
