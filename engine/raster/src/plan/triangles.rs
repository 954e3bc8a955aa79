//! From triangles with colours to the compositor's.

use glam::{DAffine2, DVec2};

use super::placement::is_visible;
use crate::Error;
use crate::compositor::{Batch, Triangle, pixel};
use crate::list::{Sampling, Triangles, Vertex};
use crate::outline::bounds;
use crate::refusal::not_finite;

/// Plans one triangle of many.
pub fn plan(
    all: &Triangles,
    corners: &[Vertex; 3],
    transform: DAffine2,
    opacity: u32,
    batch: &mut Batch,
) -> Result<(), Error> {
    if !corners.iter().all(|corner| corner.position.is_finite() && corner.uv.is_finite()) {
        return Err(not_finite("position or uv of a vertex"));
    }
    if !is_visible(
        &transform,
        bounds(corners.iter().map(|it| it.position.as_dvec2())),
        batch.frame,
    )? {
        return Ok(());
    }
    let size = all
        .image
        .as_ref()
        .map_or(DVec2::ZERO, |it| DVec2::new(it.width().into(), it.height().into()));
    let corners = corners.map(|Vertex { position, uv, color }| {
        let [alpha, red, green, blue] = pixel::paint(color, opacity).to_be_bytes().map(f64::from);
        let texel = uv.as_dvec2() * size;
        (
            transform.transform_point2(position.as_dvec2()),
            [alpha, red, green, blue, texel.x, texel.y],
        )
    });
    let image =
        all.image.as_ref().map(|image| (batch.image(image), all.sampling == Sampling::Bilinear));
    if let Some(triangle) = Triangle::new(corners, image, batch.frame) {
        batch.triangle(triangle);
    }
    Ok(())
}
