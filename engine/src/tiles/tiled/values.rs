//! Properties and colours, from the `tiled` crate's types to ours.

use tiled::PropertyValue;

use crate::draw::Color;
use crate::tiles::{ObjectId, Properties, Property};

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

/// Of two with one name, the later wins.
pub(super) fn properties<'a>(
    owner: &str,
    values: impl IntoIterator<Item = (&'a String, &'a PropertyValue)>,
) -> Properties {
    let values =
        values.into_iter().map(|(name, value)| (name.clone(), property(owner, name, value)));
    let mut sorted = std::collections::BTreeMap::new();
    sorted.extend(values);
    Properties::of(owner, sorted)
}

fn property(owner: &str, name: &str, value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(value) => Property::Bool(*value),
        PropertyValue::IntValue(value) => Property::Int(*value),
        PropertyValue::FloatValue(value) => Property::Float(*value),
        PropertyValue::ColorValue(value) => Property::Color(color(*value)),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Property::Text(text.clone())
        }
        PropertyValue::ObjectValue(id) => Property::Object(ObjectId(*id)),
        PropertyValue::ListValue(items) => {
            Property::List(items.iter().map(|item| property(owner, name, item)).collect())
        }
        PropertyValue::ClassValue { properties: members, .. } => {
            Property::Class(properties(&format!("`{name}` of {owner}"), members))
        }
    }
}

pub(super) fn multiply(one: Color, other: Color) -> Color {
    let product = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    let (r, g, b) = (product(one.r, other.r), product(one.g, other.g), product(one.b, other.b));
    Color::rgba(r, g, b, product(one.a, other.a))
}
