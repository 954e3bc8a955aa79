//! `cargo flipstage preview`: a picture or a level, through the loader and renderer that a game uses.

mod level;

use std::path::PathBuf;

use flipstage::prelude::*;
use flipstage::{Error, ErrorKind};
use flipstage_raster::{Renderer, check_size};

use crate::{Result, files};

pub struct Options {
    pub file: PathBuf,
    pub out: PathBuf,
    pub background: Option<Color>,
    pub width: Option<u32>,
    pub level: Option<String>,
}

pub fn write(options: &Options) -> Result<()> {
    let Options { file, out, .. } = options;
    let (node, bounds) = load(options)?;
    if files::is_same(file, out) {
        return Err(Error::invalid(format!(
            "the preview would replace `{}`: give `--png` another path",
            file.display()
        )));
    }
    let picture = draw(node, bounds, options).map_err(|cause| cause.cannot("draw", file))?;
    files::write(out, &picture.to_png())
}

fn load(Options { file, level, .. }: &Options) -> Result<(Node, Bounds)> {
    let show = |sprite: Sprite| {
        let bounds = Bounds::new(Vec2::ZERO, sprite.drawn_size());
        (scene![sprite.anchor(0.0, 0.0)], bounds)
    };
    let picture = || Image::load(file).map(|image| show(Sprite::new(&image)));
    let sheet = || SpriteSheet::load(file).map(|sheet| show(sheet.sprite(0)));
    let font = || Font::load(file).map(|font| specimen(&font));
    let map = || level::load(file, level.as_deref());
    if level.is_some() {
        return map();
    }
    // The extension may be wrong, so it decides only which reader explains a failure.
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let likeliest = match extension.as_str() {
        "tmx" | "xml" | "tmj" | "ldtk" | "ldtkl" => map(),
        "json" => map().or_else(|error| {
            let is_foreign = |error: &Error| error.kind() == ErrorKind::Unsupported;
            sheet().map_err(|other| if is_foreign(&other) { error } else { other })
        }),
        "atlas" => sheet(),
        "fnt" | "ttf" | "otf" | "ttc" => font(),
        _ => picture(),
    };
    likeliest.or_else(|error| {
        picture().or_else(|_| map()).or_else(|_| sheet()).or_else(|_| font()).or(Err(error))
    })
}

fn specimen(font: &Font) -> (Node, Bounds) {
    let size = font.native_size().unwrap_or(16.0);
    let text = Text::new("Sphinx of black quartz,\njudge my vow. 0123456789").font(font).size(size);
    (scene![text], Bounds::new(vec2(-10.0, -2.0) * size, vec2(10.0, 2.0) * size))
}

fn draw(node: Node, bounds: Bounds, options: &Options) -> Result<Image> {
    let own = bounds.size().ceil();
    let zoom = options.width.map_or(1.0, |width| width as f32 / own.x);
    let size = (own * zoom).round().as_uvec2().max(own.as_uvec2().min(math::UVec2::ONE));
    check_size(size.x, size.y)?;
    let camera = scene![Camera::zoom(zoom), Transform::at(bounds.min + own / 2.0)];
    let game = Game::new("preview", size.x, size.y);
    let game = game.background(options.background.unwrap_or(Color::TRANSPARENT));
    let mut stage = game.spawn(node).spawn(camera).start(0)?;
    for parallax in &mut stage.world_mut().query_mut::<&mut Parallax>() {
        parallax.factor = Vec2::ONE;
    }
    Renderer::new().render_image(&stage.display_list()?)
}
