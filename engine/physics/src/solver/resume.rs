//! Carrying contacts, joints' rests and characters' footing through a saved world.
//!
//! Most of what things touch is scenery, which is built anew and has no address. So a collider is
//! known by a [`Mark`], and is looked for once the load is over, and again before the first step.

use std::collections::HashMap;
use std::iter::successors;
use std::sync::Arc;

use flipstage_core::ecs::{Entity, Has, Name, Parent, Query, ResMut, World, system};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::save::{FinishLoad, Persist, Persistent};
use serde::{Deserialize, Serialize};

use super::contacts::Change;
use super::joints::{Basis, Rest, Source};
use super::{Simulation, bodies, characters, colliders};
use crate::character::{Status, Wishes};
use crate::units::to_pixels;
use crate::{Character, Contact, Velocity};

/// How many pixels a collider's corners may be from those of its mark.
const LEEWAY: f32 = 0.5;

/// What physics knows of a world beside its components.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ongoing {
    contacts: Vec<Touch>,
    characters: Vec<Stance>,
    /// The bodies that start asleep, and are not.
    woken: Vec<Entity>,
    #[serde(default)]
    joints: Vec<(JointMark, Basis, Rest)>,
}

/// The nearest persistent entity from a joint's node up, the node's name, and how many joints that
/// have the same two were spawned before it and after it. So if one of those has broken, none is found.
type JointMark = (Entity, Option<String>, [usize; 2]);

/// What tells a collider from the others.
#[derive(Clone, Serialize, Deserialize)]
struct Mark {
    /// The nearest persistent entity, from the collider's own up.
    keeper: Option<Entity>,
    /// Unless it is the keeper itself: its name, and the corners of its shape. Those are measured from
    /// its body if it has a keeper, and otherwise from the world's origin.
    part: Option<(Option<Name>, [Vec2; 2])>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Touch {
    sides: [Mark; 2],
    point: Vec2,
    normal: Vec2,
    impulse: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Stance {
    entity: Entity,
    wishes: Wishes,
    status: Status,
    /// Its ground, wall and ceiling.
    touches: [Option<Touch>; 3],
    up: Option<Vec2>,
    drift: Vec2,
    has_moved: bool,
}

type Tree<'w> = Query<'w, (Has<Persistent>, Option<&'static Parent>, Option<&'static Name>)>;

pub(super) fn install(world: &mut World) {
    Persist::new()
        .component::<Velocity>("flipstage:velocity")
        .custom("flipstage:physics", store, restore)
        .add_to(world);
}

fn store(world: &World) -> Option<Ongoing> {
    let (simulation, tree) = (world.res::<Simulation>(), world.query());
    if let Some(loaded) = &simulation.chores.loaded_world {
        return Some(Ongoing::clone(loaded));
    }
    let touch = |contact: Contact| {
        let [one, other] = [contact.collider, contact.other].map(|it| simulation.mark(it, &tree));
        let Contact { point, normal, impulse, .. } = contact;
        Some(Touch { sides: [one?, other?], point, normal, impulse })
    };
    let (mut ongoing, ranks) = (Ongoing::default(), &simulation.ranks);
    for collider in ranks.sorted(simulation.colliders.iter().map(|(entity, _)| entity)) {
        let sides = simulation.touching.sides(collider).map(|(side, _)| *side);
        let mut sides = Vec::from_iter(sides.filter(|it| ranks.of(collider) < ranks.of(it.other)));
        sides.sort_by_cached_key(|contact| ranks.of(contact.other));
        ongoing.contacts.extend(sides.into_iter().filter_map(touch));
    }
    let stored = simulation.bodies.iter().filter(|(entity, _)| world.has::<Persistent>(*entity));
    for entity in ranks.sorted(stored.map(|(entity, _)| entity)) {
        let starts_asleep = simulation.bodies[entity].body.is_some_and(|body| body.starts_asleep);
        ongoing.woken.extend((starts_asleep && !simulation.is_asleep(entity)).then_some(entity));
        if let (Some(record), Some(&Character { wishes, status, .. })) =
            (simulation.characters.get(entity), world.get(entity))
        {
            let touches = [status.ground, status.wall, status.ceiling].map(|it| it.and_then(touch));
            let (up, drift, has_moved) = (record.standing(), record.drift, record.has_moved);
            ongoing.characters.push(Stance {
                entity,
                wishes,
                status,
                touches,
                up,
                drift,
                has_moved,
            });
        }
    }
    for (mark, key) in simulation.mark_joints(&tree) {
        let record = &simulation.joints[&key];
        ongoing.joints.push((mark, record.basis(), record.rest.clone()));
    }
    let Ongoing { contacts, characters, woken, joints } = &ongoing;
    (contacts.len() + characters.len() + woken.len() + joints.len() > 0).then_some(ongoing)
}

fn restore(world: &mut World, mut ongoing: Option<Ongoing>) {
    if let Some(Ongoing { contacts, characters, .. }) = &mut ongoing {
        contacts.retain(Touch::is_sound);
        characters.retain(Stance::is_sound);
        for stance in characters {
            if let Some(character) = world.get_mut::<Character>(stance.entity) {
                character.wishes = stance.wishes;
            }
        }
    }
    world.res_mut::<Simulation>().chores.loaded_world = ongoing.map(Arc::new);
    // So the first `Update` finds the contacts and the ground. A game that never loads has no need.
    world.add_plugin(|world: &mut World| {
        let read = (bodies::sync_bodies, characters::sync_characters, colliders::sync_colliders);
        world.add_systems(FinishLoad, (read, resume));
    });
}

system!(
    pub(super) fn resume(
        mut simulation: ResMut<Simulation>,
        mut characters: Query<&mut Character>,
        tree: Tree,
    ) {
        let Some(loaded) = simulation.chores.loaded_world.clone() else { return };
        let marks = Marks::of(&simulation, &tree);
        simulation.chores.sleepy.retain(|body| !loaded.woken.contains(body));
        for touch in &loaded.contacts {
            let contact = marks.contact(touch, &simulation);
            simulation.resume_contact(contact);
        }
        for stance in &loaded.characters {
            let (Some(character), Some(record)) =
                (characters.get_mut(stance.entity), simulation.characters.get_mut(stance.entity))
            else {
                continue;
            };
            (record.drift, record.has_moved) = (stance.drift, stance.has_moved);
            let [ground, wall, ceiling] =
                stance.touches.each_ref().map(|it| Some(marks.contact(it.as_ref()?, &simulation)));
            character.status = Status { ground, wall, ceiling, ..stance.status };
            if let Some((ground, up)) = ground.zip(stance.up) {
                simulation.give_footing(stance.entity, ground, up);
            }
        }
    }

    pub(super) fn resume_joints(mut simulation: ResMut<Simulation>, tree: Tree) {
        let Some(loaded) = simulation.chores.loaded_world.clone() else { return };
        let keys: HashMap<JointMark, _> = simulation.mark_joints(&tree).into_iter().collect();
        for (mark, basis, rest) in loaded.joints.iter().filter(|(.., rest)| rest.is_sound()) {
            if let Some(key) = keys.get(mark).filter(|key| simulation.joints[key].basis() == *basis)
            {
                simulation.set_rest(*key, rest.clone());
            }
        }
    }
);

fn keeper_of(node: Entity, tree: &Tree<'_>) -> Option<Entity> {
    let mut line = successors(Some(node), |below| tree.get(*below)?.1.map(Parent::entity));
    line.find(|entity| tree.get(*entity).is_some_and(|(is_kept, ..)| is_kept))
}

impl Simulation {
    /// Ends the resumed contacts that the first step did not find. A character ends its own.
    pub(super) fn finish_resuming(&mut self) {
        if self.chores.loaded_world.take().is_none() && self.chores.resumed.is_empty() {
            return;
        }
        for [one, other] in std::mem::take(&mut self.chores.resumed) {
            let [Some(first), Some(second)] =
                [one, other].map(|it| self.colliders.get(it).map(|record| record.handle))
            else {
                continue;
            };
            let pair = self.rapier.contact_pair(first, second);
            let lasts = self.is_felt([one, other])
                || pair.is_some_and(|pair| pair.has_any_active_contact())
                || self.rapier.intersection_pair(first, second) == Some(true);
            self.chores.changes.extend((!lasts).then_some(Change::End(one, other)));
        }
    }

    /// Records it as started, and tells no one.
    fn resume_contact(&mut self, contact: Contact) {
        let pair = [contact.collider, contact.other];
        let [Some(one), Some(other)] = pair.map(|it| self.colliders.get(it)) else { return };
        let told =
            [one.collider.is_told_of(&other.collider), other.collider.is_told_of(&one.collider)];
        if told.contains(&true) && one.body != other.body && !self.touching.has(pair[0], pair[1]) {
            self.touching.add(contact, told, |_| {});
            self.chores.resumed.push(pair);
        }
    }

    /// The joints of persistent entities, in the order of spawning.
    fn mark_joints(&self, tree: &Tree<'_>) -> Vec<(JointMark, (Entity, Source))> {
        let (mut keys, mut counts) = (Vec::from_iter(self.joints.keys().copied()), HashMap::new());
        keys.sort_by_key(|(node, _)| self.ranks.of(*node));
        let mark = |key @ (node, _)| {
            let keeper = keeper_of(node, tree)?;
            let name =
                tree.get(node)?.2.filter(|_| keeper != node).map(|it| it.as_str().to_owned());
            let count = counts.entry((keeper, name.clone())).or_insert(0);
            Some(((keeper, name), std::mem::replace(count, *count + 1), key))
        };
        let marks: Vec<_> = keys.into_iter().filter_map(mark).collect();
        let finish = |(kin, before, key)| {
            let after = counts[&kin] - before - 1;
            let (keeper, name) = kin;
            ((keeper, name, [before, after]), key)
        };
        marks.into_iter().map(finish).collect()
    }

    fn mark(&self, collider: Entity, tree: &Tree<'_>) -> Option<Mark> {
        let record = self.colliders.get(collider)?;
        let keeper = keeper_of(collider, tree);
        let part = (keeper != Some(collider)).then(|| {
            let bounds = self.rapier.colliders[record.handle].shape().compute_local_aabb();
            let body = keeper.map_or(self.bodies[record.body].place.position(), |_| Vec2::ZERO);
            let corners = [bounds.mins, bounds.maxs].map(to_pixels);
            let name = tree.get(collider).and_then(|(.., name)| name.cloned());
            (name, corners.map(|corner| corner + record.relative.translation + body))
        });
        Some(Mark { keeper, part })
    }
}

/// Every collider, from left to right, and in the order of spawning among equals.
struct Marks(Vec<(Entity, Mark)>);

impl Marks {
    fn of(simulation: &Simulation, tree: &Tree<'_>) -> Self {
        let colliders = simulation.ranks.sorted(simulation.colliders.iter().map(|(it, _)| it));
        let marks = colliders.into_iter().filter_map(|it| Some((it, simulation.mark(it, tree)?)));
        let mut marks = Vec::from_iter(marks.filter(|(_, mark)| mark.part.is_some()));
        marks.sort_by(|(_, one), (_, other)| one.left().total_cmp(&other.left()));
        Self(marks)
    }

    fn find(&self, wanted: &Mark) -> Option<Entity> {
        let Some((name, corners)) = &wanted.part else { return wanted.keeper };
        let first = self.0.partition_point(|(_, mark)| mark.left() < wanted.left() - LEEWAY);
        let near = self.0[first..].iter().take_while(|(_, it)| it.left() <= wanted.left() + LEEWAY);
        let errors = near.filter_map(|(entity, mark)| {
            let (own_name, own) = mark.part.as_ref()?;
            let error = own[0].distance(corners[0]).max(own[1].distance(corners[1]));
            let fits = mark.keeper == wanted.keeper && own_name == name && error <= LEEWAY;
            fits.then_some((*entity, error))
        });
        errors.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(entity, _)| entity)
    }

    /// A side that is not there is the placeholder.
    fn contact(&self, touch: &Touch, simulation: &Simulation) -> Contact {
        let [collider, other] =
            touch.sides.each_ref().map(|side| self.find(side).unwrap_or(Entity::PLACEHOLDER));
        let [body, other_body] =
            [collider, other].map(|it| simulation.colliders.get(it).map_or(it, |it| it.body));
        let Touch { point, normal, impulse, .. } = *touch;
        Contact { collider, body, other, other_body, point, normal, impulse }
    }
}

impl Mark {
    fn left(&self) -> f32 {
        self.part.as_ref().map_or(0.0, |(_, corners)| corners[0].x)
    }
}

/// What a damaged file says may be anything, and is then left out.
impl Touch {
    fn is_sound(&self) -> bool {
        (self.point + self.normal + self.impulse).is_finite()
    }
}

impl Stance {
    fn is_sound(&self) -> bool {
        let character = Character { wishes: self.wishes, ..Character::new() };
        (self.drift + self.up.unwrap_or_default() + vec2(self.status.grace, 0.0)).is_finite()
            && self.touches.iter().flatten().all(Touch::is_sound)
            && character.check().is_ok()
    }
}
