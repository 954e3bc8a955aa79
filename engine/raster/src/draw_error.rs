//! Why a display list cannot be drawn.

use crate::image::Region;
use crate::list::Entry;
use crate::size::SizeError;

/// Why [`Renderer::render`](crate::Renderer::render) refused a list. The message gives the cause
/// and the way out, and leaves it to the caller to name the [`owner`](Self::owner).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{fault}")]
pub struct DrawError {
    pub(crate) owner: Option<u64>,
    pub(crate) fault: Fault,
}

impl DrawError {
    /// The owner of the entry at fault, or `None` if the fault is the frame's size.
    pub fn owner(&self) -> Option<u64> {
        self.owner
    }

    pub(crate) fn of(entry: &Entry, fault: Fault) -> Self {
        Self { owner: Some(entry.owner), fault }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    FrameSize(SizeError),
    #[error("the {0} is not finite: look for a division by zero or a value that grows without end")]
    NotFinite(&'static str),
    #[error("the {0} is {1}, but must be zero or more")]
    Negative(&'static str, f32),
    #[error(
        "the region of {} by {} at ({}, {}) reaches outside its image of {width} by {height} pixels",
        .region.width, .region.height, .region.x, .region.y
    )]
    Region { region: Region, width: u32, height: u32 },
    #[error("the {0} is beyond the limit of {1:e} pixels on screen: scale it down or split it up")]
    TooLarge(&'static str, f64),
    #[error("there are more than {1} {0}, which is the limit: make do with fewer")]
    TooMany(&'static str, usize),
    #[error("the {0} is beyond the limit of {1} pixels on screen: use less")]
    TooBlurred(&'static str, f64),
    #[error(
        "the gradient has {0} colours at {1:?}, but needs at least one colour, \
         and a position for each, in order from 0 to 1"
    )]
    Stops(usize, Vec<f32>),
    #[error(
        "the normal map is {} by {} pixels, but must have its image's size, {} by {}",
        .found.width, .found.height, .wanted.width, .wanted.height
    )]
    NormalMap { found: Region, wanted: Region },
    #[error(
        "the cell in column {column} of row {row} shows tile {index}, but its atlas has {count} tiles"
    )]
    Tile { index: u32, column: usize, row: usize, count: u32 },
    #[error("a grid of tiles needs at least one column, and tiles of at least one pixel")]
    FlatGrid,
    #[error("each layer needs one `End` and at most one `Mask`, and neither may stand outside one")]
    Unbalanced,
}

/// Checks a size, radius or width.
pub(crate) fn length(what: &'static str, value: f32) -> Result<f64, Fault> {
    if !value.is_finite() {
        Err(Fault::NotFinite(what))
    } else if value < 0.0 {
        Err(Fault::Negative(what, value))
    } else {
        Ok(value.into())
    }
}
