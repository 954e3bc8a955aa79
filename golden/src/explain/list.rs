//! The text of display lists, sorted by who drew what. What makes no sense is passed over, since the
//! text only ever explains.

use std::collections::HashMap;

use flipstage::ecs::Entity;
use flipstage::math::{Affine2, Vec2};

use super::entry::{Clause, Entry, clauses, pair, token_length};

pub(super) struct List<'a> {
    /// The size, the background and the like.
    pub heading: Vec<Clause<'a>>,
    /// In the order of their first entries.
    pub owners: Vec<Owner<'a>>,
    /// The pixel of the frame that is the picture's top left.
    pub crop: Vec2,
}

pub(super) struct Owner<'a> {
    /// As an entity prints.
    pub id: String,
    /// Empty if it has none but its id.
    pub label: String,
    pub entries: Vec<&'a str>,
    /// For each entry, the way to the frame from the inset that it is in.
    spaces: Vec<Affine2>,
}

impl Owner<'_> {
    /// Whether it may have drawn between these corners.
    pub fn may_reach(&self, min: Vec2, max: Vec2) -> bool {
        self.entries.iter().zip(&self.spaces).any(|(text, space)| {
            let entry = Entry::parse(text);
            let place = space.transform_point2(entry.place);
            let scale = space.x_axis.length().max(space.y_axis.length());
            place.distance(place.max(min).min(max)) <= entry.reach() * scale
        })
    }

    /// What it draws, wherever that is.
    pub fn look(&self) -> Vec<&str> {
        self.entries.iter().map(|text| text.rsplit_once(" at ").map_or(*text, |it| it.0)).collect()
    }
}

pub(super) fn parse(text: &str) -> Vec<List<'_>> {
    let (mut lists, mut places) = (Vec::new(), HashMap::new());
    // The space of each layer and inset that is open.
    let mut open = Vec::<Affine2>::new();
    for line in text.lines() {
        if let Some(heading) = line.strip_prefix("display-list 1 ") {
            lists.push(List { heading: clauses(heading), owners: Vec::new(), crop: Vec2::ZERO });
            places.clear();
            open.clear();
            continue;
        }
        let Some(list) = lists.last_mut() else { break };
        if let Some(corner) = line.strip_prefix("crop ") {
            list.crop = pair(corner);
        } else if let Some((bits, label, entry)) = split(line) {
            let place = *places.entry(bits).or_insert_with(|| {
                list.owners.push(owner(bits, label));
                list.owners.len() - 1
            });
            let space = open.last().copied().unwrap_or_default();
            list.owners[place].entries.push(entry);
            list.owners[place].spaces.push(space);
            match entry.split(' ').next() {
                Some("inset") => {
                    let Entry { axes, place, .. } = Entry::parse(entry);
                    open.push(Affine2::from_mat2_translation(axes, place));
                }
                Some("layer") => open.push(space),
                Some("end") => _ = open.pop(),
                _ => {}
            }
        }
    }
    lists
}

/// `7 "score": text ...`, where the label may be missing.
fn split(line: &str) -> Option<(u64, &str, &str)> {
    let (bits, rest) = line.split_at(line.find([' ', ':'])?);
    let rest = rest.trim_start();
    let (label, rest) = rest.split_at(if rest.starts_with('"') { token_length(rest) } else { 0 });
    Some((bits.parse().ok()?, label, rest.strip_prefix(": ")?))
}

fn owner<'a>(bits: u64, quoted: &str) -> Owner<'a> {
    let id = Entity::from_bits(bits).map_or(bits.to_string(), |entity| entity.to_string());
    let inner = quoted.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or_default();
    // Control characters stay escaped, so that a cause is one line.
    let label =
        if inner == id { String::new() } else { inner.replace("\\\"", "\"").replace(r"\\", r"\") };
    Owner { id, label, entries: Vec::new(), spaces: Vec::new() }
}
