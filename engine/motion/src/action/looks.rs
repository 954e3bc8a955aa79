//! The actions that change how a node looks.

use flipstage_core::draw::{Color, Image, Region, Sprite};
use flipstage_core::state::State;

use super::Action;
use super::deed::Deed;
use super::tween::{Property, Tween};

/// # Looks
impl Action {
    /// Goes to full [`Alpha`](flipstage_core::draw::Alpha). Reversed, it fades out.
    #[track_caller]
    pub fn fade_in(seconds: f32) -> Self {
        Self::timed("fade_in", seconds, Tween::Fade { is_in: true })
    }

    /// Goes to no alpha. Reversed, it fades in.
    #[track_caller]
    pub fn fade_out(seconds: f32) -> Self {
        Self::timed("fade_out", seconds, Tween::Fade { is_in: false })
    }

    /// Adds to the alpha.
    #[track_caller]
    pub fn fade_by(amount: f32, seconds: f32) -> Self {
        Self::timed("fade_by", seconds, Tween::By(Property::Alpha, [amount, 0.0]))
    }

    /// Goes to this alpha.
    #[track_caller]
    pub fn fade_to(alpha: f32, seconds: f32) -> Self {
        Self::timed("fade_to", seconds, Tween::To(Property::Alpha, [alpha, 0.0]))
    }

    /// Adds [`Hidden`](flipstage_core::draw::Hidden).
    pub fn hide() -> Self {
        Self::instant("hide", Deed::Show(false))
    }

    /// Removes [`Hidden`](flipstage_core::draw::Hidden).
    pub fn unhide() -> Self {
        Self::instant("unhide", Deed::Show(true))
    }

    /// Adds to the size of the node's [`Sprite`].
    #[track_caller]
    pub fn resize_by(width: f32, height: f32, seconds: f32) -> Self {
        Self::timed("resize_by", seconds, Tween::By(Property::Size, [width, height]))
    }

    /// Takes the node's [`Sprite`] to this size.
    #[track_caller]
    pub fn resize_to(width: f32, height: f32, seconds: f32) -> Self {
        Self::timed("resize_to", seconds, Tween::To(Property::Size, [width, height]))
    }

    /// Takes the tint of the node's sprite to this colour; white is no tint. On a node without a
    /// sprite, it is the colour of its text, or else the plain fill or the stroke of its shape.
    #[track_caller]
    pub fn colorize(color: Color, seconds: f32) -> Self {
        Self::timed("colorize", seconds, Tween::Colorize(color))
    }

    /// Changes what the node's [`Sprite`] shows.
    pub fn set_image(cel: impl Into<Cel>) -> Self {
        Self::instant("set_image", Deed::SetImage(cel.into()))
    }

    /// Shows each of these on the node's [`Sprite`] in turn. The last one stays.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let wings = (0..3).map(|index| Region::new(16 * index, 0, 16, 16));
    /// let flap = Action::animate(wings, 0.1).forever();
    /// ```
    #[track_caller]
    pub fn animate(cels: impl IntoIterator<Item = impl Into<Cel>>, seconds_each: f32) -> Self {
        let cels = cels.into_iter().map(Into::into).collect();
        Self::timed("animate", seconds_each, Tween::Animate(cels))
    }
}

/// One picture for a sprite to show: an [`Image`], a [`Region`] of the image that it has, or a pair
/// of both.
#[derive(State, Clone, Debug, PartialEq)]
pub struct Cel {
    image: Option<Image>,
    region: Option<Region>,
}

impl Cel {
    pub(super) fn is_on(&self, sprite: &Sprite) -> bool {
        self.region == sprite.region
            && self.image.as_ref().is_none_or(|own| *own == sprite.image)
            && (self.image.is_none() || sprite.trim == Default::default())
    }

    pub(super) fn put_on(&self, sprite: &mut Sprite) {
        sprite.region = self.region;
        if let Some(image) = &self.image {
            (sprite.image, sprite.trim) = (image.clone(), Default::default());
        }
    }
}

impl From<Image> for Cel {
    fn from(image: Image) -> Self {
        Self { image: Some(image), region: None }
    }
}

impl From<&Image> for Cel {
    fn from(image: &Image) -> Self {
        image.clone().into()
    }
}

impl From<Region> for Cel {
    fn from(region: Region) -> Self {
        Self { image: None, region: Some(region) }
    }
}

impl From<(&Image, Region)> for Cel {
    fn from((image, region): (&Image, Region)) -> Self {
        Self { image: Some(image.clone()), region: Some(region) }
    }
}
