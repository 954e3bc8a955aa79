//! Changed images as the compositor reads them: in rows.

use std::collections::VecDeque;
use std::sync::Arc;

use super::tree::Tree;
use super::{Alpha, Form, Image, Picture, Texels};
use crate::compositor::PADDING;

/// The most pixels in copies that the last frame did not use, which take 64 MiB.
const MAX_IDLE_PIXELS: usize = 1 << 24;

/// A copy of each changed image that was drawn lately. The copy of an earlier version is brought up
/// to date, so a small change costs a frame its size too.
#[derive(Default)]
pub struct Copies {
    /// Those that this frame has not used come first, and the longest unused of them first.
    copies: VecDeque<(Tree, Image)>,
    idle: usize,
    /// How many of those the last frame did not use either.
    stale: usize,
}

impl Copies {
    pub fn start_frame(&mut self) {
        let mut kept = 0;
        let idle = self.copies.range(..self.idle).rev().take_while(|(_, copy)| {
            kept += copy.area().pixels().max(MAX_IDLE_PIXELS / 256);
            kept <= MAX_IDLE_PIXELS
        });
        self.stale = idle.count();
        self.copies.drain(..self.idle - self.stale);
        self.idle = self.copies.len();
    }

    /// An image with the same pixels, which has [`texels`](Image::texels).
    pub fn fixed(&mut self, image: &Image) -> Image {
        let Form::Changed(tree) = &image.0.form else { return image.clone() };
        let same = self.copies.iter().position(|(known, _)| known.is_clone_of(tree));
        if let Some(index) = same.filter(|index| *index >= self.idle) {
            return self.copies[index].1.clone();
        }
        let spare = self.copies.range(..self.idle).enumerate();
        let spare = spare.filter(|(_, it)| it.1.region() == image.region());
        // An unrelated copy from the last frame is likely to be wanted later in this one.
        let spare = spare.map(|(index, it)| (index, it.0.kinship(tree)));
        let spare = spare.filter(|(index, kinship)| *kinship > 0 || *index < self.stale);
        let found = same.or_else(|| Some(spare.rev().max_by_key(|(_, kinship)| *kinship)?.0));
        self.stale -= usize::from(found.is_some_and(|index| index < self.stale));
        self.idle -= usize::from(found.is_some());
        let updated =
            found.and_then(|index| self.copies.remove(index)).and_then(|(earlier, mut copy)| {
                let Picture { form: Form::Fixed { texels, .. }, .. } = Arc::get_mut(&mut copy.0)?
                else {
                    return None;
                };
                tree.read(image.area(), &mut texels.pixels[PADDING..], Some(&earlier));
                Some(copy)
            });
        let copy = updated.unwrap_or_else(|| {
            let (width, height) = (image.width(), image.height());
            let mut pixels = vec![0; image.area().pixels() + 2 * PADDING];
            tree.read(image.area(), &mut pixels[PADDING..], None);
            let (alpha, opaque_columns) = (Alpha::Translucent, Vec::new());
            Image::of_texels(Texels { width, height, alpha, opaque_columns, pixels }, 0, None)
        });
        self.copies.push_back((tree.clone(), copy.clone()));
        copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Color;

    #[test]
    fn a_new_image_takes_no_copy_that_the_frame_still_needs() {
        let images = [1, 2, 3].map(|it| Image::new(40, 40, Color::hex(it)));
        let mut copies = Copies::default();
        let mut frame = |shown: &[Image]| {
            copies.start_frame();
            Vec::from_iter(shown.iter().map(|it| copies.fixed(it).texels().pixels.as_ptr()))
        };
        let (before, after) = (frame(&images[1..]), frame(&images));
        assert_eq!(before, after[1..]);
    }
}
