//! `cargo flipstage preview`: a picture or a map, through the loader and renderer that a game uses.

use std::path::Path;

use flipstage::Error;
use flipstage::math::UVec2;
use flipstage::prelude::*;
use flipstage_raster::{Renderer, check_size};

use crate::{Result, files};

pub fn write(file: &Path, out: &Path, background: Option<Color>) -> Result<()> {
    let (node, bounds) = load(file)?;
    let name = file.display();
    if files::is_same(file, out) {
        return Err(Error::invalid(format!(
            "the preview would replace `{name}`: give `--png` another path"
        )));
    }
    let picture: Image = draw(node, bounds, background.unwrap_or(Color::TRANSPARENT))
        .map_err(|cause| cause.cannot("draw", file))?;
    files::write(out, &picture.to_png())
}

fn load(file: &Path) -> Result<(Node, Bounds)> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let picture = || {
        let sprite: Sprite = Sprite::new(&Image::load(file)?).anchor(0.0, 0.0);
        let bounds: Bounds = Bounds::new(Vec2::ZERO, sprite.drawn_size());
        Ok::<_, Error>((scene![sprite], bounds))
    };
    let map = || TiledMap::load(file).map(|map| (map.scenery(), map.bounds()));
    // The extension may be wrong, so it decides only which reader explains a failure.
    let loaded = match extension.as_str() {
        "tmx" | "xml" | "tmj" | "json" | "ldtk" => map().or_else(|error| picture().or(Err(error))),
        _ => picture().or_else(|error| map().or(Err(error))),
    };
    loaded.map_err(|error| match extension.as_str() {
        "png" | "tmx" => error,
        _ => Error::new(error.kind(), format!("{error}. `preview` takes a .png or a .tmx file")),
    })
}

fn draw(node: Node, bounds: Bounds, background: Color) -> Result<Image> {
    let size: UVec2 = bounds.size().ceil().as_uvec2();
    check_size(size.x, size.y)?;
    let camera: Node = scene![Camera::default(), Transform::at(bounds.min + size.as_vec2() / 2.0)];
    let game: Game = Game::new("preview", size.x, size.y).background(background);
    let mut stage = game.spawn(node).spawn(camera).start(0)?;
    for parallax in &mut stage.world_mut().query_mut::<&mut Parallax>() {
        parallax.factor = Vec2::ONE;
    }
    Renderer::new().render_image(&stage.display_list()?)
}
