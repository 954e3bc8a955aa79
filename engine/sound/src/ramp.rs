//! A number that moves to each new value in a straight line.

#[derive(Clone, Copy)]
pub(super) struct Ramp {
    target: f32,
    /// The change in each frame.
    slope: f32,
    frames_left: u32,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { target: value, slope: 0.0, frames_left: 0 }
    }

    /// Sets out from where it is now.
    pub fn go(&mut self, target: f32, seconds: f32, rate: u32) {
        let frames = ((seconds * rate as f32).round() as u32).max(1);
        *self = match target - self.value() {
            0.0 => Self::at(target),
            way => Self { target, slope: way / frames as f32, frames_left: frames },
        };
    }

    /// Like `go`, but keeps its pace if that is where it is going.
    pub fn head_for(&mut self, target: f32, seconds: f32, rate: u32) {
        if target != self.target {
            self.go(target, seconds, rate);
        }
    }

    /// The value for one more frame.
    pub fn step(&mut self) -> f32 {
        self.frames_left = self.frames_left.saturating_sub(1);
        self.value()
    }

    pub fn is_settled(&self) -> bool {
        self.frames_left == 0
    }

    /// Whether it is zero, and stays so.
    pub fn is_off(&self) -> bool {
        self.is_settled() && self.target == 0.0
    }

    fn value(&self) -> f32 {
        self.target - self.slope * self.frames_left as f32
    }
}
