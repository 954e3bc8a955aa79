//! Which entity of one list is which of the other. Ids alone do not tell: one more entity at the
//! start of a game shifts them all.

use std::collections::{HashMap, VecDeque};

use super::list::{List, Owner};
use super::wording;

pub(super) struct Change<'a> {
    /// The entity in the old list and in the new.
    pub sides: [Option<&'a Owner<'a>>; 2],
    pub name: String,
    pub what: String,
}

/// What makes two owners the same, from the surest sign to the weakest. `None` matches nothing.
const SIGNS: [for<'a> fn(&'a Owner<'a>) -> Option<Vec<&'a str>>; 5] = [
    |it| Some([&[&*it.id, &it.label], &it.entries[..]].concat()),
    |it| Some([&[&*it.label], &it.entries[..]].concat()),
    |it| Some(it.entries.clone()),
    |it| Some([vec![&*it.id, &it.label], it.look()].concat()),
    |it| (!it.label.is_empty()).then(|| vec![&*it.id, &it.label]),
];

pub(super) fn changes<'a>(old: &'a List<'a>, new: &'a List<'a>) -> Vec<Change<'a>> {
    let names = [old, new].map(label_counts);
    let is_unique = |label: &str| {
        !label.is_empty() && names.iter().all(|counts| counts.get(label).is_none_or(|it| *it == 1))
    };
    let mut pairs = Pairs::new(&old.owners, &new.owners);
    pairs.join(|it| is_unique(&it.label).then(|| vec![&*it.label]));
    SIGNS.into_iter().for_each(|sign| pairs.join(sign));
    pairs.join(|it| Some([vec![&*it.label], it.look()].concat()));
    // Two entities with names of their own are not one, whatever their ids.
    pairs.join(|it| (!is_unique(&it.label)).then(|| vec![&*it.id]));
    pairs.join_some(|old| old.label.is_empty(), |it| Some([vec![&*it.id], it.look()].concat()));

    let change = |sides: [Option<&'a Owner<'a>>; 2], owner: &Owner<'_>, what: String| {
        let name = match owner.label.as_str() {
            "" => format!("entity {}", owner.id),
            label if is_unique(label) => label.into(),
            label => format!("{label} ({})", owner.id),
        };
        Change { sides, name, what }
    };
    let mut changes = Vec::new();
    let keeps_order = longest_rise(&pairs.origins);
    for ((owner, origin), keeps_order) in new.owners.iter().zip(&pairs.origins).zip(keeps_order) {
        let before = origin.map(|index| &old.owners[index]);
        let mut phrases = before.map_or(vec!["new".into()], |it| wording::changes(it, owner));
        if before.is_some() && !keeps_order {
            phrases.push("drawn in another order".into());
        }
        changes.extend(
            (!phrases.is_empty()).then(|| change([before, Some(owner)], owner, phrases.join(", "))),
        );
    }
    let gone = old.owners.iter().zip(&pairs.is_taken).filter(|(_, is_taken)| !**is_taken);
    changes.extend(gone.map(|(owner, _)| change([Some(owner), None], owner, "gone".into())));
    changes
}

fn label_counts<'a>(list: &'a List<'a>) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::new();
    list.owners.iter().for_each(|owner| *counts.entry(&*owner.label).or_default() += 1);
    counts
}

struct Pairs<'a> {
    old: &'a [Owner<'a>],
    new: &'a [Owner<'a>],
    /// For each new owner, its place among the old.
    origins: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    fn new(old: &'a [Owner<'a>], new: &'a [Owner<'a>]) -> Self {
        Self { old, new, origins: vec![None; new.len()], is_taken: vec![false; old.len()] }
    }

    /// Pairs off those that are left and have equal signs, in their order.
    fn join(&mut self, sign: impl Fn(&'a Owner<'a>) -> Option<Vec<&'a str>>) {
        self.join_some(|_| true, sign);
    }

    /// The same, among the old owners that `may_join`.
    fn join_some(
        &mut self,
        may_join: fn(&Owner<'_>) -> bool,
        sign: impl Fn(&'a Owner<'a>) -> Option<Vec<&'a str>>,
    ) {
        let mut waiting = HashMap::<_, VecDeque<usize>>::new();
        for index in (0..self.old.len()).filter(|index| !self.is_taken[*index]) {
            if let Some(sign) = Some(&self.old[index]).filter(|it| may_join(it)).and_then(&sign) {
                waiting.entry(sign).or_default().push_back(index);
            }
        }
        for (owner, origin) in self.new.iter().zip(&mut self.origins).filter(|it| it.1.is_none()) {
            *origin = sign(owner).and_then(|sign| waiting.get_mut(&sign)?.pop_front());
            if let Some(index) = *origin {
                self.is_taken[index] = true;
            }
        }
    }
}

/// Marks the most values that are in rising order. The others are the ones that changed places.
fn longest_rise(values: &[Option<usize>]) -> Vec<bool> {
    // For each length, where the rise of that length with the least last value ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; values.len()];
    for index in (0..values.len()).filter(|index| values[*index].is_some()) {
        let length = ends.partition_point(|end| values[*end] < values[index]);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut marks = vec![false; values.len()];
    let rise = std::iter::successors(ends.last().copied(), |index| previous[*index]);
    rise.for_each(|index| marks[index] = true);
    marks
}
