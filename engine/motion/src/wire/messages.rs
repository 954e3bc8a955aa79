//! Wires that read and send messages.

use flipstage_core::Error;
use flipstage_core::ecs::{Event, World};

use super::Wire;
use super::machine::Outline;
use super::mail::Post;
use super::step::Step;

/// Reading messages. These wires fail unless they are in a game.
///
/// A wire gets each message once that is sent in a tick in which it listens: in that tick's step, or
/// else in its next. It does not listen while it is not stepped, as when it is paused.
///
/// A reader fires no event in its own first step, and what has arrived waits for its second. So a
/// message that ends one wire of a sequence does not also end the next.
impl<A: 'static> Wire<A, ()> {
    /// An event for each message. A step has one event at most, so the others wait their turn.
    /// It fails once over 65,536 are waiting.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// #[derive(Event, Clone)]
    /// struct Goal;
    ///
    /// #[derive(Component, Clone)]
    /// struct Score(u32);
    ///
    /// let score = Wire::message::<Goal>().count().hold_or(0).map(Score);
    /// let mut stage = Game::new("match", 64, 64).wire(score).start(0)?;
    /// stage.world_mut().send(Goal);
    /// stage.tick(&[])?;
    /// assert_eq!(stage.world().res::<Score>().0, 1);
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn message<E: Event>() -> Wire<A, Option<E>> {
        Wire::build("message", Outline::default(), false, |has_begun, step, _| {
            Ok(read(step, has_begun, false)?.pop())
        })
    }

    /// An event with all the messages that have arrived, oldest first, in each step that has any.
    pub fn messages<E: Event>() -> Wire<A, Option<Vec<E>>> {
        Wire::build("messages", Outline::default(), false, |has_begun, step, _| {
            Ok(Some(read(step, has_begun, true)?).filter(|all| !all.is_empty()))
        })
    }
}

/// Sending messages.
impl<A: 'static, E: Event> Wire<A, Option<E>> {
    /// Sends each event as a message once the step is over, and passes it on. It fails unless it is in
    /// a game.
    pub fn send(self) -> Self {
        Self::around("send", self.outline.clone(), (self, ()), |(wire, ()), step, input| {
            let (post, _) = in_game(step, "sends", E::NAME)?;
            Ok(wire.run(step, input)?.inspect(|event| post.send(event.clone())))
        })
    }
}

fn read<E: Event>(step: Step<'_>, has_begun: &mut bool, takes_all: bool) -> Result<Vec<E>, Error> {
    let (post, world) = in_game(step, "reads", E::NAME)?;
    post.read(world, takes_all, std::mem::replace(has_begun, true))
}

fn in_game<'a>(step: Step<'a>, verb: &str, name: &str) -> Result<(&'a Post, &'a World), Error> {
    step.moment.post.zip(step.moment.world).ok_or_else(|| {
        Error::invalid(format!(
            "a wire {verb} the message `{name}`, but is in no game: add it to one"
        ))
    })
}
