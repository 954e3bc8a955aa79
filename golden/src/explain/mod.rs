//! Why two pictures differ: which pixels, and which entities changed in what way.
//!
//! The entities come from the text of the display lists, read as words and their values, so a new
//! kind of entry is explained without a change here.

mod entry;
mod list;
mod pairing;
mod pixels;
mod wording;

use std::fmt;

use flipstage::draw::Region;
use flipstage::math::vec2;
use list::{List, Owner};
pub use pixels::diff_image;

use crate::picture::Picture;

/// The most causes for one picture, and the most entities named in one cause.
const MOST_CAUSES: usize = 10;
const MOST_NAMES: usize = 3;

/// How two pictures differ. It prints as the summary, with the causes indented below.
pub struct Comparison {
    /// How many pixels differ, and where.
    pub summary: String,
    /// Lines such as `bird: moved 2 px down`.
    pub causes: Vec<String>,
    /// The left, top, width and height of the pixels that differ, if the sizes are equal.
    pub area: Option<[u32; 4]>,
}

/// `None` if the pixels are the same.
pub fn compare(expected: &Picture, actual: &Picture) -> Option<Comparison> {
    if expected.frame == actual.frame {
        return None;
    }
    let (summary, area) = pixels::describe(&expected.frame, &actual.frame);
    let mut causes = causes(&list::parse(&expected.lists), &list::parse(&actual.lists), area);
    if causes.len() > MOST_CAUSES {
        let rest = causes.drain(MOST_CAUSES - 1..).count();
        causes.push(format!("and {rest} more changes"));
    }
    let area = area.map(|Region { x, y, width, height }| [x, y, width, height]);
    Some(Comparison { summary, causes, area })
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.summary)?;
        self.causes.iter().try_for_each(|cause| write!(out, "\n  {cause}"))
    }
}

fn causes(old: &[List<'_>], new: &[List<'_>], area: Option<Region>) -> Vec<String> {
    let causes = match (old, new) {
        ([], _) | (_, []) => {
            return vec!["no entity can be named, since a picture holds no display list that this version reads".into()];
        }
        ([old], [new]) => frame_causes(old, new, area.filter(|_| old.crop == new.crop)),
        _ if old.len() != new.len() => vec![format!("frames: {} -> {}", old.len(), new.len())],
        _ => (1..)
            .zip(old.iter().zip(new))
            .flat_map(|(number, (old, new))| {
                let causes = frame_causes(old, new, None).into_iter();
                causes.map(move |cause| format!("frame {number}: {cause}"))
            })
            .collect(),
    };
    let has_shader = |owner: &&Owner<'_>| owner.entries.iter().any(|it| it.starts_with("shader "));
    let mut shaded = new.iter().flat_map(|list| &list.owners).filter(has_shader).peekable();
    if causes.is_empty() && shaded.peek().is_some() {
        let labels: std::collections::BTreeSet<&String> =
            shaded.map(|owner| &owner.label).collect();
        let cause = |label| format!("{label}: its shader's function, or the time, may differ");
        return labels.into_iter().map(cause).collect();
    }
    if causes.is_empty() {
        return vec![
            "the display lists are alike: the engine draws otherwise, or the file was edited"
                .into(),
        ];
    }
    causes
}

/// Changes that cannot have reached `area` are left out.
fn frame_causes(old: &List<'_>, new: &List<'_>, area: Option<Region>) -> Vec<String> {
    let mut causes = Vec::new();
    let whole = wording::clause_changes(&old.heading, &new.heading);
    causes.extend((!whole.is_empty()).then(|| format!("the frame: {}", whole.join(", "))));
    if old.crop != new.crop {
        causes.push(format!("the crop: {}", wording::movement(new.crop - old.crop)));
    }
    let reaches = |owner: &Owner<'_>| {
        area.is_none_or(|Region { x, y, width, height }| {
            let corner = new.crop + vec2(x as f32, y as f32);
            owner.may_reach(corner, corner + vec2(width as f32, height as f32))
        })
    };
    let changes = pairing::changes(old, new);
    let (near, far): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|change| change.sides.into_iter().flatten().any(reaches));
    // A blur or a light can carry a change further than its own outline.
    let blamed = if near.is_empty() && causes.is_empty() { far } else { near };
    causes.extend(gathered(blamed.into_iter().map(|change| (change.name, change.what))));
    causes
}

/// Entities that changed in the same way share a line, as all do when the camera moves.
fn gathered(changes: impl Iterator<Item = (String, String)>) -> Vec<String> {
    let mut groups = std::collections::BTreeMap::<String, (usize, Vec<String>)>::new();
    for (index, (name, what)) in changes.enumerate() {
        groups.entry(what).or_insert((index, Vec::new())).1.push(name);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, (first, _))| *first);
    let line = |(what, (_, names)): (String, (usize, Vec<String>))| match names.len() {
        ..=MOST_NAMES => format!("{}: {what}", names.join(", ")),
        count => {
            format!("{} and {} more: {what}", names[..MOST_NAMES].join(", "), count - MOST_NAMES)
        }
    };
    groups.into_iter().map(line).collect()
}
