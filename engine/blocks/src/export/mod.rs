//! From a structure to the files that Minecraft Java Edition and its tools read.

mod files;
mod fills;
mod function_name;
mod nbt;
mod pack;
mod pack_folder;
mod setblocks;
mod version;

use std::path::Path;

use flipstage_core::Error;
use glam::IVec3;

pub use pack::DataPack;
pub use version::Version;

use crate::{Axis, Blocks};

/// The lowest and the highest cell of any Minecraft dimension.
const WORLD: [IVec3; 2] =
    [IVec3::new(-30_000_000, -2_032, -30_000_000), IVec3::new(29_999_999, 2_031, 29_999_999)];

/// A structure on its way to Minecraft, made by [`Blocks::export`].
///
/// Every method that gives or saves a format fails if the structure is
/// [refused](Blocks#refused-structures). A file is saved whole or not at all, and replaces only an
/// empty file or an earlier export.
///
/// ```no_run
/// use flipstage::blocks::*;
///
/// let export = castle::english().export().version("1.21.4".parse()?);
/// export.save_schematic("castle.schem")?;
/// export.at([200, 64, -80]).data_pack("realm:castle")?.save("world/datapacks/realm")?;
/// # Ok::<(), BlocksError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "an export does nothing until a format is asked of it"]
pub struct Export {
    blocks: Blocks,
    version: Version,
    origin: Option<IVec3>,
}

impl Blocks {
    /// Starts an export for the [latest](Version::LATEST) Minecraft, with relative coordinates.
    pub fn export(&self) -> Export {
        Export { blocks: self.clone(), version: Version::LATEST, origin: None }
    }

    /// One relative `setblock` command a line for each block, sorted by x, then y, then z.
    ///
    /// ```
    /// use flipstage::blocks::*;
    ///
    /// let text = (line(Axis::Z, 2) + zero()).setblocks();
    /// assert_eq!(text, "setblock ~0 ~0 ~0 air\nsetblock ~0 ~0 ~1 cobblestone\n");
    /// ```
    ///
    /// # Panics
    /// If the structure is [refused](Self#refused-structures). [`Export::setblocks`] returns the error.
    #[track_caller]
    pub fn setblocks(&self) -> String {
        match self.export().setblocks() {
            Ok(text) => text,
            Err(error) => panic!("{error}"),
        }
    }
}

impl Export {
    /// The most commands that Minecraft carries out in one run, those of nested functions included.
    pub const COMMAND_LIMIT: usize = 65_536;

    /// Sets the version of Minecraft to write for.
    pub fn version(self, version: Version) -> Self {
        Self { version, ..self }
    }

    /// Makes commands absolute, with the structure's origin at this place in the world. Schematics
    /// and structure files have no place, and ignore it.
    #[doc(alias = "absolute")]
    pub fn at(self, origin: impl Into<IVec3>) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// The text of [`Blocks::setblocks`], with absolute coordinates if a place is set. Minecraft stops
    /// after [`COMMAND_LIMIT`](Self::COMMAND_LIMIT) lines, so a larger structure needs a data pack.
    ///
    /// # Errors
    /// If the place puts a block outside the world.
    pub fn setblocks(&self) -> Result<String, Error> {
        self.check_place()?;
        Ok(setblocks::Setblocks(self).to_string())
    }

    /// Saves [`setblocks`](Self::setblocks), best as an `.mcfunction` file.
    ///
    /// # Errors
    /// As that, and if the file cannot be written or holds something else.
    pub fn save_setblocks(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.check_place()?;
        let text = setblocks::Setblocks(self);
        files::save(path.as_ref(), &setblocks::is_own, &mut |file| write!(file, "{text}"))
    }

    /// A data pack whose function `namespace:name` builds the structure.
    ///
    /// # Errors
    /// If the name is not a function's, or the place puts a block outside the world.
    pub fn data_pack(&self, function: &str) -> Result<DataPack, Error> {
        self.check_place()?;
        Ok(DataPack::new(self, function.parse()?))
    }

    /// A Sponge schematic of version 3, as WorldEdit reads it. Untouched cells within the structure's
    /// bounds are `structure_void`, and its origin lands where it is pasted.
    ///
    /// # Errors
    /// If there is no block, or the bounds are over 65,535 long or hold over 2²⁷ cells.
    pub fn schematic(&self) -> Result<Vec<u8>, Error> {
        nbt::schematic(&self.blocks, self.version)
    }

    /// Saves the [`schematic`](Self::schematic), best as a `.schem` file.
    ///
    /// # Errors
    /// As that, and if the file cannot be written or holds something else.
    pub fn save_schematic(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        nbt::save(path.as_ref(), &self.schematic()?)
    }

    /// A structure file, as `/place template` and structure blocks read it. The lowest corner of the
    /// structure's bounds lands where it is placed.
    ///
    /// # Errors
    /// If there is no block.
    pub fn structure(&self) -> Result<Vec<u8>, Error> {
        nbt::structure(&self.blocks, self.version)
    }

    /// Saves the [`structure`](Self::structure) file, best as an `.nbt` file.
    ///
    /// # Errors
    /// As that, and if the file cannot be written or holds something else.
    pub fn save_structure(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        nbt::save(path.as_ref(), &self.structure()?)
    }

    fn check_place(&self) -> Result<(), Error> {
        self.blocks.check()?;
        let (Some(origin), Some(bounds)) = (self.origin, self.blocks.bounds()) else {
            return Ok(());
        };
        for axis in Axis::ALL {
            let [lowest, highest] = WORLD.map(|corner| i64::from(axis.get(corner)));
            for corner in [bounds.min, bounds.max] {
                let reached = i64::from(axis.get(origin)) + i64::from(axis.get(corner));
                if !(lowest..=highest).contains(&reached) {
                    return Err(Error::limit(format!(
                        "at {origin} the structure reaches {axis} = {reached}, but no Minecraft \
                         world goes beyond {lowest} to {highest}: choose another place"
                    )));
                }
            }
        }
        Ok(())
    }
}
