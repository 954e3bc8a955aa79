//! What is refused before usvg sees it.

use std::collections::{BTreeMap, BTreeSet};

use flipstage_state::{Error, ErrorKind};
use quick_xml::events::Event;
use usvg::roxmltree::{Document, Node};

use super::{MAX_DEPTH, corrupt, too_deep};

/// Counts tags, before a parser has to follow them.
pub fn check_nesting(text: &str) -> Result<(), Error> {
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

/// Refuses what usvg would leave out without a word, draw differently on another platform, or
/// follow for too long.
pub fn check_content(document: &Document<'_>) -> Result<(), Error> {
    let texts =
        document.descendants().filter(|it| it.has_tag_name("style")).flat_map(|it| it.children());
    let css = texts.filter_map(|it| it.text()).collect::<String>().replace(char::is_whitespace, "");
    let hiding = css
        .split('}')
        .filter_map(|rule| rule.split_once('{'))
        .filter(|it| it.1.contains("display:none"));
    let hiding: BTreeSet<&str> =
        hiding.flat_map(|it| it.0.split(',')).filter_map(|it| it.strip_prefix('.')).collect();
    let named: BTreeSet<&str> = named_in(document.root()).chain(ids_in(&css)).collect();
    for node in document.descendants() {
        let Some(fault) = fault(node) else { continue };
        let is_named =
            |node: &Node<'_, '_>| node.attribute("id").is_some_and(|id| named.contains(id));
        let is_spare =
            |node: Node<'_, '_>| ["defs", "marker", "symbol"].contains(&node.tag_name().name());
        let is_unused = node.ancestors().take_while(|it| !is_named(it)).any(is_spare);
        if !is_unused && !node.ancestors().any(|it| is_hidden(it, &hiding)) {
            let line = document.text_pos_at(node.range().start).row;
            return Err(Error::new(ErrorKind::Unsupported, format!("line {line} has {fault}")));
        }
    }
    check_references(document)
}

/// What an element is, and what to do about it.
fn fault(node: Node<'_, '_>) -> Option<String> {
    let link = node.attributes().find(|it| it.name() == "href").map_or("", |it| it.value().trim());
    let words = || node.descendants().filter(Node::is_text).filter_map(|it| it.text());
    let is_conic =
        |it: Node<'_, '_>| it.attribute("style").is_some_and(|it| it.contains("conic-gradient"));
    Some(match node.tag_name().name() {
        "text" | "flowRoot" if words().any(|it| !it.trim().is_empty()) => {
            "text: convert the text to paths".into()
        }
        "foreignObject"
            if !node.parent().is_some_and(|it| it.has_tag_name("switch"))
                && (words().any(|it| !it.trim().is_empty())
                    || node.descendants().any(is_conic)) =>
        {
            "HTML, as for a label or an angular gradient: convert it to paths or to a picture"
                .into()
        }
        "use" if !link.is_empty() && !link.starts_with('#') => {
            format!("a link to `{link}`: copy its shapes into this file")
        }
        // usvg turns it with the system's trigonometry, in `f32`.
        "marker" if node.attribute("orient").is_some_and(|it| it.trim().parse() != Ok(0.0)) => {
            "a marker that turns, such as an arrowhead: convert the stroke to a path".into()
        }
        "image" if link.starts_with("data:image/svg") => {
            "another SVG file: import its shapes".into()
        }
        "image" if !link.is_empty() && !link.starts_with("data:") => {
            format!("a link to the picture `{link}`: embed the picture")
        }
        _ => return None,
    })
}

fn is_hidden(node: Node<'_, '_>, hiding_classes: &BTreeSet<&str>) -> bool {
    let [style, classes] = ["style", "class"].map(|key| node.attribute(key).unwrap_or_default());
    node.attribute("display") == Some("none")
        || style.replace(' ', "").contains("display:none")
        || classes.split_whitespace().any(|class| hiding_classes.contains(class))
}

/// The ids that an element and its descendants refer to.
fn named_in<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    node.descendants().flat_map(|it| it.attributes()).flat_map(|it| ids_in(it.value()))
}

fn ids_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('#').skip(1).filter_map(|it| it.split([')', '"', '\'']).next())
}

/// Finds the longest chain of `url(#id)` and `href="#id"`, by taking away one link in each round.
/// Loops, which usvg cuts, are left over, and no way through them is longer than their number.
fn check_references(document: &Document<'_>) -> Result<(), Error> {
    const FOLLOWED: [&str; 5] = ["clipPath", "filter", "marker", "mask", "pattern"];
    let targets = document.descendants().filter(|it| FOLLOWED.contains(&it.tag_name().name()));
    let mut links: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (id, target) in targets.filter_map(|it| Some((it.attribute("id")?, it))) {
        links.insert(id, named_in(target).filter(|named| *named != id).collect());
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
