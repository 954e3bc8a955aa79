//! Writing a message out.
//!
//! Fluent's own library is not used for this. It has wrong plural rules for Arabic, Lithuanian and
//! others, rounds large integers, and takes a term and a message of one name for the same.

use flipstage_core::Error;
use flipstage_core::draw::Text;
use fluent_syntax::ast::{
    CallArguments, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;

use crate::argument::Value;
use crate::catalog::{Language, full_id};
use crate::fault::note;

/// How many times one message may use others, which ends a circle of them too.
const MOST_REFERENCES: usize = 100;

type Arguments<'a> = [(&'a str, Value)];

pub(crate) struct Writer<'a> {
    pub language: &'a Language,
    /// That of the message that was asked for.
    pub id: &'a str,
    pub references: usize,
}

impl Writer<'_> {
    pub fn pattern(&mut self, pattern: &Pattern<String>, given: &Arguments<'_>) -> String {
        let piece = |element: &PatternElement<String>| match element {
            PatternElement::TextElement { value } => closed(value),
            PatternElement::Placeable { expression } => match self.expression(expression, given) {
                Value::Plain(words) => isolated(&words, self.language.is_right_to_left),
                Value::Markup(words) => words,
                Value::Number { digits, .. } => digits.to_string(),
            },
        };
        pattern.elements.iter().map(piece).collect()
    }

    fn expression(&mut self, expression: &Expression<String>, given: &Arguments<'_>) -> Value {
        let (value, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, given),
            Expression::Select { selector, variants } => (self.inline(selector, given), variants),
        };
        let chosen = variants.iter().find(|variant| self.matches(&value, &variant.key));
        let chosen = chosen.or_else(|| variants.iter().find(|variant| variant.default));
        Value::Markup(chosen.map(|it| self.pattern(&it.value, given)).unwrap_or_default())
    }

    fn matches(&self, value: &Value, key: &VariantKey<String>) -> bool {
        match (value, key) {
            (Value::Number { digits, is_ordinal }, VariantKey::Identifier { name }) => {
                self.language.plural_form(digits, *is_ordinal) == name
            }
            (Value::Number { digits, .. }, VariantKey::NumberLiteral { value }) => {
                let shortest = |it: fixed_decimal::Decimal| {
                    (it.sign, it.absolute.trimmed_start().trimmed_end())
                };
                value.parse().is_ok_and(|key| shortest(key) == shortest(digits.clone()))
            }
            (Value::Plain(words) | Value::Markup(words), VariantKey::Identifier { name }) => {
                words == name
            }
            _ => false,
        }
    }

    /// What is missing shows in braces. The catalog and the caller report that.
    fn inline(&mut self, inline: &InlineExpression<String>, given: &Arguments<'_>) -> Value {
        match inline {
            InlineExpression::StringLiteral { value } => {
                Value::Markup(unescape_unicode_to_string(value).into())
            }
            InlineExpression::NumberLiteral { value } => Value::number(value),
            InlineExpression::VariableReference { id } => {
                let value = given.iter().find(|(name, _)| *name == id.name);
                value.map_or_else(|| missing(&format!("${}", id.name)), |it| it.1.clone())
            }
            InlineExpression::MessageReference { id, attribute } => {
                self.follow(&full_id("", id, attribute.as_ref()), given)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let own = arguments.as_ref().map(|it| self.named(it, given)).unwrap_or_default();
                self.follow(&full_id("-", id, attribute.as_ref()), &own)
            }
            InlineExpression::FunctionReference { id, arguments } => {
                let first = arguments.positional.first().filter(|_| id.name == "NUMBER");
                let value = first.map(|it| self.inline(it, given));
                let number =
                    value.clone().and_then(|it| it.with_options(&self.named(arguments, given)));
                number.unwrap_or_else(|| {
                    self.fail(&format!("its `{}` is given no number", id.name));
                    value.unwrap_or_else(|| missing(&format!("{}()", id.name)))
                })
            }
            InlineExpression::Placeable { expression } => self.expression(expression, given),
        }
    }

    fn named<'c>(
        &mut self,
        call: &'c CallArguments<String>,
        given: &Arguments<'_>,
    ) -> Vec<(&'c str, Value)> {
        call.named.iter().map(|it| (it.name.name.as_str(), self.inline(&it.value, given))).collect()
    }

    fn follow(&mut self, id: &str, given: &Arguments<'_>) -> Value {
        self.references += 1;
        if self.references > MOST_REFERENCES {
            self.fail(&format!("it uses itself, or others over {MOST_REFERENCES} times"));
            return missing(id);
        }
        let pattern = self.language.entry(id);
        pattern.map_or_else(|| missing(id), |it| Value::Markup(self.pattern(it, given)))
    }

    fn fail(&self, cause: &str) {
        let (id, tag) = (self.id, &self.language.tag);
        note(|| Error::invalid(format!("the message `{id}` in `{tag}` fails: {cause}")));
    }
}

fn missing(name: &str) -> Value {
    Value::Markup(format!("{{{name}}}"))
}

/// A piece of a message, written so that an argument after it finishes no tag, as in `<{ $name }>`.
fn closed(piece: &str) -> String {
    let is_unfinished = |at: &usize| !piece[*at..].contains(['>', ' ']);
    let (before, tag) =
        piece.split_at(piece.rfind('<').filter(is_unfinished).unwrap_or(piece.len()));
    before.to_owned() + &Text::escape(tag)
}

/// A string, written so that it holds no tag, and so that its direction does not disturb the
/// message's. Most strings need neither, and stay as they are.
fn isolated(words: &str, is_right_to_left: bool) -> String {
    let is_against = |it: char| match it {
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        '\u{590}'..='\u{8ff}'
        | '\u{200f}'
        | '\u{fb1d}'..='\u{fdff}'
        | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}'
        | '\u{1e800}'..='\u{1efff}' => !is_right_to_left,
        _ => is_right_to_left && it.is_alphabetic(),
    };
    let words = Text::escape(words);
    if words.contains(is_against) { format!("\u{2068}{words}\u{2069}") } else { words }
}
