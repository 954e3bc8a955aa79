//! Carrying messages to and from the wires of a game.
//!
//! A wire's place among the messages lies beside it, and not in the stage that reads them. So it
//! outlasts a switch to another stage, and what was sent after its last step can be put by for it
//! while it is paused, before the world drops that.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use flipstage_core::ecs::{Commands, Component, Entity, Event, First, On, Restored, With, World};
use flipstage_core::state::State;
use flipstage_core::{Error, ErrorKind};

use super::Wire;

/// The most messages that wait for a wire which takes one in each step.
const MOST_WAITING: usize = 1 << 16;

/// One of the wires that a game steps.
#[derive(Clone, Copy)]
pub struct Address {
    pub entity: Option<Entity>,
    /// The type that it drives, or else which view it is.
    target: Result<TypeId, usize>,
    has_wire: fn(&World, Option<Entity>) -> bool,
}

/// The inboxes of an entity's wires, or as a resource those of all the others. A world has the
/// resource from the first time that any wire reads a message.
#[derive(Component, Clone, Default)]
struct WireMail(Vec<Inbox>);

#[derive(State, Clone)]
struct Inbox {
    #[state(skip)]
    kind: (Address, TypeId),
    takes_all: bool,
    waiting: VecDeque<Arc<dyn Letter>>,
    /// The number of the first message that it has not had.
    next: u64,
    /// Whether a stage has listened in this tick.
    is_listening: bool,
    /// Within a step: how many letters its stages were given, once one has listened.
    given: Option<usize>,
    #[state(skip)]
    catch_up: fn(&mut Self, &World),
}

trait Letter: Any + State + Send + Sync {}

impl<E: Event> Letter for E {}

/// What a wire reads and sends in one step, during which it cannot change the world.
pub struct Post {
    pub address: Address,
    inboxes: RefCell<Vec<Inbox>>,
    outgoing: RefCell<Vec<Box<dyn FnOnce(&mut World)>>>,
}

impl Address {
    pub fn of<T: Component>(entity: Option<Entity>) -> Self {
        let has_wire = |world: &World, entity| match entity {
            Some(entity) => world.has::<Wire<(), T>>(entity),
            None => world.get_res::<Wire<(), T>>().is_some(),
        };
        Self { entity, target: Ok(TypeId::of::<T>()), has_wire }
    }

    pub fn of_view(index: usize) -> Self {
        Self { entity: None, target: Err(index), has_wire: |_, _| true }
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        (self.entity, self.target) == (other.entity, other.target)
    }
}

impl Post {
    /// Whether any wire may have an inbox.
    pub fn is_open(world: &World) -> bool {
        world.get_res::<WireMail>().is_some()
    }

    #[inline]
    pub fn fetch(world: &mut World, address: Address, may_have_mail: bool) -> Self {
        let inboxes = if may_have_mail { take(world, address.entity) } else { Vec::new() };
        Self { address, inboxes: inboxes.into(), outgoing: RefCell::default() }
    }

    /// Every stage of a wire that is ready gets the same letters.
    pub fn read<E: Event>(
        &self,
        world: &World,
        takes_all: bool,
        is_ready: bool,
    ) -> Result<Vec<E>, Error> {
        let (mut inboxes, kind) = (self.inboxes.borrow_mut(), (self.address, TypeId::of::<E>()));
        let known = inboxes.iter().position(|it| it.kind == kind && it.takes_all == takes_all);
        let index = known.unwrap_or_else(|| {
            inboxes.push(Inbox {
                kind,
                takes_all,
                waiting: VecDeque::new(),
                next: world.message_numbers::<E>().start,
                is_listening: true,
                given: None,
                catch_up: Inbox::catch_up::<E>,
            });
            inboxes.len() - 1
        });
        let inbox = &mut inboxes[index];
        inbox.is_listening = true;
        inbox.gather::<E>(world, world.message_numbers::<E>().end);
        if !takes_all && inbox.waiting.len() > MOST_WAITING {
            let message = format!(
                "over {MOST_WAITING} `{}` messages wait for `Wire::message`, which takes one in \
                 each step: use `Wire::messages`",
                E::NAME
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let most = if takes_all { usize::MAX } else { 1 };
        let count = if is_ready { inbox.waiting.len().min(most) } else { 0 };
        inbox.given = inbox.given.max(Some(count));
        let letters = inbox.waiting.iter().take(count);
        Ok(letters.filter_map(|letter| (&**letter as &dyn Any).downcast_ref().cloned()).collect())
    }

    pub fn send(&self, message: impl Event) {
        self.outgoing.borrow_mut().push(Box::new(|world| world.send(message)));
    }

    /// Call it once the wire is back in the world.
    #[inline]
    pub fn deliver(mut self, world: &mut World) {
        let is_empty = self.inboxes.get_mut().is_empty() && self.outgoing.get_mut().is_empty();
        if !is_empty {
            self.deliver_all(world);
        }
    }

    fn deliver_all(self, world: &mut World) {
        self.outgoing.into_inner().into_iter().for_each(|send| send(world));
        let mut inboxes = self.inboxes.into_inner();
        if !inboxes.is_empty() && !Self::is_open(world) {
            world.add_plugin(plugin);
        }
        // A wire that has stopped listening must not meet old letters when it listens again.
        inboxes.retain_mut(|inbox| {
            let given = inbox.given.take().inspect(|count| _ = inbox.waiting.drain(..*count));
            given.is_some() || inbox.kind.0 != self.address
        });
        put(world, self.address.entity, inboxes);
    }
}

impl Inbox {
    /// Has the messages of earlier ticks if it listened, and passes over them if not.
    fn catch_up<E: Event>(&mut self, world: &World) {
        let fresh = world.message_numbers::<E>().start;
        if self.is_listening {
            self.gather::<E>(world, fresh);
        }
        self.next = self.next.max(fresh);
    }

    fn gather<E: Event>(&mut self, world: &World, end: u64) {
        let count = end.saturating_sub(self.next) as usize;
        for message in world.messages_from::<E>(self.next).iter().take(count) {
            self.waiting.push_back(Arc::new(message.clone()));
        }
        self.next = self.next.max(end);
    }
}

fn plugin(world: &mut World) {
    world.insert_resource(WireMail::default());
    world.add_systems(First, |world: &mut World| catch_up(world, true));
    // A snapshot from between two ticks misses the start of the one that goes back to it.
    world.observe(|_: On<'_, Restored>, mut commands: Commands<'_>| {
        commands.queue(|world| catch_up(world, false));
    });
}

fn catch_up(world: &mut World, is_new_tick: bool) {
    let owners: Vec<Entity> = world.query_filtered::<Entity, With<WireMail>>().iter().collect();
    for owner in owners.into_iter().map(Some).chain([None]) {
        let mut inboxes = take(world, owner);
        // The next wire in that place must not meet the letters of one that was removed.
        inboxes.retain(|inbox| (inbox.kind.0.has_wire)(world, owner));
        for inbox in &mut inboxes {
            (inbox.catch_up)(inbox, world);
        }
        inboxes.retain(|inbox| inbox.is_listening || !inbox.waiting.is_empty());
        inboxes.iter_mut().for_each(|inbox| inbox.is_listening &= !is_new_tick);
        put(world, owner, inboxes);
    }
}

fn mail(world: &mut World, owner: Option<Entity>) -> Option<&mut WireMail> {
    match owner {
        Some(entity) => world.get_mut(entity),
        None => world.get_res_mut(),
    }
}

fn take(world: &mut World, owner: Option<Entity>) -> Vec<Inbox> {
    mail(world, owner).map(|mail| std::mem::take(&mut mail.0)).unwrap_or_default()
}

fn put(world: &mut World, owner: Option<Entity>, inboxes: Vec<Inbox>) {
    match (mail(world, owner), owner) {
        (Some(mail), _) => mail.0 = inboxes,
        (None, Some(entity)) if !inboxes.is_empty() => _ = world.insert(entity, WireMail(inboxes)),
        (None, _) => {}
    }
}
