//! Triangles on nodes.

use super::raster::{Item, Triangles};
use super::{Image, Sampling, Styled, Vertex};
use crate::ecs::Component;
use crate::math::vec2;
use crate::transform::Transform;
use crate::{Error, setters};

/// Draws triangles with a colour, and a place in an image, at each corner: for trails, ropes, flags
/// and bent sprites. Their edges are hard, and those that share one leave no gap.
///
/// ```
/// use flipstage::prelude::*;
///
/// let (near, far) = (Color::YELLOW, Color::TRANSPARENT);
/// let corners = [(-8.0, 0.0, near), (8.0, 8.0, far), (8.0, -8.0, far)];
/// let beam = Mesh::new(corners.map(|(x, y, color)| Vertex::new((x, y)).color(color)), [[0, 1, 2]]);
/// let mut stage = Game::new("torch", 16, 16).spawn(beam).start(0)?;
/// let frame = stage.frame()?;
/// assert!(frame.pixel(2, 8).r > frame.pixel(12, 8).r);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners, in the node's space.
    pub vertices: Vec<Vertex>,
    /// Which three of them make each triangle, from back to front.
    pub triangles: Vec<[u32; 3]>,
    /// What the corners' colours multiply. Without one they are drawn as they are.
    pub image: Option<Image>,
    /// Crisp or smooth.
    pub sampling: Sampling,
}

impl Mesh {
    /// Triangles that each name three of the vertices, counted from 0.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vertex>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let vertices = vertices.into_iter().map(Into::into).collect();
        Self {
            vertices,
            triangles: triangles.into_iter().collect(),
            image: None,
            sampling: Sampling::Nearest,
        }
    }

    /// A ribbon, in which each vertex makes a triangle with the two before it. So give its two
    /// edges' vertices by turns.
    pub fn strip(vertices: impl IntoIterator<Item = impl Into<Vertex>>) -> Self {
        let mesh = Self::new(vertices, []);
        let triangles = (2..mesh.vertices.len() as u32).map(|last| [last - 2, last - 1, last]);
        Self { triangles: triangles.collect(), ..mesh }
    }

    /// An image at its own size, centred on the node and cut into cells. It looks like a sprite until
    /// its vertices are moved. Those are in rows from the top left.
    pub fn grid(image: &Image, columns: u8, rows: u8) -> Self {
        let (columns, rows) = (u32::from(columns.max(1)), u32::from(rows.max(1)));
        let size = vec2(image.width() as f32, image.height() as f32);
        let vertices = (0..(columns + 1) * (rows + 1)).map(|index| {
            let (u, v) = (
                (index % (columns + 1)) as f32 / columns as f32,
                (index / (columns + 1)) as f32 / rows as f32,
            );
            Vertex::new(vec2(u - 0.5, 0.5 - v) * size).uv(u, v)
        });
        let triangles = (0..columns * rows).flat_map(|cell| {
            let (top, bottom) = (cell + cell / columns, cell + cell / columns + columns + 1);
            [[top, top + 1, bottom], [top + 1, bottom + 1, bottom]]
        });
        Self::new(vertices, triangles).image(image)
    }

    setters! {
        /// Sets the [`image`](field@Self::image).
        fn image(image: &Image) { image: Some(image.clone()) }
        /// Sets the [`sampling`](field@Self::sampling).
        fn sampling(sampling: Sampling) { sampling }
    }

    pub(super) fn to_item(&self) -> Result<Item, Error> {
        let count = self.vertices.len();
        if let Some(index) = self.triangles.as_flattened().iter().find(|it| **it as usize >= count)
        {
            return Err(Error::invalid(format!(
                "a triangle of its mesh names vertex {index}, but there are {count}"
            )));
        }
        let corners = self.triangles.iter().map(|it| it.map(|index| self.vertices[index as usize]));
        Ok(Triangles {
            corners: corners.collect(),
            image: self.image.clone(),
            sampling: self.sampling,
        }
        .into())
    }
}
