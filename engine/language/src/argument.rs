//! The values that are put into messages.

use std::sync::Arc;

use fixed_decimal::Decimal;

/// The most digits that an argument has after its point.
const DECIMALS: i16 = 9;

/// A value for a message's `{ $variable }`: a number or a string.
pub trait Argument: sealed::Sealed {}

impl<T: sealed::Sealed + ?Sized> Argument for T {}

mod sealed {
    pub trait Sealed {
        fn value(&self) -> super::Value;
    }
}

#[derive(Clone)]
pub enum Value {
    /// A game's string, which must not turn into markup.
    Plain(String),
    /// A translator's.
    Markup(String),
    /// With the digits that are shown, since `1.0` may have another plural form than `1`.
    Number { digits: Decimal, is_ordinal: bool },
}

impl Value {
    /// What has no digits, such as `NaN`, stays as it is written.
    pub fn number(text: &str) -> Self {
        let number = |digits| Self::Number { digits, is_ordinal: false };
        text.parse().map_or_else(|_| Self::Plain(text.into()), number)
    }

    /// With no more decimals than these, and no zeros at their end.
    pub fn rounded(mut self, decimals: i16) -> Self {
        if let Self::Number { digits, .. } = &mut self {
            digits.round(-decimals.clamp(0, DECIMALS));
            digits.trim_end();
            digits.apply_sign_display(fixed_decimal::SignDisplay::Negative);
        }
        self
    }

    /// Fluent's `NUMBER`, or `None` if this is none.
    pub fn with_options(mut self, options: &[(&str, Self)]) -> Option<Self> {
        let option = |name: &str| options.iter().find(|it| it.0 == name).map(|it| &it.1);
        let count = |name| match option(name)? {
            Self::Number { digits, .. } => {
                digits.to_string().parse::<f32>().ok().map(|it| it as i16)
            }
            _ => None,
        };
        self = self.rounded(count("maximumFractionDigits").unwrap_or(DECIMALS));
        let Self::Number { digits, is_ordinal } = &mut self else { return None };
        digits.pad_end(-count("minimumFractionDigits").unwrap_or(0).clamp(0, DECIMALS));
        *is_ordinal = matches!(option("type"), Some(Self::Markup(kind)) if kind == "ordinal");
        Some(self)
    }
}

impl<T: sealed::Sealed + ?Sized> sealed::Sealed for &T {
    fn value(&self) -> Value {
        T::value(self)
    }
}

macro_rules! arguments {
    ($($type:ty),+ => |$text:ident| $value:expr) => {$(
        impl sealed::Sealed for $type {
            fn value(&self) -> Value {
                let $text = self.to_string();
                $value
            }
        }
    )+};
}

arguments!(str, String, Arc<str> => |text| Value::Plain(text));
arguments!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64 => |text| {
    Value::number(&text).rounded(DECIMALS)
});
