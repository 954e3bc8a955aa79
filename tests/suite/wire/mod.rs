//! Wires, stepped alone and in games.

mod calculus;
mod composition;
mod errors;
mod events;
mod games;
mod intervals;
mod laws;
mod messages;
mod notation;
mod randomness;
mod recursion;
mod switching;
mod time;

use flipstage::prelude::*;

/// Steps the wire with each length and input. `None` is an inhibition.
fn trace<A: 'static, B: 'static>(
    mut wire: Wire<A, B>,
    steps: impl IntoIterator<Item = (f32, A)>,
) -> Vec<Option<B>> {
    steps.into_iter().map(|(seconds, input)| wire.step(seconds, &input).unwrap().ok()).collect()
}

/// Steps the wire by a second for each input.
fn feed<A: 'static, B: 'static>(
    wire: Wire<A, B>,
    inputs: impl IntoIterator<Item = A>,
) -> Vec<Option<B>> {
    trace(wire, inputs.into_iter().map(|input| (1.0, input)))
}

/// Steps a wire that needs no input by each length.
fn wait<B: 'static>(wire: Wire<(), B>, steps: impl IntoIterator<Item = f32>) -> Vec<Option<B>> {
    trace(wire, steps.into_iter().map(|seconds| (seconds, ())))
}

/// An input that makes [`numbers`] inhibit.
const GAP: i32 = i32::MIN;

/// The input, but for each [`GAP`].
fn numbers() -> Wire<i32, i32> {
    Wire::identity().unless(|&number| number == GAP)
}

/// An event for each input but 0, and an inhibition for each [`GAP`].
fn events() -> Wire<i32, Option<i32>> {
    numbers().map(|number| (number != 0).then_some(number))
}

/// The answers as text: `-` is an inhibition, and `.` a step without an event.
fn show<B: std::fmt::Debug>(answers: Vec<Option<B>>) -> String {
    let word = |answer: Option<B>| match answer.map(|value| format!("{value:?}")) {
        None => "-".into(),
        Some(text) if text == "None" => ".".into(),
        Some(text) => match text.strip_prefix("Some(") {
            Some(event) => event[..event.len() - 1].into(),
            None => text,
        },
    };
    answers.into_iter().map(word).collect::<Vec<_>>().join(" ")
}
