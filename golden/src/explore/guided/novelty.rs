//! Cells for a search that was given none.
//!
//! A part is one field of one of the game's own types, in all entities together, or the positions of
//! the nodes of one type. The runs show how each part behaves. One that flows from tick to tick is
//! rounded, and these are left out: clocks, which change as often without input; counters, which change
//! often and never come back; and logs and crowds, which grow.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use flipstage::draw::{Camera, Follow, Hud};
use flipstage::ecs::{Entity, Name, Parent, Without, World};
use flipstage::input::Input;
use flipstage::state::{Value, hash};
use flipstage::transform::Transform;
use flipstage_core::{is_built_in, view_name};
use serde::{Deserialize, Serialize};

use super::archive::Facet;

/// After so many ticks without input, the game is left to itself.
const SETTLING: u32 = 16;
/// A part is judged after so many changes, and again whenever they have doubled.
const FIRST_VERDICT: u64 = 32;
/// By how many numbers a part may grow.
const MOST_GROWTH: u32 = 24;
/// A number that flows is rounded to about what it covers in 2 to the power of this many ticks.
const COARSENESS: i64 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Novelty {
    parts: BTreeMap<u64, Part>,
    /// Each part's value at the start. That is no facet, so a cell has few.
    start: BTreeMap<u64, u64>,
    /// Whether it has stopped learning.
    pub is_fixed: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Part {
    /// The power of two that its numbers are rounded to.
    grain: Option<i64>,
    is_left_out: bool,
    next_verdict: u64,
    tally: Tally,
    /// The values that cells were made for, as details.
    used: BTreeSet<u64>,
}

/// Counts of ticks.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    looks: u64,
    changes: u64,
    idle_looks: u64,
    idle_changes: u64,
    /// Changes right after another, and those of them that no input caused.
    flows: u64,
    coasts: u64,
    /// Changes to a value that it had earlier in the run.
    returns: u64,
    /// The sum of the binary exponents of the steps by which it flows.
    exponents: i64,
    /// Of its count of numbers.
    span: Option<(u32, u32)>,
    kind: Kind,
}

/// A later one is less readily left out.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
enum Kind {
    #[default]
    Whole,
    Float,
    Position,
    /// Where the camera is, or what it follows.
    Viewpoint,
}

/// What one run has seen.
#[derive(Default)]
pub(super) struct Notes {
    /// For each part also its last reading, and whether that was a change.
    parts: BTreeMap<u64, (Tally, Reading, bool)>,
    values: HashSet<u64>,
    quiet_ticks: u32,
}

/// A part in one state.
#[derive(Clone, Copy, Default)]
struct Reading {
    exact: u64,
    rounded: u64,
    sum: f64,
    count: u32,
    kind: Kind,
}

/// Whether a type is the game's, or holds the game's mode.
pub(super) fn is_own(path: &str) -> bool {
    path.contains("::") && (!is_built_in(path) || path.contains("::Mode<"))
}

impl Novelty {
    pub fn of(start: &World) -> Self {
        let mut novelty = Self::default();
        novelty.note_start(start);
        novelty
    }

    pub fn facets(&self, world: &World, notes: Option<&mut Notes>) -> Vec<Facet> {
        let readings = self.read(world);
        notes.into_iter().for_each(|notes| notes.take(world, &readings));
        let counts = |(part, reading): &(u64, Reading)| {
            self.start.get(part) != Some(&reading.rounded)
                && self.parts.get(part).is_none_or(|it| !it.is_left_out)
        };
        // What has gone differs from the start too.
        let gone = self.start.keys().filter(|part| !readings.contains_key(part));
        let gone = Vec::from_iter(gone.map(|part| (*part, Reading::default())));
        let all = readings.into_iter().chain(gone).filter(counts);
        all.map(|(part, reading)| Facet {
            part,
            value: mix(part, reading.rounded),
            is_detail: false,
        })
        .collect()
    }

    /// Whether a facet has a value that no cell was made for, of a part that has not had too many.
    pub fn is_fresh(&self, facet: &Facet, most: usize) -> bool {
        self.parts
            .get(&facet.part)
            .is_none_or(|it| it.used.len() < most && !it.used.contains(&facet.value))
    }

    /// Says whether it was fresh.
    pub fn use_up(&mut self, facet: &Facet) -> bool {
        self.parts.entry(facet.part).or_default().used.insert(facet.value)
    }

    pub fn learn(&mut self, notes: Notes) {
        for (part, (new, ..)) in notes.parts.into_iter().filter(|_| !self.is_fixed) {
            self.parts.entry(part).or_default().tally.add(&new);
        }
    }

    /// Gives the parts whose facets no longer mean what they did.
    pub fn judge(&mut self, start: &World) -> Vec<u64> {
        let changed = self.parts.iter_mut().filter_map(|(id, part)| part.judge().then_some(*id));
        let changed = Vec::from_iter(changed);
        if !changed.is_empty() {
            self.note_start(start);
        }
        changed
    }

    fn note_start(&mut self, start: &World) {
        self.start = self.read(start).into_iter().map(|(part, it)| (part, it.rounded)).collect();
    }

    fn read(&self, world: &World) -> BTreeMap<u64, Reading> {
        let (mut all, mut own) = (BTreeMap::<u64, Reading>::new(), Vec::new());
        let mut add = |part: u64, value: Value, kind: Kind| {
            self.walk(part, &value, &mut own);
            // Entities are summed, so their order and their ids do not count.
            for (part, new) in own.drain(..) {
                let old = all.entry(part).or_default();
                old.exact = old.exact.wrapping_add(new.exact);
                old.rounded = old.rounded.wrapping_add(new.rounded);
                (old.sum, old.count) = (old.sum + new.sum, old.count + new.count);
                old.kind = later(old.kind, later(new.kind, kind));
            }
        };
        for (path, value) in world.inspect_resources().filter(|(path, _)| is_own(path)) {
            add(hash(path), Value::of(&value), Kind::Whole);
        }
        let subjects = subjects(world);
        for node in in_the_world(world) {
            let mut sort = None;
            for (path, value) in world.inspect(node).filter(|(path, _)| is_own(path)) {
                add(hash(path), Value::of(&value), Kind::Whole);
                sort = sort.or(Some(path));
            }
            let Some(place) = world.get::<Transform>(node) else { continue };
            if subjects.contains(&node) {
                add(0, Value::of(&place.position), Kind::Viewpoint);
            } else if !world.has::<Camera>(node) {
                let name = sort.or_else(|| Some(world.get::<Name>(node)?.as_str()));
                let types =
                    || world.inspect(node).fold(0, |all, (path, _)| mix(all, path.len() as u64));
                add(
                    mix(name.map_or_else(types, hash), 0),
                    Value::of(&place.position),
                    Kind::Position,
                );
            }
        }
        all
    }

    /// The items of a list are all of one part.
    fn walk(&self, part: u64, value: &Value, readings: &mut Vec<(u64, Reading)>) {
        let (number, kind) = match value {
            Value::Record(fields) if fields.len() != 1 => {
                let fields = fields.iter();
                return fields
                    .for_each(|(name, it)| self.walk(mix(part, hash(name)), it, readings));
            }
            // This may be a variant, which is a value too.
            Value::Record(fields) => {
                self.walk(mix(part, hash(&fields[0].0)), &fields[0].1, readings);
                (hash(&fields[0].0) as u32 as f64, Kind::Whole)
            }
            Value::List(items) if !items.is_empty() => {
                return items.iter().for_each(|item| self.walk(part, item, readings));
            }
            Value::F32(number) => (f64::from(*number), Kind::Float),
            Value::F64(number) => (*number, Kind::Float),
            Value::Unsigned(number) => (*number as f64, Kind::Whole),
            Value::Negative(number) => (*number as f64, Kind::Whole),
            Value::Bool(is_so) => (f64::from(*is_so), Kind::Whole),
            Value::Text(text) => (hash(text) as u32 as f64, Kind::Whole),
            _ => (-1.0, Kind::Whole),
        };
        let grain = self.parts.get(&part).and_then(|it| it.grain);
        let rounded = grain
            .map_or(number, |it| (number * f64::from_bits(((1023 - it) as u64) << 52)).floor());
        let index = readings.iter().rposition(|it| it.0 == part).unwrap_or(readings.len());
        if index == readings.len() {
            readings.push((part, Reading::default()));
        }
        let it = &mut readings[index].1;
        // Adding zero leaves only one zero.
        it.exact = mix(it.exact, (number + 0.0).to_bits());
        it.rounded = mix(it.rounded, (rounded + 0.0).to_bits());
        (it.sum, it.count, it.kind) = (it.sum + number, it.count + 1, later(it.kind, kind));
    }
}

impl Part {
    /// Whether the verdict has changed.
    fn judge(&mut self) -> bool {
        let it = &self.tally;
        let grows = it.span.is_some_and(|(least, most)| most - least > MOST_GROWTH);
        if it.changes < self.next_verdict.max(FIRST_VERDICT) && (!grows || self.is_left_out) {
            return false;
        }
        // Whole numbers that change only while a key is down are steps on a grid.
        let flows =
            it.flows * 2 > it.changes && (it.kind > Kind::Whole || it.coasts * 16 > it.flows);
        let is_clock = it.idle_changes >= 8
            && it.idle_changes * 120 > it.idle_looks
            && 2.0 * it.idle_changes as f64 / it.idle_looks as f64
                > it.changes as f64 / it.looks as f64;
        let is_counter = !flows
            && it.kind < Kind::Position
            && it.changes * 32 > it.looks
            && it.returns * 64 < it.changes;
        let is_left_out = it.kind < Kind::Viewpoint && (grows || is_clock || is_counter);
        let grain = flows.then(|| {
            (2 * it.exponents + it.flows as i64).div_euclid(2 * it.flows as i64) + COARSENESS
        });
        let is_near =
            grain.zip(self.grain).map_or(grain == self.grain, |(new, old)| new.abs_diff(old) < 2);
        let has_changed = is_left_out != self.is_left_out || (!is_left_out && !is_near);
        if has_changed {
            (self.grain, self.is_left_out, self.used) = (grain, is_left_out, BTreeSet::new());
        }
        self.next_verdict = 2 * it.changes;
        has_changed
    }
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.looks += other.looks;
        self.changes += other.changes;
        self.idle_looks += other.idle_looks;
        self.idle_changes += other.idle_changes;
        self.flows += other.flows;
        self.coasts += other.coasts;
        self.returns += other.returns;
        self.exponents += other.exponents;
        self.span =
            self.span.into_iter().chain(other.span).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        self.kind = later(self.kind, other.kind);
    }
}

impl Notes {
    fn take(&mut self, world: &World, readings: &BTreeMap<u64, Reading>) {
        let input = world.res::<Input>().real();
        let is_held = |now: &flipstage::input::Devices| {
            !now.held.is_empty()
                || !now.fingers.is_empty()
                || now.pads.values().any(|it| *it != Default::default())
        };
        let is_quiet = input.events.is_empty() && !is_held(&input.now);
        self.quiet_ticks = if is_quiet { self.quiet_ticks + 1 } else { 0 };
        let is_idle = self.quiet_ticks > SETTLING;
        for (&part, &now) in readings {
            let (tally, last, had_changed) = self.parts.entry(part).or_insert_with(|| {
                self.values.insert(mix(part, now.exact));
                (Tally::default(), now, false)
            });
            let has_changed = now.exact != last.exact;
            let flows = has_changed && *had_changed;
            let exponent = ((now.sum - last.sum).abs().to_bits() >> 52) as i64 - 1023;
            tally.add(&Tally {
                looks: 1,
                changes: has_changed.into(),
                idle_looks: is_idle.into(),
                idle_changes: (is_idle && has_changed).into(),
                flows: flows.into(),
                coasts: (flows && self.quiet_ticks > 1).into(),
                returns: (has_changed && !self.values.insert(mix(part, now.exact))).into(),
                exponents: if flows && exponent.abs() < 64 { exponent } else { 0 },
                span: Some((now.count, now.count)),
                kind: now.kind,
            });
            (*last, *had_changed) = (now, has_changed);
        }
    }
}

/// What the cameras follow, and those that follow nothing.
pub(super) fn subjects(world: &World) -> Vec<Entity> {
    let cameras = world.query::<(Entity, &Camera, Option<&Follow>)>().into_iter();
    let subject = |(camera, _, follow): (Entity, &Camera, Option<&Follow>)| match follow {
        Some(follow) => follow.target.seek(camera, world).ok()?,
        None => Some(world.parent(camera).unwrap_or(camera)),
    };
    cameras.filter_map(subject).collect()
}

/// The entities that are neither on the HUD nor made by a view, which only show other state.
fn in_the_world(world: &World) -> Vec<Entity> {
    let roots = world.query_filtered::<Entity, Without<Parent>>().into_iter();
    let mut waiting = Vec::from_iter(roots.filter(|root| view_name(world, *root).is_none()));
    let mut nodes = Vec::new();
    while let Some(node) = waiting.pop() {
        if !world.has::<Hud>(node) {
            nodes.push(node);
            waiting.extend(world.children(node));
        }
    }
    nodes
}

fn later(one: Kind, other: Kind) -> Kind {
    if one > other { one } else { other }
}

fn mix(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(other ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}
