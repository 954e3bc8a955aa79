//! What a run in a window leaves when it fails: its input as a replay, and a log.
//!
//! Both are kept outside the run, since a panic that aborts, as every one in a page does, leaves no
//! way back to it.

#[cfg(desktop)]
pub(crate) mod dialog;
#[cfg_attr(web, path = "page.rs")]
mod files;

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::env::consts::{ARCH, OS};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use flipstage_core::host::Setup;
use flipstage_core::input::InputEvent;
use flipstage_core::replay::Replay;
use flipstage_core::{Error, Stage};

use crate::file_stem::file_stem;
pub(crate) use files::report;

/// How many of the latest notes and warnings a log has.
const MOST_LINES: usize = 200;

/// The input of a run so far.
pub(crate) type InputLog = Arc<Mutex<Replay>>;

struct Recorder {
    game: String,
    input: Option<InputLog>,
    lines: VecDeque<String>,
    /// Where and why the last panic began.
    panic: Option<(String, Backtrace)>,
    /// This machine's account of a desync, until it is written.
    desync: Option<String>,
}

static RECORDER: Mutex<Recorder> = Mutex::new(Recorder {
    game: String::new(),
    input: None,
    lines: VecDeque::new(),
    panic: None,
    desync: None,
});

thread_local!(static ATTEMPT: RefCell<Attempt> = RefCell::default());

/// What is running and is in no log: a start-up, or the ticks of a match that are still guesses.
#[derive(Default)]
pub(crate) struct Attempt {
    /// What the ticks follow, unless that is the run so far.
    pub start: Option<Replay>,
    pub ticks: Vec<Vec<InputEvent>>,
}

/// Has a report end with this, until the next call.
pub(crate) fn attempt(attempt: Attempt) {
    ATTEMPT.set(attempt);
}

/// Starts a game, so that the report of a failure has its seed and saves.
pub(crate) fn start(setup: Setup) -> Result<Stage, Error> {
    attempt(Attempt { start: Some(setup.replay()), ticks: vec![Vec::new()] });
    setup.start().inspect(|_| attempt(Attempt::default()))
}

/// The input that repeats a crash, after the run so far. There is none if nothing has run.
pub(crate) fn replay(run: Option<Replay>) -> Option<Replay> {
    ATTEMPT.with_borrow(|Attempt { start, ticks }| {
        let mut replay = start.clone().or(run)?;
        ticks.iter().for_each(|input| replay.push(input));
        Some(replay).filter(|it| it.ticks() > 0)
    })
}

/// Starts to keep track of a game.
pub(crate) fn watch(game: &str) {
    static ONCE: Once = Once::new();
    let mut recorder = lock(&RECORDER);
    (recorder.game, recorder.input, recorder.panic) = (game.into(), None, None);
    ONCE.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let cause = format!("the game {panic}");
            lock(&RECORDER).panic = Some((cause.clone(), Backtrace::force_capture()));
            earlier(panic);
            if cfg!(panic = "abort") {
                report(&cause);
            }
        }));
    });
}

pub(crate) fn follow(input: InputLog) {
    lock(&RECORDER).input = Some(input);
}

/// Leaves a report with this account, though the game has not failed.
#[cfg(feature = "net")]
pub(crate) fn report_desync(account: String) {
    let cause = "the games of a host and a guest have come to differ";
    crate::console::tell("error", cause);
    lock(&RECORDER).desync = Some(account);
    report(cause);
    lock(&RECORDER).desync = None;
}

pub(crate) fn note(line: &str) {
    let lines = &mut lock(&RECORDER).lines;
    if lines.len() == MOST_LINES {
        lines.pop_front();
    }
    lines.push_back(line.into());
}

#[cfg(not(web))]
pub(crate) fn last_panic() -> String {
    lock(&RECORDER).panic.as_ref().map_or("the game panicked".into(), |it| it.0.clone())
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The name and the text of each file of a report.
fn contents(cause: &str, id: u32) -> Vec<(String, String)> {
    let Recorder { game, input, lines, panic, desync } = &*lock(&RECORDER);
    let engine = env!("CARGO_PKG_VERSION");
    let mut log = format!("{game}, with Flipstage {engine} on {OS} {ARCH}\n\n{cause}\n\n");
    log.extend(lines.iter().map(|line| format!("{line}\n")));
    log.extend(panic.iter().filter(|it| it.0 == cause).map(|(_, trace)| format!("\n{trace}")));
    // It is locked only if the panic began as it was written.
    let replay = replay(input.as_ref().and_then(|it| Some(it.try_lock().ok()?.clone())));
    let files = replay.map(|it| ("replay", it.to_string())).into_iter().chain([("log", log)]);
    let files = files.chain(desync.clone().map(|it| ("desync", it)));
    files.map(|(kind, text)| (format!("{}-crash-{id}.{kind}", file_stem(game)), text)).collect()
}
