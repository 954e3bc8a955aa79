//! Which rows of a frame differ between two lists.

use crate::list::{DisplayList, Entry, Item};

/// With more entries changed than this, looking for their rows is no longer worth it.
const MOST_CHANGED: usize = 256;

/// Sprites and text move onto whole pixels, and edges are smoothed.
const MARGIN: f32 = 4.0;

/// An entry that reaches further than this from the frame has no bounds that can be trusted to a pixel.
const FARTHEST: f32 = 1e5;

/// Tells for each row whether it is the same in both. It gives up where a change may show away from
/// its own entry: under a shader, in a layer, or as a light, a shadow or a glow. It also gives up at an
/// inset, which is copied whole over the rows that it covers.
pub fn find_kept_rows(old: &DisplayList, new: &DisplayList, kept: &mut Vec<bool>) -> Option<()> {
    (old.ground() == new.ground()).then_some(())?;
    kept.resize(new.height() as usize, true);
    let (mut olds, mut news) = (old.entries(), new.entries());
    let (mut depth, mut changed) = (0, 0);
    loop {
        let taken = match (olds, news) {
            ([], []) => return Some(()),
            ([old, ..], [new, ..]) if old == new => {
                match old.item {
                    Item::Shader(_) | Item::Inset(_) => return None,
                    Item::Layer(_) => depth += 1,
                    Item::End => depth -= 1,
                    _ => {}
                }
                (olds, news) = (&olds[1..], &news[1..]);
                continue;
            }
            // Any pairing is right, and a good one finds fewer rows.
            ([old, ..], [new, ..]) if old.owner == new.owner || olds.len() == news.len() => [1, 1],
            _ if olds.len() > news.len() => [1, 0],
            _ => [0, 1],
        };
        changed += 1;
        (depth == 0 && changed <= MOST_CHANGED).then_some(())?;
        for entry in olds[..taken[0]].iter().chain(&news[..taken[1]]) {
            unkeep(entry, kept)?;
        }
        (olds, news) = (&olds[taken[0]..], &news[taken[1]..]);
    }
}

fn unkeep(entry: &Entry, kept: &mut [bool]) -> Option<()> {
    let room = entry.item.room()?.transformed(entry.transform);
    let reach = [room.min, room.max, entry.transform.translation];
    reach.iter().all(|it| it.abs().cmplt(glam::Vec2::splat(FARTHEST)).all()).then_some(())?;
    let row = |y: f32| (y as usize).min(kept.len());
    let rows = row(room.min.y - MARGIN)..row(room.max.y + MARGIN + 1.0);
    kept[rows].fill(false);
    Some(())
}
