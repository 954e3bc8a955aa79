//! A described value as an owned tree.

use crate::visitor::{Sink, State, Token, Visitor};

/// The description of a [`State`] value as a tree, for dumps and differences.
///
/// It prints as JSON: on one line with `{}`, indented with `{:#}`. JSON has no NaN or infinity,
/// so those print as the strings `"NaN"`, `"inf"` and `"-inf"`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `()`, `None` or a marker.
    Null,
    /// A `bool`.
    Bool(bool),
    /// An integer of any type that is zero or more.
    Unsigned(u128),
    /// An integer below zero.
    Negative(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A string, a character, or the name of an enum variant without data.
    Text(String),
    /// A sequence, a tuple, or the entries of a map.
    List(Vec<Value>),
    /// Named fields in their declared order, or one enum variant with its data.
    Record(Vec<(String, Value)>),
}

impl Value {
    /// Describes `value`.
    pub fn of(value: &(impl State + ?Sized)) -> Self {
        let mut visitor = Visitor { sink: Sink::Tree(ValueBuilder::default()) };
        value.visit(&mut visitor);
        match visitor.sink {
            Sink::Tree(builder) => builder.finish(),
            _ => unreachable!("a visitor keeps its sink"),
        }
    }

    /// The field `name` of a record, or `None` if this is no record or lacks it.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let Value::Record(fields) = self else { return None };
        fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }
}

/// A list or record that is still being filled.
struct Open {
    field: String,
    value: Value,
}

#[derive(Default)]
pub(crate) struct ValueBuilder {
    open: Vec<Open>,
    /// The finished values. The last is apart, so that a lone number allocates nothing.
    earlier: Vec<Value>,
    last: Option<Value>,
}

impl ValueBuilder {
    pub(crate) fn push(&mut self, token: Token<'_>) {
        match token {
            Token::Null => self.add(Value::Null),
            Token::Bool(value) => self.add(Value::Bool(value)),
            Token::Integer { negative: false, magnitude } => self.add(Value::Unsigned(magnitude)),
            Token::Integer { negative: true, magnitude } => {
                self.add(Value::Negative((magnitude as i128).wrapping_neg()));
            }
            Token::F32(value) => self.add(Value::F32(value)),
            Token::F64(value) => self.add(Value::F64(value)),
            Token::Text(text) => self.add(Value::Text(text.into())),
            Token::Record => self.begin("", Value::Record(Vec::new())),
            Token::List => self.begin("", Value::List(Vec::new())),
            Token::Variant(name) => self.begin(name, Value::Record(Vec::new())),
            Token::Field(name) => {
                self.open.last_mut().expect("a record is open").field = name.into()
            }
            Token::End => {
                let closed = self.open.pop().expect("every End has its beginning");
                self.add(closed.value);
            }
            Token::Present | Token::Skipped | Token::Shared(_) | Token::Code(_) => {}
        }
    }

    fn begin(&mut self, field: &str, value: Value) {
        self.open.push(Open { field: field.into(), value });
    }

    fn add(&mut self, value: Value) {
        let Some(open) = self.open.last_mut() else {
            return self.earlier.extend(self.last.replace(value));
        };
        match &mut open.value {
            Value::List(items) => items.push(value),
            Value::Record(fields) => fields.push((std::mem::take(&mut open.field), value)),
            _ => unreachable!("only lists and records are opened"),
        }
    }

    /// A `visit` that describes nothing gives `Null`, and one that describes several gives a list.
    fn finish(mut self) -> Value {
        if self.earlier.is_empty() {
            return self.last.unwrap_or(Value::Null);
        }
        self.earlier.extend(self.last);
        Value::List(self.earlier)
    }
}
