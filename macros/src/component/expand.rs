//! The impl of `Component`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{DeriveInput, Generics, parse_quote};

use super::parse::{Options, Requirement};
use crate::diagnostics::Diagnostics;
use crate::engine_path::EnginePath;
use crate::tokens::local;

pub fn implementation(
    input: &DeriveInput,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> TokenStream {
    let Options { engine, .. } = options;
    let ident = &input.ident;
    let name = ident.unraw().to_string();
    let generics = storable_generics(input, engine, diagnostics);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    // Every instance of a generic type would share one key, so it gets none.
    let key = input.generics.params.is_empty().then(|| {
        quote! {
            const KEY: ::core::primitive::u64 =
                #engine::key(::core::module_path!(), ::core::line!(), ::core::column!(), #name);
        }
    });
    let register = register(options);
    quote! {
        #[automatically_derived]
        impl #impl_generics #engine::Component for #ident #type_generics #where_clause {
            const NAME: &'static ::core::primitive::str = #name;
            #key
            #register
        }
    }
}

fn register(Options { engine, requirements, hooks }: &Options) -> Option<TokenStream> {
    if requirements.is_empty() && hooks.is_empty() {
        return None;
    }
    let registration = local("registration");
    let requirements = requirements.iter().map(|Requirement { ty, value }| match value {
        Some(value) => quote!(#registration.require::<#ty>(|| #value);),
        None => quote!(#registration.require::<#ty>(<#ty as #engine::RequiredDefault>::default);),
    });
    let hooks = hooks.iter().map(|(phase, observer)| quote!(#registration.#phase(#observer);));
    Some(quote! {
        fn register(#registration: &mut #engine::Registration<Self>) {
            #(#requirements)*
            #(#hooks)*
        }
    })
}

/// The type's generics, limited to the instances that a world can hold.
pub fn storable_generics(
    input: &DeriveInput,
    engine: &EnginePath,
    diagnostics: &mut Diagnostics,
) -> Generics {
    if let Some(lifetime) = input.generics.lifetimes().next() {
        diagnostics.report(
            lifetime,
            "the world keeps this value, so it cannot borrow: own the data, or use `'static`",
        );
    }
    let mut generics = input.generics.clone();
    if !generics.params.is_empty() {
        generics.make_where_clause().predicates.push(parse_quote! {
            Self: ::core::clone::Clone + #engine::State + ::core::marker::Send + ::core::marker::Sync + 'static
        });
    }
    generics
}
