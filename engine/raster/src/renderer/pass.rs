//! One walk over a list. Open layers are kept on a stack of their own, so any depth is safe.

use glam::{DAffine2, DVec2, UVec2};

use super::Renderer;
use crate::Error;
use crate::compositor::{Area, Blur, BlurMemory, Sheet, pixel};
use crate::list::{
    Blend, ColorMatrix, Entry, Glow, Inset, Item, Layer, Particles, Shading, Shape, Source, Sprite,
    TileGrid, Triangles,
};
use crate::plan::{self, GridPlan, place};
use crate::refusal::{not_finite, too_many, unbalanced};

/// The most pixels in the layers and masks that are open at once, which take 512 MiB.
const MAX_OPEN_PIXELS: usize = 1 << 27;

pub struct Pass<'a> {
    pub(super) renderer: &'a mut Renderer,
    /// Without one, everything is planned and nothing is drawn.
    pub(super) canvas: Option<&'a mut [u32]>,
    frame: Area,
    density: u32,
    /// Until the canvas has been cleared to it.
    pub(super) background: Option<u32>,
    open_pixels: usize,
    /// Whether the canvas may have lost some of its alpha.
    pub(super) has_replaced: bool,
}

/// The working memory of layers.
#[derive(Default)]
pub struct Layers {
    pub(super) open: Vec<Open>,
    /// The pixels of closed sheets. The last one closed is used next, so each keeps to one depth.
    pub(super) spare: Vec<Vec<u32>>,
    blur: BlurMemory,
}

/// A layer that is being drawn.
pub(super) struct Open {
    sheet: Sheet,
    /// And whether it is inverted.
    mask: Option<(Sheet, bool)>,
    finish: Finish,
}

/// How a layer gets onto what is beneath it.
struct Finish {
    blur: Option<Blur>,
    color_matrix: ColorMatrix,
    opacity: u32,
    blend: Blend,
}

impl<'a> Pass<'a> {
    pub fn run(
        renderer: &'a mut Renderer,
        Inset { size, background, is_opaque, ambient, density }: Inset,
        entries: &[Entry],
        canvas: Option<&'a mut [u32]>,
    ) -> Result<(), Error> {
        let frame = Area::of_size(size.x, size.y);
        renderer.layers.open.clear();
        renderer.planner.lights.plan(
            (entries, ambient),
            frame,
            canvas.is_some(),
            &mut renderer.batch.lighting,
        )?;
        renderer.batch.start(frame, renderer.band_height);
        let least_alpha: u32 = if is_opaque { 0xff00_0000 } else { 0 };
        let mut pass = Self {
            renderer,
            canvas,
            frame,
            density,
            background: Some(pixel::paint(background, 255) | least_alpha),
            open_pixels: 0,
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
        let spare: &mut Vec<Vec<u32>> = &mut pass.renderer.layers.spare;
        if spare.iter().map(Vec::capacity).sum::<usize>() > MAX_OPEN_PIXELS / 2 {
            spare.clear();
        }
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
        if std::mem::take(&mut planner.drawings.has_forgotten) {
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
        let plan = GridPlan::new(grid, to, tint, self.renderer.batch.frame)?;
        for row in plan.rows.clone() {
            plan.row(row, &mut self.renderer.batch)?;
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
        let Renderer { batch, compositor, layers, .. } = self.renderer;
        self.has_replaced |= layers.open.is_empty();
        let (pixels, mut before) =
            (target(&mut layers.open, canvas), layers.spare.pop().unwrap_or_default());
        before.clear();
        before.extend_from_slice(pixels);
        let frame = UVec2::new(self.frame.right as u32, self.frame.bottom as u32);
        let (density, time) = (self.density, shading.time);
        let source = Source { area, pixels: &before, to_frame, to_own, frame, density, time };
        compositor.shade(shading, &source, reach > 0, pixels);
        if let Some(lighting) = batch.lighting.as_ref().filter(|_| entry.light_layers != 0) {
            compositor.light(lighting, entry.light_layers, area, pixels);
        }
        layers.spare.push(before);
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

    /// The layer takes in what its blur and its shaders, which `reach` so far, may carry into view.
    fn open(
        &mut self,
        [min, max]: [DVec2; 2],
        reach: i32,
        mut finish: Finish,
    ) -> Result<(), Error> {
        let (beneath, reach) = (self.area(), reach + finish.blur.map_or(0, Blur::reach));
        let margin = f64::from(reach);
        let area = beneath.grown(reach).clip_box([min - margin, max + margin]);
        let area = area.unwrap_or_else(|| {
            // Nothing shows, but the entries must still be checked.
            (finish.blur, finish.opacity) = (None, 0);
            Area { right: beneath.left + 1, bottom: beneath.top + 1, ..beneath }
        });
        let sheet = self.sheet(area)?;
        self.renderer.layers.open.push(Open { sheet, mask: None, finish });
        Ok(())
    }

    fn start_mask(&mut self, is_inverted: bool) -> Result<(), Error> {
        let sheet = self.sheet(self.area())?;
        self.renderer.layers.open.last_mut().ok_or_else(unbalanced)?.mask =
            Some((sheet, is_inverted));
        Ok(())
    }

    /// Finishes what is planned, and makes a sheet for the steps that follow.
    fn sheet(&mut self, area: Area) -> Result<Sheet, Error> {
        self.open_pixels = self.open_pixels.saturating_add(area.pixels());
        if self.open_pixels > MAX_OPEN_PIXELS {
            return Err(too_many("pixels in layers within each other", MAX_OPEN_PIXELS));
        }
        self.flush();
        self.renderer.batch.start(area, self.renderer.band_height);
        Ok(match self.canvas {
            Some(_) => Sheet::clear(area, self.renderer.layers.spare.pop().unwrap_or_default()),
            None => Sheet { area, pixels: Vec::new() },
        })
    }

    fn close(&mut self) -> Result<(), Error> {
        self.flush();
        let open = self.renderer.layers.open.pop().ok_or_else(unbalanced)?;
        self.open_pixels -= open.sheet.area.pixels() * (1 + usize::from(open.mask.is_some()));
        self.lay(open);
        let area = self.area();
        self.renderer.batch.start(area, self.renderer.band_height);
        Ok(())
    }

    /// Puts a finished layer on what is beneath it.
    fn lay(&mut self, Open { mut sheet, mask, finish }: Open) {
        let (area, Some(canvas)) = (self.area(), &mut self.canvas) else { return };
        if let Some((mask, is_inverted)) = mask {
            sheet.mask(&mask, is_inverted);
            self.renderer.layers.spare.push(mask.pixels);
        }
        if let Some(blur) = finish.blur {
            blur.apply(&mut sheet.pixels, sheet.area.width(), &mut self.renderer.layers.blur);
        }
        if finish.color_matrix != ColorMatrix::IDENTITY {
            sheet.recolor(&finish.color_matrix);
        }
        let Renderer { compositor, layers, .. } = self.renderer;
        let pixels = target(&mut layers.open, canvas);
        compositor.lay(&mut sheet, finish.opacity, finish.blend, area, pixels);
        layers.spare.push(sheet.pixels);
    }

    /// Where the pixels that are being drawn on lie in the frame.
    pub(super) fn area(&self) -> Area {
        self.renderer.layers.open.last().map_or(self.frame, |layer| layer.sheet.area)
    }

    pub(super) fn flush(&mut self) {
        let Renderer { batch, compositor, layers, .. } = self.renderer;
        if let Some(canvas) = &mut self.canvas {
            compositor.draw(batch, self.background.take(), target(&mut layers.open, canvas));
        }
        batch.clear();
    }
}

pub(super) fn target<'a>(open: &'a mut [Open], canvas: &'a mut [u32]) -> &'a mut [u32] {
    match open.last_mut() {
        Some(Open { mask: Some((sheet, _)), .. } | Open { sheet, .. }) => &mut sheet.pixels,
        None => canvas,
    }
}
