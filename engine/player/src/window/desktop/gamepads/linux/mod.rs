//! The gamepads of Linux, read from the kernel's event devices.

mod layout;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{env, fs, io, thread};

use evdev::{Device, FFEffect, FFEffectData, FFEffectKind, FFReplay, FFTrigger};
use flipstage_core::input::PadEvent;
use flipstage_core::window::Rumble;

use crate::window::queue::InputQueue;
use layout::{ABSOLUTE, Abilities, KEY, Layout};

/// How often the folder of devices is looked at.
const SCAN: Duration = Duration::from_secs(1);

pub(super) struct Gamepads {
    pads: Vec<Pad>,
    found: Receiver<Option<Pad>>,
}

struct Pad {
    id: usize,
    path: PathBuf,
    device: Device,
    layout: Layout,
    /// It ends when it is dropped.
    rumble: Option<FFEffect>,
}

impl Gamepads {
    /// A thread of its own looks for them, since opening a device can take longer than a tick.
    pub fn open(_: &mut InputQueue) -> Self {
        let (finder, found) = channel();
        _ = thread::Builder::new().name("gamepads".into()).spawn(move || scan(&finder));
        Self { pads: Vec::new(), found }
    }

    pub fn poll(&mut self, queue: &mut InputQueue) {
        self.pads.retain_mut(|pad| match pad.read(queue) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => {
                queue.pad(pad.id, PadEvent::Disconnect);
                false
            }
            _ => true,
        });
        for mut pad in self.found.try_iter().flatten() {
            if self.pads.iter().all(|other| other.path != pad.path) {
                queue.pad(pad.id, PadEvent::Connect);
                pad.catch_up(queue);
                self.pads.push(pad);
            }
        }
    }

    /// A pad that has no motors stays still.
    pub fn rumble(&mut self, rumble: Rumble, queue: &InputQueue) {
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        let effect = FFEffectData {
            direction: 0,
            trigger: FFTrigger::default(),
            // A length of zero would last for ever.
            replay: FFReplay { length: ((rumble.seconds * 1e3) as u16).max(1), delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude: magnitude, weak_magnitude: magnitude },
        };
        for pad in &mut self.pads {
            if queue.pad_number(pad.id).is_some_and(|it| rumble.pad.unwrap_or(it) == it) {
                pad.rumble = None;
                pad.rumble = pad.device.upload_ff_effect(effect).ok();
                pad.rumble.take_if(|effect| effect.play(1).is_err());
            }
        }
    }
}

impl Pad {
    /// `None` for what is no gamepad, or is not this user's to read.
    fn open(id: usize, path: PathBuf) -> Option<Self> {
        let device = Device::open(&path).ok()?;
        let about = device.input_id();
        let ranges = device.get_absinfo().ok()?;
        let abilities = Abilities {
            id: [about.bus_type().0, about.vendor(), about.product(), about.version()],
            keys: device.supported_keys()?.iter().map(|key| key.0).collect(),
            axes: ranges
                .map(|(axis, it)| (axis.0, [it.minimum(), it.maximum(), it.value()]))
                .collect(),
        };
        // Steam and players describe their pads in this.
        let layout =
            Layout::of(&abilities, &env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default())?;
        device.set_nonblocking(true).ok()?;
        Some(Self { id, path, device, layout, rumble: None })
    }

    /// The kernel tells only of changes.
    fn catch_up(&mut self, queue: &mut InputQueue) {
        let axes = self.device.get_absinfo().into_iter().flatten();
        let keys = self.device.get_key_state().unwrap_or_default();
        let axes = axes.map(|(axis, it)| ((ABSOLUTE, axis.0), it.value()));
        for (input, value) in axes.chain(keys.iter().map(|key| ((KEY, key.0), 1))) {
            self.layout.hear(input, value, |event| queue.pad(self.id, event));
        }
    }

    fn read(&mut self, queue: &mut InputQueue) -> io::Result<()> {
        for event in self.device.fetch_events()? {
            let input = (event.event_type().0, event.code());
            self.layout.hear(input, event.value(), |event| queue.pad(self.id, event));
        }
        Ok(())
    }
}

/// Tries each device once, and again when its permissions change, until nobody listens.
fn scan(finder: &Sender<Option<Pad>>) {
    let (mut tried, mut ids) = (BTreeSet::new(), 0..);
    while finder.send(None).is_ok() {
        let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let entries = entries.filter(|it| it.file_name().to_string_lossy().starts_with("event"));
        let present = BTreeSet::from_iter(entries.filter_map(|entry| {
            let about = entry.metadata().ok()?;
            Some((about.rdev(), about.ctime(), about.ctime_nsec(), entry.path()))
        }));
        for ((.., path), id) in present.difference(&tried).zip(&mut ids) {
            _ = finder.send(Pad::open(id, path.clone()));
        }
        tried = present;
        thread::sleep(SCAN);
    }
}
