//! One walk over usvg's tree.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use tiny_skia::{Path, PathBuilder};
use usvg::{ClipPath, Group, ImageKind, ImageRendering, Mask, MaskType, Node, PaintOrder, Tree};

use super::{MAX_DEPTH, Pictures, filter, style, too_deep, wide};
use crate::Error;
use crate::canvas::contour::{self, Coverage};
use crate::canvas::{Composite, FillRule, Paint, picture};
use crate::color::Color;
use crate::compositor::{Area, Sheet};
use crate::image::Image;
use crate::list::Sampling;
use crate::outline::{bounds, corners};
use crate::plan::stretches;
use crate::refusal::too_many;
use crate::size::MAX_PIXELS;

/// The most pixels that one drawing may paint, which takes a few seconds.
const MAX_WORK: usize = 1 << 29;

/// What a node counts as, in pixels, and what a row of an edge does.
const NODE_WORK: usize = 256;
const EDGE_WORK: usize = 32;

/// The most pixels along a side of a pattern's tile.
const MAX_TILE: f64 = 2048.0;

pub fn draw(
    tree: &Tree,
    pictures: &Pictures,
    transform: DAffine2,
    area: Area,
) -> Result<Sheet, Error> {
    let mut walk = Walk { pictures, made: BTreeMap::new(), work: 0, open_pixels: 0, depth: 0 };
    walk.layer(area, |walk, sheet| walk.children(tree.root(), transform, sheet))
}

pub struct Walk<'a> {
    pictures: &'a Pictures,
    /// The tiles of patterns and the halves of pictures, by the address of their source and their size.
    made: BTreeMap<(usize, [i32; 2]), Image>,
    work: usize,
    open_pixels: usize,
    depth: usize,
}

impl Walk<'_> {
    /// Counts work before it is done, and the sheets that it needs at once.
    pub fn spend(&mut self, pixels: usize, sheets: usize) -> Result<(), Error> {
        self.work = self.work.saturating_add(pixels).saturating_add(NODE_WORK);
        if self.work > MAX_WORK {
            return Err(too_many("pixels to paint in the drawing", MAX_WORK));
        }
        match self.open_pixels.saturating_add(sheets) > 2 * MAX_PIXELS as usize {
            true => Err(too_many("pixels in layers within each other", 2 * MAX_PIXELS as usize)),
            false => Ok(()),
        }
    }

    fn layer(
        &mut self,
        area: Area,
        draw: impl FnOnce(&mut Self, &mut Sheet) -> Result<(), Error>,
    ) -> Result<Sheet, Error> {
        self.spend(area.pixels(), area.pixels())?;
        let mut sheet = Sheet::clear(area);
        self.open_pixels += area.pixels();
        draw(self, &mut sheet)?;
        self.open_pixels -= area.pixels();
        Ok(sheet)
    }

    /// The picture that `draw` makes, which is kept for the next to ask.
    fn once(
        &mut self,
        source: usize,
        area: Area,
        draw: impl FnOnce(&mut Self, &mut Sheet) -> Result<(), Error>,
    ) -> Result<Image, Error> {
        let key = (source, [area.right, area.bottom]);
        if !self.made.contains_key(&key) {
            let picture = Image::of_sheet(self.layer(area, draw)?);
            self.open_pixels += area.pixels();
            self.made.insert(key, picture);
        }
        Ok(self.made[&key].clone())
    }

    fn children(
        &mut self,
        group: &Group,
        transform: DAffine2,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > 2 * MAX_DEPTH {
            return Err(too_deep("elements within each other"));
        }
        for node in group.children() {
            self.spend(0, 0)?;
            match node {
                Node::Group(group) => {
                    self.group(group, transform * wide(group.transform()), sheet)?
                }
                Node::Path(path) if path.is_visible() => self.path(path, transform, sheet)?,
                Node::Image(image) if image.is_visible() => self.image(image, transform, sheet)?,
                _ => {}
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn group(
        &mut self,
        group: &Group,
        transform: DAffine2,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        if !group.should_isolate() {
            return self.children(group, transform, sheet);
        }
        let within = sheet.area.grown(filter::reach(group.filters(), transform));
        let Some(area) = within.clip_box(self.extent(group, transform)?) else { return Ok(()) };
        let layer = self.layer(area, |walk, layer| {
            walk.children(group, transform, layer)?;
            for one in group.filters() {
                filter::apply(one, transform, layer, walk)?;
            }
            group.clip_path().map_or(Ok(()), |clip| walk.clip(clip, transform, layer))?;
            group.mask().map_or(Ok(()), |mask| walk.mask(mask, transform, layer))
        })?;
        lay(&layer, group.opacity().get(), style::of_group(group.blend_mode()), sheet);
        Ok(())
    }

    /// A box that holds all that a group draws. usvg's own comes from the system's maths library.
    fn extent(&mut self, group: &Group, transform: DAffine2) -> Result<[DVec2; 2], Error> {
        let mut points = Vec::new();
        for one in group.filters() {
            points.extend(filter::placed(one.region, transform));
        }
        for node in group.children().iter().filter(|_| group.filters().is_empty()) {
            self.spend(0, 0)?;
            let [min, max] = match node {
                Node::Group(group) => self.extent(group, transform * wide(group.transform()))?,
                Node::Path(path) => {
                    let half = path
                        .stroke()
                        .map_or(0.0, |it| it.width().get() / 2.0 * it.miterlimit().get().max(1.5));
                    let margin = f64::from(half) * stretches(transform.matrix2)[1] + 2.0;
                    let [min, max] = contour::extent(path.data(), transform);
                    [min - margin, max + margin]
                }
                Node::Image(image) => {
                    let size =
                        DVec2::new(image.size().width().into(), image.size().height().into());
                    bounds(
                        corners([DVec2::ZERO, size])
                            .into_iter()
                            .map(|it| transform.transform_point2(it)),
                    )
                }
                Node::Text(_) => continue,
            };
            points.extend([min, max].into_iter().filter(|_| min.cmple(max).all()));
        }
        Ok(bounds(points.into_iter()))
    }

    fn clip(
        &mut self,
        clip: &ClipPath,
        transform: DAffine2,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        let own = transform * wide(clip.transform());
        let shown = self.layer(sheet.area, |walk, layer| walk.children(clip.root(), own, layer))?;
        sheet.mask(&shown);
        drop(shown);
        clip.clip_path().map_or(Ok(()), |next| self.clip(next, transform, sheet))
    }

    fn mask(&mut self, mask: &Mask, transform: DAffine2, sheet: &mut Sheet) -> Result<(), Error> {
        let (area, rect) = (sheet.area, PathBuilder::from_rect(mask.rect().to_rect()));
        let mut shown =
            self.layer(area, |walk, layer| walk.children(mask.root(), transform, layer))?;
        if mask.kind() == MaskType::Luminance {
            shown = filter::converted(
                shown,
                false,
                mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB,
            );
            for pixel in &mut shown.pixels {
                let [_, red, green, blue] = pixel.to_be_bytes().map(u32::from);
                *pixel = ((2125 * red + 7154 * green + 721 * blue + 5000) / 10_000) << 24;
            }
        }
        sheet.mask(&shown);
        let inside = Coverage::of(&rect, transform, area, FillRule::NonZero, true).levels;
        shown
            .pixels
            .iter_mut()
            .zip(inside)
            .for_each(|(pixel, level)| *pixel = u32::from(level) << 24);
        sheet.mask(&shown);
        drop(shown);
        mask.mask().map_or(Ok(()), |next| self.mask(next, transform, sheet))
    }

    fn path(
        &mut self,
        path: &usvg::Path,
        transform: DAffine2,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        self.spend(path.data().points().len().saturating_mul(EDGE_WORK), 0)?;
        let is_smooth = path.rendering_mode().use_shape_antialiasing();
        let mut parts = Vec::new();
        if let Some(fill) = path.fill() {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            };
            parts.push((Some(path.data().clone()), rule, fill.paint(), fill.opacity().get()));
        }
        if let Some(stroke) = path.stroke() {
            let (outline, share) = style::nib(stroke).outline(path.data(), transform, is_smooth)?;
            parts.push((
                outline,
                FillRule::NonZero,
                stroke.paint(),
                stroke.opacity().get() * share,
            ));
        }
        if path.paint_order() == PaintOrder::StrokeAndFill {
            parts.reverse();
        }
        for (outline, rule, paint, opacity) in parts {
            let Some(coverage) = self.cover(outline, transform, sheet.area, rule, is_smooth)?
            else {
                continue;
            };
            self.paint(paint, transform)?.apply(
                transform,
                &coverage,
                opacity,
                Composite::Over,
                sheet,
            );
        }
        Ok(())
    }

    fn image(
        &mut self,
        image: &usvg::Image,
        transform: DAffine2,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        use ImageKind::{GIF, JPEG, PNG, WEBP};
        let (JPEG(bytes) | PNG(bytes) | GIF(bytes) | WEBP(bytes)) = image.kind() else {
            return Ok(());
        };
        let source = Arc::as_ptr(bytes).addr();
        let size = DVec2::new(image.size().width().into(), image.size().height().into());
        let sampling = match image.rendering_mode() {
            ImageRendering::OptimizeSpeed
            | ImageRendering::CrispEdges
            | ImageRendering::Pixelated => Sampling::Nearest,
            _ => Sampling::Bilinear,
        };
        let (mut decoded, shown) =
            (self.pictures[&source].clone(), size * stretches(transform.matrix2)[1]);
        let pixels = |image: &Image| DVec2::new(image.width().into(), image.height().into());
        // usvg has made room for it as it is stored.
        if pixels(&decoded) != size && pixels(&decoded) == DVec2::new(size.y, size.x) {
            let cause = "it has a photo that its camera has marked as turned: save that upright, and embed it again";
            return Err(Error::new(flipstage_state::ErrorKind::Unsupported, cause));
        }
        // Sampling would pass over some pixels of a picture that is shown at half its size or less.
        while sampling == Sampling::Bilinear
            && pixels(&decoded).cmpge(shown.max(DVec2::ONE) * 2.0).all()
        {
            let half = Area::of_size(decoded.width().div_ceil(2), decoded.height().div_ceil(2));
            let halve = DAffine2::from_scale(
                DVec2::new(half.right.into(), half.bottom.into()) / pixels(&decoded),
            );
            decoded = self.once(source, half, |_, sheet| {
                sheet.pixels = picture(&decoded).1.sampling(sampling).colors(halve, half);
                Ok(())
            })?;
        }
        let ((geometry, paint), own) =
            (picture(&decoded), transform * DAffine2::from_scale(size / pixels(&decoded)));
        if let Some(coverage) =
            self.cover(contour::of(&geometry)?, own, sheet.area, FillRule::NonZero, true)?
        {
            paint.sampling(sampling).apply(own, &coverage, 1.0, Composite::Over, sheet);
        }
        Ok(())
    }

    fn cover(
        &mut self,
        path: Option<Path>,
        transform: DAffine2,
        within: Area,
        rule: FillRule,
        is_smooth: bool,
    ) -> Result<Option<Coverage>, Error> {
        let (Some(area), Some(path)) = (contour::reach(path.as_ref(), transform, within)?, path)
        else {
            return Ok(None);
        };
        // A fill costs each row of each edge too.
        let heights = path.points().windows(2).map(|ends| {
            let step = DVec2::new((ends[1].x - ends[0].x).into(), (ends[1].y - ends[0].y).into());
            (transform.transform_vector2(step).y.abs() as usize).min(area.rows().len()) + 2
        });
        self.spend(
            heights.fold(area.pixels(), |sum, rows| sum.saturating_add(rows * EDGE_WORK)),
            0,
        )?;
        Ok(Some(Coverage::of(&path, transform, area, rule, is_smooth)))
    }

    fn paint(&mut self, paint: &usvg::Paint, transform: DAffine2) -> Result<Paint, Error> {
        let pattern = match paint {
            usvg::Paint::Color(color) => return Ok(style::color(*color).into()),
            usvg::Paint::LinearGradient(gradient) => return Ok(style::linear(gradient)),
            usvg::Paint::RadialGradient(gradient) => return Ok(style::radial(gradient)),
            usvg::Paint::Pattern(pattern) => pattern,
        };
        let (rect, own) = (pattern.rect(), wide(pattern.transform()));
        let (axes, size) =
            ((transform * own).matrix2, DVec2::new(rect.width().into(), rect.height().into()));
        let pixels = (size * DVec2::new(axes.x_axis.length(), axes.y_axis.length())).round();
        if !pixels.is_finite() {
            return Ok(Color::TRANSPARENT.into());
        }
        let pixels = pixels.clamp(DVec2::ONE, DVec2::splat(MAX_TILE));
        let (area, scale) =
            (Area::of_size(pixels.x as u32, pixels.y as u32), DAffine2::from_scale(pixels / size));
        let tile = self.once(Arc::as_ptr(pattern).addr(), area, |walk, tile| {
            walk.children(pattern.root(), scale, tile)
        })?;
        let place = own
            * DAffine2::from_translation(DVec2::new(rect.x().into(), rect.y().into()))
            * scale.inverse();
        Ok(Paint::pattern(&tile).sampling(Sampling::Bilinear).transform(place.as_affine2()))
    }
}

/// Puts one sheet on another, where they overlap.
pub fn lay(layer: &Sheet, opacity: f32, mode: Composite, sheet: &mut Sheet) {
    let (Some(part), opacity) = (layer.area.and(sheet.area), (opacity * 255.0 + 0.5) as u32) else {
        return;
    };
    for y in part.rows() {
        let pairs = sheet.pixels[sheet.area.row_of(part, y)]
            .iter_mut()
            .zip(&layer.pixels[layer.area.row_of(part, y)]);
        pairs.for_each(|(old, source)| *old = mode.cover(*source, *old, opacity));
    }
}
