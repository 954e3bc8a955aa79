//! The game's icon, at any size.

use flipstage::prelude::*;
use flipstage_raster::Renderer;

use crate::Result;
use crate::ship::About;

/// The game's picture, and the tile that stands in for a missing one.
pub struct Icon(Node, Option<Image>);

impl Icon {
    /// A game that names none gets the first letter of its name on a tile.
    pub fn of(about: &About) -> Result<Self> {
        let image =
            about.icon.as_ref().map(|path| Image::load(about.folder.join(path))).transpose()?;
        let letter = about
            .name
            .chars()
            .find(char::is_ascii_alphanumeric)
            .unwrap_or('?')
            .to_ascii_uppercase();
        let tile = Shape::rounded_rect(100.0, 100.0, 22.0).fill(Color::hex(0x4b3f8f));
        Ok(Self(scene![tile, [Text::new(letter).size(76.0)]], image))
    }

    /// It is square. A picture is enlarged with hard edges, and made smaller by halves, so that no pixel is missed.
    pub fn at(&self, side: u32) -> Result<Image> {
        let Some(mut image) = self.1.clone() else { return draw(self.0.clone(), 112.0, side) };
        loop {
            let longest = image.width().max(image.height());
            let sampling = if longest > side { Sampling::Bilinear } else { Sampling::Nearest };
            let next = side.max(longest.div_ceil(2));
            image = draw(scene![Sprite::new(&image).sampling(sampling)], longest as f32, next)?;
            if next == side {
                return Ok(image);
            }
        }
    }
}

fn draw(node: Node, length: f32, side: u32) -> Result<Image> {
    let game = Game::new("icon", side, side).background(Color::TRANSPARENT);
    let stage = game.spawn(node).spawn(Camera::zoom(side as f32 / length)).start(0)?;
    Renderer::new().render_image(&stage.display_list()?)
}
