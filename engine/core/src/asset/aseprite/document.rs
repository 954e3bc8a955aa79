//! What an Aseprite file holds.
//!
//! The library reads single chunks, and the walk over them is ours. Its own walk also reads user
//! data, where damage can overflow the stack, and it refuses a palette of over 256 colours.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::parse_slice_chunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::parse_header;

use super::damaged;
use crate::Error;
use crate::asset::{FrameTag, Slice};
use crate::draw::Region;
use crate::math::{ivec2, uvec2};

/// How deeply groups may lie within each other.
const DEEPEST: usize = 64;

/// The most that one cel or tileset may take, unpacked.
const MOST_BYTES: u64 = 1 << 28;

/// The most that compression can make of a byte.
const MOST_BYTES_IN_A_BYTE: u64 = 1_032;

#[derive(Default)]
pub struct Document<'a> {
    pub width: u32,
    pub height: u32,
    /// The bytes of a pixel: 4 for colour, 2 for grey and 1 for an index.
    pub depth: usize,
    /// The index that is clear, but on the background layer.
    pub clear_index: u8,
    pub has_layer_opacity: bool,
    /// Whether a group is drawn on its own first, and so has an opacity and a blend mode.
    pub composes_groups: bool,
    pub layers: Vec<Layer<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<FrameTag>,
    pub slices: Vec<Slice>,
    /// Then the old kind of palette is only a poorer copy.
    has_new_palette: bool,
}

pub struct Layer<'a> {
    pub chunk: LayerChunk<'a>,
    /// Those that it lies in, from the outermost.
    pub groups: Vec<usize>,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub milliseconds: u32,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The entries of the palette that change here.
    pub colors: Vec<(usize, [u8; 4])>,
}

pub struct Cel<'a> {
    pub layer: usize,
    pub corner: [i16; 2],
    pub opacity: u8,
    /// By how many layers it moves forward.
    pub z_index: i16,
    /// Never a link.
    pub content: Arc<CelContent<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (mut rest, header) =
            parse_header(bytes).map_err(|_| damaged("its header is cut short or wrong"))?;
        let depth = header.color_depth.pixel_size();
        let mut document = Self {
            width: header.width.into(),
            height: header.height.into(),
            depth: depth.ok_or_else(|| damaged("its colour depth is unknown"))?,
            clear_index: header.transparent_index,
            has_layer_opacity: header.flags & 1 != 0,
            composes_groups: header.flags & 2 != 0,
            ..Self::default()
        };
        #[allow(deprecated, reason = "the oldest files have one time for all frames")]
        let speed = if header.speed == 0 { 100 } else { header.speed };
        for number in 1..=header.frames {
            let frame = take_sized(&mut rest).and_then(|frame| frame.split_first_chunk::<12>());
            let (head, chunks) =
                frame.ok_or_else(|| damaged(format_args!("it is cut short in frame {number}")))?;
            document.add_frame(head, chunks, speed)?;
        }
        let Some(last) = document.frames.len().checked_sub(1) else {
            return Err(damaged("it has no frames"));
        };
        // The editor leaves a tag as it is when the frames at its end are deleted.
        for tag in &mut document.tags {
            (tag.from, tag.to) = (tag.from.min(last), tag.to.min(last));
        }
        Ok(document)
    }

    fn add_frame(
        &mut self,
        head: &[u8; 12],
        mut chunks: &'a [u8],
        speed: u16,
    ) -> Result<(), Error> {
        let number = self.frames.len() + 1;
        let word = |at: usize| u32::from(u16::from_le_bytes([head[at], head[at + 1]]));
        if word(0) != 0xf1fa {
            return Err(damaged(format_args!("frame {number} does not begin like one")));
        }
        let milliseconds = if word(4) == 0 { speed.into() } else { word(4) };
        let count = Some(word(8) | word(10) << 16).filter(|count| *count > 0).unwrap_or(word(2));
        let mut frame = Frame { milliseconds, ..Frame::default() };
        for _ in 0..count {
            let (kind, body) = (take_sized(&mut chunks).and_then(<[u8]>::split_first_chunk))
                .ok_or_else(|| damaged(format_args!("a chunk does not fit in frame {number}")))?;
            let (what, outcome) = match u16::from_le_bytes(*kind) {
                0x0004 => ("palette", self.add_old_palette(body, 255, &mut frame)),
                0x0011 => ("palette", self.add_old_palette(body, 63, &mut frame)),
                0x2004 => ("layer", self.add_layer(body)),
                0x2005 => ("cel", self.add_cel(body, &mut frame)),
                0x2018 => ("tag", self.add_tags(body)),
                0x2019 => ("palette", self.add_palette(body, &mut frame)),
                0x2022 => ("slice", self.add_slice(body)),
                0x2023 => ("tileset", self.add_tileset(body)),
                _ => continue,
            };
            outcome.ok_or_else(|| {
                damaged(format_args!("a {what} in frame {number} makes no sense"))
            })?;
            if self.layers.last().is_some_and(|layer| layer.groups.len() > DEEPEST) {
                return Err(Error::limit(format!("its groups lie over {DEEPEST} deep")));
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn add_layer(&mut self, body: &'a [u8]) -> Option<()> {
        let (_, chunk) = parse_layer_chunk(body).ok()?;
        let mut groups: Vec<usize> = Vec::new();
        if let Some(before) = self.layers.last() {
            groups.clone_from(&before.groups);
            if before.chunk.layer_type == LayerType::Group {
                groups.push(self.layers.len() - 1);
            }
        }
        groups.truncate(chunk.child_level.into());
        self.layers.push(Layer { chunk, groups });
        Some(())
    }

    fn add_cel(&self, body: &'a [u8], frame: &mut Frame<'a>) -> Option<()> {
        let (_, CelChunk { layer_index, x, y, opacity, z_index, content }) =
            parse_cel_chunk(body).ok()?;
        let layer = usize::from(layer_index);
        self.layers.get(layer).filter(|it| it.chunk.layer_type != LayerType::Group)?;
        let content = match content {
            CelContent::LinkedCel { frame_position } => {
                self.frames.get(usize::from(frame_position))?.cels.get(&layer)?.content.clone()
            }
            content => Arc::new(content),
        };
        frame.cels.insert(layer, Cel { layer, corner: [x, y], opacity, z_index, content });
        Some(())
    }

    fn add_palette(&mut self, body: &[u8], frame: &mut Frame<'_>) -> Option<()> {
        let (head, mut rest) = body.split_first_chunk::<20>()?;
        let [first, last] = [1, 2].map(|at| u32::from_le_bytes(head.as_chunks().0[at]) as usize);
        for index in first..=last.min(255) {
            let (after, entry) = parse_palette_entry(rest).ok()?;
            let color = entry.color;
            frame.colors.push((index, [color.red, color.green, color.blue, color.alpha]));
            rest = after;
        }
        self.has_new_palette = true;
        Some(())
    }

    fn add_old_palette(&self, body: &[u8], brightest: u32, frame: &mut Frame<'_>) -> Option<()> {
        if self.has_new_palette {
            return Some(());
        }
        let mut index: usize = 0;
        for packet in parse_old_palette_chunk(body).ok()?.1.packets {
            index += usize::from(packet.entries_to_skip);
            for color in packet.colors {
                let [red, green, blue] = [color.red, color.green, color.blue]
                    .map(|it| ((u32::from(it) * 255 + brightest / 2) / brightest) as u8);
                frame.colors.push((index, [red, green, blue, 255]));
                index += 1;
            }
        }
        Some(())
    }

    fn add_tags(&mut self, body: &[u8]) -> Option<()> {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        self.tags.extend(parse_tags_chunk(body).ok()?.1.tags.into_iter().map(|tag| FrameTag {
            name: tag.name.to_owned(),
            from: (*tag.frames.start()).into(),
            to: (*tag.frames.end()).into(),
            is_reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
            is_round_trip: matches!(tag.animation_direction, PingPong | PingPongReverse),
            passes: tag.animation_repeat.into(),
        }));
        Some(())
    }

    fn add_slice(&mut self, body: &[u8]) -> Option<()> {
        let (_, slice) = parse_slice_chunk(body).ok()?;
        let name: Arc<str> = slice.name.into();
        self.slices.extend(slice.slice_keys.into_iter().map(|key| Slice {
            name: name.clone(),
            frame: key.frame_number as usize,
            corner: ivec2(key.x, key.y),
            size: uvec2(key.width, key.height),
            center:
                (key.nine_patch).map(|it| {
                    Region::new(it.x.max(0) as u32, it.y.max(0) as u32, it.width, it.height)
                }),
            pivot: key.pivot.map(|it| ivec2(it.x, it.y)),
        }));
        Some(())
    }

    fn add_tileset(&mut self, body: &'a [u8]) -> Option<()> {
        let (_, tileset) = parse_tileset_chunk(body).ok()?;
        (tileset.width > 0 && tileset.height > 0)
            .then(|| _ = self.tilesets.insert(tileset.id, tileset))
    }
}

/// Takes a record that begins with its whole size, and gives what follows that.
fn take_sized<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32::from_le_bytes(*rest.first_chunk()?);
    rest.split_off(..size as usize)?.get(4..)
}

/// Unpacks exactly so many bytes.
pub fn inflate(packed: &[u8], size: u64) -> Result<Vec<u8>, Error> {
    if size > packed.len() as u64 * MOST_BYTES_IN_A_BYTE {
        return Err(damaged("a cel or tileset is too short for the pixels that it claims"));
    }
    if size > MOST_BYTES {
        return Err(Error::limit(format!("a cel or tileset has {size} bytes, over {MOST_BYTES}")));
    }
    let mut bytes = vec![0; size as usize];
    let mut decoder = flate2::bufread::ZlibDecoder::new(packed);
    // The checksum is reached only by reading past the end.
    match decoder.read_exact(&mut bytes).and_then(|()| decoder.read(&mut [0])) {
        Ok(_) => Ok(bytes),
        Err(_) => Err(damaged("the pixels of a cel or tileset cannot be unpacked")),
    }
}
