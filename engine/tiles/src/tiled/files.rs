//! The files of one map. The `tiled` crate knows each by a number, and so never forms a path.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use flipstage_core::asset::{AssetError, AssetFile, Role};
use flipstage_core::draw::{Color, Image};
use tiled::{Loader, ResourceCache, ResourceReader};

use super::screening::screen;

/// The longest chain of files that name each other. A map, a template and a tileset make three.
const LONGEST_CHAIN: u32 = 8;

pub(super) struct Files {
    /// Each with how many others lead to it, and what the last of them takes it for. The first is
    /// the map.
    files: Vec<(AssetFile, u32, Role)>,
    /// By the file that names one, and what it wrote.
    references: BTreeMap<(usize, String), usize>,
    by_name: BTreeMap<String, usize>,
    /// Those that the crate has asked for, in order.
    opened: Vec<usize>,
    images: BTreeMap<(usize, Option<[u8; 3]>), Image>,
}

impl Files {
    /// Parses a map, with its tilesets and templates.
    pub fn parse(map: &AssetFile) -> Result<(tiled::Map, Self), AssetError> {
        let mut loader = Loader::with_reader(Self {
            files: vec![(map.clone(), 0, Role::Map)],
            references: BTreeMap::new(),
            by_name: BTreeMap::new(),
            opened: Vec::new(),
            images: BTreeMap::new(),
        });
        let parsed: tiled::Result<tiled::Map> = loader.load_tmx_map("0");
        let (cache, files) = loader.into_inner();
        match parsed {
            Ok(parsed) => Ok((parsed, files)),
            Err(tiled::Error::ResourceLoadingError { err, .. }) => {
                Err(err.downcast::<AssetError>().map_or_else(|other| map.error(other), |own| *own))
            }
            Err(cause) => {
                // The crate's errors name no file, but it caches each one that it has finished.
                let is_unfinished = |path: String| {
                    cache.get_tileset(&path).is_none() && cache.get_template(&path).is_none()
                };
                let culprit = files.opened.iter().rfind(|it| is_unfinished(it.to_string()));
                Err(culprit.map_or(map, |number| &files.files[*number].0).error(cause))
            }
        }
    }

    /// The number of a file that another names.
    pub fn refer(&mut self, from: usize, relative: &str, role: Role) -> Result<usize, AssetError> {
        let (key, depth) = ((from, relative.to_owned()), self.files[from].1 + 1);
        let number: usize = match self.references.get(&key) {
            Some(number) => *number,
            None => {
                let file: AssetFile = self.files[from].0.beside(relative)?;
                let number =
                    *self.by_name.entry(file.name().to_owned()).or_insert(self.files.len());
                self.files.extend((number == self.files.len()).then_some((file, depth, role)));
                *self.references.entry(key).or_insert(number)
            }
        };
        (self.files[number].1, self.files[number].2) = (depth, role);
        Ok(number)
    }

    pub fn get(&self, path: &Path) -> &AssetFile {
        &self.files[self.number(path)].0
    }

    /// The picture, with its transparent colour cleared.
    pub fn image(&mut self, image: &tiled::Image) -> Result<Image, AssetError> {
        let clear: Option<[u8; 3]> = image.transparent_colour.map(|it| [it.red, it.green, it.blue]);
        let key = (self.number(&image.source), clear);
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        let file: &AssetFile = self.get(&image.source);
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

    /// The crate has no path but those that `refer` gave out.
    fn number(&self, path: &Path) -> usize {
        let number: Option<usize> = path.to_str().and_then(|text| text.parse().ok());
        number.filter(|number| *number < self.files.len()).unwrap_or_default()
    }
}

impl ResourceReader for Files {
    type Resource = Cursor<Vec<u8>>;
    type Error = AssetError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, AssetError> {
        let number: usize = self.number(path);
        let (file, depth, role) = self.files[number].clone();
        if depth > LONGEST_CHAIN {
            return Err(file.error(format_args!(
                "templates and tilesets name each other in a circle, or more than {LONGEST_CHAIN} deep"
            )));
        }
        self.opened.push(number);
        let screened =
            screen(&file, role, &mut |relative, role| self.refer(number, relative, role));
        screened.map(Cursor::new).map_err(|error| file.mistaken_for(role).unwrap_or(error))
    }
}
