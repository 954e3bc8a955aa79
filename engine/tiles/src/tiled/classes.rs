//! Properties, with the default values that the classes of a Tiled project give them.

use std::cell::Cell;
use std::collections::btree_map::{BTreeMap, Entry};

use flipstage_core::asset::AssetFile;
use flipstage_core::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::Value;

use super::colors;
use super::element::Element;
use crate::{ObjectId, Properties, Property};

/// How deep classes may lie in each other.
const DEEPEST: u32 = 64;
/// In all of a map. Classes that each hold the next one twice could otherwise fill the memory.
const MOST_DEFAULTS: usize = 1 << 20;
/// The use of a class that is a property's type.
const NESTED: &[&str] = &["property"];

/// A class's name, and the uses that it may have, of which an earlier is preferred.
type Wanted<'a> = (&'a str, &'a [&'a str]);

/// The classes of the project that a map lies in.
pub(super) struct Classes {
    /// Each with its project. One that is damaged matters only to a map that uses a class.
    known: Result<Vec<(AssetFile, Class)>, Error>,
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

    /// What these elements and their templates state, over the defaults of a class. Of two with one
    /// name the earlier wins, and one that was cleared hides the others.
    pub fn properties(
        &self,
        owner: &str,
        class: Wanted<'_>,
        holders: &[&Element],
    ) -> Result<Properties, Error> {
        self.stated(owner, class, holders, 0)
    }

    fn stated(
        &self,
        owner: &str,
        class: Wanted<'_>,
        holders: &[&Element],
        depth: u32,
    ) -> Result<Properties, Error> {
        let lists =
            holders.iter().flat_map(|it| it.lineage()).filter_map(|it| it.child("properties"));
        let mut values = BTreeMap::new();
        for property in lists.flat_map(|list| list.all("property").rev()) {
            let name = property.attributes.get("name");
            let name = name.ok_or_else(|| property.error("a <property> needs a `name`"))?;
            let known = if property.has("guess") { self.find(class)? } else { None };
            let member = known.and_then(|(_, it)| it.members.iter().find(|it| it.name == *name));
            let value = self.written(&format!("`{name}` of {owner}"), property, member, depth)?;
            values.entry(name.clone()).or_insert(value);
        }
        self.with_defaults(owner, class, values, depth)
    }

    /// The value of a property or of a list's item, which a message would call `title`. JSON
    /// leaves out the types of a class's members, so there the project's `member` beats a guess.
    fn written(
        &self,
        title: &str,
        element: &Element,
        member: Option<&Member>,
        depth: u32,
    ) -> Result<Property, Error> {
        let stated = element.attributes.get("type").or(element.attributes.get("guess"));
        let kind = member.map(|it| &it.kind).or(stated).map_or("string", String::as_str);
        let text = element.attributes.get("value").unwrap_or(&element.text);
        let read = match kind {
            "color" | "object" if element.get("value").is_empty() => Some(Property::Unset),
            "bool" => text.parse().ok().map(Property::Bool),
            "int" => text.parse().ok().map(Property::Int),
            "float" => text.parse().ok().map(Property::Float),
            "object" => text.parse().ok().map(link),
            "color" => colors::parse(text).map(Property::Color),
            "string" | "file" => Some(Property::Text(text.clone())),
            "list" => {
                let items =
                    element.all("item").map(|item| self.written(title, item, None, depth + 1));
                Some(Property::List(items.collect::<Result<_, _>>()?))
            }
            "class" => {
                let class = (member.map_or(element.get("propertytype"), |it| &it.class), NESTED);
                Some(Property::Class(self.stated(title, class, &[element], depth + 1)?))
            }
            _ => return Err(element.error(format!("{title} has the unknown type {kind:?}"))),
        };
        read.ok_or_else(|| {
            element.error(format!(
                "Invalid property value: {title} is {text:?}, but its type is {kind}"
            ))
        })
    }

    fn with_defaults(
        &self,
        owner: &str,
        class: Wanted<'_>,
        mut values: BTreeMap<String, Property>,
        depth: u32,
    ) -> Result<Properties, Error> {
        if let Some((project, class)) = self.find(class)? {
            self.defaults_given.update(|count| count + class.members.len());
            if depth > DEEPEST {
                return Err(project.error(format_args!("the class {:?} holds itself", class.name)));
            }
            if self.defaults_given.get() > MOST_DEFAULTS {
                let cause = format_args!("its classes give over {MOST_DEFAULTS} default values");
                return Err(self.map.error(cause).of_kind(ErrorKind::Limit));
            }
            for member in class.members.iter().rev() {
                if let Entry::Vacant(place) = values.entry(member.name.clone()) {
                    let title = format!("`{}` of {owner}", member.name);
                    place.insert(self.default(&title, project, member, &member.value, depth)?);
                }
            }
        }
        values.retain(|_, value| *value != Property::Unset);
        Ok(Properties::of(owner, values))
    }

    /// A value of the project's JSON, which has the member's type.
    fn default(
        &self,
        title: &str,
        project: &AssetFile,
        Member { name, kind, class, .. }: &Member,
        value: &Value,
        depth: u32,
    ) -> Result<Property, Error> {
        let read = match (kind.as_str(), value) {
            ("bool", _) => value.as_bool().map(Property::Bool),
            ("int", _) => value.as_f64().map(|it| Property::Int(it as i32)),
            ("float", _) => value.as_f64().map(|it| Property::Float(it as f32)),
            ("object", _) => value.as_f64().map(|it| link(it as u32)),
            ("color", _) if value == "" => Some(Property::Unset),
            ("color", Value::String(text)) => colors::parse(text).map(Property::Color),
            ("string" | "file" | "", Value::String(text)) => Some(Property::Text(text.clone())),
            ("list", Value::Array(_)) => {
                let read = |items: Vec<Member>| -> Result<Vec<_>, _> {
                    items
                        .iter()
                        .map(|it| self.default(title, project, it, &it.value, depth + 1))
                        .collect()
                };
                Vec::deserialize(value).ok().map(read).transpose()?.map(Property::List)
            }
            ("class", Value::Object(_) | Value::Null) => {
                let mut values = BTreeMap::new();
                for inner in self.find((class, NESTED))?.iter().flat_map(|it| &it.1.members) {
                    let Some(value) = value.get(&inner.name) else { continue };
                    let title = format!("`{}` of {title}", inner.name);
                    let value = self.default(&title, project, inner, value, depth + 1)?;
                    values.insert(inner.name.clone(), value);
                }
                Some(Property::Class(self.with_defaults(
                    title,
                    (class, NESTED),
                    values,
                    depth + 1,
                )?))
            }
            _ => None,
        };
        read.ok_or_else(|| {
            project.error(format_args!("the member `{name}` is {value}, but its type is {kind}"))
        })
    }

    fn find(&self, (name, uses): Wanted<'_>) -> Result<Option<&(AssetFile, Class)>, Error> {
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

fn link(id: u32) -> Property {
    if id == 0 { Property::Unset } else { Property::Object(ObjectId(id)) }
}
