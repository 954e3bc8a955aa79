//! The text form of a display list. Golden files store it, so a change to how
//! something prints needs a new [`VERSION`].

use std::fmt::{self, Display, Formatter, Write};

use flipstage_state::hash;
use glam::{Mat2, Vec2};

use super::print_text::write_text;
use super::{
    Blend, Cap, ColorMatrix, DisplayList, Entry, Geometry, Gradient, Inset, Item, Join, Layer,
    Light, Sampling, Shape, Spread, Sprite, Stroke, Tile, TileGrid,
};
use crate::color::Color;
use crate::image::{Image, Region};
use crate::path::{Path, Segment};

const VERSION: u32 = 1;

impl Display for DisplayList {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height, background) = (self.width(), self.height(), self.background());
        write!(f, "display-list {VERSION} size {width}x{height} background {background}")?;
        if let Some(ambient) = self.ambient() {
            write!(f, " ambient {ambient}")?;
        }
        if self.density != 1 {
            write!(f, " density {}", self.density)?;
        }
        f.write_char('\n')?;
        let is_lit = |it: &Entry| matches!(it.item, Item::Inset(Inset { ambient: Some(_), .. }));
        let is_lit = self.ambient().is_some() || self.entries().iter().any(is_lit);
        for entry in self.entries() {
            write!(f, "{}", entry.owner)?;
            if let Some(label) = self.label(entry.owner) {
                write!(f, " {}", Quoted(label))?;
            }
            f.write_str(": ")?;
            write_entry(f, entry)?;
            if is_lit && entry.light_layers != 1 {
                write!(f, " light-layers {:#x}", entry.light_layers)?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

#[doc(hidden)]
impl DisplayList {
    /// A hash of what it shows, whoever owns that.
    pub fn looks(&self) -> u64 {
        let ground = hash(&(self.width(), self.height(), self.background(), self.ambient()));
        self.entries().iter().fold(ground, |all, entry| {
            // Printing is slow, so it is left to the items that are rare.
            let item = match &entry.item {
                Item::Sprite(it) => {
                    hash(&(&it.image, it.region, it.tint, (it.flip_x, it.flip_y), it.sampling))
                }
                Item::Shape(shape) => hash(&**shape),
                Item::Text(text) => hash(&**text),
                _ => hash(&fmt::from_fn(|f| write_entry(f, entry)).to_string()),
            };
            hash(&(all, item, entry.transform.to_cols_array(), entry.opacity, entry.blend))
        })
    }
}

fn write_entry(f: &mut Formatter<'_>, entry: &Entry) -> fmt::Result {
    match &entry.item {
        Item::Sprite(sprite) => write_sprite(f, sprite)?,
        Item::TileGrid(grid) => write_grid(f, grid)?,
        Item::Shape(shape) => write_shape(f, shape)?,
        Item::Text(text) => write_text(f, text)?,
        Item::Particles(particles) => {
            let digest = hash(&(particles.placement, particles.copies()));
            write!(f, "particles {} {digest:016x} of ", particles.copies().len())?;
            write_sprite(f, &particles.sprite)?;
        }
        Item::Triangles(all) => {
            write!(f, "triangles {} {:016x}", all.corners.len(), hash(&all.corners))?;
            all.image.as_ref().map_or(Ok(()), |image| write_image(f, " of", image))?;
            write_look(f, Color::WHITE, None, all.sampling)?;
        }
        Item::Shader(it) => {
            write!(f, "shader {} values {:016x} reach {}", Quoted(it.name), it.digest, it.reach)?;
        }
        Item::Layer(layer) => write_layer(f, layer)?,
        Item::Inset(Inset { size, background, is_opaque, ambient, .. }) => {
            write!(f, "inset {}x{} background {background}", size.x, size.y)?;
            ambient.map_or(Ok(()), |ambient| write!(f, " ambient {ambient}"))?;
            f.write_str(if *is_opaque { "" } else { " translucent" })?;
        }
        Item::Mask { is_inverted: false } => return f.write_str("mask"),
        Item::Mask { is_inverted: true } => return f.write_str("mask inverted"),
        Item::End => return f.write_str("end"),
        Item::Light(light) => write_light(f, light)?,
        Item::Shadow(geometry) => {
            f.write_str("shadow of ")?;
            write_geometry(f, geometry)?;
        }
    }
    let matrix = entry.transform.matrix2;
    write!(f, " at {}", Pair(entry.transform.translation))?;
    if matrix != Mat2::IDENTITY {
        write!(f, " axes {} {}", Pair(matrix.x_axis), Pair(matrix.y_axis))?;
    }
    if entry.opacity != 1.0 {
        write!(f, " opacity {}", entry.opacity)?;
    }
    f.write_str(match entry.blend {
        Blend::Alpha => "",
        Blend::Add => " blend add",
        Blend::Subtract => " blend subtract",
        Blend::Multiply => " blend multiply",
        Blend::Screen => " blend screen",
        Blend::Replace => " blend replace",
    })
}

fn write_sprite(f: &mut Formatter<'_>, sprite: &Sprite) -> fmt::Result {
    write_image(f, "sprite", &sprite.image)?;
    if sprite.region != sprite.image.region() {
        let Region { x, y, width, height } = sprite.region;
        write!(f, " region {x},{y} {width}x{height}")?;
    }
    if sprite.flip_x {
        f.write_str(" flip-x")?;
    }
    if sprite.flip_y {
        f.write_str(" flip-y")?;
    }
    write_look(f, sprite.tint, sprite.normal_map.as_ref(), sprite.sampling)
}

fn write_grid(f: &mut Formatter<'_>, grid: &TileGrid) -> fmt::Result {
    let cut = grid.atlas.cut();
    let bits: Vec<u32> = grid.cells.iter().map(|cell| cell.map_or(0, Tile::to_bits)).collect();
    let digest = hash(&bits);
    write!(f, "tiles {}x{} {digest:016x}", grid.columns, grid.rows())?;
    write_image(f, " of", grid.atlas.image())?;
    write!(f, " tile {}x{}", cut.tile_width, cut.tile_height)?;
    for (name, pixels) in [("margin", cut.margin), ("spacing", cut.spacing)] {
        if pixels != 0 {
            write!(f, " {name} {pixels}")?;
        }
    }
    write_look(f, grid.tint, cut.normal_map.as_ref(), cut.sampling)
}

fn write_image(f: &mut Formatter<'_>, word: &str, image: &Image) -> fmt::Result {
    write!(f, "{word} {}x{} {:016x}", image.width(), image.height(), image.digest())
}

fn write_look(
    f: &mut Formatter<'_>,
    tint: Color,
    normal_map: Option<&Image>,
    sampling: Sampling,
) -> fmt::Result {
    if tint != Color::WHITE {
        write!(f, " tint {tint}")?;
    }
    if let Some(normals) = normal_map {
        write!(f, " normal-map {:016x}", normals.digest())?;
    }
    match sampling {
        Sampling::Nearest => Ok(()),
        Sampling::Bilinear => f.write_str(" bilinear"),
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    write_geometry(f, &shape.geometry)?;
    if let Some(color) = shape.fill {
        write!(f, " fill {color}")?;
    }
    if let Some(gradient) = &shape.gradient {
        write_gradient(f, gradient)?;
    }
    if let Some(stroke) = &shape.stroke {
        write_stroke(f, stroke)?;
    }
    if let Some(glow) = shape.glow {
        write!(f, " glow {} width {}", glow.color, glow.width)?;
    }
    if shape.anti_alias { Ok(()) } else { f.write_str(" aliased") }
}

fn write_geometry(f: &mut Formatter<'_>, geometry: &Geometry) -> fmt::Result {
    match geometry {
        Geometry::Rect { size, corner_radius: 0.0 } => write!(f, "rect {}x{}", size.x, size.y),
        Geometry::Rect { size, corner_radius } => {
            write!(f, "rect {}x{} corner {corner_radius}", size.x, size.y)
        }
        Geometry::Circle { radius } => write!(f, "circle {radius}"),
        Geometry::Ellipse { radii } => write!(f, "ellipse {}", Pair(*radii)),
        Geometry::Polygon { points } => write_points(f, "polygon", points),
        Geometry::Polyline { points } => write_points(f, "polyline", points),
        Geometry::Path { path } => write_path(f, path),
    }
}

/// With the letters of SVG.
fn write_path(f: &mut Formatter<'_>, path: &Path) -> fmt::Result {
    f.write_str("path")?;
    path.curves().try_for_each(|(segment, _)| match segment {
        Segment::Move(to) => write_points(f, " M", &[to]),
        Segment::Line(to) => write_points(f, " L", &[to]),
        Segment::Quad(control, to) => write_points(f, " Q", &[control, to]),
        Segment::Cubic(first, second, to) => write_points(f, " C", &[first, second, to]),
        Segment::Close => f.write_str(" Z"),
    })
}

fn write_gradient(f: &mut Formatter<'_>, gradient: &Gradient) -> fmt::Result {
    match gradient.spread {
        Spread::Linear { from, to } => write_points(f, " linear", &[from, to])?,
        Spread::Radial { center, radius } => write!(f, " radial {} {radius}", Pair(center))?,
        Spread::TwoPoint { from, from_radius, to, to_radius } => {
            write!(f, " two-point {} {from_radius} {} {to_radius}", Pair(from), Pair(to))?;
        }
        Spread::Sweep { center, angle } => write!(f, " sweep {} {angle}", Pair(center))?,
    }
    let mut stops = gradient.positions.iter().zip(&*gradient.colors);
    stops.try_for_each(|(position, color)| write!(f, " {position}:{color}"))
}

fn write_stroke(f: &mut Formatter<'_>, stroke: &Stroke) -> fmt::Result {
    let cap = match stroke.cap {
        Cap::Butt => "",
        Cap::Round => " cap round",
        Cap::Square => " cap square",
    };
    let join = match stroke.join {
        Join::Miter => "",
        Join::Round => " join round",
        Join::Bevel => " join bevel",
    };
    write!(f, " stroke {} width {}{cap}{join}", stroke.color, stroke.width)?;
    let Some(dash) = stroke.dash else { return Ok(()) };
    write!(f, " dash {} gap {} offset {}", dash.length, dash.gap, dash.offset)
}

fn write_layer(f: &mut Formatter<'_>, layer: &Layer) -> fmt::Result {
    f.write_str("layer")?;
    if layer.blur != 0.0 {
        write!(f, " blur {}", layer.blur)?;
    }
    if layer.color_matrix != ColorMatrix::IDENTITY {
        f.write_str(" matrix")?;
        for [red, green, blue, alpha, constant] in layer.color_matrix.0 {
            write!(f, " {red},{green},{blue},{alpha},{constant}")?;
        }
    }
    Ok(())
}

fn write_light(f: &mut Formatter<'_>, light: &Light) -> fmt::Result {
    let Light { radius, color, intensity, falloff, height, layers, has_shadows } = light;
    write!(f, "light {radius} color {color} intensity {intensity} falloff {falloff}")?;
    write!(f, " height {height} layers {:#x}", layers.bits())?;
    if *has_shadows { Ok(()) } else { f.write_str(" shadowless") }
}

fn write_points(f: &mut Formatter<'_>, kind: &str, points: &[Vec2]) -> fmt::Result {
    f.write_str(kind)?;
    points.iter().try_for_each(|&point| write!(f, " {}", Pair(point)))
}

struct Pair(Vec2);

impl Display for Pair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0, which a mirrored transform is full of, into 0.
        write!(f, "{},{}", self.0.x + 0.0, self.0.y + 0.0)
    }
}

/// A string on one line. `Debug` would not do: what it escapes changes with the compiler's Unicode
/// version.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                '\n' => f.write_str("\\n")?,
                control if control.is_control() => write!(f, "{}", control.escape_unicode())?,
                plain => f.write_char(plain)?,
            }
        }
        f.write_char('"')
    }
}
