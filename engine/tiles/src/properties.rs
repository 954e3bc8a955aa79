//! Named values on tiles, layers, objects and maps.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::draw::{Color, Sprite};
use flipstage_core::ecs::Component;
use flipstage_core::math::Vec2;
use flipstage_core::state::{State, Visitor};

/// The custom properties of a tile, an object, a layer or a map. A layer's node has them as a
/// component.
///
/// ```
/// use flipstage::prelude::*;
///
/// let image = Image::from_rgba(8, 8, &[255; 8 * 8 * 4])?;
/// let ice = Tileset::new(&image, 8, 8).property(0, "grip", 0.1).properties_of(0);
/// assert_eq!(ice.get("grip"), Ok(0.1_f32));
/// assert_eq!(ice.get_or("damage", 0), Ok(0));
/// assert_eq!(
///     ice.get::<bool>("grip").unwrap_err().to_string(),
///     "the property `grip` of tile 0 is 0.1, but must be a bool"
/// );
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Properties {
    values: Arc<BTreeMap<String, Property>>,
    owner: Owner,
}

/// Whose they are, for messages. It may hold a file's path, so it is no part of the state.
#[derive(Clone, Debug, Default)]
struct Owner(Arc<str>);

/// The value of a property.
#[derive(State, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// A string, a file's path as it is written, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A place in the map's space.
    Point(Vec2),
    /// A part of a tileset's picture.
    Sprite(Box<Sprite>),
    /// Another object of the map, or of its project.
    Object(ObjectId),
    /// The members of a class.
    Class(Properties),
    /// Several values.
    List(Vec<Property>),
    /// An item of a list whose colour or object was never chosen. A `Vec<Color>` leaves it out, and
    /// a `Vec<Option<Color>>` keeps its place.
    Unset,
}

/// The number that Tiled gives an object, which is unique in its map. That of an LDtk entity is made
/// from its IID, and is unique in its project.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// What a property can be read as. Implement it to read enums and classes as types of your own.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::tiles::{FromProperty, Property};
///
/// #[derive(Debug, PartialEq)]
/// enum Floor {
///     Ice,
///     Mud,
/// }
///
/// impl FromProperty for Floor {
///     const EXPECTED: &'static str = "ice or mud";
///
///     fn from_property(value: &Property) -> Option<Self> {
///         match String::from_property(value)?.as_str() {
///             "ice" => Some(Self::Ice),
///             "mud" => Some(Self::Mud),
///             _ => None,
///         }
///     }
/// }
///
/// let tileset = Tileset::new(&Image::from_rgba(1, 1, &[255; 4])?, 1, 1).property(0, "floor", "mud");
/// assert_eq!(tileset.properties_of(0).get("floor"), Ok(Floor::Mud));
/// # Ok::<(), flipstage::Error>(())
/// ```
pub trait FromProperty: Sized {
    /// What a value must be, to end the sentence "…, but must be".
    const EXPECTED: &'static str;

    /// `None` if the value is anything else.
    fn from_property(value: &Property) -> Option<Self>;
}

impl Properties {
    /// A property's value.
    ///
    /// # Errors
    /// If it is missing, or is not a `T`. The message names the property and whose it is.
    pub fn get<T: FromProperty>(&self, name: &str) -> Result<T, Error> {
        self.find(name)?.ok_or_else(|| {
            let names: Vec<String> = self.values.keys().map(|name| format!("`{name}`")).collect();
            let has = if names.is_empty() { "none".into() } else { names.join(", ") };
            let (owner, expected) = (&self.owner.0, T::EXPECTED);
            Error::invalid(format!(
                "{owner} needs the property `{name}`, {expected}, but has {has}"
            ))
        })
    }

    /// A property's value, or `default` if it is missing.
    ///
    /// # Errors
    /// If it is there, but is not a `T`.
    pub fn get_or<T: FromProperty>(&self, name: &str, default: T) -> Result<T, Error> {
        Ok(self.find(name)?.unwrap_or(default))
    }

    /// A property's value, if it is there.
    ///
    /// # Errors
    /// If it is there, but is not a `T`.
    pub fn find<T: FromProperty>(&self, name: &str) -> Result<Option<T>, Error> {
        let read = |value: &Property| {
            T::from_property(value).ok_or_else(|| self.mistake(name, value, T::EXPECTED))
        };
        self.values.get(name).map(read).transpose()
    }

    /// All of them, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(super) fn of(owner: &str, values: BTreeMap<String, Property>) -> Self {
        Self { values: values.into(), owner: Owner(owner.into()) }
    }

    pub(super) fn insert(&mut self, owner: &str, name: &str, value: Property) {
        self.owner = Owner(owner.into());
        Arc::make_mut(&mut self.values).insert(name.to_owned(), value);
    }

    pub(super) fn mistake(&self, name: &str, value: &Property, expected: &str) -> Error {
        let owner = &self.owner.0;
        Error::invalid(format!(
            "the property `{name}` of {owner} is {value}, but must be {expected}"
        ))
    }
}

impl PartialEq for Owner {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl State for Owner {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.null();
    }
}

impl fmt::Display for Property {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Int(value) => value.fmt(out),
            Self::Float(value) => write!(out, "{value:?}"),
            Self::Text(value) => write!(out, "the string {value:?}"),
            Self::Color(value) => write!(out, "the colour {value}"),
            Self::Point(value) => write!(out, "the point {value}"),
            Self::Sprite(_) => out.write_str("a tile"),
            Self::Object(ObjectId(id)) => write!(out, "object {id}"),
            Self::Class(_) => out.write_str("a class"),
            Self::List(items) => write!(out, "a list of {}", items.len()),
            Self::Unset => out.write_str("not set"),
        }
    }
}

macro_rules! readable {
    ($($type:ty, $expected:literal { $($pattern:pat => $value:expr),+ })*) => {$(
        impl FromProperty for $type {
            const EXPECTED: &'static str = $expected;

            fn from_property(value: &Property) -> Option<Self> {
                match value {
                    $($pattern => $value,)+
                    _ => None,
                }
            }
        }
    )*};
}

readable! {
    bool, "a bool" { &Property::Bool(value) => Some(value) }
    i32, "an int" { &Property::Int(value) => Some(value) }
    u32, "an int of zero or more" { &Property::Int(value) => value.try_into().ok() }
    usize, "an int of zero or more" { &Property::Int(value) => value.try_into().ok() }
    f32, "a float or an int" {
        &Property::Float(value) => value.is_finite().then_some(value),
        &Property::Int(value) => Some(value as f32)
    }
    String, "a string" { Property::Text(value) => Some(value.clone()) }
    Color, "a colour" { &Property::Color(value) => Some(value) }
    Vec2, "a point" { &Property::Point(value) => Some(value) }
    Sprite, "a tile" { Property::Sprite(value) => Some((**value).clone()) }
    ObjectId, "an object" { &Property::Object(value) => Some(value) }
    Properties, "a class" { Property::Class(value) => Some(value.clone()) }
}

impl<T: FromProperty> FromProperty for Vec<T> {
    const EXPECTED: &'static str = "a list whose items are all of the type asked for";

    fn from_property(value: &Property) -> Option<Self> {
        let Property::List(items) = value else { return None };
        let read = items.iter().map(|item| (item, T::from_property(item)));
        read.filter(|it| !matches!(it, (Property::Unset, None))).map(|(_, value)| value).collect()
    }
}

impl<T: FromProperty> FromProperty for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn from_property(value: &Property) -> Option<Self> {
        if *value == Property::Unset { Some(None) } else { T::from_property(value).map(Some) }
    }
}

macro_rules! convertible {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Property {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

convertible!(bool => Bool, i32 => Int, f32 => Float, &str => Text, String => Text, Color => Color);
