//! The macro that builds assets into the program. It names the types of several plugins.

/// Builds a file into the program, with every file that it names, and gives a `&'static` asset.
///
/// The path starts from the source file's folder, as that of `include_bytes!` does. A missing file
/// is a compile error, and a changed one is built in again.
///
/// | Written | Gives |
/// |---|---|
/// | `asset!("hero.png")`, or `.jpg` or `.svg` | [`Image`](crate::draw::Image) |
/// | `asset!("title.ttf")`, or `.otf`, `.ttc` or `.fnt` | [`Font`](crate::draw::Font) |
/// | `asset!("hero.aseprite")`, or `.json`, `.atlas` or `.gif` | [`SpriteSheet`](crate::animation::SpriteSheet) |
/// | `asset!("jump.wav")`, or `.ogg`, `.mp3` or `.flac` | `Sound` |
/// | `asset!("cave.tmx")`, or `.tmj` or `.json` | `TiledMap` |
/// | `asset!("castle.ldtk")` | `LdtkProject` |
/// | `asset!("en.ftl")` | `FluentFile` |
/// | `asset!("story.txt" as String)` | Any [`Asset`](crate::asset::Asset) |
///
/// ```
/// use flipstage::prelude::*;
///
/// let bird = scene![Sprite::new(asset!("../../examples/flappy/art/bird.png"))];
/// ```
///
/// # Panics
/// The file is decoded once, when this is first evaluated, and it panics there if that fails.
#[macro_export]
macro_rules! asset {
    ($($path:tt)*) => {
        $crate::__private::asset!($crate; $($path)*)
    };
}
