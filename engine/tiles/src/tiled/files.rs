//! The files of one map, each of which is read once.

use std::collections::HashMap;
use std::rc::Rc;

use flipstage_core::Error;
use flipstage_core::asset::{AssetFile, Role};
use flipstage_core::draw::{Color, Image};

use super::element::Element;
use super::{json, xml};

/// The longest chain of files that name each other. A map, a template and a tileset make three.
const LONGEST_CHAIN: u32 = 8;

#[derive(Default)]
pub(super) struct Files {
    /// By the name of the file that names one, and what it wrote.
    opened: HashMap<(String, String), AssetFile>,
    /// By the file's name, and the root that it was to have.
    trees: HashMap<(String, &'static str), Rc<Element>>,
    images: HashMap<(String, Option<[u8; 3]>), Image>,
}

impl Files {
    /// A file with the tilesets and templates that it names. `depth` others have led to it.
    pub fn tree(&mut self, file: &AssetFile, role: Role, depth: u32) -> Result<Rc<Element>, Error> {
        let root = match role {
            Role::Tileset => "tileset",
            Role::Template => "template",
            _ => "map",
        };
        let key = (file.name().to_owned(), root);
        if let Some(known) = self.trees.get(&key) {
            return Ok(known.clone());
        }
        if depth > LONGEST_CHAIN {
            return Err(file.error(format_args!(
                "templates and tilesets name each other in a circle, or more than {LONGEST_CHAIN} deep"
            )));
        }
        let mistaken = |error: Error| file.mistaken_for(role).unwrap_or(error);
        let text = file.text().map_err(mistaken)?;
        let mut tree = if text.trim_start().starts_with('{') {
            json::parse(file, &text, root, mistaken)?
        } else {
            xml::parse(file, &text, root).map_err(mistaken)?
        };
        if role == Role::Template && tree.child("object").is_none() {
            return Err(file.error("the template has no object"));
        }
        self.link_children(&mut tree, depth)?;
        Ok(self.trees.entry(key).or_insert(tree.into()).clone())
    }

    /// The picture, with its transparent colour cleared.
    pub fn image(&mut self, image: &Element) -> Result<Image, Error> {
        if image.get("source").is_empty() {
            return Err(image.error("an image names no file: save it as a PNG beside the map"));
        }
        let file = self.open(image, "source")?;
        let clear = image.color("trans")?.map(|it| [it.r, it.g, it.b]);
        let key = (file.name().to_owned(), clear);
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        let mut picture: Image = file.decode()?;
        if let Some(clear) = clear {
            let (width, height) = (picture.width(), picture.height());
            let pixels = (0..width * height).filter_map(|at| picture.pixel(at % width, at / width));
            let keyed = |Color { r, g, b, a }| [r, g, b, if [r, g, b] == clear { 0 } else { a }];
            let bytes: Vec<u8> = pixels.flat_map(keyed).collect();
            picture = Image::from_rgba(width, height, &bytes).map_err(|cause| file.error(cause))?;
        }
        Ok(self.images.entry(key).or_insert(picture).clone())
    }

    fn link_children(&mut self, parent: &mut Element, depth: u32) -> Result<(), Error> {
        for child in &mut parent.children {
            self.link_children(child, depth)?;
            let (key, role) = match child.name.as_str() {
                "tileset" if child.has("source") => ("source", Role::Tileset),
                "object" if child.has("template") => ("template", Role::Template),
                _ => continue,
            };
            let file = self.open(child, key)?;
            child.linked = Some(self.tree(&file, role, depth + 1)?);
        }
        Ok(())
    }

    /// The file that an attribute names.
    fn open(&mut self, element: &Element, key: &str) -> Result<AssetFile, Error> {
        let reference = (element.file.name().to_owned(), element.get(key).to_owned());
        if let Some(known) = self.opened.get(&reference) {
            return Ok(known.clone());
        }
        let file = element.file.beside(&reference.1)?;
        Ok(self.opened.entry(reference).or_insert(file).clone())
    }
}
