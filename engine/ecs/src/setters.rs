//! The builder methods of components.

/// Writes builder methods that each return `self` with some fields replaced.
///
/// ```
/// struct Rope {
///     length: Option<f32>,
/// }
///
/// impl Rope {
///     flipstage_ecs::setters! {
///         /// Sets the length.
///         const fn length(pixels: f32) { length: Some(pixels) }
///     }
/// }
///
/// assert_eq!(Rope { length: None }.length(9.0).length, Some(9.0));
/// ```
#[macro_export]
macro_rules! setters {
    ($($(#[$doc:meta])* $($head:ident)+ ($($name:ident: $type:ty),*) { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[must_use]
        pub $($head)+(self, $($name: $type),*) -> Self {
            Self { $($fields)*, ..self }
        }
    )*};
}
