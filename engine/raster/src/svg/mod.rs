//! SVG files. usvg resolves one into a tree of paths, and the parts of `canvas` draw that, at any size.

mod filter;
mod render;
mod style;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DAffine2, DVec2};
use quick_xml::events::Event;
use usvg::roxmltree::{Document, Node, ParsingOptions};
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::compositor::Area;
use crate::image::Image;
use crate::size::check_size;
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
        let pictures = embedded.iter().map(|bytes| Ok((Arc::as_ptr(bytes).addr(), decode(bytes)?)));
        let pictures: Pictures = pictures.collect::<Result<_, Error>>()?;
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
fn parse(text: &str) -> Result<(Tree, Vec<Arc<Vec<u8>>>), Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit(format!(
            "it has {} bytes, but the most is {MAX_BYTES}",
            text.len()
        )));
    }
    check_nesting(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(corrupt)?;
    check_content(&document)?;
    let (embedded, usual) = (Mutex::new(Vec::new()), ImageHrefResolver::default_data_resolver());
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|mime, bytes, options, resolvers| {
            embedded.lock().unwrap_or_else(PoisonError::into_inner).push(bytes.clone());
            // The kind tells usvg where to find the size. A drawing inside is decoded as any picture.
            match usual(mime, bytes.clone(), options, resolvers) {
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

/// Counts tags, before a parser has to follow them.
fn check_nesting(text: &str) -> Result<(), Error> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
    while depth <= MAX_DEPTH {
        match reader.read_event().map_err(corrupt)? {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            // Its entities may hold tags.
            Event::DocType(rules) if rules.iter().filter(|it| **it == b'<').count() > MAX_DEPTH => {
                return Err(too_deep("declarations in its DOCTYPE"));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
    Err(too_deep("elements within each other"))
}

/// Refuses what usvg would leave out without a word, or follow for too long.
fn check_content(document: &Document<'_>) -> Result<(), Error> {
    for node in document.descendants().filter(Node::is_element) {
        let link =
            node.attributes().find(|it| it.name() == "href").map_or("", |it| it.value().trim());
        let has_words = || {
            node.descendants()
                .any(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()))
        };
        let (what, advice) = match node.tag_name().name() {
            "text" if has_words() => ("text".into(), "convert the text to paths"),
            "image" if link.starts_with("data:image/svg") => {
                ("another SVG file".into(), "import its shapes")
            }
            "image" if !link.is_empty() && !link.starts_with("data:") => {
                (format!("a link to the picture `{link}`"), "embed the picture")
            }
            _ => continue,
        };
        if !node.ancestors().any(is_hidden) {
            let line = document.text_pos_at(node.range().start).row;
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("line {line} has {what}: {advice}"),
            ));
        }
    }
    check_references(document)
}

/// Finds the longest chain of `url(#id)` and `href="#id"`, by taking away one link in each round.
/// Loops, which usvg cuts, are left over, and no way through them is longer than their number.
fn check_references(document: &Document<'_>) -> Result<(), Error> {
    const FOLLOWED: [&str; 5] = ["clipPath", "filter", "marker", "mask", "pattern"];
    let targets = document.descendants().filter(|it| FOLLOWED.contains(&it.tag_name().name()));
    let mut links: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (id, target) in targets.filter_map(|it| Some((it.attribute("id")?, it))) {
        let values = target.descendants().flat_map(|it| it.attributes()).map(|it| it.value());
        let named = values
            .flat_map(|it| it.split('#').skip(1))
            .filter_map(|it| it.split([')', '"', '\'']).next());
        links.insert(id, named.filter(|named| *named != id).collect());
    }
    for _ in 0..MAX_DEPTH / 4 {
        let ends: Vec<&str> = links
            .iter()
            .filter(|it| !it.1.iter().any(|to| links.contains_key(to)))
            .map(|it| *it.0)
            .collect();
        ends.into_iter().for_each(|end| _ = links.remove(end));
    }
    match links.keys().next().filter(|_| links.len() > MAX_DEPTH / 4) {
        None => Ok(()),
        Some(id) => Err(Error::limit(format!(
            "`#{id}` leads to a chain of more than {} masks, clips, patterns or markers",
            MAX_DEPTH / 2
        ))),
    }
}

fn is_hidden(node: Node<'_, '_>) -> bool {
    let style = node.attribute("style").unwrap_or_default().replace(' ', "");
    node.attribute("display") == Some("none") || style.contains("display:none")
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
