//! The values that are put into messages, and how they are written.

use std::borrow::Cow;
use std::sync::Arc;

use flipstage_core::draw::Text;
use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentValue};

/// The most digits that a number has after its point. The plural rules overflow on many more.
pub(crate) const DECIMALS: usize = 9;

/// A value for a message's `{ $variable }`: a number or a string.
pub trait Argument: sealed::Sealed {}

impl<T: sealed::Sealed + ?Sized> Argument for T {}

mod sealed {
    pub trait Sealed {
        fn value(&self) -> super::FluentValue<'_>;
    }
}

impl<T: sealed::Sealed + ?Sized> sealed::Sealed for &T {
    fn value(&self) -> FluentValue<'_> {
        T::value(self)
    }
}

macro_rules! arguments {
    ($($type:ty),+ => |$it:ident| $value:expr) => {$(
        impl sealed::Sealed for $type {
            fn value(&self) -> FluentValue<'_> {
                let $it = self;
                $value.into()
            }
        }
    )+};
}

arguments!(str, String, Arc<str> => |it| AsRef::<str>::as_ref(it));
arguments!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |it| *it);
// By way of its digits, so that 0.1 as an `f32` is not 0.100000001.
arguments!(f32, f64 => |it| rounded(it.to_string().parse().unwrap_or(f64::NAN), DECIMALS));

fn rounded(number: f64, decimals: usize) -> f64 {
    // Adding zero drops the sign of a negative zero.
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

/// Fluent's `NUMBER`, which here also heeds `maximumFractionDigits`.
pub(crate) fn number<'a>(values: &[FluentValue<'a>], named: &FluentArgs<'_>) -> FluentValue<'a> {
    let Some(FluentValue::Number(number)) = values.first() else {
        crate::fault::note(|| {
            flipstage_core::Error::invalid("a message's `NUMBER` was given no number")
        });
        return values.first().cloned().unwrap_or(FluentValue::Error);
    };
    let mut options = number.options.clone();
    options.merge(named);
    let least = options.minimum_fraction_digits.filter(|digits| *digits > 0);
    options.minimum_fraction_digits = least.map(|digits| digits.min(DECIMALS));
    let most = options.maximum_fraction_digits.take().map_or(DECIMALS, |it| it.min(DECIMALS));
    FluentNumber::new(rounded(number.value, most), options).into()
}

/// Writes a piece of a message so that an argument after it finishes no tag, as in `<{ $name }>`.
pub(crate) fn write_text(piece: &str) -> Cow<'_, str> {
    let is_unfinished = |at: &usize| !piece[*at..].contains(['>', ' ']);
    let open = piece.rfind('<').filter(is_unfinished).map(|at| piece.split_at(at));
    open.map_or(piece.into(), |(before, tag)| (before.to_owned() + &Text::escape(tag)).into())
}

/// Writes a string so that it holds no tag, and so that its direction does not disturb the
/// message's. Most strings need neither, and stay as they are.
pub(crate) fn write_string(value: &FluentValue<'_>, is_right_to_left: bool) -> Option<String> {
    let FluentValue::String(words) = value else { return None };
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
    Some(if words.contains(is_against) { format!("\u{2068}{words}\u{2069}") } else { words })
}
