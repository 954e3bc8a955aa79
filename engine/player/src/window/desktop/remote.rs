//! What passes between the window of `cargo flipstage watch` and the game that it shows.
//!
//! The window listens on the loopback address. The game sends the secret that it was started with, and
//! then each side sends lines of JSON: [`Signal`]s one way, and [`Report`]s the other. When the window stops
//! writing, the game notes where it was, for the next build, and ends.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use flipstage_core::draw::{Frame, ScaleMode};
use flipstage_core::math::UVec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use super::Desktop;
pub use super::occupant::{Occupant, Picture, Signal, Wishes};

/// The variable that holds an [`Invitation`].
pub const INVITATION: &str = "FLIPSTAGE_WATCH";

/// What a game needs to find its window.
#[derive(Serialize, Deserialize)]
pub struct Invitation {
    /// On the loopback address.
    pub port: u16,
    /// Other users' programs can reach the port too.
    pub secret: u64,
    /// Where a run is kept from build to build. It is empty for a new one.
    pub folder: PathBuf,
}

/// What a game tells its window.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// The path of its program.
    Hello(PathBuf),
    /// How the window is to be.
    Wishes(Wishes),
    /// The sizes of a picture's frames, whose pixels follow the line, and its fit.
    Picture(Vec<[u32; 2]>, (UVec2, ScaleMode)),
    /// Words to show over the last picture, or none, and whether they are of a failure.
    Notice(String, bool),
    /// The maker wants a new run, from the last save.
    Restart,
    /// A test was written, and wants its goldens: see [`store_goldens`].
    Test(String, PathBuf),
    /// The game has quit, or agrees to be closed.
    Over,
}

/// Writes a line, and then the pixels of some frames.
pub fn send(out: &mut impl Write, message: &impl Serialize, frames: &[&Frame]) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(message)?;
    bytes.push(b'\n');
    frames.iter().for_each(|frame| frame.append_bytes(&mut bytes));
    out.write_all(&bytes)
}

/// Reads a line.
pub fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    from.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// Reads the pixels of a frame.
pub fn receive_frame(from: &mut impl BufRead, [width, height]: [u32; 2]) -> io::Result<Frame> {
    let mut bytes = vec![0; 4 * width as usize * height as usize];
    from.read_exact(&mut bytes)?;
    let pixels = bytes.as_chunks().0.iter().map(|pixel| u32::from_le_bytes(*pixel));
    Frame::from_pixels(width, height, pixels.collect()).map_err(io::Error::other)
}

/// The command that runs a test of the package in a folder, and stores the frames that it takes.
pub fn store_goldens(test: &str, package: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["test", "--quiet", "--all-targets", test]).current_dir(package);
    cargo.env("FLIPSTAGE_UPDATE", "1");
    cargo
}
