//! The actions that change where a node is, and how fast its time goes.

use flipstage_core::draw::Path;

use super::Action;
use super::plan::Step;
use super::tween::{Property, Tween};

/// # Moving
///
/// Places are in the parent's space. The actions that say "by" add up when they overlap, with each
/// other and with whatever else moves the node.
impl Action {
    /// Moves by this offset.
    #[track_caller]
    pub fn move_by(x: f32, y: f32, seconds: f32) -> Self {
        Self::timed("move_by", seconds, Tween::By(Property::Position, [x, y]))
    }

    /// Moves to this position.
    #[track_caller]
    pub fn move_to(x: f32, y: f32, seconds: f32) -> Self {
        Self::timed("move_to", seconds, Tween::To(Property::Position, [x, y]))
    }

    /// Moves to this x, and leaves y alone.
    #[track_caller]
    pub fn move_to_x(x: f32, seconds: f32) -> Self {
        Self::timed("move_to_x", seconds, Tween::To(Property::X, [x, 0.0]))
    }

    /// Moves to this y, and leaves x alone.
    #[track_caller]
    pub fn move_to_y(y: f32, seconds: f32) -> Self {
        Self::timed("move_to_y", seconds, Tween::To(Property::Y, [y, 0.0]))
    }

    /// Moves along a path at an even pace, with the path's start laid on the node.
    #[track_caller]
    pub fn follow(path: &Path, seconds: f32) -> Self {
        Self::timed("follow", seconds, Tween::Follow { path: path.clone(), faces: false })
    }

    /// Like [`follow`](Self::follow), at this many pixels a second.
    #[track_caller]
    pub fn follow_at(path: &Path, speed: f32) -> Self {
        if !(speed > 0.0 && speed.is_finite()) {
            return Self::invalid(format_args!(
                "the speed of `follow_at` is {speed}, but must be finite and more than zero"
            ));
        }
        let seconds = if path.length().is_finite() { path.length() / speed } else { 0.0 };
        Self::timed("follow_at", seconds, Tween::Follow { path: path.clone(), faces: false })
    }

    /// Makes a `follow` or `follow_at` turn the node's x axis the way it is going.
    #[track_caller]
    pub fn facing(self) -> Self {
        match &self.plan.step {
            Step::Timed { seconds, tween: Tween::Follow { path, .. } } => {
                let tween = Tween::Follow { path: path.clone(), faces: true };
                Self::leaf(Step::Timed { seconds: *seconds, tween }, None)
            }
            Step::Invalid(_) => self,
            _ => Self::invalid("`facing` must come right after `follow` or `follow_at`"),
        }
    }

    /// Turns counter-clockwise by this many radians.
    #[track_caller]
    pub fn rotate_by(angle: f32, seconds: f32) -> Self {
        Self::timed("rotate_by", seconds, Tween::By(Property::Rotation, [angle, 0.0]))
    }

    /// Turns until the rotation is this very number, however many turns that takes.
    #[track_caller]
    pub fn rotate_to(angle: f32, seconds: f32) -> Self {
        Self::timed("rotate_to", seconds, Tween::To(Property::Rotation, [angle, 0.0]))
    }

    /// Turns to this direction by the shorter arc.
    #[track_caller]
    pub fn turn_to(angle: f32, seconds: f32) -> Self {
        Self::timed("turn_to", seconds, Tween::TurnTo(angle))
    }

    /// Multiplies the scale by this factor. Overlapping factors multiply.
    #[track_caller]
    pub fn scale_by(factor: f32, seconds: f32) -> Self {
        Self::timed("scale_by", seconds, Tween::ScaleBy([factor; 2]))
    }

    /// Like [`scale_by`](Self::scale_by), with a factor for each axis.
    #[track_caller]
    pub fn scale_xy_by(x: f32, y: f32, seconds: f32) -> Self {
        Self::timed("scale_xy_by", seconds, Tween::ScaleBy([x, y]))
    }

    /// Goes to this scale along both axes.
    #[track_caller]
    pub fn scale_to(scale: f32, seconds: f32) -> Self {
        Self::timed("scale_to", seconds, Tween::To(Property::Scale, [scale; 2]))
    }

    /// Goes to a scale for each axis.
    #[track_caller]
    pub fn scale_xy_to(x: f32, y: f32, seconds: f32) -> Self {
        Self::timed("scale_xy_to", seconds, Tween::To(Property::Scale, [x, y]))
    }

    /// Adds to the node's [`Speed`](flipstage_core::time::Speed), which stops at zero. That speed does not
    /// slow or hasten this action itself.
    #[track_caller]
    pub fn speed_by(amount: f32, seconds: f32) -> Self {
        Self::timed("speed_by", seconds, Tween::By(Property::Speed, [amount, 0.0]))
    }

    /// Like [`speed_by`](Self::speed_by), to this speed.
    #[track_caller]
    pub fn speed_to(speed: f32, seconds: f32) -> Self {
        Self::timed("speed_to", seconds, Tween::To(Property::Speed, [speed, 0.0]))
    }
}
