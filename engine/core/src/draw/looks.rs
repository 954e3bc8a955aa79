//! The items that one node shows.

use super::boxes::Boxes;
use super::raster::Item;
use super::{Shape, Sprite, Text, nine_slice};
use crate::Error;
use crate::math::{Affine2, vec2};

pub(super) type Looks<'a> = (Option<&'a Shape>, Option<&'a Sprite>, Option<&'a Text>);

/// Gives `show` each item and its transform, for a node whose own is `affine`.
///
/// A node's shape lies under its sprite, and that under its text. The last two have y down.
#[inline]
pub(super) fn each_item(
    (shape, sprite, text): Looks<'_>,
    affine: Affine2,
    boxes: &mut Boxes,
    mut show: impl FnMut(Affine2, Item),
) -> Result<(), Error> {
    if let Some(shape) = shape {
        show(affine, Item::Shape(boxes.shapes.fill(shape.clone().completed())));
    }
    if let Some(sprite) = sprite {
        let item = sprite.item_with(boxes.share(&sprite.image))?;
        match sprite.nine_slice {
            None => show(affine * sprite.placement(), item.into()),
            Some(borders) => {
                for (placement, slice) in nine_slice::slices(sprite, &item, borders)?.drain(..) {
                    show(affine * placement, slice.into());
                }
            }
        }
    }
    if let Some(text) = text {
        let item = Item::Text(boxes.texts.fill(text.clone()));
        show(affine * Affine2::from_scale(vec2(1.0, -1.0)), item);
    }
    Ok(())
}
