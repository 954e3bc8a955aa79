//! What a developer can have drawn over the frame. It reads the world and changes nothing in it.

use flipstage_core::draw::raster::{Entry, Renderer};
use flipstage_core::draw::{Align, Color, DisplayList, Frame, Text};
use flipstage_core::ecs::World;
use flipstage_core::math::{Affine2, vec2};
use flipstage_core::time::Time;
use flipstage_core::{Error, ErrorKind, Stage};

/// The owner of an entry that no entity drew.
const NOBODY: u64 = 0;

/// Draws on a frame of its own, so the game's frame and its hash stay as they are.
pub(super) struct Overlay {
    renderer: Renderer,
    frame: Frame,
}

impl Overlay {
    pub fn new(threads: usize) -> Self {
        Self { renderer: Renderer::new().threads(threads), frame: Frame::default() }
    }

    pub fn draw(&mut self, stage: &mut Stage) -> Result<&Frame, Error> {
        let mut list = stage.debug_display_list()?;
        counters(stage.world(), &mut list);
        if let Err(error) = self.renderer.render(&list, &mut self.frame) {
            // If the fault is the game's, this names the entity.
            stage.frame()?;
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("cannot draw the overlay: {error}"),
            ));
        }
        Ok(&self.frame)
    }
}

fn counters(world: &World, list: &mut DisplayList) {
    let (ticks, entities) = (world.res::<Time>().ticks(), world.entity_count());
    let lines = format!("{ticks} ticks\n{entities} entities\nseed {}", world.seed());
    let text = Text::new(lines).size(10.0).align(Align::Left);
    for (color, offset) in [(Color::BLACK, 1.0), (Color::WHITE, 0.0)] {
        let place = Affine2::from_translation(vec2(4.0, list.height() as f32 - 22.0) + offset);
        list.push(Entry::new(NOBODY, place, text.clone().color(color)).light_layers(0));
    }
}
