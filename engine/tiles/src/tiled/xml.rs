//! From a file's XML to its tree.

use std::rc::Rc;

use flipstage_core::asset::AssetFile;
use flipstage_core::{Error, ErrorKind};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::{Element, Place};

/// All that walks the tree may then recurse.
const DEEPEST: usize = 64;

pub(super) fn parse(file: &AssetFile, text: &str, root: &str) -> Result<Element, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let breaks: Vec<u64> = text.match_indices('\n').map(|(at, _)| at as u64).collect();
    let line_at = |position: u64| 1 + breaks.partition_point(|at| *at < position);
    let file = Rc::new(file.clone());
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let line = line_at(reader.buffer_position());
        let damaged = |line, cause: quick_xml::Error| file.error(format!("line {line}: {cause}"));
        let event = reader.read_event();
        match (event.map_err(|it| damaged(line_at(reader.error_position()), it))?, open.last_mut())
        {
            (Event::Start(start), _) => {
                let new = element(&start, &file, line).map_err(|cause| damaged(line, cause))?;
                if open.is_empty() && new.name != root {
                    return Err(new.error(format!("it begins with <{}>, not <{root}>", new.name)));
                }
                if open.len() >= DEEPEST {
                    return Err(new
                        .error(format!("elements lie more than {DEEPEST} deep"))
                        .of_kind(ErrorKind::Limit));
                }
                open.push(new);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                // There may be millions, so each is kept as no more than its number.
                (Some(cell), Some(data))
                    if cell.name == "tile" && matches!(&*data.name, "data" | "chunk") =>
                {
                    data.listed.push(cell.whole("gid", Some(0))?);
                }
                (child, Some(parent)) => parent.children.extend(child),
                (root, None) => return root.ok_or_else(|| file.error("it holds no XML or JSON")),
            },
            (Event::Text(text), Some(parent)) => parent.text += &String::from_utf8_lossy(&text),
            (Event::CData(text), Some(parent)) => parent.text += &String::from_utf8_lossy(&text),
            (Event::GeneralRef(name), Some(parent)) => {
                let written = format!("&{};", String::from_utf8_lossy(&name));
                parent.text += &unescape(&written).map_err(|cause| damaged(line, cause.into()))?;
            }
            (Event::Eof, Some(_)) => return Err(file.error("its XML is cut short")),
            (Event::Eof, None) => return Err(file.error("it holds no XML or JSON")),
            _ => {}
        }
    }
}

fn element(
    start: &BytesStart<'_>,
    file: &Rc<AssetFile>,
    line: usize,
) -> quick_xml::Result<Element> {
    let name = String::from_utf8_lossy(start.local_name().into_inner());
    let attributes = start.attributes().map(|attribute| {
        let attribute = attribute?;
        let key = String::from_utf8_lossy(attribute.key.local_name().as_ref()).into_owned();
        Ok((key, attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned()))
    });
    let attributes = attributes.collect::<quick_xml::Result<_>>()?;
    Ok(Element { attributes, ..Element::new(&name, file, Place::Line(line)) })
}
