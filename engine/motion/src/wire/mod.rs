//! Wires: game logic written as values that change over time. `docs/wires.md` is the manual.
//!
//! A [`Wire<A, B>`](Wire) takes a step of time and an `A`, and produces a `B` or is [`Inhibited`].
//! An event is an `Option`. Wires are built by chaining methods, or with [`wire!`](crate::wire!).
//!
//! ```
//! use flipstage::prelude::*;
//!
//! /// Falls until Space is pressed, climbs while it is held, and starts over.
//! fn velocity() -> Wire<(), f32> {
//!     let fall = Wire::constant(-800.0).integral(0.0).until(Wire::just_pressed(Button::Space));
//!     let climb = Wire::constant(200.0).only_while(Wire::pressed(Button::Space));
//!     fall.then(climb).forever()
//! }
//!
//! let place = velocity().integral(0.0).map(|y| Transform::xy(0.0, y));
//! let mut stage = Game::new("hover", 64, 64).spawn(scene![Shape::circle(4.0), place]).start(0)?;
//! stage.tick(&[InputEvent::Press(Button::Space)])?;
//! stage.tick(&[])?;
//! assert!(stage.world().query::<&Transform>().iter().all(|place| place.position.y > 0.0));
//! # Ok::<(), flipstage::Error>(())
//! ```

mod calculus;
mod compose;
mod driving;
mod events;
mod intervals;
mod machine;
mod mail;
mod messages;
mod network;
mod operators;
mod random;
mod reading;
mod sequel;
mod sequence;
mod step;
mod switching;
mod values;

pub use calculus::Quantity;
pub use driving::{DeclareWires, drive};
pub use machine::Wire;
pub use network::{Port, Wires};
pub use values::{Inhibited, Signal};
