//! The overlay that shows what frames cost. It is drawn on the window, so no frame or state has it.

mod ledger;
mod panel;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use flipstage_core::draw::Frame;
use flipstage_core::ecs::{Profiler, World};
use flipstage_core::input::Button;
use flipstage_core::window::DevKeys;

use ledger::Ledger;
use panel::Panel;
#[cfg(desktop)]
pub(super) use panel::paste;

/// How long frames are averaged for, which is also how long a figure stays to be read.
const PERIOD: Duration = Duration::from_millis(500);

/// The time since some fixed moment.
pub(super) type Clock = fn() -> Duration;

/// While it is closed, it reads no clock and the world has no profiler.
pub(super) struct FrameTimes {
    clock: Clock,
    budget: Duration,
    key: Option<Button>,
    meter: Option<Meter>,
    /// Whether the world was given a profiler.
    is_watching: bool,
}

/// The parts of one frame's work.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub ticking: Duration,
    pub drawing: Duration,
    pub showing: Duration,
}

/// The averages of one period.
#[derive(Default)]
pub(super) struct Summary {
    pub frames_a_second: f32,
    pub work: Work,
    /// The dearest first.
    pub systems: Vec<(String, Duration)>,
}

struct Meter {
    ledger: Arc<Ledger>,
    /// When the period began, and how many frames it has had.
    began: Duration,
    frames: u32,
    total: Work,
    /// The latest frames, the oldest first.
    recent: VecDeque<Work>,
    summary: Summary,
    panel: Panel,
}

impl FrameTimes {
    /// `wish` is what the game asked for, if it did: whether the overlay is open at first.
    pub fn new(wish: Option<bool>, has_developer_keys: bool, rate: u32, clock: Clock) -> Self {
        let budget = Duration::from_secs(1) / rate;
        let key = DevKeys::default().frame_times.filter(|_| has_developer_keys || wish.is_some());
        let meter = (wish == Some(true)).then(|| Meter::new(clock, budget));
        Self { clock, budget, key, meter, is_watching: false }
    }

    /// Moves or removes its key, if it has one.
    pub fn with_key(self, key: Option<Button>) -> Self {
        Self { key: self.key.and(key), ..self }
    }

    /// Returns whether the key is the overlay's, which the game never sees.
    pub fn key(&mut self, button: Button, is_pressed_now: bool) -> bool {
        let is_own = self.key == Some(button);
        if is_own && is_pressed_now {
            self.toggle();
        }
        is_own
    }

    pub fn toggle(&mut self) {
        self.meter = self.meter.is_none().then(|| Meter::new(self.clock, self.budget));
    }

    /// To be called before ticks are run, since a rewind brings a world without a profiler.
    pub fn watch(&mut self, world: &mut World) {
        if std::mem::replace(&mut self.is_watching, self.meter.is_some()) || self.is_watching {
            let ledger = self.meter.as_ref().map(|meter| meter.ledger.clone() as Arc<dyn Profiler>);
            world.set_profiler(ledger);
        }
    }

    pub fn note(&mut self, work: Work) {
        if let Some(meter) = &mut self.meter {
            meter.note(work, (self.clock)(), self.budget);
        }
    }

    pub fn picture(&self) -> Option<&Frame> {
        self.meter.as_ref().map(|meter| meter.panel.picture())
    }

    #[cfg(test)]
    pub fn summary(&self) -> Option<&Summary> {
        self.meter.as_ref().map(|meter| &meter.summary)
    }
}

impl Work {
    fn parts(self) -> [Duration; 3] {
        [self.ticking, self.drawing, self.showing]
    }

    fn of([ticking, drawing, showing]: [Duration; 3]) -> Self {
        Self { ticking, drawing, showing }
    }
}

impl Meter {
    fn new(clock: Clock, budget: Duration) -> Self {
        let (recent, summary, mut panel) = (VecDeque::new(), Summary::default(), Panel::default());
        panel.redraw(&summary, &recent, budget);
        let ledger = Arc::new(Ledger::new(clock));
        Self { ledger, began: clock(), frames: 0, total: Work::default(), recent, summary, panel }
    }

    fn note(&mut self, work: Work, now: Duration, budget: Duration) {
        if self.recent.len() == panel::BARS {
            self.recent.pop_front();
        }
        self.recent.push_back(work);
        self.total = Work::of([0, 1, 2].map(|part| self.total.parts()[part] + work.parts()[part]));
        self.frames += 1;
        if now - self.began >= PERIOD {
            let frames = std::mem::take(&mut self.frames);
            let seconds = (now - std::mem::replace(&mut self.began, now)).as_secs_f32();
            let work = Work::of(std::mem::take(&mut self.total).parts().map(|part| part / frames));
            let mut systems = self.ledger.take();
            systems.iter_mut().for_each(|(_, cost)| *cost /= frames);
            self.summary = Summary { frames_a_second: frames as f32 / seconds, work, systems };
            self.panel.redraw(&self.summary, &self.recent, budget);
        }
    }
}
