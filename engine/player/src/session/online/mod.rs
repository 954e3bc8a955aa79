//! A session in a match: the peer, the way to the others, and the game to come back to.

mod link;
mod notice;
#[cfg_attr(web, path = "page_socket.rs")]
#[cfg_attr(all(target_family = "wasm", not(web)), path = "no_socket.rs")]
mod socket;
mod table;
#[cfg(all(test, feature = "window"))]
mod tests;

use std::time::Duration;

use flipstage_core::host::Setup;
use flipstage_core::input::{Button, InputEvent, PadButton, PadEvent, Seat};
use flipstage_core::state::hash;
use flipstage_core::{Error, Stage};
use flipstage_net::{Connect, Peer, Plan, Players, Status};

use self::link::Link;
use self::table::{Handover, Table};
use super::{Happening, Session};
use crate::console::tell;
use crate::start::FRESH_SEEDS;
use crate::{Options, crash};

/// The most packets that are read at a time, so that a flood cannot hold the game.
const MOST_PACKETS: usize = 1_024;

/// A player who holds Escape for the first of these is warned, and after the second has left the match.
const LEAVING: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(3)];

#[derive(Default)]
pub(crate) struct Online {
    /// The game as it was declared, if it has players.
    setup: Option<Setup>,
    visit: Option<Box<Visit>>,
}

/// From the wish to go online until the way back.
struct Visit {
    peer: Peer,
    handover: Handover,
    /// Or why the match is over.
    link: Result<Link, Error>,
    /// Whether flags asked for it, so that its end is the run's; and whether no person is there to read of trouble.
    is_whole_run: bool,
    is_scripted: bool,
    has_had_seat: bool,
    /// Since when the button that leaves a match has been held.
    leaving: Option<Duration>,
    invitation: Option<String>,
    /// Whether that stays in front of the running match, since nobody was waited for.
    is_inviting: bool,
    copied: Option<String>,
    /// What is shown in place of the game, and its words.
    notice: Option<(String, Stage)>,
}

#[cfg_attr(not(feature = "window"), allow(dead_code))]
impl Online {
    pub fn of(setup: &Setup) -> Self {
        Self { setup: setup.world().get_res::<Players>().map(|_| setup.clone()), visit: None }
    }

    pub fn is_on(&self) -> bool {
        self.visit.is_some()
    }

    pub fn shown(&self) -> Option<&Stage> {
        let Visit { notice, peer, .. } = self.visit.as_deref()?;
        notice.as_ref().map(|(_, stage)| stage).or(peer.shown())
    }

    pub fn shown_mut(&mut self) -> Option<&mut Stage> {
        let Visit { notice, peer, .. } = self.visit.as_deref_mut()?;
        notice.as_mut().map(|(_, stage)| stage).or(peer.shown_mut())
    }

    pub fn player(&self) -> Option<Seat> {
        self.visit.as_ref()?.peer.player()
    }

    /// For the window's title.
    pub fn caption(&self) -> Option<String> {
        let peer = &self.visit.as_ref().filter(|visit| visit.handover.is_done())?.peer;
        Some(peer.player().map_or("watching".into(), |it| format!("player {}", it.0 + 1)))
    }

    pub fn take_copied(&mut self) -> Option<String> {
        self.visit.as_mut()?.copied.take()
    }
}

impl Session {
    /// The replay becomes this player's input.
    pub fn connect_by_flags(&mut self, options: &Options, limit: Option<u64>) -> Result<(), Error> {
        let Some(wish) = &options.connect else { return Ok(()) };
        let plan = Plan {
            limit,
            script: self.source.replay().clone(),
            is_headless: options.headless,
            player: None,
        };
        let mut visit = self.visit(wish, self.stage.world().seed(), plan)?;
        visit.link.as_ref().map_err(Error::clone)?;
        (visit.is_whole_run, visit.is_scripted) = (true, limit.is_some());
        visit.is_inviting &= !visit.is_scripted;
        self.source_end = 0;
        self.online.visit = Some(visit);
        Ok(())
    }

    /// Goes online if the game has asked for that in a tick that a person played.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub fn connect_if_asked(&mut self, now: Duration) {
        let Some(wish) = self.stage.world().messages::<Connect>().last().cloned() else { return };
        let seed = hash(&(self.stage.world().seed(), now.as_nanos())) % FRESH_SEEDS;
        match self.visit(&wish, seed, Plan::default()) {
            Ok(visit) => self.online.visit = Some(visit),
            Err(error) => tell("warning", error),
        }
    }

    fn visit(&mut self, wish: &Connect, seed: u64, plan: Plan) -> Result<Box<Visit>, Error> {
        let (is_headless, peer) =
            (plan.is_headless, Peer::new(&self.stage, wish.role, seed, plan)?);
        let watched = || Error::invalid("a game cannot go online under `cargo flipstage watch`");
        let setup = self.online.setup.clone().ok_or_else(watched)?;
        Ok(Box::new(Visit {
            peer,
            handover: Handover::new(setup, wish.role, is_headless),
            link: Link::open(wish),
            is_whole_run: false,
            is_scripted: false,
            has_had_seat: false,
            leaving: None,
            invitation: None,
            is_inviting: self.stage.world().res::<Players>().least() == 1,
            copied: None,
            notice: None,
        }))
    }

    /// Moves the match on by the ticks that are due at this time, with what the player has done.
    pub fn play_online(
        &mut self,
        clock: (Duration, u32),
        input: &[InputEvent],
        tell_of: &mut dyn FnMut(Happening<'_>),
    ) -> Result<(), Error> {
        let Some(mut visit) = self.online.visit.take() else { return Ok(()) };
        if visit.handover.is_done() {
            visit.peer.give(&self.news());
        }
        let is_cancelled = visit.take_input(input, clock.0);
        visit.advance(clock, self, tell_of)?;
        let is_finished = *visit.peer.status() == Status::Finished;
        match &visit.link {
            Err(error) if visit.is_scripted => return Err(error.clone()),
            _ if is_finished && visit.is_whole_run => visit.handover.begin(self)?,
            _ if is_finished || is_cancelled => visit.handover.come_back(self)?,
            _ => {
                visit.update_notice(&self.stage, clock.0);
                self.online.visit = Some(visit);
            }
        }
        Ok(())
    }

    /// Plays a match to its end without a window, as fast as the others allow.
    #[cfg(not(web))]
    #[expect(clippy::disallowed_methods, reason = "a tick learns of the clock only by input")]
    pub fn play_match(&mut self) -> Result<(), Error> {
        let start = std::time::Instant::now();
        while self.online.is_on() {
            self.play_online((start.elapsed(), 8), &[], &mut |_| {})?;
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}

impl Visit {
    /// Returns whether the player gives up waiting, watching or playing.
    fn take_input(&mut self, input: &[InputEvent], now: Duration) -> bool {
        self.peer.give(input);
        for event in input.iter().filter(|_| !self.is_scripted) {
            match event {
                InputEvent::Press(Button::Escape)
                | InputEvent::Pad(_, PadEvent::Press(PadButton::Select)) => {
                    self.leaving = Some(now)
                }
                InputEvent::Release(Button::Escape)
                | InputEvent::Pad(_, PadEvent::Release(PadButton::Select) | PadEvent::Disconnect) => {
                    self.leaving = None
                }
                _ => {}
            }
        }
        self.has_had_seat |= self.peer.player().is_some();
        let is_playing = self.link.is_ok()
            && self.has_had_seat
            && matches!(self.peer.status(), Status::Running | Status::Waiting);
        if (!is_playing || self.is_inviting) && input.contains(&InputEvent::Press(Button::C)) {
            self.copied.clone_from(&self.invitation);
        }
        let goes_on = |event: &InputEvent| {
            matches!(
                event,
                InputEvent::Press(Button::Enter)
                    | InputEvent::Pad(_, PadEvent::Press(PadButton::South))
                    | InputEvent::Lift(_)
            )
        };
        self.is_inviting &= !(is_playing && self.notice.is_some() && input.iter().any(goes_on));
        let goes_back = |event: &InputEvent| match event {
            InputEvent::Press(Button::Escape)
            | InputEvent::Pad(_, PadEvent::Press(PadButton::East)) => true,
            InputEvent::Lift(_) => self.link.is_err(),
            _ => false,
        };
        !is_playing && !self.is_scripted && input.iter().any(goes_back)
            || self.has_held(LEAVING[1], now)
    }

    fn has_held(&self, time: Duration, now: Duration) -> bool {
        self.leaving.is_some_and(|since| now >= since + time)
    }

    fn advance(
        &mut self,
        (now, due): (Duration, u32),
        session: &mut Session,
        tell_of: &mut dyn FnMut(Happening<'_>),
    ) -> Result<(), Error> {
        let Self { peer, link: Ok(link), handover, .. } = self else { return Ok(()) };
        let mut trouble = None;
        for _ in 0..MOST_PACKETS {
            match link.receive() {
                Ok(Some((from, packet))) => peer.receive(from, &packet),
                Ok(None) => break,
                Err(error) => trouble = trouble.or(Some(error)),
            }
        }
        peer.advance(now, due, &mut Table { session, handover, tell_of })?;
        peer.outgoing().into_iter().for_each(|(to, packet)| link.send(to, &packet));
        peer.notes().into_iter().for_each(|note| tell("note", note));
        if let (None, Some(address)) = (&self.invitation, link.invitation()) {
            tell("note", format_args!("others join with `--join {address}`"));
            self.invitation = Some(address.into());
        }
        let trouble = match peer.status() {
            Status::Broken(error) => Some(error.clone()),
            Status::Finished => None,
            _ => trouble,
        };
        if let Some(error) = trouble {
            self.close();
            if !self.is_scripted {
                tell("warning", &error);
            }
            self.link = Err(error);
        }
        Ok(())
    }

    /// Says goodbye, and leaves this machine's account of a desync.
    fn close(&mut self) {
        let Ok(link) = &mut self.link else { return };
        self.peer.leave();
        self.peer.outgoing().into_iter().for_each(|(to, packet)| link.send(to, &packet));
        if let Some(desync) = self.peer.desync().filter(|_| !std::thread::panicking()) {
            crash::report_desync(desync.to_string());
        }
    }

    fn update_notice(&mut self, local: &Stage, now: Duration) {
        let status = self
            .link
            .as_ref()
            .map_or_else(|it| Status::Broken(it.clone()), |_| self.peer.status().clone());
        let warning = self.has_held(LEAVING[0], now).then(|| notice::LEAVING.into());
        let invitation = self.invitation.as_deref();
        let words = (warning.or_else(|| notice::words(&status, invitation)))
            .or_else(|| invitation.filter(|_| self.is_inviting).map(notice::invite))
            .filter(|_| !self.handover.is_headless);
        // A match that runs moves on behind the words.
        if words.as_ref() != self.notice.as_ref().map(|(words, _)| words)
            || status == Status::Running
        {
            let behind = self.peer.shown().unwrap_or(local);
            self.notice = words.map(|words| (words.clone(), notice::over(behind, &words, &status)));
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.close();
    }
}
