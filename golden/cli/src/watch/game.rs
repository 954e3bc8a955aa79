//! One process: cargo, and then the game that it has built.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, fs};

use flipstage::draw::Frame;
use flipstage_player::remote::{
    INVITATION, Invitation, Report, Signal, receive, receive_frame, send,
};
use tempfile::TempDir;

use crate::Result;
use crate::runner::no_cargo;
use crate::workspace::Workspace;

/// So much of the end of a process's errors is kept.
const MOST_OUTPUT: usize = 256 << 10;
/// How long a game may take to say the secret, or to read a signal.
const PATIENCE: Duration = Duration::from_millis(500);

/// Where each build comes to the window.
pub(super) struct Door {
    listener: Option<TcpListener>,
    port: u16,
    secret: u64,
    folder: TempDir,
    wake: Arc<Mutex<dyn Fn() + Send>>,
}

/// Dropping it waits for the process to end, which a game does as soon as it is let go.
pub(super) struct Game {
    process: Child,
    is_errand: bool,
    output: Option<JoinHandle<Vec<u8>>>,
    link: Option<(TcpStream, Receiver<News>)>,
}

pub(super) enum News {
    Report(Report, Vec<Frame>),
    ErrandDone,
    /// With what it wrote to standard error.
    Ended {
        is_success: bool,
        output: String,
    },
}

impl Door {
    pub fn new(workspace: &Workspace, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (listener, home) =
            (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, workspace.scratch("watch"));
        listener.set_nonblocking(true)?;
        fs::create_dir_all(&home)?;
        let (port, secret) = (listener.local_addr()?.port(), RandomState::new().hash_one(()));
        Ok(Self {
            listener: Some(listener),
            port,
            secret,
            folder: TempDir::new_in(home)?,
            wake: Arc::new(Mutex::new(wake)),
        })
    }

    /// Where the run is kept between builds.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Starts a command that ends in a game.
    pub fn admit(&self, command: &mut Command) -> Result<Game> {
        let invitation =
            Invitation { port: self.port, secret: self.secret, folder: self.folder().into() };
        command.env(INVITATION, serde_json::to_string(&invitation).map_err(io::Error::from)?);
        let mut game = self.errand(command)?;
        game.is_errand = false;
        Ok(game)
    }

    /// Starts one that does not.
    pub fn errand(&self, command: &mut Command) -> Result<Game> {
        if io::stderr().is_terminal()
            && ["NO_COLOR", "CARGO_TERM_COLOR"].iter().all(|it| env::var_os(it).is_none())
        {
            command.env("CARGO_TERM_COLOR", "always");
        }
        let mut process = command.stderr(Stdio::piped()).spawn().map_err(no_cargo)?;
        let output = process.stderr.take().map(|errors| thread::spawn(|| pass_on(errors)));
        Ok(Game { process, is_errand: true, output, link: None })
    }

    /// A build that is under way then finds no window, and ends.
    pub fn close(&mut self) {
        self.listener = None;
    }

    fn answer(&self) -> Option<(TcpStream, Receiver<News>)> {
        let (stream, _) = self.listener.as_ref()?.accept().ok()?;
        stream
            .set_nonblocking(false)
            .and(stream.set_nodelay(true))
            .and(stream.set_write_timeout(Some(PATIENCE)))
            .ok()?;
        let mut reader = BufReader::new(stream.try_clone().ok()?);
        stream.set_read_timeout(Some(PATIENCE)).ok()?;
        (receive::<u64>(&mut (&mut reader).take(32)).ok()? == self.secret).then_some(())?;
        stream.set_read_timeout(None).ok()?;
        let ((sender, news), wake) = (channel(), Arc::clone(&self.wake));
        thread::spawn(move || {
            // It reads to the end, so that a game which is let go is never left waiting to write.
            while let Ok(news) = read(&mut reader) {
                _ = sender.send(news);
                wake.lock().unwrap_or_else(PoisonError::into_inner)();
            }
        });
        Some((stream, news))
    }
}

impl Game {
    pub fn is_playing(&self) -> bool {
        self.link.is_some()
    }

    /// Lets it go, and gives what it had still to say.
    pub fn end(mut self) -> impl Iterator<Item = News> {
        let link = self.link.take();
        link.iter().for_each(|(stream, _)| _ = stream.shutdown(Shutdown::Write));
        drop(self);
        link.into_iter()
            .flat_map(|(_, news)| std::iter::from_fn(move || news.recv_timeout(PATIENCE).ok()))
    }

    pub fn tell(&mut self, signal: &Signal) {
        self.link.iter_mut().for_each(|(stream, _)| _ = send(stream, signal, &[]));
    }

    pub fn news(&mut self, door: &Door) -> Option<News> {
        if self.link.is_none() && !self.is_errand {
            self.link = door.answer();
        }
        let status = self.process.try_wait().ok().flatten();
        // What it sent before it ended comes first.
        let report = |(_, news): &(_, Receiver<News>)| {
            if status.is_some() { news.recv_timeout(PATIENCE).ok() } else { news.try_recv().ok() }
        };
        self.link.as_ref().and_then(report).or_else(|| {
            let (status, output) = (status?, self.output.take()?.join().unwrap_or_default());
            if self.is_errand && status.success() {
                return Some(News::ErrandDone);
            }
            let mut output =
                console::strip_ansi_codes(&String::from_utf8_lossy(&output)).into_owned();
            output.extend(
                status
                    .code()
                    .is_none()
                    .then(|| format!("\nerror: the game has ended with {status}")),
            );
            Some(News::Ended { is_success: status.success(), output })
        })
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.link.iter().for_each(|(stream, _)| _ = stream.shutdown(Shutdown::Write));
        _ = self.process.wait();
    }
}

fn read(from: &mut impl BufRead) -> io::Result<News> {
    let report = receive(from)?;
    let sizes = if let Report::Picture(sizes, _) = &report { &sizes[..] } else { &[] };
    let frames = sizes.iter().map(|size| receive_frame(from, *size)).collect::<io::Result<_>>()?;
    Ok(News::Report(report, frames))
}

/// To our own standard error. It gives the end of it.
fn pass_on(mut errors: impl Read) -> Vec<u8> {
    let (mut kept, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        _ = io::stderr().write_all(&chunk[..length]);
        kept.extend(&chunk[..length]);
        if kept.len() > 2 * MOST_OUTPUT {
            kept.drain(..MOST_OUTPUT);
        }
    }
    kept
}
