//! A data pack's functions.
//!
//! A build that fits one run is one function. A larger one is cut into parts, and a chain of steps
//! schedules one part a tick, since each scheduled function has a command limit of its own. It also
//! starts at the world's spawn, so a marker entity keeps the place and the dimension.

use std::fmt::{self, Write};
use std::iter;
use std::path::Path;

use flipstage_core::Error;
use glam::IVec3;

use super::fills::{Fill, fills};
use super::function_name::FunctionName;
use super::setblocks::Place;
use super::{Export, Version, pack_folder};
use crate::BlockBounds;

/// The commands of a part. The rest of a run's limit is left to whatever calls it.
const PART: usize = Export::COMMAND_LIMIT - 536;
/// The heights at which blocks can stand in an ordinary overworld.
const OVERWORLD: [i32; 2] = [-64, 319];

/// A complete data pack with a function that builds a structure, made by [`Export::data_pack`].
///
/// ```
/// use flipstage::blocks::*;
///
/// let pack = wall(Axis::X, 9, 4).export().data_pack("town:wall")?;
/// let (path, text) = pack.files().last().unwrap();
/// assert_eq!(path, "data/town/function/wall.mcfunction");
/// assert!(text.ends_with("\nfill ~0 ~0 ~0 ~8 ~3 ~0 cobblestone\n"));
/// # Ok::<(), BlocksError>(())
/// ```
#[derive(Clone)]
pub struct DataPack {
    pub(super) name: FunctionName,
    pub(super) version: Version,
    origin: Option<IVec3>,
    bounds: Option<BlockBounds>,
    fills: Vec<Fill>,
}

/// One of a pack's files.
#[derive(Clone, Copy)]
pub(super) enum Member {
    Description,
    /// The function that a player runs.
    Start,
    Step(usize),
    Part(usize),
}

impl DataPack {
    /// How many `fill` and `setblock` commands build the structure.
    pub fn commands(&self) -> usize {
        self.fills.len()
    }

    /// How many runs the commands are spread over, a game tick apart.
    pub fn runs(&self) -> usize {
        self.fills.len().div_ceil(PART).max(1)
    }

    /// How to install and run the pack, in a few lines for a player.
    pub fn instructions(&self) -> String {
        let Self { name, version, .. } = self;
        let place = match self.origin {
            Some(IVec3 { x, y, z }) => format!("It builds at {x} {y} {z}."),
            None => "It builds where you stand.".into(),
        };
        let mut lines = vec![
            format!("Put the pack in the `datapacks` folder of a Minecraft {version} world."),
            format!("Run /reload, then /function {name}"),
            place,
        ];
        if let Some(BlockBounds { min, max }) = self.bounds {
            let [from, to] = [min, max].map(|position| self.place(position));
            lines.push(format!("Everything from {from} to {to} must be loaded, so stay near."));
            let leaves_overworld =
                |origin: IVec3| origin.y + min.y < OVERWORLD[0] || origin.y + max.y > OVERWORLD[1];
            if self.origin.is_some_and(leaves_overworld) {
                let [lowest, highest] = OVERWORLD;
                lines
                    .push(format!("It needs a world taller than the usual {lowest} to {highest}."));
            }
        }
        if self.runs() > 1 {
            let runs = self.runs();
            lines
                .push(format!("Run it once: its {runs} parts follow by themselves, a tick apart."));
        }
        lines.join("\n")
    }

    /// Each file's path within the pack, with `/` between folders, and its text.
    pub fn files(&self) -> impl Iterator<Item = (String, String)> {
        self.members().map(|member| (self.path(member), self.text(member)))
    }

    /// Saves the pack, with `pack.mcmeta` directly in `folder`, which is made if need be.
    ///
    /// It replaces what an earlier export of this function left there, and touches nothing else. So
    /// functions of several names, all for one version, can share a folder.
    ///
    /// # Errors
    /// If a file cannot be written, or someone else's file or a symbolic link is in the way. In those
    /// two cases nothing is written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        pack_folder::save(self, folder.as_ref())
    }

    pub(super) fn new(export: &Export, name: FunctionName) -> Self {
        let Export { ref blocks, version, origin } = *export;
        Self { name, version, origin, bounds: blocks.bounds(), fills: fills(blocks) }
    }

    /// The start comes last, so that it never calls what is not written yet.
    pub(super) fn members(&self) -> impl Iterator<Item = Member> + use<> {
        let parts = if self.runs() > 1 { self.runs() } else { 0 };
        let pieces = (1..=parts).flat_map(|number| [Member::Part(number), Member::Step(number)]);
        iter::once(Member::Description).chain(pieces).chain([Member::Start])
    }

    pub(super) fn path(&self, member: Member) -> String {
        let FunctionName { namespace, path } = &self.name;
        let stem = format!("data/{namespace}/{}/{path}", self.version.function_folder());
        match member {
            Member::Description => "pack.mcmeta".into(),
            Member::Start => format!("{stem}.mcfunction"),
            Member::Step(number) => format!("{stem}/step_{number}.mcfunction"),
            Member::Part(number) => format!("{stem}/part_{number}.mcfunction"),
        }
    }

    pub(super) fn text(&self, member: Member) -> String {
        let mut text = self.mark();
        let written = match member {
            Member::Description => return self.version.pack_description(),
            Member::Start if self.runs() > 1 => self.write_start(&mut text),
            Member::Start => self.write_part(&mut text, 1),
            Member::Step(number) => self.write_step(&mut text, number),
            Member::Part(number) => self.write_part(&mut text, number),
        };
        written.expect("a string takes any text");
        text
    }

    /// The first line of each function, by which a later export knows it as its own.
    pub(super) fn mark(&self) -> String {
        format!("# Flipstage export 1 of {}. The next export replaces this file.\n", self.name)
    }

    fn write_start(&self, out: &mut String) -> fmt::Result {
        let name = &self.name;
        // A build that is still under way would take this one's marker away when it ends.
        for number in 2..=self.runs() {
            writeln!(out, "schedule clear {name}/step_{number}")?;
        }
        writeln!(out, "kill @e[type=marker,tag={}]", self.tag())?;
        // Absolute parts need only the dimension, and a block's place is sure to be loaded.
        let position = self.origin.map_or(IVec3::ZERO, |_| self.fills[0].bounds.min);
        writeln!(out, "summon marker {} {{Tags:[\"{}\"]}}", self.place(position), self.tag())?;
        writeln!(out, "function {name}/step_1")
    }

    fn write_step(&self, out: &mut String, number: usize) -> fmt::Result {
        let (name, tag) = (&self.name, self.tag());
        let marker = format!("@e[type=marker,tag={tag},limit=1]");
        writeln!(out, "execute at {marker} run function {name}/part_{number}")?;
        if number < self.runs() {
            writeln!(out, "schedule function {name}/step_{} 1t", number + 1)
        } else {
            writeln!(out, "kill @e[type=marker,tag={tag}]")
        }
    }

    fn write_part(&self, out: &mut String, number: usize) -> fmt::Result {
        self.fills[(number - 1) * PART..].iter().take(PART).try_for_each(|Fill { bounds, kind }| {
            let (from, to) = (self.place(bounds.min), self.place(bounds.max));
            if bounds.min == bounds.max {
                writeln!(out, "setblock {from} {kind}")
            } else {
                writeln!(out, "fill {from} {to} {kind}")
            }
        })
    }

    fn place(&self, position: IVec3) -> Place {
        Place { position, origin: self.origin }
    }

    /// A tag may hold `+`, which a name may not, so two names never share one.
    fn tag(&self) -> String {
        format!("flipstage+{}", self.name).replace([':', '/'], "+")
    }
}

impl fmt::Debug for DataPack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "DataPack({}, {} commands for {})", self.name, self.commands(), self.version)
    }
}
