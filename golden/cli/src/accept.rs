//! `accept`: storing what tests took in place of their goldens and of their replays' checkpoints.

use crate::Result;
use crate::arguments::Selection;
use crate::pending::{Choice, Pending};
use crate::results::Results;
use crate::terminal::{count, say};

pub fn accept(results: &Results, selection: &Selection) -> Result<bool> {
    let choice = Choice::of(results, selection)?;
    choice.fresh.iter().try_for_each(Pending::store)?;
    let replays = choice.fresh.iter().filter(|item| item.change.replay.is_some()).count();
    let goldens = count(choice.fresh.len() - replays, "golden");
    match replays {
        0 => say(&format!("Accepted {goldens}.")),
        _ => {
            say(&format!("Accepted {goldens} and the checkpoints of {}.", count(replays, "replay")))
        }
    }
    Ok(choice.conclude(results))
}
