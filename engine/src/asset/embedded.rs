//! Assets that are built into the program.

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
/// let bird = scene![Sprite::new(asset!("../../../examples/flappy/art/bird.png"))];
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

pub(crate) mod private {
    use std::sync::OnceLock;

    use crate::asset::file::Bundle;
    use crate::asset::{Asset, AssetFile};

    /// The static that `asset!` declares.
    pub struct Embedded<T> {
        bundle: Bundle,
        asset: OnceLock<T>,
    }

    impl<T: Asset> Embedded<T> {
        /// The asset that is read from the first of these files.
        pub const fn new(
            files: &'static [(&'static str, &'static [u8])],
            folder: &'static str,
        ) -> Self {
            Self { bundle: Bundle { files, folder }, asset: OnceLock::new() }
        }

        /// Decodes it, the first time.
        #[track_caller]
        pub fn get(&self) -> &T {
            if let Some(asset) = self.asset.get() {
                return asset;
            }
            let asset: T = match AssetFile::embedded(self.bundle).decode() {
                Ok(asset) => asset,
                Err(error) => panic!("{error}"),
            };
            self.asset.get_or_init(|| asset)
        }
    }
}
