//! Reading `.ftl` files.

use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile};
use flipstage_core::state::{State, Visitor, hash};
use fluent_bundle::FluentResource;

use crate::argument::DECIMALS;
use crate::catalog::long_number;

/// The parser recurses into brackets, so no more than these may be open.
const DEEPEST: usize = 100;

/// The messages of one `.ftl` file. It is an [`Asset`], which [`Translations`](crate::Translations)
/// are made of. A syntax error is refused with its line.
#[derive(Clone)]
pub struct FluentFile {
    pub(crate) name: Arc<str>,
    pub(crate) resource: Arc<FluentResource>,
    digest: u64,
}

impl FluentFile {
    /// The file and the line, for a part of its own text.
    pub(crate) fn place_of(&self, part: &str) -> String {
        format!("line {} of `{}`", line_of(self.resource.source(), part), self.name)
    }
}

impl Asset for FluentFile {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        let source = file.text()?.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(line) = too_deep(&source) {
            return Err(file.error(format_args!("line {line} has over {DEEPEST} open brackets")));
        }
        let digest = hash(&source);
        let resource = FluentResource::try_new(source).map_err(|(resource, errors)| {
            // An open bracket is noticed only in the next entry, which is not at fault.
            let (source, error) = (resource.source(), &errors[0]);
            let entry = error.slice.clone().unwrap_or(error.pos.clone());
            let line =
                line_at(source, error.pos.start.min(entry.end.saturating_sub(1)).max(entry.start));
            let words = source.lines().nth(line - 1).unwrap_or_default();
            let words: String = words.chars().take(60).collect();
            file.error(format_args!("line {line}, {words:?}, is not valid Fluent: {error}"))
        })?;
        if let Some(number) = long_number(&resource) {
            let line = line_of(resource.source(), number);
            return Err(file.error(format_args!(
                "line {line} has a number with over {DECIMALS} decimals: shorten it, or write it as text"
            )));
        }
        Ok(Self { name: file.name().into(), resource: Arc::new(resource), digest })
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.resource, &other.resource)
    }
}

impl PartialEq for FluentFile {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl State for FluentFile {
    fn visit(&self, visitor: &mut Visitor) {
        self.digest.visit(visitor);
    }
}

impl fmt::Debug for FluentFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FluentFile({:?})", self.name)
    }
}

fn line_of(source: &str, part: &str) -> usize {
    line_at(source, part.as_ptr().addr().saturating_sub(source.as_ptr().addr()))
}

fn line_at(source: &str, at: usize) -> usize {
    1 + source.bytes().take(at).filter(|byte| *byte == b'\n').count()
}

/// The number of the first line at which an entry has too many open brackets.
fn too_deep(source: &str) -> Option<usize> {
    let mut depth: usize = 0;
    let is_too_deep = |line: &str| {
        if line.starts_with(|it: char| it.is_ascii_alphabetic()) && line.contains('=') {
            depth = 0;
        }
        line.bytes().any(|byte| {
            match byte {
                b'{' | b'(' => depth += 1,
                b'}' | b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > DEEPEST
        })
    };
    source.lines().position(is_too_deep).map(|index| index + 1)
}
