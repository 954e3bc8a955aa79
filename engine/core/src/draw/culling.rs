//! Finding the members of a large family that may be in view, without visiting the others.
//!
//! A family is the roots, or the children of one node. A member that has not changed since the last
//! frame is measured with its descendants, and once it is out of view it *sleeps* in a grid. Any
//! change to it or below it wakes it. The grid is in the parent's space, so moving that costs nothing.
//!
//! Only what draws no pixel and is no error is left out, so what is remembered here changes no frame.

use std::any::TypeId;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Bounds;
use super::boxes::Boxes;
use super::room::Room;
use crate::ecs::{Entity, Epoch, Parent, Without, World};
use crate::math::{Affine2, IVec2, Vec2};
use crate::transform::{Loosened, WorldTransform, index_of};

/// Fewer children are quicker to visit than to keep track of.
pub(super) const LEAST_CHILDREN: usize = 8;

/// A family is forgotten when so many frames have not asked about it.
const PATIENCE: u64 = 256;

#[derive(Default)]
pub(crate) struct Culler {
    /// When it was last brought up to date, and how many nodes had been loosened by then.
    epoch: Option<Epoch>,
    loosened: usize,
    /// Those that have changed since then without the world's knowing.
    pub posed: Vec<Entity>,
    frame: u64,
    /// By their parent.
    families: FxHashMap<Option<Entity>, Family>,
    /// By the index of each entity.
    records: Vec<Record>,
    waiting: Vec<(Entity, Affine2)>,
}

#[derive(Default)]
struct Family {
    /// It may still list some that have left.
    awake: Vec<Member>,
    asleep: BTreeMap<Bed, Bounds>,
    /// The last frame that asked about it.
    seen: u64,
}

struct Member {
    rank: u64,
    entity: Entity,
    /// With the frame in which that was measured.
    room: Option<(Room, u64)>,
}

/// The level of a grid, the row and column of a cell that holds the sleeper's lower left corner, and
/// the bits of its id. A cell's side is two to the power of its level, and no sleeper is larger.
type Bed = (i16, i32, i32, u64);

#[derive(Clone, Copy)]
struct Record {
    entity: Entity,
    parent: Option<Entity>,
    /// The last frame before which it or a descendant changed.
    stirred: u64,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is in its family's list, if that family is known.
    Awake,
    Asleep(Bed),
    /// It draws nothing, or nothing is known of it.
    Absent,
}

/// What part of its parent's space a family is seen in.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub bounds: Bounds,
    /// Whether moving members are left out too. In a layer they must be, since its size follows from
    /// its entries, and must not depend on what is remembered.
    pub is_strict: bool,
}

impl Culler {
    /// Wakes what has changed since the last frame.
    pub fn start_frame(&mut self, world: &World) {
        self.frame += 1;
        let loosened = world.res::<Loosened>().since(&mut self.loosened);
        let mut posed = std::mem::take(&mut self.posed);
        let is_known =
            self.epoch.replace(world.epoch()).zip(loosened).is_some_and(|(epoch, loosened)| {
                // A world transform follows from the others.
                let mut stir = |entity, parent| self.stir(world, entity, parent);
                let is_known =
                    world.changes_since(epoch, TypeId::of::<WorldTransform>(), &mut stir);
                loosened
                    .chain(posed.iter().copied())
                    .filter(|it| is_known && world.is_alive(*it))
                    .for_each(|it| stir(it, world.parent(it)));
                is_known
            });
        posed.clear();
        self.posed = posed;
        if !is_known {
            self.families.clear();
            self.records.clear();
        }
        self.families.retain(|_, family| family.seen + PATIENCE > self.frame);
    }

    /// Lists the members of a family that may be in view, in order and with their ranks.
    pub fn members(
        &mut self,
        world: &World,
        (parent, view): (Option<Entity>, View),
        boxes: &mut Boxes,
        found: &mut Vec<(u64, Entity)>,
    ) {
        let Self { families, records, waiting, frame, .. } = self;
        let frame = *frame;
        let family =
            families.entry(parent).or_insert_with(|| Family::of(world, parent, records, frame));
        let rank = |entity| match parent {
            Some(parent) => world
                .get::<Parent>(entity)
                .filter(|it| it.entity() == parent)
                .map(Parent::sibling_rank),
            None => world.spawn_order(entity),
        };
        family.seen = frame;
        found.clear();
        family.find(view.bounds, &mut |entity| {
            let rank = rank(entity).filter(|_| {
                !view.is_strict || Room::of(world, entity, waiting, boxes).touches(view.bounds)
            });
            found.extend(rank.map(|rank| (rank, entity)));
        });
        let (Family { awake, asleep, .. }, mut is_in_order, mut last) = (family, true, None);
        awake.retain_mut(|member| {
            let (entity, record) = (member.entity, &mut records[index_of(member.entity)]);
            let is_member =
                (record.entity, record.parent) == (entity, parent) && record.state == State::Awake;
            let Some(rank) = rank(entity).filter(|_| is_member) else { return false };
            member.room.take_if(|(_, measured)| *measured < record.stirred || view.is_strict);
            if member.room.is_none() && (record.stirred < frame || view.is_strict) {
                member.room = Some((Room::of(world, entity, waiting, boxes), frame));
            }
            match member.room.map(|(room, _)| room).filter(|room| !room.touches(view.bounds)) {
                None => found.push((rank, entity)),
                Some(_) if record.stirred == frame => {}
                Some(Room::Within(bounds)) => {
                    record.state = State::Asleep(bed(entity, bounds));
                    asleep.insert(bed(entity, bounds), bounds);
                }
                Some(_) => record.state = State::Absent,
            }
            is_in_order &= last.replace(rank) < Some(rank);
            member.rank = rank;
            record.state == State::Awake
        });
        if !is_in_order {
            awake.sort_unstable_by_key(|member| member.rank);
            awake.dedup_by_key(|member| member.rank);
        }
        found.sort_unstable();
        found.dedup();
    }

    /// Wakes an entity and its ancestors.
    fn stir(&mut self, world: &World, mut entity: Entity, mut parent: Option<Entity>) {
        loop {
            let new = Record { entity, parent, stirred: self.frame, state: State::Awake };
            let old = std::mem::replace(record(&mut self.records, entity), new);
            let is_listed =
                (old.entity, old.parent) == (entity, parent) && old.state == State::Awake;
            if !is_listed {
                self.move_house(old, new);
            }
            let is_done = is_listed && old.stirred == self.frame;
            let Some(above) = parent.filter(|it| !is_done && !it.is_meta()) else { return };
            (entity, parent) = (above, world.parent(above));
        }
    }

    fn move_house(&mut self, old: Record, Record { entity, parent, .. }: Record) {
        if let (State::Asleep(bed), Some(family)) = (old.state, self.families.get_mut(&old.parent))
        {
            family.asleep.remove(&bed);
        }
        if let Some(family) = self.families.get_mut(&parent) {
            family.awake.push(Member { rank: 0, entity, room: None });
        }
    }
}

impl Family {
    /// With all awake.
    fn of(world: &World, parent: Option<Entity>, records: &mut Vec<Record>, frame: u64) -> Self {
        let mut awake = Vec::new();
        let mut add = |entity| {
            *record(records, entity) =
                Record { entity, parent, stirred: frame, state: State::Awake };
            awake.push(Member { rank: 0, entity, room: None });
        };
        match parent {
            Some(parent) => world.children(parent).for_each(add),
            None => world.query_filtered::<Entity, Without<Parent>>().iter().for_each(&mut add),
        }
        Self { awake, ..Self::default() }
    }

    /// Visits the sleepers that touch `view`, leaping over the cells that do not.
    fn find(&self, view: Bounds, visit: &mut dyn FnMut(Entity)) {
        let mut next = Some((i16::MIN, 0, 0, 0));
        while let Some(from) = next.take() {
            for (&(level, row, column, bits), bounds) in self.asleep.range(from..) {
                let (min, max) =
                    (cell(view.min, level).saturating_sub(IVec2::ONE), cell(view.max, level));
                next = match (row, column) {
                    _ if row > max.y || row == max.y && column > max.x => {
                        Some((level + 1, i32::MIN, i32::MIN, 0))
                    }
                    _ if row < min.y || column < min.x => Some((level, row.max(min.y), min.x, 0)),
                    _ if column > max.x => Some((level, row + 1, min.x, 0)),
                    _ => None,
                };
                if next.is_some() {
                    break;
                }
                Entity::from_bits(bits)
                    .filter(|_| bounds.intersects(view))
                    .into_iter()
                    .for_each(&mut *visit);
            }
        }
    }
}

fn record(records: &mut Vec<Record>, entity: Entity) -> &mut Record {
    let unknown = Record { entity, parent: None, stirred: 0, state: State::Absent };
    if index_of(entity) >= records.len() {
        records.resize(index_of(entity) + 1, unknown);
    }
    &mut records[index_of(entity)]
}

fn bed(entity: Entity, bounds: Bounds) -> Bed {
    // Cells of several times its size make fewer rows to look through.
    let level = (libm::ilogbf(bounds.size().max_element()).clamp(-40, 128) as i16 + 3) & !1;
    let IVec2 { x, y } = cell(bounds.min, level);
    (level, y, x, entity.to_bits())
}

fn cell(point: Vec2, level: i16) -> IVec2 {
    (point.as_dvec2() * libm::scalbn(1.0, -i32::from(level))).floor().as_ivec2()
}
