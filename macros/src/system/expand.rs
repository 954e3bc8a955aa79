//! A system's function.
//!
//! A parameter of an unfit type must give one error and no more. So the signature has a harmless
//! stand-in for it, which satisfies whoever adds the system, and the body sees it under a type that
//! is itself an error, which satisfies every use. A fit type is itself in both places.

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{FnArg, Pat, PatType, parse_quote};

use super::access::{self, Part};
use super::validate::{Role, System, returns_nothing};
use crate::diagnostics::Diagnostics;
use crate::engine_path::EnginePath;
use crate::tokens::{ends, tuple};

pub fn system(system: &System, engine: &EnginePath) -> TokenStream {
    let function = &system.function;
    let (attributes, visibility) = (&function.attributes, &function.visibility);
    let (inputs, bindings): (Vec<FnArg>, TokenStream) = (inputs(system, engine).iter().enumerate())
        .map(|(index, input)| input.declare(index, system, engine))
        .unzip();
    let mut signature = function.signature.clone();
    signature.inputs = inputs.into_iter().collect();
    let (body, check) = (body(system, engine), access::conflict_check(system, engine));
    // With the user's braces, the function is the user's, and one that is never added is reported.
    let block = quote_spanned!(function.body.span()=> { #check #bindings #body });
    // Its one caller builds the query, which then never has to exist in memory.
    let has_hint = attributes.iter().any(|mark| mark.path().is_ident("inline"));
    let hint = (system.each.is_some() && !has_hint).then(|| quote!(#[inline(always)]));
    quote! {
        #(#attributes)*
        #hint
        #[allow(clippy::too_many_arguments, clippy::type_complexity)]
        #visibility #signature #block
    }
}

/// What stands in for a faulty function. Its type is an error, which silences every use of it. Its
/// value is the same error, and the compiler shows the two as one.
pub fn stub(name: Option<Ident>, mut diagnostics: Diagnostics) -> TokenStream {
    match name.and_then(|name| Some((name, diagnostics.take_first()?))) {
        Some((name, error)) => {
            quote!(#[allow(warnings)] pub const #name: #error = #error; #diagnostics)
        }
        None => quote!(#diagnostics),
    }
}

/// A parameter of the expanded function.
struct Input<'a> {
    role: Role,
    typed: PatType,
    /// What the user wrote for it. The whole world has none.
    parts: Vec<Part<'a>>,
}

fn inputs<'a>(system: &'a System, engine: &EnginePath) -> Vec<Input<'a>> {
    let others = system.parameters.iter().filter(|(role, _)| *role != Role::Column);
    let others = others.map(|(role, typed)| Input {
        role: *role,
        typed: typed.clone(),
        parts: Part::of(*role, typed).into_iter().collect(),
    });
    // The query comes last, because an observer's `On` must come first.
    let query = system.each.as_ref().map(|filters| {
        let (name, filter) = (query_name(system), tuple(filters.iter()));
        let data = tuple(system.columns().map(|column| &column.ty));
        let columns = system.columns().filter_map(|column| Part::of(Role::Column, column));
        Input {
            role: Role::Ordinary,
            typed: parse_quote!(#name: #engine::Query<#data, #filter>),
            parts: filters.iter().map(Part::filter).chain(columns).collect(),
        }
    });
    others.chain(query).collect()
}

impl Input<'_> {
    /// Its form in the signature, and the statement that binds the user's pattern to it.
    fn declare(&self, index: usize, system: &System, engine: &EnginePath) -> (FnArg, TokenStream) {
        if self.role == Role::World || system.is_generic() {
            return (FnArg::Typed(self.typed.clone()), TokenStream::new());
        }
        let PatType { attrs, pat, ty, .. } = &self.typed;
        let mut name = match &**pat {
            Pat::Ident(binding) if binding.ident != "__each" => binding.ident.clone(),
            _ => format_ident!("__parameter{index}"),
        };
        name.set_span(Span::mixed_site().located_at(ends(pat).0));
        let stand_in =
            if self.role == Role::Trigger { quote!(#engine::AnyTrigger<'_>) } else { quote!(()) };
        // Errors that print these types show the source text at the constants' span.
        let constant = |value: TokenStream| quote_spanned!(ends(pat).0=> { #value });
        let is_fit = constant(quote! {
            use #engine::Unfit as _;
            #engine::Probe::<#ty>::IS_FIT
        });
        let accesses = self.parts.iter().map(|part| part.access(engine));
        let compiles = constant(quote!(#(#accesses.is_declared())&*));
        let (first, last) = ends(ty);
        let (placed, arguments) = (engine.at(first), quote_spanned!(last=> <#ty, #compiles>));
        let checked = quote_spanned!(first=> #placed::Checked #arguments);
        (
            parse_quote!(#name: #engine::FitOr<#ty, #stand_in, #is_fit>),
            quote!(#(#attrs)* let #pat: #checked = #name;),
        )
    }
}

fn body(system: &System, engine: &EnginePath) -> TokenStream {
    let written = &system.function.body;
    // As the macro's own, the braces are not reported as needless.
    let mut body = Group::new(written.delimiter(), written.stream());
    body.set_span(Span::call_site().located_at(written.span()));
    if system.each.is_none() {
        return quote!(#body);
    }
    let (query, pattern) = (query_name(system), tuple(system.columns().map(|column| &column.pat)));
    match &system.function.signature.output {
        output if returns_nothing(output) => quote!(#engine::each(#query, |#pattern| #body)),
        output => quote!(#engine::try_each(#query, |#pattern| #output #body)),
    }
}

/// It stands on the first column, which is where the borrow checker should point.
fn query_name(system: &System) -> Ident {
    let first = system.columns().next().map_or_else(Span::call_site, |column| ends(&column.pat).0);
    Ident::new("__each", Span::mixed_site().located_at(first))
}
