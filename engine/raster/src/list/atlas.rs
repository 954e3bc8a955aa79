//! Images that are cut into tiles.

use std::fmt;
use std::sync::{Arc, OnceLock};

use flipstage_state::{State, Visitor};

use super::Sampling;
use crate::compositor::Slot;
use crate::image::{Copies, Image, Region};

/// An image cut into tiles of one size, which are numbered from 0 in rows from the top left. What
/// is left over at the right and the bottom belongs to no tile.
///
/// It is cheap to clone. Keep one rather than making it every frame, since it remembers which
/// tiles are opaque.
///
/// ```
/// use flipstage_raster::{Atlas, Image, Region};
///
/// let image = Image::from_rgba(36, 36, &[255; 36 * 36 * 4])?;
/// let atlas = Atlas::new(image, 16, 16).margin(1).spacing(2);
/// assert_eq!(atlas.tile_count(), 4);
/// assert_eq!(atlas.region(3), Some(Region::new(19, 19, 16, 16)));
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone)]
pub struct Atlas(Arc<(Cut, OnceLock<Vec<Slot>>)>);

impl Atlas {
    /// Tiles that touch each other and the image's top left corner, with nearest sampling.
    pub fn new(image: Image, tile_width: u32, tile_height: u32) -> Self {
        let (sampling, normal_map) = (Sampling::Nearest, None);
        Self::of(Cut {
            image,
            tile_width,
            tile_height,
            margin: 0,
            spacing: 0,
            sampling,
            normal_map,
        })
    }

    /// Sets the number of pixels above and left of the first tile.
    #[must_use]
    pub fn margin(self, margin: u32) -> Self {
        Self::of(Cut { margin, ..self.cut().clone() })
    }

    /// Sets the number of pixels between tiles.
    #[must_use]
    pub fn spacing(self, spacing: u32) -> Self {
        Self::of(Cut { spacing, ..self.cut().clone() })
    }

    /// Sets how each tile is resampled. No pixel outside a tile ever shows in it.
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self::of(Cut { sampling, ..self.cut().clone() })
    }

    /// Sets which way each pixel faces, for lights: an image of the same size, with green up.
    #[must_use]
    pub fn normal_map(self, normal_map: Option<Image>) -> Self {
        Self::of(Cut { normal_map, ..self.cut().clone() })
    }

    /// The picture.
    pub fn image(&self) -> &Image {
        &self.cut().image
    }

    /// The width of a tile in pixels.
    pub fn tile_width(&self) -> u32 {
        self.cut().tile_width
    }

    /// The height of a tile in pixels.
    pub fn tile_height(&self) -> u32 {
        self.cut().tile_height
    }

    /// How many whole tiles the image holds.
    pub fn tile_count(&self) -> u32 {
        let [columns, rows] = self.cut().counts();
        columns * rows
    }

    /// Where a tile is in the image, or `None` if there is no such tile.
    pub fn region(&self, index: u32) -> Option<Region> {
        let Cut { tile_width, tile_height, margin, spacing, .. } = *self.cut();
        let [columns, rows] = self.cut().counts();
        let start = |count: u32, side: u32| margin + count * side + count * spacing;
        (index < columns * rows).then(|| {
            let (x, y) = (start(index % columns, tile_width), start(index / columns, tile_height));
            Region::new(x, y, tile_width, tile_height)
        })
    }

    pub(crate) fn cut(&self) -> &Cut {
        &self.0.0
    }

    /// Each tile as the compositor knows it.
    pub(crate) fn slots(&self) -> &[Slot] {
        self.0.1.get_or_init(|| {
            let regions = (0..).map_while(|index| self.region(index));
            let image = Copies::default().fixed(self.image());
            regions.map(|region| Slot::new(image.texels(), region)).collect()
        })
    }

    fn of(cut: Cut) -> Self {
        Self(Arc::new((cut, OnceLock::new())))
    }
}

impl PartialEq for Atlas {
    fn eq(&self, other: &Self) -> bool {
        self.cut() == other.cut()
    }
}

#[doc(hidden)]
impl State for Atlas {
    fn visit(&self, visitor: &mut Visitor) {
        self.cut().visit(visitor);
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Atlas").field(self.cut()).finish()
    }
}

/// Everything that defines an atlas.
#[derive(Clone, Debug, PartialEq, State)]
pub(crate) struct Cut {
    pub image: Image,
    pub tile_width: u32,
    pub tile_height: u32,
    pub margin: u32,
    pub spacing: u32,
    pub sampling: Sampling,
    pub normal_map: Option<Image>,
}

impl Cut {
    /// The columns and rows of tiles.
    fn counts(&self) -> [u32; 2] {
        let count = |length: u32, side: u32| {
            let after_first = length.checked_sub(self.margin)?.checked_sub(side)?;
            (side > 0).then(|| after_first / side.saturating_add(self.spacing) + 1)
        };
        [count(self.image.width(), self.tile_width), count(self.image.height(), self.tile_height)]
            .map(|count| count.unwrap_or(0))
    }
}
