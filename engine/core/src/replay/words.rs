//! Reading one line of a replay, word by word.

use std::str::{FromStr, SplitWhitespace};

use super::text::quoted;
use crate::input::PadEvent;
use crate::math::{Vec2, vec2};
use crate::{Error, ErrorKind};

/// What is left of a line, and the whole of it.
pub(super) struct Words<'a>(pub SplitWhitespace<'a>, &'a str);

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        Self(line.split('#').next().unwrap_or_default().split_whitespace(), line)
    }

    pub fn next(&mut self, what: &str) -> Result<&'a str, Error> {
        self.0.next().ok_or_else(|| invalid(format!("expected {what}, but the line ends")))
    }

    pub fn is_next(&self, word: &str) -> bool {
        self.0.clone().next().is_some_and(|next| next.eq_ignore_ascii_case(word))
    }

    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T, Error> {
        let word = self.next(what)?;
        word.parse().map_err(|_| unexpected(what, word))
    }

    pub fn position(&mut self) -> Result<Vec2, Error> {
        Ok(vec2(self.number("a number for x")?, self.number("a number for y")?))
    }

    pub fn axis(&mut self) -> Result<PadEvent, Error> {
        Ok(PadEvent::Axis(self.next("an axis")?.parse()?, self.number("a value")?))
    }

    pub fn switch(&mut self) -> Result<bool, Error> {
        let what = "`on` or `off`";
        let word = self.next(what)?;
        let place = ["off", "on"].iter().position(|it| it.eq_ignore_ascii_case(word));
        place.map(|place| place == 1).ok_or_else(|| unexpected(what, word))
    }

    /// A JSON string, which may hold a `#`, and whose spaces matter.
    pub fn text(&mut self) -> Result<String, Error> {
        let what = "a text in double quotes, as JSON writes it";
        let word = self.next(what)?;
        let start = self.1.find('"').filter(|_| word.starts_with('"'));
        let rest = &self.1[start.ok_or_else(|| unexpected(what, word))?..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let text = values.next().and_then(Result::ok).ok_or_else(|| unexpected(what, rest))?;
        *self = Self::of(&rest[values.byte_offset()..]);
        Ok(text)
    }

    pub fn hash(&mut self, label: &str) -> Result<u64, Error> {
        let (what, digits) = (format!("`{label}`"), "a hash in hexadecimal");
        match self.next(&what)? {
            word if word.eq_ignore_ascii_case(label) => {
                let word = self.next(digits)?;
                u64::from_str_radix(word, 16).map_err(|_| unexpected(digits, word))
            }
            word => Err(unexpected(&what, word)),
        }
    }

    pub fn rest(&mut self) -> String {
        self.0.by_ref().collect::<Vec<_>>().join(" ")
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.0.next().map_or(Ok(()), |word| {
            Err(invalid(format!(
                "{} is one word too many: give each event a line, and start a comment with `#`",
                quoted(word)
            )))
        })
    }
}

pub(super) fn unexpected(what: &str, word: &str) -> Error {
    invalid(format!("expected {what}, but found {}", quoted(word)))
}

pub(super) fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
