//! SVG files. usvg resolves one into a tree of paths, and the parts of `canvas` draw that, at any size.

mod checks;
mod filter;
mod render;
mod style;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DAffine2, DVec2};
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::compositor::Area;
use crate::image::Image;
use crate::size::{MAX_PIXELS, check_size};
use flipstage_state::{Error, ErrorKind};

/// Elements within each other, and references that are followed one from another. The parsers
/// follow both on the stack.
const MAX_DEPTH: usize = 128;

const MAX_BYTES: usize = 64 << 20;

/// The pictures inside a drawing, by the address of their bytes.
type Pictures = BTreeMap<usize, Image>;

impl Image {
    /// Reads an SVG file. `decode` reads the pictures that are embedded in it.
    #[doc(hidden)]
    pub fn from_svg(
        text: &str,
        decode: &dyn Fn(&[u8]) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        let (tree, embedded) = parse(text)?;
        let (mut pictures, mut pixels) = (Pictures::new(), 0);
        for bytes in embedded {
            let picture = decode(&bytes)?;
            pixels += picture.area().pixels();
            if pixels > MAX_PIXELS as usize {
                return Err(crate::refusal::too_many(
                    "pixels in its embedded pictures",
                    MAX_PIXELS as usize,
                ));
            }
            pictures.insert(Arc::as_ptr(&bytes).addr(), picture);
        }
        let own = DVec2::new(tree.size().width().into(), tree.size().height().into());
        let size = own.round().max(DVec2::ONE);
        check_size(size.x as u32, size.y as u32)?;
        let draw = move |transform: DAffine2, area: Area| {
            render::draw(&tree, &pictures, transform * DAffine2::from_scale(size / own), area)
        };
        let sheet = draw(DAffine2::IDENTITY, Area::of_size(size.x as u32, size.y as u32))?;
        // A checkout may change the ends of lines, which must not change a hash.
        let digest = flipstage_state::hash(&text.lines().collect::<Vec<_>>());
        Ok(Self::of_drawing(sheet, digest, Arc::new(draw)))
    }
}

/// Also gives the files of the pictures in it.
fn parse(text: &str) -> Result<(Tree, BTreeSet<Arc<Vec<u8>>>), Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit(format!(
            "it has {} bytes, but the most is {MAX_BYTES}",
            text.len()
        )));
    }
    checks::check_nesting(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(corrupt)?;
    checks::check_content(&document)?;
    let (embedded, usual) =
        (Mutex::new(BTreeSet::<Arc<Vec<u8>>>::new()), ImageHrefResolver::default_data_resolver());
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, options, resolvers| {
            // Each `use` of a picture brings a copy of its bytes.
            let mut known = embedded.lock().unwrap_or_else(PoisonError::into_inner);
            let bytes = known.get(&bytes).cloned().unwrap_or(bytes);
            known.insert(bytes.clone());
            drop(known);
            // With this type, usvg goes by the bytes. What is no picture fails when it is decoded.
            match usual("text/plain", bytes, options, resolvers) {
                Some(ImageKind::SVG(_)) | None => None,
                kind => kind,
            }
        }),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = Options { max_depth: 2 * MAX_DEPTH as u32, ..Options::default() };
    // usvg unwraps some sums that a file can make overflow.
    let convert =
        AssertUnwindSafe(|| Tree::from_xmltree(&document, &options, &Resolvers { image_href }));
    let converted = catch_unwind(convert).map_err(|_| corrupt("a size in it is out of range"))?;
    let tree = converted.map_err(|error| match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            Error::limit("it has too many elements, counting each `use` of one")
        }
        other => corrupt(other),
    })?;
    Ok((tree, embedded.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("it is not a valid SVG file ({cause})"))
}

fn too_deep(what: &str) -> Error {
    Error::limit(format!("it has more than {MAX_DEPTH} {what}, which is the limit"))
}

fn unsupported(what: &str) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("it uses {what}, which is not drawn: export it as a PNG"),
    )
}

fn wide(transform: usvg::Transform) -> DAffine2 {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(f64::from))
}
