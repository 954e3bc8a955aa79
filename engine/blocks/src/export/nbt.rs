//! The two formats that are gzipped NBT: Sponge schematics and structure files.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufWriter};
use std::path::Path;

use fastnbt::{ByteArray, IntArray};
use flate2::bufread::GzDecoder;
use flate2::{Compression, GzBuilder};
use flipstage_core::Error;
use glam::IVec3;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Version, files};
use crate::{Block, BlockBounds, Blocks, Kind};

/// The comment in the gzip header. Readers skip it, and a tool that saves the file again drops it.
const MARK: &str = "Flipstage export 1";
/// The most cells in a schematic, which stores each whether it is touched or not.
const MOST_CELLS: u64 = 1 << 27;

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct SchematicFile {
    schematic: Schematic,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic {
    version: i32,
    data_version: i32,
    /// The sides are unsigned numbers in the bits of signed ones.
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    blocks: BlockContainer,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct BlockContainer {
    palette: BTreeMap<String, i32>,
    data: ByteArray,
    block_entities: Vec<()>,
}

pub(super) fn schematic(blocks: &Blocks, version: Version) -> Result<Vec<u8>, Error> {
    let bounds = bounds_of(blocks)?;
    let IVec3 { x: width, y: height, z: length } = bounds.size();
    if bounds.size().max_element() > i32::from(u16::MAX) || bounds.volume() > MOST_CELLS {
        return Err(Error::limit(format!(
            "the structure spans {width} by {height} by {length} cells, but a schematic holds at \
             most {} along a side and {MOST_CELLS} in all: export it in pieces, or as a data pack",
            u16::MAX
        )));
    }
    let mut kinds = blocks.kinds();
    if bounds.volume() > blocks.len() as u64 {
        kinds.insert(Kind::STRUCTURE_VOID);
    }
    let numbers: BTreeMap<Kind, i32> = kinds.into_iter().zip(0..).collect();
    let full_name = |kind: &Kind| format!("{}{kind}", kind.implied_namespace());
    let blocks = BlockContainer {
        palette: numbers.iter().map(|(kind, &number)| (full_name(kind), number)).collect(),
        data: ByteArray::new(dense(blocks, bounds, &numbers)),
        block_entities: Vec::new(),
    };
    let schematic = Schematic {
        version: 3,
        data_version: version.data_version(),
        width: width as i16,
        height: height as i16,
        length: length as i16,
        offset: IntArray::new(bounds.min.to_array().into()),
        blocks,
    };
    compress(&SchematicFile { schematic })
}

/// Each cell's number as a varint, with x running fastest, then z, then y.
fn dense(blocks: &Blocks, bounds: BlockBounds, numbers: &BTreeMap<Kind, i32>) -> Vec<i8> {
    let size = bounds.size();
    let indexed = blocks.iter().map(|Block { position, kind }| {
        let IVec3 { x, y, z } = position - bounds.min;
        (x + (z + y * size.z) * size.x, numbers[&kind])
    });
    let mut indexed: Vec<_> = indexed.collect();
    indexed.sort_unstable();
    let untouched = numbers.get(&Kind::STRUCTURE_VOID).copied().unwrap_or_default();
    let mut touched = indexed.into_iter().peekable();
    let mut data = Vec::with_capacity(bounds.volume() as usize);
    for index in 0..size.element_product() {
        let mut number = touched.next_if(|&(at, _)| at == index).map_or(untouched, |(_, it)| it);
        while number >= 0x80 {
            data.push((number | 0x80) as i8);
            number >>= 7;
        }
        data.push(number as i8);
    }
    data
}

#[derive(Serialize)]
struct Structure<'a> {
    #[serde(rename = "DataVersion")]
    data_version: i32,
    size: [i32; 3],
    palette: Vec<BlockState>,
    blocks: Placements<'a>,
    entities: Vec<()>,
}

struct BlockState(Kind, Version);

impl Serialize for BlockState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(kind, _), [id, properties]) = (self, self.1.palette_keys());
        let states: BTreeMap<_, _> = kind.states().collect();
        let mut entry = serializer.serialize_map(None)?;
        entry.serialize_entry(id, &format!("{}{}", kind.implied_namespace(), kind.id()))?;
        if !states.is_empty() {
            entry.serialize_entry(properties, &states)?;
        }
        entry.end()
    }
}

/// The list of blocks, written as it is read, since it is far larger than the structure.
struct Placements<'a> {
    blocks: &'a Blocks,
    corner: IVec3,
    numbers: BTreeMap<Kind, i32>,
}

#[derive(Serialize)]
struct Placement {
    pos: [i32; 3],
    state: i32,
}

impl Serialize for Placements<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.blocks.iter().map(|Block { position, kind }| Placement {
            pos: (position - self.corner).to_array(),
            state: self.numbers[&kind],
        }))
    }
}

pub(super) fn structure(blocks: &Blocks, version: Version) -> Result<Vec<u8>, Error> {
    let bounds = bounds_of(blocks)?;
    let numbers: BTreeMap<Kind, i32> = blocks.kinds().into_iter().zip(0..).collect();
    compress(&Structure {
        data_version: version.data_version(),
        size: bounds.size().to_array(),
        palette: numbers.keys().map(|kind| BlockState(*kind, version)).collect(),
        blocks: Placements { blocks, corner: bounds.min, numbers },
        entities: Vec::new(),
    })
}

pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let is_own = |file: &mut dyn BufRead| {
        let decoder = GzDecoder::new(file);
        Ok(decoder.header().and_then(|header| header.comment()) == Some(MARK.as_bytes()))
    };
    files::save(path, &is_own, &mut |file| file.write_all(bytes))
}

fn bounds_of(blocks: &Blocks) -> Result<BlockBounds, Error> {
    blocks.check()?;
    blocks.bounds().ok_or_else(|| {
        Error::invalid("the structure has no blocks, but this format needs at least one")
    })
}

fn compress(root: &impl Serialize) -> Result<Vec<u8>, Error> {
    let encode = || -> io::Result<Vec<u8>> {
        // Higher levels take several times as long, to save little.
        let encoder = GzBuilder::new().comment(MARK).write(Vec::new(), Compression::new(2));
        let mut writer = BufWriter::with_capacity(1 << 16, encoder);
        fastnbt::to_writer(&mut writer, root).map_err(io::Error::other)?;
        writer.into_inner()?.finish()
    };
    encode().map_err(|error| Error::invalid(format!("cannot encode the structure: {error}")))
}
