//! Properties, with the default values that the classes of a Tiled project give them.

use std::cell::Cell;
use std::collections::BTreeMap;

use flipstage_core::asset::{AssetError, AssetFile};
use serde::Deserialize;
use serde_json::Value;
use tiled::PropertyValue;

use super::values::color;
use crate::{ObjectId, Properties, Property};

/// How deep classes may lie in each other.
const DEEPEST: u32 = 64;
/// In all of a map. Classes that each hold the next one twice could otherwise fill the memory.
const MOST_DEFAULTS: usize = 1 << 20;

/// The classes of the project that a map lies in.
pub(super) struct Classes {
    /// Each with its project. One that is damaged matters only to a map that uses a class.
    known: Result<Vec<(AssetFile, Class)>, AssetError>,
    defaults_given: Cell<usize>,
    map: AssetFile,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    #[serde(default)]
    property_types: Vec<Class>,
}

/// An enum reads as one without members.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Class {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
    /// What may have this class: `object`, `tile`, `layer`, `map`, `property` and so on.
    use_as: Option<Vec<String>>,
}

/// An item of a list has the same form, without a name.
#[derive(Deserialize, PartialEq, Default)]
#[serde(default)]
struct Member {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "propertyType", alias = "propertytype")]
    class: String,
    value: Value,
}

impl Classes {
    pub fn of(map: &AssetFile) -> Self {
        let known = map.nearest("tiled-project").and_then(|projects| {
            let mut known = Vec::new();
            for file in projects {
                let project: Project = serde_json::from_str(&file.text()?).map_err(|cause| {
                    file.error(format_args!("it is not a Tiled project: {cause}"))
                })?;
                known.extend(project.property_types.into_iter().map(|it| (file.clone(), it)));
            }
            Ok(known)
        });
        Self { known, defaults_given: Cell::new(0), map: map.clone() }
    }

    /// The defaults of a class that has one of these `uses`, under the values that are given. Of two
    /// with one name the later wins, and one that was cleared hides the others.
    pub fn properties<'a>(
        &self,
        owner: &str,
        (class, uses): (&str, &[&str]),
        given: impl IntoIterator<Item = (&'a String, &'a PropertyValue)>,
    ) -> Result<Properties, AssetError> {
        self.merge(owner, (class, uses), &mut given.into_iter(), 0)
    }

    fn merge(
        &self,
        owner: &str,
        (class, uses): (&str, &[&str]),
        given: &mut dyn Iterator<Item = (&String, &PropertyValue)>,
        depth: u32,
    ) -> Result<Properties, AssetError> {
        let mut values: BTreeMap<String, PropertyValue> = BTreeMap::new();
        if let Some((project, class)) = self.find(class, uses)? {
            self.defaults_given.update(|count| count + class.members.len());
            if depth > DEEPEST {
                return Err(project.error(format_args!("the class {:?} holds itself", class.name)));
            }
            if self.defaults_given.get() > MOST_DEFAULTS {
                let cause = format_args!("its classes give over {MOST_DEFAULTS} default values");
                return Err(self.map.error(cause));
            }
            for member in &class.members {
                values.insert(member.name.clone(), self.value(project, member, &member.value)?);
            }
        }
        values.extend(given.map(|(name, value)| (name.clone(), value.clone())));
        let mut set = BTreeMap::new();
        for (name, value) in values {
            match self.property(owner, &name, &value, depth)? {
                Property::Unset => {}
                property => _ = set.insert(name, property),
            }
        }
        Ok(Properties::of(owner, set))
    }

    fn property(
        &self,
        owner: &str,
        name: &str,
        value: &PropertyValue,
        depth: u32,
    ) -> Result<Property, AssetError> {
        Ok(match value {
            PropertyValue::BoolValue(value) => Property::Bool(*value),
            PropertyValue::IntValue(value) => Property::Int(*value),
            PropertyValue::FloatValue(value) => Property::Float(*value),
            PropertyValue::ColorValue(value) => Property::Color(color(*value)),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                Property::Text(text.clone())
            }
            PropertyValue::ObjectValue(0) => Property::Unset,
            PropertyValue::ObjectValue(id) => Property::Object(ObjectId(*id)),
            PropertyValue::ListValue(items) => {
                let items = items.iter().map(|item| self.property(owner, name, item, depth + 1));
                Property::List(items.collect::<Result<_, _>>()?)
            }
            PropertyValue::ClassValue { property_type, properties } => {
                let (owner, class) = (format!("`{name}` of {owner}"), property_type.as_str());
                let given = &mut properties.iter();
                Property::Class(self.merge(&owner, (class, &["property"]), given, depth + 1)?)
            }
        })
    }

    /// A value of the project's JSON, which has the member's type.
    fn value(
        &self,
        project: &AssetFile,
        member: &Member,
        value: &Value,
    ) -> Result<PropertyValue, AssetError> {
        let Member { name, kind, class, .. } = member;
        let read = match (kind.as_str(), value) {
            ("bool", _) => value.as_bool().map(PropertyValue::BoolValue),
            ("int", _) => value.as_f64().map(|it| PropertyValue::IntValue(it as i32)),
            ("float", _) => value.as_f64().map(|it| PropertyValue::FloatValue(it as f32)),
            ("object", _) => value.as_f64().map(|it| PropertyValue::ObjectValue(it as u32)),
            ("color", _) if value == "" => Some(PropertyValue::ObjectValue(0)),
            ("color", Value::String(text)) => text.parse().ok().map(PropertyValue::ColorValue),
            ("string" | "file" | "", Value::String(text)) => {
                Some(PropertyValue::StringValue(text.clone()))
            }
            ("list", Value::Array(_)) => {
                let read = |items: Vec<Member>| -> Result<Vec<_>, _> {
                    items.iter().map(|item| self.value(project, item, &item.value)).collect()
                };
                Vec::deserialize(value).ok().map(read).transpose()?.map(PropertyValue::ListValue)
            }
            ("class", Value::Object(_) | Value::Null) => {
                let mut properties = tiled::Properties::new();
                for inner in self.find(class, &["property"])?.iter().flat_map(|it| &it.1.members) {
                    if let Some(value) = value.get(&inner.name) {
                        properties.insert(inner.name.clone(), self.value(project, inner, value)?);
                    }
                }
                Some(PropertyValue::ClassValue { property_type: class.clone(), properties })
            }
            _ => None,
        };
        read.ok_or_else(|| {
            project.error(format_args!("the member `{name}` is {value}, but its type is {kind}"))
        })
    }

    /// An earlier use is preferred.
    fn find(&self, name: &str, uses: &[&str]) -> Result<Option<&(AssetFile, Class)>, AssetError> {
        if name.is_empty() {
            return Ok(None);
        }
        let known = self.known.as_ref().map_err(Clone::clone)?;
        for role in uses {
            let mut fitting = known.iter().filter(|(_, class)| {
                class.name == name
                    && class.use_as.as_ref().is_none_or(|all| all.iter().any(|it| it == role))
            });
            let Some(found @ (project, class)) = fitting.next() else { continue };
            let is_rival = |(other, it): &&(AssetFile, Class)| {
                other.name() != project.name() && it.members != class.members
            };
            return match fitting.find(is_rival) {
                None => Ok(Some(found)),
                Some((other, _)) => Err(self.map.error(format_args!(
                    "`{}` and `{}` give the class {name:?} different defaults: \
                     keep one project in that folder",
                    project.name(),
                    other.name()
                ))),
            };
        }
        Ok(None)
    }
}
