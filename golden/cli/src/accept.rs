//! `accept`: storing what tests took in place of their goldens, routes and replays' checkpoints.

use flipstage_golden::__private::ChangeKind;

use crate::Result;
use crate::arguments::Selection;
use crate::pending::{Choice, Pending};
use crate::results::Results;
use crate::terminal::{count, say};

pub fn accept(results: &Results, selection: &Selection) -> Result<bool> {
    let choice = Choice::of(results, selection)?;
    choice.fresh.iter().try_for_each(Pending::store)?;
    let [replays, routes] = [ChangeKind::Checkpoints, ChangeKind::Route]
        .map(|kind| choice.fresh.iter().filter(|item| item.change.kind == kind).count());
    let mut parts = vec![count(choice.fresh.len() - replays - routes, "golden")];
    parts.extend((routes > 0).then(|| count(routes, "route")));
    parts.extend((replays > 0).then(|| format!("the checkpoints of {}", count(replays, "replay"))));
    say(&format!("Accepted {}.", parts.join(" and ")));
    Ok(choice.conclude(results))
}
