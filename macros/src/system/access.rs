//! The constant that refuses a system's access conflicts.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{PatType, Type};

use super::validate::{Role, System};
use crate::engine_path::EnginePath;
use crate::tokens::{ends, local};

/// A filter, a column or another parameter, as the user wrote it.
pub struct Part<'a> {
    /// The engine's function that gives its access.
    kind: &'static str,
    ty: &'a Type,
}

impl<'a> Part<'a> {
    pub fn filter(ty: &'a Type) -> Self {
        Self { kind: "filter", ty }
    }

    pub fn of(role: Role, parameter: &'a PatType) -> Option<Self> {
        let kind = match role {
            Role::Column => "column",
            Role::Ordinary | Role::Trigger => "parameter",
            Role::World => return None,
        };
        Some(Self { kind, ty: &parameter.ty })
    }

    /// Its constant access tree. Each use expands alike, so the compiler merges their errors.
    pub fn access(&self, engine: &EnginePath) -> TokenStream {
        let (ty, span) = (self.ty, ends(self.ty).0);
        let (engine, kind) = (engine.at(span), Ident::new(self.kind, span));
        quote_spanned!(span=> #engine::#kind::<#ty>())
    }
}

pub fn conflict_check(system: &System, engine: &EnginePath) -> Option<TokenStream> {
    let filters = system.each.iter().flatten().map(Part::filter);
    let parameters = system.parameters.iter().filter_map(|(role, typed)| Part::of(*role, typed));
    let parts: Vec<Part<'_>> = filters.chain(parameters).collect();
    if system.is_generic() || parts.is_empty() {
        return None;
    }
    let verdict = local("verdict");
    let accesses = parts.iter().map(|part| part.access(engine));
    let refusals = parts.iter().enumerate().map(|(index, part)| {
        let (first, last) = ends(part.ty);
        let arguments = quote_spanned!(last=> ("{}", #verdict.message()));
        let panic = quote_spanned!(first=> ::core::panic! #arguments);
        quote!(if #verdict.blames(#index) { #panic })
    });
    // As part of a type, it is evaluated by `cargo check`. A `const` item would be too, but there
    // the compiler words the error for a misspelt type differently, and so reports it twice.
    Some(quote! {
        let _: #engine::Gate<{
            let #verdict = #engine::Verdict::of(&[#(#accesses),*]);
            #(#refusals)*
            true
        }>;
    })
}
