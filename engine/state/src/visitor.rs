//! The trait, and the vocabulary in which a value describes itself.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use crate::encoding::Encoder;
use crate::scale::Scale;
use crate::value::ValueBuilder;

/// A value that can be hashed, dumped and compared the same way on every platform.
///
/// Derive it with `#[derive(State)]`; `#[derive(Component)]` includes it. On a field,
/// `#[state(skip)]` leaves the field out, and `#[state(with = f)]` describes a foreign type with
/// `fn f(&Field, &mut Visitor)`. By hand, a value describes itself to a [`Visitor`]:
///
/// ```
/// # use flipstage_state::{State, Value, Visitor};
/// struct Board {
///     cells: Vec<u8>,
///     /// Follows from the cells, so it need not be described.
///     filled: usize,
/// }
///
/// impl State for Board {
///     fn visit(&self, visitor: &mut Visitor) {
///         visitor.record(|fields| {
///             fields.field("cells", &self.cells);
///         });
///     }
/// }
///
/// let board = Board { cells: vec![0, 2], filled: 1 };
/// assert_eq!(Value::of(&board).to_string(), r#"{"cells": [0, 2]}"#);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `State`, so it cannot be hashed the same way on every run",
    label = "not `State`",
    note = "for a type of your own, add `#[derive(State)]`",
    note = "use `BTreeMap` for `HashMap`, `BTreeSet` for `HashSet`, `Timer` or a tick count for `Instant`, and a plain value for `Cell` or `Mutex`",
    note = "or mark the field `#[state(skip)]` to leave it out, or `#[state(with = f)]` to describe it yourself"
)]
pub trait State {
    /// Describes this value with exactly one call on `visitor`, or by visiting one other value.
    fn visit(&self, visitor: &mut Visitor);

    /// What [`same`](crate::same) says. The derive finds that field by field, which is many times
    /// quicker than describing both.
    #[doc(hidden)]
    fn is_same_as(&self, other: &Self) -> bool
    where
        Self: Sized,
    {
        crate::same(self, other)
    }

    /// Itself, if it is a `str`. That has no size, and so no `is_same_as` for a pointer to ask.
    #[doc(hidden)]
    fn as_plain_text(&self) -> Option<&str> {
        None
    }
}

/// Receives the description of a value. See [`State::visit`].
pub struct Visitor {
    pub(crate) sink: Sink,
}

impl Visitor {
    /// The absence of a value: `null` in a dump.
    pub fn null(&mut self) {
        self.token(Token::Null);
    }

    /// A value with named fields. The names label dumps and differences, and are not hashed.
    pub fn record(&mut self, fields: impl FnOnce(&mut Fields<'_>)) {
        self.token(Token::Record);
        fields(&mut Fields { visitor: self });
        self.token(Token::End);
    }

    /// A sequence, with an item for each value that `items` visits.
    pub fn list(&mut self, items: impl FnOnce(&mut Visitor)) {
        self.token(Token::List);
        items(self);
        self.token(Token::End);
    }

    /// An enum variant without data.
    pub fn unit_variant(&mut self, name: &str) {
        self.token(Token::Text(name));
    }

    /// An enum variant whose data is the one value that `data` visits.
    pub fn variant(&mut self, name: &str, data: impl FnOnce(&mut Visitor)) {
        self.token(Token::Variant(name));
        data(self);
        self.token(Token::End);
    }

    /// A value that dumps show and [`same`](crate::same) compares, but the hash leaves out.
    pub fn unhashed(&mut self, value: &(impl State + ?Sized)) {
        match &self.sink {
            Sink::Bytes(encoder) if encoder.is_hashing() => self.null(),
            _ => value.visit(self),
        }
    }

    /// Notes that part of this value, such as a closure, goes undescribed. It may be called beside
    /// the one describing call. [`same`](crate::same) never finds such a value equal to another.
    pub fn skipped(&mut self) {
        self.token(Token::Skipped);
    }

    /// Whether the description becomes a [`Value`](crate::Value), as for a dump or a difference. That is
    /// seldom, so it may cost more than a hash.
    pub fn is_dumping(&self) -> bool {
        matches!(self.sink, Sink::Tree(_))
    }

    /// Like [`skipped`](Self::skipped), for a shared part that never changes.
    /// [`same`](crate::same) finds it equal where both values have the very same allocation.
    pub fn shared<T: ?Sized>(&mut self, part: &Arc<T>) {
        self.token(Token::Shared(Arc::as_ptr(part).addr()));
    }

    /// Like [`shared`](Self::shared), for a function. [`same`](crate::same) also finds it equal
    /// where it is the same piece of code and captures nothing.
    pub fn function<F: 'static>(&mut self, function: &Arc<F>) {
        match size_of::<F>() {
            0 => self.token(Token::Code(TypeId::of::<F>())),
            _ => self.shared(function),
        }
    }

    /// Like [`shared`](Self::shared), for a function pointer that is cast to a number.
    pub fn function_pointer(&mut self, address: usize) {
        self.token(Token::Shared(address));
    }

    pub(crate) fn token(&mut self, token: Token<'_>) {
        match &mut self.sink {
            Sink::Bytes(encoder) => encoder.push(token),
            Sink::Tree(builder) => builder.push(token),
            Sink::Scale(scale) => scale.push(token),
        }
    }
}

impl fmt::Debug for Visitor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Visitor").finish_non_exhaustive()
    }
}

/// The fields of a [`Visitor::record`].
#[derive(Debug)]
pub struct Fields<'a> {
    visitor: &'a mut Visitor,
}

impl Fields<'_> {
    /// A field and its value.
    pub fn field(&mut self, name: &str, value: &(impl State + ?Sized)) -> &mut Self {
        value.visit(self.named(name));
        self
    }

    /// Starts a field, whose one value must be described to the returned visitor.
    pub fn named(&mut self, name: &str) -> &mut Visitor {
        self.visitor.token(Token::Field(name));
        self.visitor
    }
}

pub(crate) enum Sink {
    Bytes(Encoder),
    Tree(ValueBuilder),
    Scale(Scale),
}

/// One step of a description. `End` closes a `Record`, `List` or `Variant`.
#[derive(Clone, Copy)]
pub(crate) enum Token<'a> {
    Null,
    Bool(bool),
    /// A sign and a magnitude, so that a number is the same whichever integer type holds it.
    Integer {
        negative: bool,
        magnitude: u128,
    },
    F32(f32),
    F64(f64),
    Text(&'a str),
    Record,
    Field(&'a str),
    List,
    Variant(&'a str),
    /// The next value is inside a `Some`. Dumps ignore this.
    Present,
    End,
    Skipped,
    /// An address, which only `same` looks at.
    Shared(usize),
    /// The type of a function, which only `same` looks at.
    Code(TypeId),
}
