//! The macros of Flipstage. Use them through the `flipstage` crate, which documents them.
//!
//! Each has a folder that parses, validates and then expands. A macro that fails reports every
//! mistake on the user's own token and still emits a stub, so that no further errors follow.

#![forbid(unsafe_code)]

mod asset;
#[cfg(feature = "net")]
mod build;
mod component;
mod diagnostics;
mod engine_path;
mod event;
mod scene;
#[cfg(test)]
mod snapshots;
mod state;
mod system;
mod tokens;
mod wire;

use proc_macro::TokenStream;

/// Implements `State` by visiting each field.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[state(skip)]` | a field | Leave it out of hashes and dumps. Snapshots still clone it |
/// | `#[state(with = f)]` | a field | Describe it with `fn f(&Field, &mut Visitor)` |
/// | `#[state(crate = path)]` | the type | Where the engine is, if it was renamed |
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    state::derive(&syn::parse_macro_input!(input)).into()
}

/// Implements `Component` and `State` for a struct or enum that is also `Clone`.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[require(A, B = expr)]` | Add these when they are missing, from `Default` or the expression |
/// | `#[component(on_add = f)]` | An observer that belongs to the type; also `on_insert`, `on_remove` |
/// | `#[component(crate = path)]` | Where the engine is, if it was renamed |
///
/// Fields take the attributes of `#[derive(State)]`. Do not derive that as well.
#[proc_macro_derive(Component, attributes(component, require, state))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    component::derive(&syn::parse_macro_input!(input)).into()
}

/// Implements `Event` and `State` for a struct or enum that is also `Clone`.
///
/// It takes `#[event(crate = path)]` if the engine was renamed. Fields take the attributes of
/// `#[derive(State)]`. Do not derive that or `Component` as well, since each implements `State`.
#[proc_macro_derive(Event, attributes(event, state))]
pub fn derive_event(input: TokenStream) -> TokenStream {
    event::derive(&syn::parse_macro_input!(input)).into()
}

/// The body of `scene!`, whose wrapper passes `$crate;` first.
#[doc(hidden)]
#[proc_macro]
pub fn scene(input: TokenStream) -> TokenStream {
    scene::expand(input.into()).into()
}

/// The body of `system!`, whose wrapper passes `$crate;` first.
#[doc(hidden)]
#[proc_macro]
pub fn system(input: TokenStream) -> TokenStream {
    system::expand(input.into()).into()
}

/// The body of `wire!`, whose wrapper passes `$crate;` first.
#[doc(hidden)]
#[proc_macro]
pub fn wire(input: TokenStream) -> TokenStream {
    wire::expand(input.into()).into()
}

/// The body of `asset!`, whose wrapper passes `$crate;` first.
#[doc(hidden)]
#[proc_macro]
pub fn asset(input: TokenStream) -> TokenStream {
    asset::expand(input.into(), |span| span.unwrap().local_file()).into()
}

/// The digests of `players!`, which passes a token of its caller's.
#[cfg(feature = "net")]
#[doc(hidden)]
#[proc_macro]
pub fn build(input: TokenStream) -> TokenStream {
    let mut token = input.into_iter().next();
    // An expression comes wrapped in a group of the macro that passes it on.
    while let Some(proc_macro::TokenTree::Group(group)) = &token {
        token = group.stream().into_iter().next();
    }
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(Into::into);
    build::expand(token.and_then(|token| token.span().local_file()), package).into()
}
