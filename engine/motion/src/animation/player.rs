//! The component that plays a clip.

use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::draw::{Image, Sprite};
use flipstage_core::ecs::{Component, Event, Insert, Mut, On, Query};
use flipstage_core::validate::not_negative;

use super::SpriteSheet;
use super::clip::SECOND;

/// Plays the clips of a [`SpriteSheet`] on its node's [`Sprite`].
///
/// It sets the sprite's image, region and trim, and leaves the rest, such as its anchor and flips,
/// to the game. It keeps to the node's [`Pace`](flipstage_core::time::Pace).
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn pose(animation: &mut Animation, input: Res<Input>) {
///         animation.play(if input.pressed(Button::Right) { "run" } else { "idle" });
///     }
/// );
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Sprite = blank())]
#[component(on_insert = show_at_once)]
pub struct Animation {
    sheet: SpriteSheet,
    /// Where the clip is in the sheet, or the name that was not found there.
    clip: Result<usize, Arc<str>>,
    is_once: bool,
    /// How fast it plays, which must be finite, and zero or more. It starts at 1.
    pub speed: f32,
    /// How far it has come, or `None` until its first tick, which shows the first frame.
    ///
    /// It is no `Seconds`, since it sums the speeds as floats: 0.7 is a little under 7/10, so with
    /// fractions some frames would show a tick sooner than they do in recorded games.
    ticks: Option<f64>,
    frame: usize,
    is_finished: bool,
}

/// The event that is triggered at a node when its [`Animation`] finishes. A loop never does.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     fn land(on: On<AnimationEnd>, mut animations: Query<&mut Animation>) {
///         if let (Some("jump"), Some(animation)) = (on.clip(), animations.get_mut(on.entity())) {
///             animation.play("idle");
///         }
///     }
/// );
///
/// let game = Game::new("frog", 64, 64).observe(land);
/// ```
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub struct AnimationEnd {
    clip: Option<Arc<str>>,
}

impl AnimationEnd {
    /// The clip that finished, as [`Animation::clip`] gives it.
    pub fn clip(&self) -> Option<&str> {
        self.clip.as_deref()
    }

    pub(super) fn of(animation: &Animation) -> Self {
        Self { clip: animation.name().cloned() }
    }
}

impl Animation {
    /// Loops a clip, or plays it as often as its tag says. If the sheet has no such clip, the
    /// tick fails and lists those that it has.
    pub fn new(sheet: &SpriteSheet, clip: &str) -> Self {
        let mut animation = Self::all(sheet);
        animation.play(clip);
        animation
    }

    /// Loops every frame of a sheet in turn, or plays them as often as its GIF says.
    pub fn all(sheet: &SpriteSheet) -> Self {
        Self {
            sheet: sheet.clone(),
            clip: Ok(0),
            is_once: false,
            speed: 1.0,
            ticks: None,
            frame: 0,
            is_finished: false,
        }
    }

    /// Makes it stop on the last frame of its first cycle.
    #[must_use]
    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
    }

    /// Sets the [`speed`](field@Self::speed).
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Starts a clip, as [`new`](Self::new) does, unless it is the current one. So a system can
    /// call this in every tick.
    pub fn play(&mut self, clip: &str) {
        self.switch(clip, false);
    }

    /// As [`play`](Self::play), but the clip stops after one cycle.
    pub fn play_once(&mut self, clip: &str) {
        self.switch(clip, true);
    }

    /// Starts the current clip again.
    pub fn restart(&mut self) {
        (self.ticks, self.is_finished) = (None, false);
        if let Ok(clip) = self.clip {
            self.frame = self.sheet.clip(clip).at(0, false).0;
        }
    }

    /// The name of the current clip, or `None` for [all frames](Self::all).
    pub fn clip(&self) -> Option<&str> {
        self.name().map(|name| &**name)
    }

    /// The sheet's frame that shows.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// Whether the clip's last frame has had its time. That frame goes on showing.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The sheet that it plays from.
    pub fn sheet(&self) -> &SpriteSheet {
        &self.sheet
    }

    /// Goes on from the same moment in another sheet's clip of the same name.
    pub fn set_sheet(&mut self, sheet: &SpriteSheet) {
        if let Some(name) = self.name().cloned() {
            self.clip = sheet.find(&name).ok_or(name);
        }
        self.frame = match self.clip {
            Ok(clip) if self.is_finished => {
                let (clip, end) = (sheet.clip(clip), u64::MAX);
                Some(clip.at(end, self.is_once)).filter(|it| it.1).unwrap_or(clip.at(end, true)).0
            }
            _ => self.frame.min(sheet.frame_count() - 1),
        };
        self.sheet = sheet.clone();
    }

    pub(super) fn has_started(&self) -> bool {
        self.ticks.is_some()
    }

    /// Counts this tick as the first.
    pub(super) fn start(&mut self) {
        self.ticks = Some(0.0);
    }

    /// Runs a tick, and returns whether the clip finished in it.
    pub(super) fn step(&mut self, pace: f32, rate: u32) -> Result<bool, Error> {
        let clip = self.clip.as_ref().map_err(|name| self.complain_of(name))?;
        let clip = self.sheet.clip(*clip);
        not_negative("its animation's speed", self.speed)?;
        if self.is_finished {
            return Ok(false);
        }
        let ticks = self.ticks.map_or(0.0, |ticks| ticks + f64::from(self.speed) * f64::from(pace));
        self.ticks = Some(ticks);
        (self.frame, self.is_finished) =
            clip.at((ticks * f64::from(SECOND) / f64::from(rate)) as u64, self.is_once);
        Ok(self.is_finished)
    }

    /// Writes to the sprite only if it shows something else.
    pub(super) fn show(&self, sprite: &mut Mut<'_, Sprite>) {
        let cel = self.sheet.cel(self.frame);
        let image = &cel.image;
        if (&sprite.image, sprite.region, sprite.trim) != (image, Some(cel.region), cel.trim) {
            let sprite: &mut Sprite = sprite;
            (sprite.image, sprite.region, sprite.trim) =
                (image.clone(), Some(cel.region), cel.trim);
        }
    }

    fn name(&self) -> Option<&Arc<str>> {
        match &self.clip {
            Ok(0) => None,
            Ok(index) => Some(&self.sheet.clip(*index).name),
            Err(name) => Some(name),
        }
    }

    fn switch(&mut self, clip: &str, is_once: bool) {
        if (self.clip(), self.is_once) != (Some(clip), is_once) {
            (self.clip, self.is_once) = (self.sheet.find(clip).ok_or_else(|| clip.into()), is_once);
            self.restart();
        }
    }

    fn complain_of(&self, name: &str) -> Error {
        let clips: Vec<String> = self.sheet.clips().map(|clip| format!("{clip:?}")).collect();
        let advice = if clips.is_empty() {
            "it has none, so export it with its tags, or use `Animation::all`".to_owned()
        } else {
            format!("it has {}", clips.join(", "))
        };
        Error::invalid(format!("its sprite sheet has no clip {name:?}: {advice}"))
    }
}

fn blank() -> Sprite {
    Sprite::new(&Image::from_rgba(1, 1, &[0; 4]).expect("one pixel has four bytes"))
}

fn show_at_once(on: On<'_, Insert<Animation>>, mut nodes: Query<'_, (&Animation, Mut<Sprite>)>) {
    if let Some((animation, mut sprite)) = nodes.get_mut(on.entity()) {
        animation.show(&mut sprite);
    }
}
