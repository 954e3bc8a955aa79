//! What a golden holds: pixels, and the display lists that explain them.

mod strip;

use std::collections::BTreeSet;

use flipstage::draw::{DisplayList, Frame, Region};
use flipstage::ecs::{Entity, World};
use flipstage::{Error, Stage};
use flipstage_raster::{Compression, Renderer};
pub(crate) use strip::Strip;

use crate::label::{label, title};

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// A frame, a part of one, or a strip of several.
pub struct Picture {
    /// The pixels, which alone decide whether two pictures are the same.
    pub frame: Frame,
    /// The display list of each frame in it, as text. Empty if that has been lost.
    pub lists: String,
}

impl Picture {
    /// Reads a PNG. The name serves only in errors.
    pub fn from_png(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.starts_with(LFS_POINTER) {
            return Err(Error::invalid(format!(
                "`{name}` is a Git LFS pointer, not a picture: fetch it with `git lfs pull`"
            )));
        }
        let (frame, lists) = Frame::from_png_with_text(name, bytes)?;
        Ok(Self { frame, lists: lists.unwrap_or_default() })
    }

    pub(crate) fn to_png(&self) -> Vec<u8> {
        self.frame.to_png_with(Compression::Balanced, Some(&self.lists))
    }

    pub(crate) fn of(stage: &mut Stage) -> Result<Self, Error> {
        let lists = labelled(stage.world(), stage.display_list()?);
        Ok(Self { frame: stage.frame()?.clone(), lists })
    }

    pub(crate) fn of_node(world: &World, list: &DisplayList, node: Entity) -> Result<Self, Error> {
        let (mut waiting, mut owners) = (vec![node], BTreeSet::new());
        while let Some(entity) = waiting.pop() {
            owners.insert(entity.to_bits());
            waiting.extend(world.children(entity));
        }
        let background = draw(&list.only(&|_| false))?.pixels()[0];
        let alone = list.only(&|owner| owners.contains(&owner));
        let frame = draw(&alone)?;
        let region = covered(&frame, background).ok_or_else(|| {
            let node = title(world, node);
            Error::invalid(format!(
                "{node} shows no pixel: it is hidden, outside the frame, or draws nothing"
            ))
        })?;
        Self { frame, lists: labelled(world, alone) }.crop(region)
    }

    pub(crate) fn crop(self, Region { x, y, width, height }: Region) -> Result<Self, Error> {
        let (columns, rows) = (self.frame.width(), self.frame.height());
        let fits = |start: u32, length, whole| length > 0 && start.saturating_add(length) <= whole;
        if !fits(x, width, columns) || !fits(y, height, rows) {
            return Err(Error::invalid(format!(
                "a region of {width} by {height} at ({x}, {y}) is empty or leaves the frame of \
                 {columns} by {rows}: count its pixels from the top left"
            )));
        }
        let rows = self.frame.pixels().chunks(columns as usize).skip(y as usize);
        let pixels =
            rows.take(height as usize).flat_map(|row| &row[x as usize..][..width as usize]);
        let frame = Frame::from_pixels(width, height, pixels.copied().collect())?;
        Ok(Self { frame, lists: format!("{}crop {x},{y}\n", self.lists) })
    }
}

fn labelled(world: &World, mut list: DisplayList) -> String {
    let owners: BTreeSet<u64> = list.entries().iter().map(|entry| entry.owner).collect();
    for entity in owners.into_iter().filter_map(Entity::from_bits) {
        list.set_label(
            entity.to_bits(),
            label(world, entity).unwrap_or_else(|| entity.to_string()),
        );
    }
    list.to_string()
}

fn draw(list: &DisplayList) -> Result<Frame, Error> {
    let mut frame = Frame::default();
    let drawn = Renderer::new().render(list, &mut frame);
    drawn.map(|()| frame).map_err(|error| error.within("the node cannot be drawn alone"))
}

/// The least region that holds every pixel but those of the background.
fn covered(frame: &Frame, background: u32) -> Option<Region> {
    let shown = (0..).zip(frame.pixels()).filter(|(_, pixel)| **pixel != background);
    let places = shown.map(|(at, _): (u32, _)| (at % frame.width(), at / frame.width()));
    let (columns, rows) = (places.clone().map(|(x, _)| x), places.map(|(_, y)| y));
    let (left, top) = (columns.clone().min()?, rows.clone().min()?);
    Some(Region::new(left, top, columns.max()? - left + 1, rows.max()? - top + 1))
}
