//! A file as a tree of named parts, whose values are checked as they are read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::iter::successors;
use std::rc::Rc;

use flipstage_core::Error;
use flipstage_core::asset::AssetFile;
use flipstage_core::draw::Color;
use flipstage_core::math::{Vec2, vec2};

use super::colors;

/// The most pixels in any position or size.
const LARGEST: f32 = 1e7;

/// A map, a layer, an object, or any other part of Tiled's format, under the names that XML uses.
pub(super) struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
    /// The global ids of a layer's cells, if they are written one by one.
    pub listed: Vec<u32>,
    /// The root of the file that it names: a tileset's content, or an object's template.
    pub linked: Option<Rc<Element>>,
    pub file: Rc<AssetFile>,
    pub place: Place,
}

/// Where an element is in its file.
pub(super) enum Place {
    Line(usize),
    /// The keys and indices that lead to it in JSON.
    Path(String),
}

impl Element {
    pub fn new(name: &str, file: &Rc<AssetFile>, place: Place) -> Self {
        let (attributes, children, text, listed, linked) = Default::default();
        let (name, file) = (name.to_owned(), file.clone());
        Self { name, attributes, children, text, listed, linked, file, place }
    }

    pub fn all(&self, name: &str) -> impl DoubleEndedIterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Of several, the last counts.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next_back()
    }

    /// Itself, and for an object, that of its template, and so on.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |object| object.linked.as_ref()?.child("object"))
    }

    /// Empty if it is missing.
    pub fn get(&self, key: &str) -> &str {
        self.find(key).map_or("", |(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// Only Tiled 1.9 calls it `class` everywhere.
    pub fn class(&self) -> &str {
        let mut all = self.lineage().map(|it| &it.attributes);
        all.find_map(|it| it.get("type").or(it.get("class"))).map_or("", String::as_str)
    }

    pub fn decimal(&self, key: &str, default: f32) -> Result<f32, Error> {
        Ok(self.read(key, "a number of at most 10 million", decimal)?.unwrap_or(default))
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: f32) -> Result<Vec2, Error> {
        Ok(vec2(self.decimal(x, default)?, self.decimal(y, default)?))
    }

    /// Without a default, it must be there.
    pub fn whole(&self, key: &str, default: Option<u32>) -> Result<u32, Error> {
        let value = self.read(key, "a whole number", |text| text.parse().ok())?;
        value.or(default).ok_or_else(|| self.lacks(key))
    }

    /// Likewise for a position or a size, which may be negative.
    pub fn integer(&self, key: &str, default: Option<i32>) -> Result<i32, Error> {
        let parse = |text: &str| decimal(text).and(text.parse().ok());
        let value = self.read(key, "a whole number of at most 10 million", parse)?;
        value.or(default).ok_or_else(|| self.lacks(key))
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Error> {
        Ok(self.read(key, "0 or 1", |text| text.parse().ok())?.map_or(default, |it: i32| it == 1))
    }

    pub fn color(&self, key: &str) -> Result<Option<Color>, Error> {
        // Tiled takes these for no colour at all.
        if matches!(key, "tintcolor" | "backgroundcolor") && !self.get(key).starts_with('#') {
            return Ok(None);
        }
        self.read(key, "a colour, such as #ff8000", colors::parse)
    }

    /// The first is the default.
    pub fn choice<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<T, Error> {
        let names: Vec<&str> = options.iter().map(|(name, _)| *name).collect();
        let parse = |text: &str| names.iter().position(|name| *name == text);
        Ok(options[self.read(key, &format!("one of {}", names.join(", ")), parse)?.unwrap_or(0)].1)
    }

    /// Those of a polygon or a polyline, with y up.
    pub fn points(&self) -> Result<Vec<Vec2>, Error> {
        let pairs = self.get("points").split_whitespace().map(|pair| pair.split_once(','));
        let points = pairs.map(|pair| Some(vec2(decimal(pair?.0)?, 0.0 - decimal(pair?.1)?)));
        let points = points.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
        points.ok_or_else(|| self.error("`points` must be pairs of numbers, such as \"0,0 16,-8\""))
    }

    pub fn error(&self, cause: impl Display) -> Error {
        match &self.place {
            Place::Line(line) => self.file.error(format_args!("line {line}: {cause}")),
            Place::Path(path) if path.is_empty() => self.file.error(cause),
            Place::Path(path) => self.file.error(format_args!("`{path}`: {cause}")),
        }
    }

    fn lacks(&self, key: &str) -> Error {
        self.error(format_args!("a <{}> needs a whole number as its `{key}`", self.name))
    }

    /// With the element that states it. An object's id and place are never its template's, whose
    /// global id also counts in other tilesets.
    fn find(&self, key: &str) -> Option<(&Self, &str)> {
        let count = if matches!(key, "id" | "gid" | "x" | "y") { 1 } else { usize::MAX };
        self.lineage().take(count).find_map(|it| Some((it, it.attributes.get(key)?.as_str())))
    }

    fn read<T>(
        &self,
        key: &str,
        rule: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some((holder, value)) = self.find(key) else { return Ok(None) };
        let broken = || holder.error(format_args!("`{key}` is {value:?}, but must be {rule}"));
        parse(value.trim()).map(Some).ok_or_else(broken)
    }
}

fn decimal(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.abs() <= LARGEST)
}
