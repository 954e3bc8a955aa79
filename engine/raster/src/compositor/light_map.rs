//! The light on the pixels of one band. It is worked out where a step first needs it, and then serves
//! every step on the same light layers.

use std::ops::Range;

use glam::{IVec2, Mat2};

use super::PADDING;
use super::aligned::Aligned;
use super::kernels::Band;
use super::lighting::{Lamp, Lighting, MOST_LIGHT};
use super::painter::Brush;
use super::steps::Area;

/// Light is worked out for so many columns together.
const BLOCK: usize = 32;

/// The most blocks that all lamps take in turn. More would leave the nearest cache.
const MOST_BLOCKS: usize = 4;

/// For each pixel of a band and [`PADDING`] more, how far its red, green and blue are below
/// [`MOST_LIGHT`]. Counted down so, no sum leaves the range of an `i32`.
pub type Rooms = [Aligned; 3];

/// Pixels of a band whose light is to be worked out.
pub struct Surface<'a> {
    pub lighting: &'a Lighting,
    /// The indices of the lamps that may reach them.
    lamps: &'a [usize],
    shadows: &'a Shadows,
    /// In the frame.
    pub area: Area,
    /// Where its top left pixel is in the band.
    first: usize,
    /// That of the band.
    pub width: usize,
    /// A band of a normal map's texels, and the directions in the frame of its red and green.
    pub normals: Option<(&'a [u32], Mat2)>,
}

impl Surface<'_> {
    /// Where a pixel of the frame is in the band. It may be left of the area.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        let row = self.first + (y - self.area.top) as usize * self.width;
        row.wrapping_add_signed((x - self.area.left) as isize)
    }

    /// Gives it the ambient light, and lists what adds to that.
    #[inline(always)]
    pub fn start(&self, rooms: &mut Rooms) -> impl Iterator<Item = Beam<'_>> + use<'_> {
        for (rooms, ambient) in rooms.iter_mut().zip(self.lighting.ambient) {
            for y in self.area.rows() {
                let row = &mut rooms[self.index(self.area.left, y)..][..self.area.width()];
                row.fill(MOST_LIGHT - ambient);
            }
        }
        self.lamps.iter().filter_map(move |&index| {
            let (lamp, Shadows { covers, starts }) = (&self.lighting.lamps[index], self.shadows);
            let area = lamp.area.and(self.area)?;
            let rows = |(first, top): (usize, i32)| {
                &covers[first + (area.top - top) as usize * lamp.stride()..]
            };
            Some(Beam { lamp, area, covers: starts[index].map(rows) })
        })
    }
}

/// A lamp, and the part of its area that is on a surface.
#[derive(Clone, Copy)]
pub struct Beam<'a> {
    pub lamp: &'a Lamp,
    pub area: Area,
    covers: Option<&'a [u8]>,
}

impl Beam<'_> {
    /// If it has a shadow, how much of each pixel is hidden, from this column of the top row on. That may
    /// be [`PADDING`] left of the lamp's area.
    #[inline(always)]
    pub fn covers(&self, x: i32) -> Option<&[u8]> {
        Some(&self.covers?[(PADDING as i32 + x - self.lamp.area.left) as usize..])
    }
}

/// The light that a step asks for.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub lighting: &'a Lighting,
    /// Where the canvas lies in the frame.
    pub origin: IVec2,
    pub layers: u32,
    pub normals: Option<(&'a [u32], Mat2)>,
}

#[derive(Default)]
pub struct LightMaps {
    /// The one that was used last comes first.
    maps: [LightMap; 3],
    lamps: Vec<usize>,
    shadows: Shadows,
}

/// How much of each pixel in the band's rows is hidden, from 0 to 255, for the lamps that were asked about.
#[derive(Default)]
struct Shadows {
    covers: Vec<u8>,
    /// For each lamp, where its rows start, and which row of the frame is the first.
    starts: Vec<Option<(usize, i32)>>,
}

impl Shadows {
    fn cast(&mut self, brush: &mut Brush, lighting: &Lighting, index: usize, rows: Range<i32>) {
        let (lamp, first) = (&lighting.lamps[index], self.covers.len());
        if lamp.shadow.is_empty() || self.starts[index].is_some() {
            return;
        }
        let (top, bottom) = (rows.start.max(lamp.area.top), rows.end.min(lamp.area.bottom));
        let area = Area {
            top: top - lamp.area.top,
            bottom: bottom - lamp.area.top,
            ..lamp.area.at_origin()
        };
        self.covers.resize(first + PADDING + lamp.stride() * area.rows().len(), 0);
        self.starts[index] = Some((first, top));
        let edges = &lighting.edges[lamp.shadow.clone()];
        brush.kernels.shadow(edges, area, &mut self.covers[first + PADDING..], &mut brush.scratch);
    }
}

#[derive(Default)]
struct LightMap {
    /// Zero if it serves no further step.
    layers: u32,
    rooms: Rooms,
    /// For each block.
    is_known: Vec<bool>,
}

impl LightMaps {
    /// Makes room for bands of this size.
    pub fn reserve(&mut self, width: usize, height: usize, lighting: &Lighting) {
        for LightMap { rooms, is_known, .. } in &mut self.maps {
            rooms.iter_mut().for_each(|it| it.reserve(width * height + PADDING));
            is_known.reserve(width.div_ceil(BLOCK).saturating_sub(is_known.len()));
        }
        self.lamps.clear();
        self.lamps.reserve(lighting.lamps.len());
        self.start_band();
        let shaded = lighting.lamps.iter().filter(|lamp| !lamp.shadow.is_empty());
        self.shadows.covers.reserve(shaded.map(|lamp| PADDING + lamp.stride() * height).sum());
        self.shadows.starts.reserve(lighting.lamps.len());
    }

    pub fn start_band(&mut self) {
        self.maps.iter_mut().for_each(|map| map.layers = 0);
        self.shadows.covers.clear();
        self.shadows.starts.clear();
    }

    /// The light on at least an `area` of the band.
    pub fn get(
        &mut self,
        brush: &mut Brush,
        band: &Band<'_>,
        area: Area,
        wanted: Wanted<'_>,
    ) -> &Rooms {
        let Wanted { lighting, origin, layers, normals } = wanted;
        let key = if normals.is_some() { 0 } else { layers };
        let found = self.maps.iter().position(|map| map.layers == key);
        let place = found.or(self.maps.iter().position(|map| map.layers == 0)).unwrap_or(2);
        self.maps[..=place].rotate_right(1);
        let LightMap { layers: served, rooms, is_known } = &mut self.maps[0];
        if found.is_none() || key == 0 {
            *served = key;
            is_known.clear();
            is_known.resize(band.width.div_ceil(BLOCK), false);
            rooms.iter_mut().for_each(|it| it.reserve(band.pixels.len() + PADDING));
        }
        let mut work_out = |own: Area, rooms: &mut Rooms| {
            let (area, first) = (own.moved(origin), band.index(own.left, own.top));
            let reaches = |lamp: &Lamp| lamp.layers & layers != 0 && lamp.area.and(area).is_some();
            self.lamps.clear();
            self.lamps.extend((0..lighting.lamps.len()).filter(|it| reaches(&lighting.lamps[*it])));
            self.shadows.starts.resize(lighting.lamps.len(), None);
            for index in &self.lamps {
                self.shadows.cast(brush, lighting, *index, band.area().moved(origin).rows());
            }
            let (lamps, shadows, width) = (&self.lamps[..], &self.shadows, band.width);
            brush.kernels.illuminate(
                &Surface { lighting, lamps, shadows, area, first, width, normals },
                rooms,
            );
        };
        if normals.is_some() {
            work_out(area, rooms);
            return rooms;
        }
        let mut block = area.left as usize / BLOCK;
        let blocks = &mut is_known[block..(area.right as usize).div_ceil(BLOCK)];
        for run in blocks.chunk_by_mut(|a, b| a == b).flat_map(|it| it.chunks_mut(MOST_BLOCKS)) {
            let (left, right) = (block * BLOCK, ((block + run.len()) * BLOCK).min(band.width));
            if !run[0] {
                work_out(Area { left: left as i32, right: right as i32, ..band.area() }, rooms);
                run.fill(true);
            }
            block += run.len();
        }
        rooms
    }
}
