//! The component that makes a node walk, jump and fall.

use flipstage_core::ecs::Component;
use flipstage_core::math::PI;
use flipstage_core::state::State;
use flipstage_core::validate::{not_negative, require};
use flipstage_core::{Error, setters};
use serde::{Deserialize, Serialize};

use super::{Body, Contact};

/// Moves a node by its [`Velocity`](super::Velocity) as a platformer's hero moves: it falls, follows
/// slopes and steps, rides platforms, pushes dynamic bodies, and stops at all else that is solid.
///
/// Its shape is that of its solid [`Collider`](super::Collider)s, and it brings a kinematic [`Body`]
/// along. Up is against [`Gravity`](super::Gravity). Without any, as in a game seen from above, it
/// slides along whatever it meets. Writing its transform puts it in the new place.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn steer(character: &mut Character, velocity: &mut Velocity, input: Res<Input>) {
///         velocity.x = 100.0 * input.direction(Button::Left, Button::Right);
///         if input.just_pressed(Button::Space) {
///             character.jump(52.0);
///         }
///         if input.just_released(Button::Space) {
///             character.cut_jump();
///         }
///     }
/// );
///
/// let hero = scene![Character::new(), Collider::rect(10.0, 20.0)];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Body = Body::kinematic())]
#[non_exhaustive]
pub struct Character {
    /// The steepest ground that it can stand on, in radians, up to 1.5. It starts at 50 degrees.
    pub steepest_slope: f32,
    /// The highest step that it walks up and down, in pixels. It starts at 4.
    pub step_height: f32,
    /// For how many seconds it can still jump after it has walked off an edge. It starts at 0.1.
    pub coyote_time: f32,
    /// For how many seconds a jump that is asked for in the air waits for ground. It starts at 0.1.
    pub jump_buffer: f32,
    /// The speed beyond which gravity does not hasten its fall. It starts without a limit.
    pub fastest_fall: f32,
    /// The most force with which it pushes a dynamic body. It starts at 1,000.
    pub push_force: f32,
    pub(super) wishes: Wishes,
    pub(super) status: Status,
}

/// What the game has asked for, and physics has yet to do.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Wishes {
    pub jump: Option<Jump>,
    pub cuts: bool,
    pub drops: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Jump {
    pub height: f32,
    pub needs_ground: bool,
    /// In seconds.
    pub waited: f32,
    /// Whether it was cut while it waited.
    pub is_cut: bool,
    /// Whether it waits for a pause to end, however long that is.
    pub is_held: bool,
}

impl Jump {
    const fn new(height: f32, needs_ground: bool) -> Self {
        Self { height, needs_ground, waited: 0.0, is_cut: false, is_held: false }
    }
}

/// How its last move went.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Status {
    #[serde(skip)]
    pub ground: Option<Contact>,
    #[serde(skip)]
    pub wall: Option<Contact>,
    #[serde(skip)]
    pub ceiling: Option<Contact>,
    /// The seconds of coyote time that are left.
    pub grace: f32,
    /// Whether it is on the way up in a jump that can still be cut.
    pub is_jumping: bool,
    pub has_jumped: bool,
    pub has_landed: bool,
    pub is_at_edge: bool,
    pub is_crushed: bool,
}

impl Character {
    /// With settings that suit tiles of about 16 pixels.
    pub fn new() -> Self {
        Self {
            steepest_slope: 50.0 * PI / 180.0,
            step_height: 4.0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            fastest_fall: f32::INFINITY,
            push_force: 1_000.0,
            wishes: Wishes::default(),
            status: Status::default(),
        }
    }

    setters! {
        /// Sets the [`steepest_slope`](field@Self::steepest_slope).
        const fn steepest_slope(steepest_slope: f32) { steepest_slope }
        /// Sets the [`step_height`](field@Self::step_height).
        const fn step_height(step_height: f32) { step_height }
        /// Sets the [`coyote_time`](field@Self::coyote_time).
        const fn coyote_time(coyote_time: f32) { coyote_time }
        /// Sets the [`jump_buffer`](field@Self::jump_buffer).
        const fn jump_buffer(jump_buffer: f32) { jump_buffer }
        /// Sets the [`fastest_fall`](field@Self::fastest_fall).
        const fn fastest_fall(fastest_fall: f32) { fastest_fall }
        /// Sets the [`push_force`](field@Self::push_force).
        const fn push_force(push_force: f32) { push_force }
    }

    /// Jumps this many pixels high, if it is on the ground, has only just left it, or soon lands.
    /// Up a slope that would keep pace with the jump, it goes higher, so as to leave the ground.
    pub fn jump(&mut self, height: f32) {
        if self.wishes.jump.is_none_or(|jump| jump.needs_ground) {
            self.wishes.jump = Some(Jump::new(height, true));
        }
    }

    /// Jumps this many pixels high from wherever it is: off an enemy, a spring, a wall or thin air.
    pub fn launch(&mut self, height: f32) {
        self.wishes.jump = Some(Jump::new(height, false));
    }

    /// Halves the speed at which a jump or a launch still rises, once. Call it when the button is let go.
    pub fn cut_jump(&mut self) {
        match &mut self.wishes.jump {
            Some(jump) => jump.is_cut = true,
            None => self.wishes.cuts = true,
        }
    }

    /// Falls through the one-way colliders that it stands on, instead of any jump. On other ground
    /// this does nothing.
    pub fn drop_through(&mut self) {
        self.wishes.drops = true;
    }

    /// Whether it stands on something.
    pub const fn is_grounded(&self) -> bool {
        self.status.ground.is_some()
    }

    /// What it stands on, which is the contact's `other`.
    pub const fn ground(&self) -> Option<Contact> {
        self.status.ground
    }

    /// What it ran into in its last move that is too steep to stand on. Without gravity, everything is.
    pub const fn wall(&self) -> Option<Contact> {
        self.status.wall
    }

    /// What it hit from below in its last move.
    pub const fn ceiling(&self) -> Option<Contact> {
        self.status.ceiling
    }

    /// Whether its last move began a jump or a launch.
    pub const fn just_jumped(&self) -> bool {
        self.status.has_jumped
    }

    /// Whether its last move brought it from the air to the ground.
    pub const fn just_landed(&self) -> bool {
        self.status.has_landed
    }

    /// Whether it is walking, and its front has passed the end of the ground.
    pub const fn is_at_edge(&self) -> bool {
        self.status.is_at_edge
    }

    /// Whether it is more than a pixel deep in something fixed or kinematic, with no way out.
    pub const fn is_crushed(&self) -> bool {
        self.status.is_crushed
    }

    /// Passes a tick of a pause, in which wishes grow stale as at any other time. A launch that came
    /// with the pause is held, since a game may freeze for a moment on a stomp. A hit-stop takes no
    /// `seconds`, and keeps every wish.
    pub(super) fn stand_by(&mut self, seconds: Option<f32>, is_first: bool) {
        (self.status.has_jumped, self.status.has_landed) = (false, false);
        let Some(seconds) = seconds else { return };
        self.wishes.drops = false;
        self.wishes.jump = self.wishes.jump.and_then(|jump| {
            let is_held = jump.is_held || (is_first && !jump.needs_ground);
            let waited = if is_held { jump.waited } else { jump.waited + seconds };
            let is_fresh = waited - seconds / 2.0 < self.jump_buffer;
            (is_held || is_fresh).then_some(Jump { waited, is_held, ..jump })
        });
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { steepest_slope: slope, fastest_fall: fall, .. } = *self;
        let what = "its character's steepest slope";
        require((0.0..=1.5).contains(&slope), what, slope, "from 0 to 1.5 radians")?;
        require(fall >= 0.0, "its character's fastest fall", fall, "zero or more")?;
        not_negative("its character's step height", self.step_height)?;
        not_negative("its character's coyote time", self.coyote_time)?;
        not_negative("its character's jump buffer", self.jump_buffer)?;
        not_negative("its character's push force", self.push_force)?;
        not_negative("the height of its jump", self.wishes.jump.map_or(0.0, |jump| jump.height))
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}
