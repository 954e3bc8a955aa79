//! From a file's JSON to the tree that its XML would give.

use std::rc::Rc;

use flipstage_core::asset::AssetFile;
use flipstage_core::{Error, ErrorKind};
use serde_json::{Map, Value};

use super::element::{Element, Place};

/// `mistaken` may know better what a file of another kind is.
pub(super) fn parse(
    file: &AssetFile,
    text: &str,
    root: &str,
    mistaken: impl Fn(Error) -> Error,
) -> Result<Element, Error> {
    let json: Value = serde_json::from_str(text)
        .map_err(|cause| file.error(format_args!("its JSON is damaged: {cause}")))?;
    let has = |key: &str| json.get(key).is_some();
    let other = |cause: &str| file.error(cause).of_kind(ErrorKind::Unsupported);
    // Old versions do not state the type.
    let marks = [("layers", "map"), ("object", "template"), ("tilewidth", "tileset")];
    let kind = json["type"].as_str().or(marks.iter().find(|it| has(it.0)).map(|it| it.1));
    if kind == Some(root) {
        return At { file: &Rc::new(file.clone()), path: String::new() }.element(root, &json);
    }
    Err(mistaken(if has("layerInstances") {
        other("it is an LDtk level: load its .ldtk file as an `LdtkProject`")
    } else if !has("defs") {
        other(&format!("it is JSON, but not that of a Tiled {root}"))
    } else if cfg!(feature = "ldtk") {
        other("it is an LDtk project: load it as an `LdtkProject`")
    } else {
        file.needs_feature("an LDtk project", "ldtk")
    }))
}

/// A place in a file.
struct At<'a> {
    file: &'a Rc<AssetFile>,
    path: String,
}

impl At<'_> {
    fn element(&self, name: &str, json: &Value) -> Result<Element, Error> {
        let mut element = self.empty(name);
        for (key, value) in self.members(json)? {
            let at = self.key(key);
            match (key.as_str(), value) {
                (_, Value::Null) => {}
                // Elsewhere it is the kind of element, and no class.
                ("type", _) if !matches!(name, "object" | "tile") => {}
                ("type" | "class", _) if value == "" => {}
                ("text", Value::String(text)) => element.text = text.clone(),
                ("data", _) if name == "chunk" => at.fill(&mut element, value)?,
                _ => {
                    element.children.extend(at.children(key, value, json)?);
                    // A list where a number belongs is kept, so that reading it fails.
                    let written = match value {
                        Value::Bool(flag) => u8::from(*flag).to_string(),
                        Value::Array(_) => "[...]".into(),
                        Value::Object(_) => "{...}".into(),
                        _ if key == "data" => continue,
                        _ => scalar(value),
                    };
                    element.attributes.insert(key.clone(), written);
                }
            }
        }
        if name == "tileset" {
            self.add_old_properties(&mut element, json)?;
        }
        Ok(element)
    }

    /// The elements that a member of `parent` stands for.
    fn children(&self, key: &str, value: &Value, parent: &Value) -> Result<Vec<Element>, Error> {
        let all = |name: &str| self.each(value, |at, item| at.element(name, item));
        let mut child = self.empty(key);
        match (key, value) {
            ("layers", _) => return self.each(value, |at, item| at.layer(item)),
            ("tilesets", _) => return all("tileset"),
            ("objects", _) => return all("object"),
            // Before Tiled 1.2, the ids were keys.
            ("tiles", Value::Object(tiles)) => {
                let tile =
                    |(id, it): (&String, _)| Ok(with(self.key(id).element("tile", it)?, "id", id));
                return tiles.iter().map(tile).collect();
            }
            ("tiles", _) => return all("tile"),
            ("tileset" | "object" | "objectgroup" | "tileoffset" | "grid" | "text", _) => {
                child = self.element(key, value)?;
            }
            ("animation", _) => child.children = all("frame")?,
            ("properties", _) => child = self.properties(value, &parent["propertytypes"])?,
            ("image", _) => {
                child = with(child, "source", &scalar(value));
                if let Some(color) = parent["transparentcolor"].as_str().filter(|it| !it.is_empty())
                {
                    child = with(child, "trans", color);
                }
            }
            ("data" | "chunks", _) => child = self.data(key, value, parent)?,
            ("polygon" | "polyline", _) => {
                let point = |_: At<'_>, it: &Value| {
                    Ok(format!("{},{}", scalar(&it["x"]), scalar(&it["y"])))
                };
                child = with(child, "points", &self.each(value, point)?.join(" "));
            }
            ("point" | "ellipse" | "capsule", Value::Bool(true)) => {}
            _ => return Ok(Vec::new()),
        }
        Ok(vec![child])
    }

    fn layer(&self, json: &Value) -> Result<Element, Error> {
        match json["type"].as_str() {
            Some("tilelayer") => self.element("layer", json),
            Some(name @ ("objectgroup" | "imagelayer" | "group")) => self.element(name, json),
            _ => {
                Err(self
                    .error("a tilelayer, an objectgroup, an imagelayer or a group, by its `type`"))
            }
        }
    }

    fn data(&self, key: &str, value: &Value, layer: &Value) -> Result<Element, Error> {
        let mut data = self.empty("data");
        if key == "chunks" {
            data.children = self.each(value, |at, item| at.element("chunk", item))?;
        } else {
            self.fill(&mut data, value)?;
        }
        // What JSON calls CSV is a list.
        if layer["encoding"].as_str().is_some_and(|it| !matches!(it, "" | "csv")) {
            for key in ["encoding", "compression"] {
                data = with(data, key, &scalar(&layer[key]));
            }
        }
        Ok(data)
    }

    fn fill(&self, part: &mut Element, cells: &Value) -> Result<(), Error> {
        if let Value::String(text) = cells {
            part.text = text.clone();
            return Ok(());
        }
        let cells = cells.as_array().ok_or_else(|| self.error("a list or a string"))?;
        for (index, cell) in cells.iter().enumerate() {
            let gid = cell.as_f64().filter(|it| f64::from(*it as u32) == *it);
            part.listed.push(gid.ok_or_else(|| self.index(index).error("a tile's number"))? as u32);
        }
        Ok(())
    }

    /// Names are keys in the value of a class, and everywhere before Tiled 1.2.
    fn properties(&self, json: &Value, types: &Value) -> Result<Element, Error> {
        let children = match json {
            Value::Object(members) => {
                let member = |(name, value): (&String, _)| {
                    Ok(with(self.key(name).value("property", &types[name], value)?, "name", name))
                };
                members.iter().map(member).collect::<Result<_, Error>>()?
            }
            _ => self.each(json, |at, item| at.typed("property", item))?,
        };
        Ok(Element { children, ..self.empty("properties") })
    }

    /// A property or an item of a list that states its type.
    fn typed(&self, name: &str, json: &Value) -> Result<Element, Error> {
        let mut element = self.value(name, &json["type"], &json["value"])?;
        for (key, value) in self.members(json)? {
            if matches!(key.as_str(), "name" | "propertytype") {
                element = with(element, key, &scalar(value));
            }
        }
        Ok(element)
    }

    fn value(&self, name: &str, kind: &Value, value: &Value) -> Result<Element, Error> {
        let mut element = self.empty(name);
        let guess = match value {
            Value::Object(_) => {
                element.children.push(self.properties(value, &Value::Null)?);
                "class"
            }
            Value::Array(_) => {
                element.children = self.each(value, |at, item| at.typed("item", item))?;
                "list"
            }
            Value::Bool(_) => "bool",
            Value::Number(_) if scalar(value).parse::<i32>().is_ok() => "int",
            Value::Number(_) => "float",
            _ => "string",
        };
        let (key, kind) = kind.as_str().map_or(("guess", guess), |kind| ("type", kind));
        Ok(with(with(element, key, kind), "value", &scalar(value)))
    }

    /// Before Tiled 1.2, the properties of tiles were kept apart from them.
    fn add_old_properties(&self, tileset: &mut Element, json: &Value) -> Result<(), Error> {
        let Some(all) = json["tileproperties"].as_object() else { return Ok(()) };
        let of = |at: At<'_>, id: &str| at.properties(&all[id], &json["tilepropertytypes"][id]);
        let at = self.key("tileproperties");
        for tile in tileset.children.iter_mut().filter(|it| it.name == "tile") {
            let id = tile.get("id").to_owned();
            tile.children.extend(all.contains_key(&id).then(|| of(at.key(&id), &id)).transpose()?);
        }
        for id in all.keys().filter(|id| json["tiles"].get(id).is_none()) {
            let tile = Element { children: vec![of(at.key(id), id)?], ..at.key(id).empty("tile") };
            tileset.children.push(with(tile, "id", id));
        }
        Ok(())
    }

    fn each<T>(
        &self,
        json: &Value,
        read: impl Fn(At<'_>, &Value) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let items = json.as_array().ok_or_else(|| self.error("a list"))?;
        items.iter().enumerate().map(|(index, item)| read(self.index(index), item)).collect()
    }

    fn members<'a>(&self, json: &'a Value) -> Result<&'a Map<String, Value>, Error> {
        json.as_object().ok_or_else(|| self.error("an object"))
    }

    /// A long key is cut, since every element below keeps a copy.
    fn key(&self, key: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { file: self.file, path: format!("{}{dot}{key:.24}", self.path) }
    }

    fn index(&self, index: usize) -> Self {
        Self { file: self.file, path: format!("{}[{index}]", self.path) }
    }

    fn empty(&self, name: &str) -> Element {
        Element::new(name, self.file, Place::Path(self.path.clone()))
    }

    fn error(&self, expected: &str) -> Error {
        self.file.error(format_args!("`{}` must be {expected}", self.path))
    }
}

fn with(mut element: Element, key: &str, value: &str) -> Element {
    element.attributes.insert(key.to_owned(), value.to_owned());
    element
}

/// As XML writes it. A whole number has no point, whatever program saved it.
fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Bool(flag) => flag.to_string(),
        _ => String::new(),
    }
}
