//! Adding one node to a display list.

use super::boxes::Boxes;
use super::collect::{Scope, undrawable};
use super::culling::View;
use super::looks::{Looks, each_item};
use super::node_kind::{Painter, Painters};
use super::order::{Depth, Order};
use super::raster::{Entry, Item};
use super::room::ERROR;

use super::{
    Alpha, Blend, Bounds, CameraLayers, Color, Crop, DisplayList, Easel, Effect, LightLayers, Mesh,
    Parallax, Place, Shader, Wash, sketch,
};
use crate::Error;
use crate::ecs::{Children, Entity, Has, Query, World};
use crate::math::Affine2;
use crate::transform::{Transform, not_finite};

/// What a node passes down to its children.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    pub place: Place,
    /// The product of the alphas within the layer.
    alpha: f32,
    /// The product of those outside it.
    outer_alpha: f32,
    layer: usize,
    light_layers: u32,
    /// Whether it is in a layer that is lit as a whole, after its shader.
    is_lit_later: bool,
    /// The camera layers on which it would be seen, and whether it is on one.
    sees: u32,
    is_seen: bool,
    wash: Wash,
    /// How far the effects around it may carry a pixel. A shader may carry one anywhere.
    spill: f32,
}

/// A node's transform and alpha, whether it has `Hud` and `Styled`, its children and its looks.
pub(super) type Node<'a, Flags = (bool, bool)> =
    (Option<&'a Transform>, Option<&'a Alpha>, Flags, Option<&'a Children>, Looks<'a>);

/// What a node that is `Styled` may have.
pub(super) type Style<'a> = (
    Option<&'a Blend>,
    Option<&'a LightLayers>,
    Option<&'a CameraLayers>,
    Option<&'a Wash>,
    Option<&'a Effect>,
    Option<&'a Crop>,
    Has<Shader>,
);

pub(super) struct Walk<'a> {
    pub world: &'a World,
    pub styles: &'a Query<'a, Style<'static>>,
    pub painters: &'a [Painter],
    pub scope: &'a Scope<'a>,
    pub list: &'a mut DisplayList,
    pub order: &'a mut Order,
}

impl Walk<'_> {
    #[inline]
    pub fn visit(
        &mut self,
        entity: Entity,
        (local, alpha, (has_hud, is_styled), _, looks): Node<'_>,
        above: Inherited,
        boxes: &mut Boxes,
    ) -> Result<Inherited, Error> {
        let mut own = Inherited { place: above.place.then(local, has_hud), ..above };
        if is_styled && !own.place.is_on_screen {
            own.place = self.with_parallax(entity, local, above.place).unwrap_or(own.place);
        }
        if !own.place.transform.is_finite() {
            return Err(not_finite(self.world.names(), entity, local).about(entity));
        }
        if own.place.is_hud && !above.place.is_hud {
            own = own.on_hud();
        }
        own.alpha *= alpha.map_or(1.0, |alpha| alpha.0.clamp(0.0, 1.0));
        let affine = self.space(&own) * own.place.transform.affine();
        let outcome = if is_styled || own.wash.0.a > 0 {
            self.styled(entity, affine, looks, &mut own, boxes)
        } else if !own.is_seen {
            Ok(())
        } else {
            each_item(looks, affine, boxes, self.shower(entity, &own, Blend::Alpha))
        };
        outcome.map(|()| own).map_err(|fault| undrawable(self.world, fault.about(entity)))
    }

    #[inline(never)]
    fn styled(
        &mut self,
        entity: Entity,
        affine: Affine2,
        looks: Looks<'_>,
        own: &mut Inherited,
        boxes: &mut Boxes,
    ) -> Result<(), Error> {
        let world = self.world;
        let (blend, light_layers, camera_layers, wash, effect, crop, has_shader) =
            self.styles.get(entity).unwrap_or_default();
        let mut blend = blend.copied().unwrap_or_default();
        // A captured node has nothing beneath it to blend with.
        if self.scope.root == Some(entity) {
            blend = Blend::Alpha;
        }
        if let Some(LightLayers(layers)) = light_layers.filter(|_| !own.is_lit_later) {
            own.light_layers = layers.bits();
        }
        if let Some(CameraLayers(layers)) = camera_layers.filter(|_| !own.place.is_on_screen) {
            own.is_seen = layers.bits() & own.sees != 0;
        }
        own.wash = wash.copied().unwrap_or(own.wash);
        if effect.is_some() || crop.is_some() || has_shader {
            let mut effect = effect.copied().unwrap_or_default();
            // Such a shader sees the art's own colours, and a wash must also come after the lights.
            if own.wash.0.a > 0 && world.get::<Shader>(entity).is_some_and(|it| it.is_before_lights)
            {
                let wash = std::mem::replace(&mut own.wash, Wash(Color::TRANSPARENT));
                effect.color_matrix = wash.to_item().color_matrix.then(effect.color_matrix);
            }
            let opacity = own.alpha * effect.opacity.clamp(0.0, 1.0);
            let item = Item::Layer(boxes.layers.fill(effect.to_item()));
            let opener = Entry::new(entity.to_bits(), affine, item);
            let opener = opener.opacity(opacity).blend(std::mem::take(&mut blend));
            let layer = self.order.open(self.list, own.depth(), opener);
            *own = Inherited { alpha: 1.0, outer_alpha: own.outer_alpha * opacity, layer, ..*own };
            own.spill +=
                3.0 * (effect.blur * (affine.x_axis.length() + affine.y_axis.length()) + 1.0);
            if crop.is_some_and(|it| it.has_slants(affine)) {
                own.spill = f32::INFINITY;
            }
            self.shade(entity, affine, own);
            self.end_layer(entity, affine, layer, crop, boxes)?;
        }
        if !own.is_seen {
            return Ok(());
        }
        if own.wash.0.a == 0 {
            return self.paint(entity, affine, looks, (own, blend), boxes);
        }
        // Entries of one depth stay together, so this layer needs no number.
        let opener = Item::Layer(boxes.layers.fill(own.wash.to_item()));
        let opener = Entry::new(entity.to_bits(), affine, opener).blend(blend);
        self.order.push(self.list, own.depth(), opener);
        let outcome = self.paint(entity, affine, looks, (own, Blend::Alpha), boxes);
        let end = Entry::new(entity.to_bits(), affine, Item::End).light_layers(0);
        self.order.push(self.list, own.depth(), end);
        outcome
    }

    fn paint(
        &mut self,
        entity: Entity,
        affine: Affine2,
        looks: Looks<'_>,
        (own, blend): (&Inherited, Blend),
        boxes: &mut Boxes,
    ) -> Result<(), Error> {
        let world = self.world;
        let (painters, space, window) = (self.painters, self.space(own), self.scope.window);
        let mut show = self.shower(entity, own, blend);
        each_item(looks, affine, boxes, &mut show)?;
        if let Some(mesh) = world.get::<Mesh>(entity) {
            show(affine, mesh.to_item()?);
        }
        let own = own.place.transform.affine();
        let mut easel = Easel { world, entity, own, space, window, show: &mut show, boxes };
        painters.iter().try_for_each(|paint| paint(&mut easel))
    }

    #[inline(never)]
    fn with_parallax(
        &self,
        entity: Entity,
        local: Option<&Transform>,
        above: Place,
    ) -> Option<Place> {
        let parallax: &Parallax = self.world.get(entity)?;
        Some(above.then(Some(&parallax.apply(*local?, &above.transform, self.scope.camera)), false))
    }

    /// Adds the functions of the shader of a node that has just opened its layer.
    fn shade(&mut self, entity: Entity, affine: Affine2, own: &mut Inherited) {
        let Some(shader) = self.world.get::<Shader>(entity) else { return };
        own.spill = f32::INFINITY;
        own.is_lit_later |= shader.is_before_lights;
        let layers = if own.is_lit_later { std::mem::take(&mut own.light_layers) } else { 0 };
        let mut items = shader.items(self.world).peekable();
        while let Some(item) = items.next() {
            let entry = Entry::new(entity.to_bits(), affine, item);
            let entry = entry.light_layers(if items.peek().is_none() { layers } else { 0 });
            self.order.push(self.list, Depth::end_of(own.layer), entry);
        }
    }

    /// Adds the entries that follow a layer's content.
    fn end_layer(
        &mut self,
        entity: Entity,
        affine: Affine2,
        layer: usize,
        crop: Option<&Crop>,
        boxes: &mut Boxes,
    ) -> Result<(), Error> {
        let mut add = |affine, item| {
            let entry = Entry::new(entity.to_bits(), affine, item).light_layers(0);
            self.order.push(self.list, Depth::end_of(layer), entry);
        };
        let outcome = crop.map_or(Ok(()), |crop| {
            add(affine, Item::Mask { is_inverted: crop.is_inverted });
            each_item(crop.mask.looks(), affine * crop.transform.affine(), boxes, &mut add)
        });
        add(affine, Item::End);
        outcome
    }

    pub fn sketch(&mut self, boxes: &mut Boxes) -> Result<(), Error> {
        let is_wanted = [self.scope.sees & 1 != 0, self.scope.has_screen];
        let marks = self.world.res::<Painters>().sketch.iter();
        marks.filter(|mark| is_wanted[usize::from(mark.is_on_screen)]).try_for_each(|mark| {
            let affine = self.scope.spaces[usize::from(mark.is_on_screen)] * mark.at.affine();
            let depth = Depth { layer: 0, is_hud: mark.is_on_screen, z: f32::INFINITY };
            let add = |affine, item| {
                let entry = Entry::new(sketch::OWNER, affine, item).light_layers(0);
                self.order.push(self.list, depth, entry);
            };
            each_item(mark.what.looks(), affine, boxes, add)
                .map_err(|it| undrawable(self.world, it.about(sketch::OWNER)))
        })
    }

    /// The part of the space that a node passes on which may reach the frame, if that can be told.
    pub fn view(&self, passed: &Inherited) -> Option<View> {
        let (to_frame, Bounds { min, max }) =
            (self.space(passed) * passed.place.transform.affine(), self.scope.window);
        // Sprites and text move onto whole pixels, and edges are smoothed.
        let margin = 4.0 + passed.spill + ERROR * to_frame.translation.abs().max_element();
        let bounds = Bounds::new(min - margin, max + margin).transformed(to_frame.inverse());
        let stretch = to_frame.x_axis.length_squared() + to_frame.y_axis.length_squared();
        // The inverse of a transform that nearly flattens has few right digits.
        let is_sound = to_frame.matrix2.determinant().abs() > 0.01 * stretch;
        let is_finite = bounds.size().is_finite() && margin.is_finite() && passed.alpha.is_finite();
        (is_sound && is_finite).then_some(View { bounds, is_strict: passed.layer != 0 })
    }

    /// What adds an item of this node to the list.
    #[inline]
    fn shower(
        &mut self,
        entity: Entity,
        own: &Inherited,
        blend: Blend,
    ) -> impl FnMut(Affine2, Item) {
        move |affine, item| {
            // A light shines outside its layer, whose opacity therefore does not dim it.
            let alpha =
                if let Item::Light(_) = item { own.alpha * own.outer_alpha } else { own.alpha };
            let entry = Entry::new(entity.to_bits(), affine, item).opacity(alpha).blend(blend);
            self.order.push(self.list, own.depth(), entry.light_layers(own.light_layers));
        }
    }

    #[inline]
    fn space(&self, own: &Inherited) -> Affine2 {
        self.scope.spaces[usize::from(own.place.is_on_screen)]
    }
}

impl Inherited {
    #[inline]
    pub fn root(sees: u32) -> Self {
        Self {
            place: Place::default(),
            alpha: 1.0,
            outer_alpha: 1.0,
            layer: 0,
            light_layers: 1,
            is_lit_later: false,
            sees,
            is_seen: sees & 1 != 0,
            wash: Wash(Color::TRANSPARENT),
            spill: 0.0,
        }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// Out of every layer, but no more opaque for that.
    fn on_hud(self) -> Self {
        let alpha = self.alpha * self.outer_alpha;
        Self { place: self.place, alpha, light_layers: 0, ..Self::root(1) }
    }

    pub fn on_camera(self) -> Self {
        Self { place: self.place.passed_on(true), light_layers: 0, is_seen: true, ..self }
    }

    /// Only a HUD below it is seen.
    pub fn on_another_camera(self) -> Self {
        Self { sees: 0, is_seen: false, ..self }
    }

    #[inline]
    fn depth(&self) -> Depth {
        Depth { layer: self.layer, is_hud: self.place.is_hud, z: self.place.transform.z() }
    }
}
