//! Changing an image's pixels.

use std::sync::Arc;

use super::tree::Tree;
use super::{Form, Image, Picture, Region};
use crate::Error;
use crate::canvas::Canvas;
use crate::color::Color;
use crate::compositor::{Area, Sheet, pixel};
use crate::size::check_size;

impl Image {
    /// An image of one colour, to draw on. It takes memory only where it is changed.
    ///
    /// # Panics
    /// If a side is not from 1 to 16,384, or the area is over 2²⁶ pixels.
    #[track_caller]
    pub fn new(width: u32, height: u32, color: Color) -> Self {
        if let Err(error) = check_size(width, height) {
            panic!("{}", Error::within(error, "cannot make an image"));
        }
        Self::of_tree(
            width,
            height,
            Tree::plain(Area::of_size(width, height), pixel::paint(color, 255)),
        )
    }

    /// Sets a pixel, counted from the top left corner, and gives the colour that it had. Outside
    /// the image it does nothing, and gives `None`.
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) -> Option<Color> {
        let old = self.pixel(x, y)?;
        self.write(Region::new(x, y, 1, 1).within(self)?, &[pixel::paint(color, 255)]);
        Some(old)
    }

    /// Gives each pixel of a region the colour that a function makes of its column, row and colour.
    /// What lies outside the image is left out.
    ///
    /// ```
    /// # mod flipstage { pub use flipstage_raster as draw; }
    /// use flipstage::draw::{Color, Image};
    ///
    /// let mut board = Image::new(8, 8, Color::WHITE);
    /// board.update(board.region(), |x, y, old| if (x + y) % 2 == 0 { old } else { Color::BLACK });
    /// assert_eq!(board.pixel(1, 0), Some(Color::BLACK));
    /// ```
    pub fn update(&mut self, region: Region, mut change: impl FnMut(u32, u32, Color) -> Color) {
        let Some(area) = region.within(self) else { return };
        let mut sheet = self.read(area);
        for (row, y) in sheet.pixels.chunks_mut(area.width()).zip(area.top as u32..) {
            for (old, x) in row.iter_mut().zip(area.left as u32..) {
                *old = pixel::paint(change(x, y, pixel::straighten(*old)), 255);
            }
        }
        self.write(area, &sheet.pixels);
    }

    /// A canvas that draws on this image.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(self)
    }

    /// A copy of an area that lies inside it.
    pub(crate) fn read(&self, area: Area) -> Sheet {
        let mut sheet = Sheet::clear(area);
        match &self.0.form {
            Form::Changed(tree) => tree.read(area, &mut sheet.pixels, None),
            Form::Fixed { texels, .. } => area.rows().for_each(|y| {
                let row = &texels.inside()[self.area().row_of(area, y)];
                sheet.pixels[area.row_of(area, y)].copy_from_slice(row);
            }),
        }
        sheet
    }

    pub(crate) fn write(&mut self, area: Area, pixels: &[u32]) {
        if let Some(Picture { form: Form::Changed(tree), dumped, .. }) = Arc::get_mut(&mut self.0) {
            dumped.take();
            return tree.write(area, pixels);
        }
        let mut tree = self.tree().clone();
        tree.write(area, pixels);
        *self = Self::of_tree(self.width(), self.height(), tree);
    }

    /// A fixed image makes its tree once, for all its clones.
    pub(super) fn tree(&self) -> &Tree {
        match &self.0.form {
            Form::Changed(tree) => tree,
            Form::Fixed { texels, tree, .. } => tree.get_or_init(|| {
                let mut tree = Tree::plain(self.area(), 0);
                tree.write(self.area(), texels.inside());
                tree
            }),
        }
    }

    fn of_tree(width: u32, height: u32, tree: Tree) -> Self {
        Self(Arc::new(Picture {
            width,
            height,
            form: Form::Changed(tree),
            dumped: Default::default(),
        }))
    }
}
