//! One walk over a list.

use std::mem::take;

use glam::{DAffine2, DVec2, UVec2};

use super::Renderer;
use crate::Error;
use crate::compositor::{Area, Finish, pixel};
use crate::list::{
    Blend, ColorMatrix, Entry, Glow, Inset, Item, Layer, Particles, Shading, Shape, Source, Sprite,
    TileGrid, Triangles,
};
use crate::plan::{self, GridPlan, place};
use crate::refusal::{not_finite, unbalanced};

pub struct Pass<'a> {
    pub(super) renderer: &'a mut Renderer,
    /// Without one, everything is planned and nothing is drawn.
    pub(super) canvas: Option<&'a mut [u32]>,
    /// For each of its rows, whether that is right already. It is empty if none is known to be.
    pub(super) kept_rows: &'a [bool],
    pub(super) frame: Area,
    density: u32,
    /// Until the canvas has been cleared to it.
    pub(super) background: Option<u32>,
    /// In the layers that are open, and in those that are closed and not yet drawn.
    pub(super) open_pixels: usize,
    pub(super) waiting_pixels: usize,
    /// Whether the canvas may have lost some of its alpha.
    pub(super) has_replaced: bool,
}

impl<'a> Pass<'a> {
    pub fn run(
        renderer: &'a mut Renderer,
        Inset { size, background, is_opaque, ambient, density }: Inset,
        entries: &[Entry],
        (canvas, kept_rows): (Option<&'a mut [u32]>, &'a [bool]),
    ) -> Result<(), Error> {
        let frame = Area::of_size(size.x, size.y);
        renderer.layers.open.clear();
        renderer.planner.lights.plan(
            (entries, ambient),
            frame,
            canvas.is_some(),
            &mut renderer.lighting,
        )?;
        renderer.batch.start(frame, renderer.band_height, ambient.is_some());
        let least_alpha: u32 = if is_opaque { 0xff00_0000 } else { 0 };
        let mut pass = Self {
            renderer,
            canvas,
            kept_rows,
            frame,
            density,
            background: Some(pixel::paint(background, 255) | least_alpha),
            open_pixels: 0,
            waiting_pixels: 0,
            has_replaced: false,
        };
        let mut rest = entries;
        while let [entry, following @ ..] = rest {
            let from_here = std::mem::replace(&mut rest, following);
            let outcome = match &entry.item {
                Item::Sprite(sprite) => pass.sprite(entry, sprite),
                Item::Layer(_) if pass.renderer.layers.open.is_empty() => {
                    let planner = &mut pass.renderer.planner;
                    planner.layers.survey(from_here, &mut planner.texts)?;
                    pass.other(entry)
                }
                Item::Inset(inset) => {
                    pass.inset(entry, *inset, following).map(|taken| rest = &following[taken..])
                }
                _ => pass.other(entry),
            };
            outcome.map_err(|error| error.about(entry.owner))?;
            if pass.renderer.batch.is_full() {
                pass.flush();
            }
        }
        pass.flush();
        pass.renderer.layers.end_frame();
        if let Some(canvas) = pass.canvas.filter(|_| pass.has_replaced && is_opaque) {
            canvas.iter_mut().for_each(|pixel| *pixel |= 0xff00_0000);
        }
        Ok(())
    }

    /// Checks an entry and takes on its style. Gives its transform and its opacity.
    #[inline(always)]
    fn begin(&mut self, entry: &Entry) -> Result<(DAffine2, u32), Error> {
        let batch = &mut self.renderer.batch;
        batch.restyle(entry.blend, entry.light_layers);
        self.has_replaced |= entry.blend == Blend::Replace;
        place(entry, batch.origin.as_dvec2())
    }

    #[inline(always)]
    fn sprite(&mut self, entry: &Entry, sprite: &Sprite) -> Result<(), Error> {
        let (transform, opacity) = self.begin(entry)?;
        let tint = pixel::paint(sprite.tint, opacity);
        if sprite.image.drawing().is_some() {
            return self.drawing(sprite, transform, tint);
        }
        plan::sprite::plan(sprite, transform, tint, &mut self.renderer.batch)
    }

    #[inline(never)]
    fn drawing(&mut self, sprite: &Sprite, transform: DAffine2, tint: u32) -> Result<(), Error> {
        let Renderer { planner, batch, .. } = self.renderer;
        let is_shown = self.canvas.is_some() && tint != 0;
        let sharp =
            is_shown.then(|| planner.drawings.sharpen(sprite, transform, batch.frame)).flatten();
        let (sprite, transform) =
            sharp.as_ref().map_or((sprite, transform), |(it, place)| (it, *place));
        plan::sprite::plan(sprite, transform, tint, batch)?;
        // The batch holds on to its pictures, so the planner alone cannot free them.
        if take(&mut planner.drawings.has_forgotten) {
            self.flush();
        }
        Ok(())
    }

    /// Kept out of line, so that the loop over sprites stays short.
    #[inline(never)]
    fn other(&mut self, entry: &Entry) -> Result<(), Error> {
        if let Item::Shape(shape) = &entry.item
            && let Some(glow) = shape.glow
        {
            self.glow(entry, shape, glow)?;
        }
        let (transform, opacity) = self.begin(entry)?;
        let Renderer { planner, batch, .. } = self.renderer;
        match &entry.item {
            Item::Shape(shape) => planner.shapes.plan(shape, transform, opacity, batch),
            Item::Text(text) => planner.texts.plan(text, transform, opacity, batch),
            Item::TileGrid(grid) => self.tiles(grid, transform, opacity),
            Item::Particles(particles) => self.particles(particles, transform, opacity),
            Item::Triangles(triangles) => self.triangles(triangles, transform, opacity),
            Item::Shader(shading) => self.shade(shading, entry),
            Item::Layer(layer) => self.layer(layer, transform, opacity, entry.blend),
            Item::Mask { is_inverted } => self.start_mask(*is_inverted),
            Item::End => self.close(),
            Item::Light(_) | Item::Shadow(_) => Ok(()),
            Item::Sprite(_) | Item::Inset(_) => unreachable!("these have their own ways"),
        }
    }

    fn particles(&mut self, all: &Particles, to: DAffine2, opacity: u32) -> Result<(), Error> {
        let common = pixel::paint(all.sprite.tint, 255);
        for (transform, tint) in all.placed(to) {
            if !transform.is_finite() {
                return Err(not_finite("place of a particle"));
            }
            let tint = pixel::tint(pixel::paint(tint, opacity), common);
            plan::sprite::plan(&all.sprite, transform, tint, &mut self.renderer.batch)?;
            if self.renderer.batch.is_full() {
                self.flush();
            }
        }
        Ok(())
    }

    fn tiles(&mut self, grid: &TileGrid, to: DAffine2, opacity: u32) -> Result<(), Error> {
        let tint: u32 = pixel::paint(grid.tint, opacity);
        let Renderer { planner, batch, .. } = self.renderer;
        let plan = GridPlan::new(grid, to, tint, batch, &mut planner.rulers)?;
        for row in plan.rows.clone() {
            plan.row(row, &self.renderer.planner.rulers, &mut self.renderer.batch)?;
            if self.renderer.batch.is_full() {
                self.flush();
            }
        }
        Ok(())
    }

    fn triangles(&mut self, all: &Triangles, to: DAffine2, opacity: u32) -> Result<(), Error> {
        for corners in &all.corners {
            plan::triangles::plan(all, corners, to, opacity, &mut self.renderer.batch)?;
            if self.renderer.batch.is_full() {
                self.flush();
            }
        }
        Ok(())
    }

    fn shade(&mut self, shading: &Shading, entry: &Entry) -> Result<(), Error> {
        let reach = plan::reach(shading, entry.transform.as_daffine2())?;
        self.flush();
        let (area, to_frame, to_own) = (self.area(), entry.transform, entry.transform.inverse());
        let Some(canvas) = self.canvas.as_mut().filter(|_| to_own.is_finite()) else {
            return Ok(());
        };
        let Renderer { batch, compositor, layers, lighting, .. } = self.renderer;
        self.has_replaced |= layers.open.is_empty();
        let mut before = take(&mut layers.unshaded);
        let pixels = layers.target(canvas);
        before.clear();
        before.extend_from_slice(pixels);
        let frame = UVec2::new(self.frame.right as u32, self.frame.bottom as u32);
        let (density, time) = (self.density, shading.time);
        let source = Source { area, pixels: &before, to_frame, to_own, frame, density, time };
        compositor.crew().shade(shading, &source, reach > 0, pixels);
        if let Some(lighting) = lighting.as_ref().filter(|_| entry.light_layers != 0) {
            compositor.crew().light(batch, lighting, entry.light_layers, pixels);
        }
        layers.unshaded = before;
        Ok(())
    }

    fn glow(&mut self, entry: &Entry, shape: &Shape, glow: Glow) -> Result<(), Error> {
        let (transform, opacity) = place(entry, DVec2::ZERO)?;
        let (halo, extent, blur) = plan::glow(shape, glow, transform)?;
        let opacity = pixel::multiply(glow.color.a.into(), opacity);
        let blend = if entry.blend == Blend::Replace { Blend::Alpha } else { entry.blend };
        self.open(extent, 0, Finish { blur, color_matrix: ColorMatrix::IDENTITY, opacity, blend })?;
        let Renderer { planner, batch, .. } = self.renderer;
        planner.shapes.plan(&halo, place(entry, batch.origin.as_dvec2())?.0, 255, batch)?;
        self.close()
    }

    fn layer(
        &mut self,
        layer: &Layer,
        transform: DAffine2,
        opacity: u32,
        blend: Blend,
    ) -> Result<(), Error> {
        let (blur, color_matrix) = (plan::blur(layer, transform)?, layer.color_matrix);
        let (extent, reach) =
            self.renderer.planner.layers.extents.pop_front().ok_or_else(unbalanced)?;
        self.open(extent, reach, Finish { blur, color_matrix, opacity, blend })
    }
}
