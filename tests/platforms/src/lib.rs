//! Plays the demo of every example, and lists hashes that must be the same on every platform.

use std::error::Error;
use std::ffi::{CString, c_char};
use std::fmt::Write;

use flipstage::__private::demo;
use flipstage::Stage;
use flipstage::draw::Frame;
use flipstage::prelude::*;
use flipstage_raster::Renderer;

#[path = "../../suite/draw/specimens.rs"]
mod specimens;

#[path = "../../suite/roaming/workings.rs"]
mod workings;

include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The state is hashed after every tick, and the frame after every so many and the last.
const FRAME_INTERVAL: u64 = 10;
/// A very long demo spreads this many frames over its length instead.
const MOST_FRAMES: u64 = 400;

/// A line for each tick of each game: `GAME TICK state HEX`, and now and then `frame HEX`.
/// Each frame is drawn by all of `renderers`, and the line names any that differs from the first.
pub fn hashes(mut renderers: Vec<Renderer>) -> Result<String, String> {
    let mut lines = String::new();
    for (name, game) in GAMES {
        play(name, game(), &mut renderers, &mut lines)
            .map_err(|error| format!("{name}: {error}"))?;
    }
    specimens(&mut renderers, &mut lines).map_err(|error| format!("specimens: {error}"))?;
    let sums = workings::hashes().map_err(|error| format!("workings: {error}"))?;
    lines.extend(sums.iter().map(|(name, hash)| format!("specimen-{name} 0 state {hash:016x}\n")));
    Ok(lines)
}

/// Each vector path of this processor, on one thread and on two. WebAssembly has no second thread.
pub fn vector_renderers() -> Vec<Renderer> {
    // Most demos are too small to be shared otherwise.
    let shared = Renderer::all().skip(1).map(|renderer| renderer.threads(2).always_shared());
    Renderer::all().skip(1).chain(shared.filter(|_| !cfg!(target_family = "wasm"))).collect()
}

/// The names of the instruction sets of this processor.
pub fn kernels() -> String {
    Renderer::all().map(|renderer| renderer.instruction_set()).collect::<Vec<_>>().join(" ") + "\n"
}

/// [`hashes`] or its error as a C string, for a WebAssembly host.
#[unsafe(no_mangle)]
pub extern "C" fn hashes_text() -> *const c_char {
    let text = hashes(vector_renderers()).unwrap_or_else(|error| format!("error: {error}\n"));
    CString::new(text).unwrap_or_default().into_raw()
}

/// [`kernels`] as a C string.
#[unsafe(no_mangle)]
pub extern "C" fn kernels_text() -> *const c_char {
    CString::new(kernels()).unwrap_or_default().into_raw()
}

fn play(
    name: &str,
    game: Game,
    renderers: &mut [Renderer],
    lines: &mut String,
) -> Result<(), Box<dyn Error>> {
    let replay = demo(&game)?;
    let mut stage = game.start(replay.seed().unwrap_or(0))?;
    for tick in 0..replay.ticks() {
        stage.tick(replay.input(tick))?;
        write!(lines, "{name} {tick} state {:016x}", stage.world().state_hash())?;
        if tick % FRAME_INTERVAL.max(replay.ticks() / MOST_FRAMES) == 0
            || tick + 1 == replay.ticks()
        {
            draw(&stage, renderers, lines)?;
        }
        lines.push('\n');
    }
    Ok(())
}

/// What no demo draws much of: vector art, shaders, meshes and each kind of picture.
fn specimens(renderers: &mut [Renderer], lines: &mut String) -> Result<(), Box<dyn Error>> {
    let curves =
        (1..=100).map(|seed| ("curves", scene![Sprite::new(&specimens::curves(seed, 100))]));
    for (index, (name, node)) in specimens::all().into_iter().chain(curves).enumerate() {
        for zoom in [1.0, 2.37] {
            let camera = scene![Camera::zoom(zoom), Transform::IDENTITY.rotated(zoom - 1.0)];
            let stage = specimens::game(node.clone()).spawn(camera).start(0)?;
            write!(lines, "specimen-{name} {index} state {:016x}", stage.world().state_hash())?;
            draw(&stage, renderers, lines)?;
            lines.push('\n');
        }
    }
    Ok(())
}

fn draw(
    stage: &Stage,
    renderers: &mut [Renderer],
    lines: &mut String,
) -> Result<(), Box<dyn Error>> {
    let (list, mut frame, mut first) = (stage.display_list()?, Frame::default(), None);
    for (index, renderer) in renderers.iter_mut().enumerate() {
        renderer.render(&list, &mut frame)?;
        let hash = frame.hash();
        if first.is_none() {
            write!(lines, " frame {hash:016x}")?;
        }
        if hash != *first.get_or_insert(hash) {
            write!(lines, " but {hash:016x} by {} ({index})", renderer.instruction_set())?;
        }
    }
    Ok(())
}
