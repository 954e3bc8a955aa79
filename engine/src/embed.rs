//! The macro that builds assets into the program. It names the types of several plugins.

/// Builds a file into the program, with every file that it names, and gives a `&'static` asset.
///
/// The path starts from the source file's folder, as that of `include_bytes!` does. A missing file
/// is a compile error, and a changed one is built in again.
///
/// | Written | Gives |
/// |---|---|
/// | `asset!("hero.png")` | [`Image`](crate::draw::Image) |
/// | `asset!("title.ttf")`, or `.otf` or `.ttc` | [`Font`](crate::draw::Font) |
/// | `asset!("hero.json")` | [`SpriteSheet`](crate::animation::SpriteSheet) |
/// | `asset!("jump.wav")`, or `.ogg` | `Sound` |
/// | `asset!("cave.tmx")` | `TiledMap` |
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
