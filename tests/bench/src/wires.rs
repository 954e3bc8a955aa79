//! The helicopter's position wire, beside the same logic written by hand.

#[path = "../../../examples/helicopter/motion.rs"]
mod motion;

use std::hint::black_box;

use flipstage::math::{Vec2, vec2};

use crate::measure::{Times, compare};
use crate::row::{Row, Unit};

const STEPS: usize = 3_600;
const TICK: f32 = 1.0 / 60.0;

const A_STEP: Unit = Unit { label: "ns a step", divisor: STEPS as f64 };

pub const ROWS: &[Row] = &[Row::new("wires", "by hand", A_STEP, position).goal(0.1)];

/// Space is held for 24 steps of every 48, which is the demo's pace. Each change is a switch.
fn position(size: usize) -> Times {
    let steps = STEPS * size;
    let inputs: Vec<bool> = (0..steps).map(|step| step % 48 >= 24).collect();
    let (mut ours, mut theirs) = (vec![Vec2::ZERO; steps], vec![Vec2::ZERO; steps]);
    let times = compare(
        |stopwatch| {
            let mut wire = motion::position();
            stopwatch.time(|| {
                for (held, place) in black_box(&inputs).iter().zip(black_box(&mut ours)) {
                    *place = wire.step(TICK, held).unwrap().unwrap();
                }
            })
        },
        |stopwatch| {
            let mut pilot = ByHand { position: motion::START, fall: Some(ByHand::DROP) };
            stopwatch.time(|| {
                for (held, place) in black_box(&inputs).iter().zip(black_box(&mut theirs)) {
                    *place = pilot.step(*held);
                }
            })
        },
    );
    assert!(ours == theirs && ours[steps - 1] != motion::START);
    times
}

struct ByHand {
    position: Vec2,
    /// The velocity, unless it is climbing.
    fall: Option<Vec2>,
}

impl ByHand {
    const DROP: Vec2 = vec2(motion::SPEED, -100.0);

    fn step(&mut self, is_held: bool) -> Vec2 {
        let (velocity, fall) = match self.fall {
            _ if is_held => (vec2(motion::SPEED, 200.0), None),
            None => (Self::DROP, Some(Self::DROP)),
            Some(velocity) => (velocity, Some(velocity + vec2(0.0, -800.0) * TICK)),
        };
        let position = self.position;
        *self = Self { position: position + velocity * TICK, fall };
        position
    }
}
