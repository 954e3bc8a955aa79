//! A font's file as a list of tags with attributes, which both of its forms are.

use std::fmt::Display;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use crate::Error;
use crate::asset::AssetFile;

/// No character's number is higher, and no length should be.
const LARGEST: f64 = u32::MAX as f64;

pub struct Record<'a> {
    file: &'a AssetFile,
    line: usize,
    pub tag: String,
    attributes: Vec<(String, String)>,
}

impl Record<'_> {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, key: &str) -> Result<f64, Error> {
        let text = self.text(key).ok_or_else(|| self.error(format_args!("has no `{key}`")))?;
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
        number.ok_or_else(|| self.error(format_args!("has {text:?} for the number `{key}`")))
    }

    pub fn number_or(&self, key: &str, usual: f64) -> Result<f64, Error> {
        self.text(key).map_or(Ok(usual), |_| self.number(key))
    }

    pub fn error(&self, fault: impl Display) -> Error {
        self.file.error(format_args!("the `{}` in line {} {fault}", self.tag, self.line))
    }
}

/// Gives `None` if the text is no bitmap font.
pub fn parse<'a>(file: &'a AssetFile, text: &str) -> Option<Result<Vec<Record<'a>>, Error>> {
    match text.split_whitespace().next()? {
        "info" | "common" => Some(of_lines(file, text)),
        start if start.starts_with('<') && text.contains("<common") => Some(of_xml(file, text)),
        _ => None,
    }
}

fn of_lines<'a>(file: &'a AssetFile, text: &str) -> Result<Vec<Record<'a>>, Error> {
    let mut records: Vec<Record<'a>> = Vec::new();
    for (line, content) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let Some((tag, mut rest)) = content.trim().split_once(char::is_whitespace) else {
            continue;
        };
        let mut attributes: Vec<(String, String)> = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = split_value(after.trim_start());
            let key = key.split_whitespace().next_back().unwrap_or_default();
            attributes.push((key.to_owned(), value.to_owned()));
        }
        records.push(Record { file, line, tag: tag.to_owned(), attributes });
    }
    // The count is often a little off, so it shows only together with a broken last line.
    let stated = records.iter().find(|it| it.tag == "chars").and_then(|it| it.number("count").ok());
    let found = records.iter().filter(|it| it.tag == "char").count();
    let is_broken =
        !text.ends_with(['\n', '\r']) && records.last().is_some_and(|it| it.tag == "char");
    match stated {
        Some(stated) if is_broken && (found as f64) < stated => {
            Err(file.error(format_args!("it is cut short after {found} of {stated} characters")))
        }
        _ => Ok(records),
    }
}

/// The value at the start, and the rest. Nothing is escaped, so only a space ends a quotation.
fn split_value(text: &str) -> (&str, &str) {
    match text.strip_prefix('"') {
        Some(quoted) => (quoted.split_once("\" ").or_else(|| quoted.split_once("\"\t")))
            .unwrap_or((quoted.strip_suffix('"').unwrap_or(quoted), "")),
        None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    }
}

fn of_xml<'a>(file: &'a AssetFile, text: &str) -> Result<Vec<Record<'a>>, Error> {
    let (mut reader, mut records) = (Reader::from_str(text), Vec::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let position = reader.buffer_position() as usize;
        let passed = text.as_bytes().get(counted..position).unwrap_or_default();
        (line, counted) = (line + passed.iter().filter(|it| **it == b'\n').count(), position);
        let element = match event {
            Ok(Event::Start(element) | Event::Empty(element)) => element,
            Ok(Event::End(end)) if end.name().as_ref() == b"font" => return Ok(records),
            Ok(Event::Eof) => return Err(file.error("it is cut short before `</font>`")),
            Ok(_) => continue,
            Err(fault) => return Err(file.error(format_args!("line {line} is no XML: {fault}"))),
        };
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes: Vec<(String, String)> = Vec::new();
        for attribute in element.attributes().with_checks(false).flatten() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_or_else(|_| name(&attribute.value), String::from);
            attributes.push((name(attribute.key.as_ref()), value));
        }
        records.push(Record { file, line, tag: name(element.name().as_ref()), attributes });
    }
}
