//! What a test would store in place of a golden, or of a replay file.

use std::panic::Location;

use flipstage::draw::Frame;
use serde::{Deserialize, Serialize};

use crate::explain::{Comparison, compare};
use crate::picture::Picture;

/// A picture that is not its golden, or a replay whose checkpoints are not what the game shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// The golden's name, or one made from that of the replay's file.
    pub name: String,
    /// What was in the store.
    pub kind: ChangeKind,
    /// How many ticks had run at the first frame that differs.
    pub ticks: u64,
    /// The file, line and column of the call.
    pub place: String,
    /// How the pixels differ.
    pub summary: String,
    /// The entities that changed, and how.
    pub causes: Vec<String>,
    /// The left, top, width and height of the pixels that differ.
    pub area: Option<[u32; 4]>,
    /// Whether a review has turned it down.
    pub is_rejected: bool,
    /// The frames that were compared.
    #[serde(default)]
    pub frames: Vec<Shot>,
    /// The replay's file, from the workspace's root if it lies in there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

/// Why a picture is not its golden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// There is no golden.
    Missing,
    /// The golden is no picture.
    Unreadable,
    /// It has other pixels.
    Different,
    /// A replay has other checkpoints.
    Checkpoints,
    /// A search has found a route that is not stored. This alone fails no test.
    Route,
}

/// One frame of a [`Change`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    /// How many ticks had run.
    pub ticks: u64,
    /// Its left, top, width and height, if it is one of a film strip.
    pub cell: Option<[u32; 4]>,
    /// Whether it is not what was stored.
    pub differs: bool,
}

impl Change {
    /// One for a picture that has no golden.
    pub(crate) fn new(name: String, frames: Vec<Shot>, place: &Location<'_>) -> Self {
        Self {
            name,
            kind: ChangeKind::Missing,
            ticks: frames.first().map_or(0, |shot| shot.ticks),
            place: place.to_string(),
            summary: "there is no golden yet".into(),
            causes: Vec::new(),
            area: None,
            is_rejected: false,
            frames,
            replay: None,
        }
    }

    /// Makes it say how the pictures differ, and gives whether they do.
    pub fn compare(&mut self, expected: &Picture, actual: &Picture) -> bool {
        let Some(Comparison { summary, causes, area }) = compare(expected, actual) else {
            return false;
        };
        (self.kind, self.summary, self.causes, self.area) =
            (ChangeKind::Different, summary, causes, area);
        for shot in &mut self.frames {
            shot.differs =
                shot.cell.is_none_or(|it| differs_in(it, &expected.frame, &actual.frame));
        }
        // A strip that has only become shorter differs by where it ends.
        if let Some(last) = self.frames.len().checked_sub(1) {
            let first = self.frames.iter().position(|shot| shot.differs).unwrap_or(last);
            (self.frames[first].differs, self.ticks) = (true, self.frames[first].ticks);
        }
        true
    }

    /// The ticks of the frames that differ.
    pub fn marks(&self) -> Vec<u64> {
        let differing = self.frames.iter().filter(|shot| shot.differs);
        if self.frames.is_empty() {
            vec![self.ticks]
        } else {
            differing.map(|it| it.ticks).collect()
        }
    }

    /// Its summary, with the causes indented below.
    pub fn explanation(&self) -> String {
        self.causes.iter().fold(self.summary.clone(), |text, cause| format!("{text}\n  {cause}"))
    }

    /// The name of its `actual`, `expected` or `diff` file, beside the record. The first is what is
    /// stored if it is accepted.
    pub fn file(&self, role: &str) -> String {
        format!("{}.{role}.{}", self.name, if self.replay.is_some() { "replay" } else { "png" })
    }

    /// The names of the files that show what the test saw: for a replay, one for each of its frames.
    pub fn pictures(&self) -> Vec<String> {
        match self.replay {
            Some(_) => {
                self.frames.iter().map(|it| format!("{}.{}.png", self.name, it.ticks)).collect()
            }
            None => vec![self.file("actual")],
        }
    }
}

impl Shot {
    /// One that is the whole of its picture.
    pub(crate) fn at(ticks: u64) -> Self {
        Self { ticks, cell: None, differs: true }
    }
}

fn differs_in([left, top, width, height]: [u32; 4], one: &Frame, other: &Frame) -> bool {
    let (right, bottom) = (left.saturating_add(width), top.saturating_add(height));
    [one, other].iter().any(|frame| right > frame.width() || bottom > frame.height())
        || (top..bottom).any(|y| (left..right).any(|x| one.pixel(x, y) != other.pixel(x, y)))
}
