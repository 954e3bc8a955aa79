//! [`State`] for the standard library's types whose contents and order are the same on every run.
//!
//! Each impl is `do_not_recommend`, or the compiler would bury our advice under a list of them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::marker::PhantomData;
use std::mem::needs_drop;
use std::num::{self, Saturating, Wrapping};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use crate::same;
use crate::visitor::{State, Token, Visitor};

/// Implements `State` for each listed type, with the generics in brackets and one shared body. A
/// second body tells whether two are the same.
macro_rules! state {
    ($([$($generics:tt)*] $type:ty),+ => |$value:pat_param, $visitor:ident| $body:expr) => {
        state!($([$($generics)*] $type),+ => |$value, $visitor| $body, {});
    };
    ($([$($generics:tt)*] $type:ty),+ => |$value:pat_param, $visitor:ident| $body:expr,
        |$one:ident, $other:ident| $is_same:expr) => {
        state!($([$($generics)*] $type),+ => |$value, $visitor| $body, {
            #[inline]
            fn is_same_as(&self, $other: &Self) -> bool {
                let $one = self;
                $is_same
            }
        });
    };
    ($([$($generics:tt)*] $type:ty),+ => |$value:pat_param, $visitor:ident| $body:expr, $more:tt) => {
        $(state!(@one [$($generics)*] $type, $value, $visitor, $body, $more);)+
    };
    (@one [$($generics:tt)*] $type:ty, $value:pat_param, $visitor:ident, $body:expr, {$($more:tt)*}) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> State for $type {
            fn visit(&self, $visitor: &mut Visitor) {
                let $value = self;
                $body
            }

            $($more)*
        }
    };
}
pub(crate) use state;

state!([] (), [T: ?Sized] PhantomData<T> => |_, visitor| visitor.null());
state!([] bool => |value, visitor| visitor.token(Token::Bool(*value)), |a, b| a == b);
state!([] f32 => |value, visitor| visitor.token(Token::F32(*value)), |a, b| {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
});
state!([] f64 => |value, visitor| visitor.token(Token::F64(*value)), |a, b| {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
});
state!([] str => |value, visitor| visitor.token(Token::Text(value)), {
    fn as_plain_text(&self) -> Option<&str> {
        Some(self)
    }
});
state!([] String => |value, visitor| visitor.token(Token::Text(value)), |a, b| a == b);
state!([] char => |value, visitor| visitor.token(Token::Text(value.encode_utf8(&mut [0; 4]))), |a, b| {
    a == b
});
state!([] u8, [] u16, [] u32, [] u64, [] usize => |value, visitor| {
    visitor.token(Token::Integer { negative: false, magnitude: *value as u128 })
}, |a, b| a == b);
state!([] i8, [] i16, [] i32, [] i64, [] isize => |value, visitor| {
    visitor.token(Token::Integer { negative: *value < 0, magnitude: value.unsigned_abs() as u128 })
}, |a, b| a == b);
state!([] u128 => |value, visitor| visitor.token(Token::Integer { negative: false, magnitude: *value }));
state!([] i128 => |value, visitor| {
    visitor.token(Token::Integer { negative: *value < 0, magnitude: value.unsigned_abs() })
});
state!(
    [] num::NonZeroU8, [] num::NonZeroU16, [] num::NonZeroU32, [] num::NonZeroU64, [] num::NonZeroUsize,
    [] num::NonZeroI8, [] num::NonZeroI16, [] num::NonZeroI32, [] num::NonZeroI64, [] num::NonZeroIsize
    => |value, visitor| value.get().visit(visitor)
);
state!([T: State] Wrapping<T>, [T: State] Saturating<T> => |value, visitor| value.0.visit(visitor));
state!(
    [T: State + ?Sized] &T, [T: State + ToOwned + ?Sized] Cow<'_, T>
    => |value, visitor| T::visit(value, visitor), |a, b| same::<T>(a, b)
);
state!([T: State + ?Sized] Box<T> => |value, visitor| {
    visitor.weigh(size_of_val(&**value));
    T::visit(value, visitor)
}, |a, b| same::<T>(a, b));
state!([T: State + ?Sized] Arc<T> => |value, visitor| match visitor.is_weighing() {
    true => visitor.weigh_shared(value, |inside| T::visit(value, inside)),
    false => T::visit(value, visitor),
}, |a, b| same::<T>(a, b));
state!([T: State] [T] => |items, visitor| list::<T>(items, 0, visitor));
state!([T: State, const N: usize] [T; N] => |items, visitor| list::<T>(items, 0, visitor), |a, b| {
    are_same(a.iter(), b.iter())
});
state!([T: State] Vec<T>, [T: State] VecDeque<T> => |items, visitor| {
    list::<T>(items, items.len(), visitor)
}, |a, b| are_same(a.iter(), b.iter()));
// The nodes of a tree are about half full.
state!([T: State] BTreeSet<T> => |items, visitor| list::<T>(items, 2 * items.len(), visitor));
state!([K: State, V: State] BTreeMap<K, V> => |items, visitor| {
    list::<(K, V)>(items, 2 * items.len(), visitor)
}, |a, b| are_same(a.keys(), b.keys()) && are_same(a.values(), b.values()));

fn are_same<'a, T: State + 'a, I: ExactSizeIterator<Item = &'a T>>(one: I, other: I) -> bool {
    one.len() == other.len() && one.zip(other).all(|(one, other)| one.is_same_as(other))
}

/// The container has memory of its own for so many of `T`.
fn list<T>(items: impl IntoIterator<Item: State>, room: usize, visitor: &mut Visitor) {
    visitor.weigh(room * size_of::<T>());
    if needs_drop::<T>() || !visitor.is_weighing() {
        visitor.list(|list| items.into_iter().for_each(|item| item.visit(list)));
    }
}

state!([T: State] Option<T> => |option, visitor| match option {
    Some(value) => {
        visitor.token(Token::Present);
        value.visit(visitor);
    }
    None => visitor.null(),
}, |a, b| are_same(a.iter(), b.iter()));
state!([T: State, E: State] Result<T, E> => |result, visitor| match result {
    Ok(value) => visitor.variant("Ok", |data| value.visit(data)),
    Err(error) => visitor.variant("Err", |data| error.visit(data)),
});
state!([T: State] Range<T> => |range, visitor| visitor.record(|fields| {
    fields.field("start", &range.start).field("end", &range.end);
}));
state!([T: State] RangeInclusive<T> => |range, visitor| visitor.record(|fields| {
    fields.field("start", range.start()).field("last", range.end());
}));
state!([] Duration => |duration, visitor| visitor.record(|fields| {
    fields.field("seconds", &duration.as_secs()).field("nanoseconds", &duration.subsec_nanos());
}));

macro_rules! tuples {
    () => {};
    ($first:ident $other:ident $($rest:ident $others:ident)*) => {
        #[diagnostic::do_not_recommend]
        #[expect(non_snake_case, reason = "each value is named after its type")]
        impl<$first: State, $($rest: State),*> State for ($first, $($rest,)*) {
            fn visit(&self, visitor: &mut Visitor) {
                let ($first, $($rest,)*) = self;
                visitor.list(|list| {
                    $first.visit(list);
                    $($rest.visit(list);)*
                });
            }

            fn is_same_as(&self, ($other, $($others,)*): &Self) -> bool {
                let ($first, $($rest,)*) = self;
                $first.is_same_as($other) $(&& $rest.is_same_as($others))*
            }
        }
        tuples!($($rest $others)*);
    };
}
tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);
