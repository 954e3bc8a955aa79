//! Reading `.ftl` files.

use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile};
use flipstage_core::state::{State, Visitor, hash};
use fluent_syntax::parser::parse_runtime;

/// The parser recurses into brackets, so no more than these may be open.
const DEEPEST: usize = 100;

/// The messages of one `.ftl` file. It is an [`Asset`], which [`Translations`](crate::Translations)
/// are made of. A syntax error is refused with its line.
#[derive(Clone)]
pub struct FluentFile {
    pub(crate) name: Arc<str>,
    pub(crate) source: Arc<str>,
    digest: u64,
}

impl FluentFile {
    /// The file and the line, for a part of its own text.
    pub(crate) fn place_of(&self, part: &str) -> String {
        format!("line {} of `{}`", line_of(&self.source, part), self.name)
    }
}

impl Asset for FluentFile {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        let source = file.text()?.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(line) = too_deep(&source) {
            return Err(file.error(format_args!("line {line} has over {DEEPEST} open brackets")));
        }
        let digest = hash(&source);
        parse_runtime(&*source).map_err(|(_, errors)| {
            // An open bracket is noticed only in the next entry, which is not at fault.
            let (source, error) = (&*source, &errors[0]);
            let entry = error.slice.clone().unwrap_or(error.pos.clone());
            let line =
                line_at(source, error.pos.start.min(entry.end.saturating_sub(1)).max(entry.start));
            let words = source.lines().nth(line - 1).unwrap_or_default();
            let words: String = words.chars().take(60).collect();
            file.error(format_args!("line {line}, {words:?}, is not valid Fluent: {error}"))
        })?;
        Ok(Self { name: file.name().into(), source: source.into(), digest })
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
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

/// The number of the first line at which an entry has too many open brackets. Those in text, in
/// strings and in comments open and close nothing.
fn too_deep(source: &str) -> Option<usize> {
    // For each open bracket, whether text has begun in it: that of a variant.
    let mut open = Vec::new();
    let is_too_deep = |line: &str| {
        // After an error the parser starts afresh at such a line, and no expression has one.
        if starts_entry(line) {
            open.clear();
        }
        let mut bytes = line.bytes().filter(|_| !line.starts_with('#'));
        while let Some(byte) = bytes.next().filter(|_| open.len() <= DEEPEST) {
            match (byte, open.last_mut()) {
                (b'{', _) | (b'(', Some(false)) => open.push(false),
                (b'}', _) | (b')', Some(false)) => _ = open.pop(),
                (b'[', Some(is_text)) => *is_text = true,
                (b'"', Some(false)) => skip_string(&mut bytes),
                _ => {}
            }
        }
        open.len() > DEEPEST
    };
    source.lines().position(is_too_deep).map(|index| index + 1)
}

fn starts_entry(line: &str) -> bool {
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '-' || it == '_';
    let rest = line.trim_start_matches(is_in_name);
    rest.len() < line.len() && rest.trim_start_matches(' ').starts_with('=')
}

fn skip_string(bytes: &mut impl Iterator<Item = u8>) {
    while let Some(byte) = bytes.next().filter(|byte| *byte != b'"') {
        if byte == b'\\' {
            bytes.next();
        }
    }
}
