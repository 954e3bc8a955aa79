//! Arithmetic on the values of wires, with other wires and with plain numbers.

use std::ops::{Add, Div, Mul, Neg, Not, Rem, Sub};

use flipstage_core::math::Vec2;

use super::Wire;

macro_rules! binary {
    ($($trait:ident $method:ident),*) => {$(
        impl<A: 'static, B, C: 'static> $trait<Wire<A, C>> for Wire<A, B>
        where
            B: $trait<C, Output: 'static> + 'static,
        {
            type Output = Wire<A, B::Output>;

            fn $method(self, other: Wire<A, C>) -> Self::Output {
                self.join(stringify!($method), other, (), |(), ours, theirs| {
                    Ok(ours?.$method(theirs?))
                })
            }
        }

        impl<A: 'static> $trait<Wire<A, f32>> for f32 {
            type Output = Wire<A, f32>;

            fn $method(self, wire: Wire<A, f32>) -> Self::Output {
                Wire::constant(self).$method(wire)
            }
        }

        binary!(@plain $trait $method: f32, Vec2, i32, u32);
    )*};
    (@plain $trait:ident $method:ident: $($plain:ty),*) => {$(
        impl<A: 'static, B> $trait<$plain> for Wire<A, B>
        where
            B: $trait<$plain, Output: 'static> + 'static,
        {
            type Output = Wire<A, B::Output>;

            fn $method(self, other: $plain) -> Self::Output {
                self.stage(stringify!($method), other, |other, value| Ok(value.$method(*other)))
            }
        }
    )*};
}
binary!(Add add, Sub sub, Mul mul, Div div, Rem rem);

macro_rules! unary {
    ($($trait:ident $method:ident),*) => {$(
        impl<A: 'static, B: $trait<Output: 'static> + 'static> $trait for Wire<A, B> {
            type Output = Wire<A, B::Output>;

            fn $method(self) -> Self::Output {
                self.stage(stringify!($method), (), |(), value| Ok(value.$method()))
            }
        }
    )*};
}
unary!(Neg neg, Not not);
