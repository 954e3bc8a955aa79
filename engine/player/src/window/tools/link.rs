//! A game whose window is that of `cargo flipstage watch`. It takes up the run of the build before, and
//! leaves its own for the next.

use std::io::{self, BufReader};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, fs, process, thread};

use flipstage_core::Error;
use flipstage_core::files::write_atomically;
use flipstage_core::replay::Replay;
use serde::{Deserialize, Serialize};

use super::diary::{Sights, read_journal};
use super::{Desk, Tools};
use crate::session::Session;
use crate::window::clock::uptime;
use crate::window::desktop::Seat;
use crate::window::remote::{
    INVITATION, Invitation, Occupant, Picture, Report, Signal, receive, send,
};

const JOURNAL: &str = "journal";
const HANDOVER: &str = "handover.json";

/// A game that is stuck in a tick ends so long after its window has let it go.
const PATIENCE: Duration = Duration::from_secs(2);
/// Catching up shows its progress once it has taken so long.
const QUICK: Duration = Duration::from_millis(700);

pub(crate) struct Link {
    window: TcpStream,
    signals: Receiver<Signal>,
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Handover {
    desk: Desk,
    sights: Sights,
    /// The tick to go to, and whether to pause there.
    resume: (u64, bool),
    has_overlay: bool,
    /// If the journal has grown since, a later build has played on and then crashed.
    journal_bytes: u64,
}

impl Link {
    pub fn from_environment() -> Result<Option<Self>, Error> {
        let Ok(text) = env::var(INVITATION) else { return Ok(None) };
        let linked = Self::connect(&text).map(Some);
        linked.map_err(|error| {
            Error::from(error).within("cannot reach the window of `cargo flipstage watch`")
        })
    }

    pub fn earlier_run(&self) -> Result<Option<Replay>, Error> {
        read_journal(&fs::read_to_string(self.folder.join(JOURNAL)).unwrap_or_default())
    }

    /// Plays until the window lets it go. `earlier` is what [`earlier_run`](Self::earlier_run) gave.
    pub fn show(
        mut self,
        session: &mut Session,
        limit: Option<u64>,
        earlier: Option<Replay>,
    ) -> Result<(), Error> {
        let goes_on = earlier.is_some();
        session.errand.inspect.take_if(|_| goes_on);
        session.set_future(earlier.unwrap_or_default());
        let tape = session.tape();
        let mut tools = Tools::around(Seat::new(session, limit))?;
        tools.reports = Some(Vec::new());
        tools.driver().diary.open_journal(&self.folder.join(JOURNAL), &tape)?;
        if goes_on {
            let bytes = fs::read(self.folder.join(HANDOVER)).unwrap_or_default();
            tools.take_over(serde_json::from_slice(&bytes).ok())?;
        }
        self.play(&mut tools)?;
        tools.leave();
        let handover = serde_json::to_vec(&tools.hand_over()?).map_err(io::Error::from)?;
        write_atomically(&self.folder.join(HANDOVER), &handover)
    }

    fn connect(invitation: &str) -> io::Result<Self> {
        let Invitation { port, secret, folder } = serde_json::from_str(invitation)?;
        let mut window = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        window.set_nodelay(true)?;
        send(&mut window, &secret, &[])?;
        send(&mut window, &Report::Hello(env::current_exe()?), &[])?;
        let (mut reader, (sender, signals)) = (BufReader::new(window.try_clone()?), channel());
        thread::spawn(move || {
            while receive(&mut reader).is_ok_and(|signal| sender.send(signal).is_ok()) {}
            drop(sender);
            thread::sleep(PATIENCE);
            process::exit(1);
        });
        Ok(Self { window, signals, folder })
    }

    /// Whatever cannot be sent, the end of the signals follows.
    fn play(&mut self, tools: &mut Tools<'_>) -> Result<(), Error> {
        let (mut wished, mut noticed, mut wait, mut settled) =
            (None, Default::default(), Duration::ZERO, uptime());
        let mut start = Some(tools.driver().session().stage().clone());
        tools.seat.needs_frame = true;
        while !tools.is_over() {
            match self.signals.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                first => first
                    .into_iter()
                    .chain(self.signals.try_iter())
                    .try_for_each(|it| tools.hear(it))?,
            }
            let (is_new, wishes) = (tools.advance()?, tools.wishes());
            if wished.replace(wishes.clone()).as_ref() != Some(&wishes) {
                _ = send(&mut self.window, &Report::Wishes(wishes), &[]);
            }
            if is_new {
                tools.draw(&mut |Picture { frame, fit, times, .. }| {
                    let frames = Vec::from_iter([frame].into_iter().chain(times));
                    let sizes = frames.iter().map(|it| [it.width(), it.height()]).collect();
                    _ = send(&mut self.window, &Report::Picture(sizes, fit), &frames);
                    Ok(())
                })?;
            }
            settled = if tools.driver().target().is_some() { settled } else { uptime() };
            if let Some(start) =
                start.take_if(|_| tools.driver().target().is_none() && tools.fault.is_none())
            {
                let tape = tools.driver().session().tape();
                tools.driver().diary.look_back(start, tape);
            }
            let notice = tools.notice(uptime() > settled + QUICK);
            let is_news = std::mem::replace(&mut noticed, notice.clone()) != notice;
            let reports = tools.reports.replace(Vec::new()).into_iter().flatten();
            for report in reports.chain(is_news.then_some(Report::Notice(notice.0, notice.1))) {
                _ = send(&mut self.window, &report, &[]);
            }
            wait = tools.rest().unwrap_or(Duration::MAX);
        }
        _ = send(&mut self.window, &Report::Over, &[]);
        Ok(())
    }
}

impl Tools<'_> {
    fn take_over(&mut self, handover: Option<Handover>) -> Result<(), Error> {
        let driver = &mut self.seat.runner.driver;
        let Some(Handover { desk, sights, resume, has_overlay, journal_bytes }) = handover else {
            return driver.seek(u64::MAX);
        };
        let (tick, is_paused) =
            if journal_bytes == driver.diary.journal_bytes() { resume } else { (u64::MAX, false) };
        driver.diary.follow(desk.chosen.clone());
        (driver.diary.old, self.desk) = (sights, desk);
        driver.show_overlay(has_overlay);
        driver.pause(is_paused);
        driver.seek(tick)
    }

    fn hand_over(&mut self) -> Result<Handover, Error> {
        let driver = &mut self.seat.runner.driver;
        let (now, end) = driver.span();
        driver.diary.cut(end)?;
        let resume = self.fault.as_ref().map(|it| it.resume);
        // A build that has not come so far has seen too little to be compared with.
        let is_behind = resume.is_some_and(|it| it.0 > now + 1) || driver.diary.is_looking_back();
        Ok(Handover {
            desk: self.desk.clone(),
            sights: if is_behind { driver.diary.old.clone() } else { driver.diary.own.clone() },
            resume: resume.unwrap_or((driver.target().unwrap_or(now), driver.is_paused())),
            has_overlay: driver.has_overlay(),
            journal_bytes: driver.diary.journal_bytes(),
        })
    }

    /// What the window is to say over the picture, and whether it is a failure. The panel says it itself.
    fn notice(&mut self, is_slow: bool) -> (String, bool) {
        let (now, target) = (self.driver().span().0, self.driver().target());
        let mark =
            self.desk.marks[0].map(|it| format!("Ctrl+M starts from the mark at tick {it}."));
        match (&self.fault, target.filter(|_| is_slow)) {
            (Some(fault), _) if !self.desk.is_open => (fault.message.clone(), true),
            (_, Some(target)) => (
                format!(
                    "Replaying {target} ticks: {}%. {}",
                    now * 100 / target.max(1),
                    mark.unwrap_or_default()
                ),
                false,
            ),
            _ => Default::default(),
        }
    }
}
