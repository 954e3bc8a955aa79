//! The impl of `State`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{DeriveInput, Member, Type};

use super::bounds::with_state_bounds;
use super::parse::{Field, Treatment, Variant};
use crate::engine_path::EnginePath;
use crate::tokens::{ends, local};

pub fn implementation(
    input: &DeriveInput,
    variants: &[Variant<'_>],
    engine: &EnginePath,
) -> TokenStream {
    let ident = &input.ident;
    let generics = with_state_bounds(input, variants, engine);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let visitor = local("visitor");
    let arms = variants.iter().map(|variant| arm(variant, engine));
    let body = if variants.is_empty() {
        quote!(#visitor.null())
    } else {
        quote!(match self { #(#arms)* })
    };
    let comparison = comparison(input, variants, engine);
    quote! {
        #[automatically_derived]
        impl #impl_generics #engine::State for #ident #type_generics #where_clause {
            fn visit(&self, #visitor: &mut #engine::Visitor) {
                #body
            }
            #comparison
        }
    }
}

/// Left out where the type may be unsized, or where only its description can tell.
fn comparison(
    input: &DeriveInput,
    variants: &[Variant<'_>],
    engine: &EnginePath,
) -> Option<TokenStream> {
    let is_plain = |field: &Field<'_>| {
        let is_unsized = matches!(field.ty, Type::Slice(_) | Type::TraitObject(_))
            || matches!(field.ty, Type::Path(it) if it.path.is_ident("str"));
        matches!(field.treatment, Treatment::Visit) && !is_unsized
    };
    let mut fields = variants.iter().flat_map(|variant| &variant.fields);
    if variants.is_empty() || input.generics.type_params().next().is_some() || !fields.all(is_plain)
    {
        return None;
    }
    let arms = variants.iter().map(|Variant { name, fields }| {
        let [ones, others] = ["one", "other"]
            .map(|side| Vec::from_iter((0..fields.len()).map(|it| local(&format!("{side}{it}")))));
        let (name, types) = (name.map(|it| quote!(::#it)), fields.iter().map(|field| field.ty));
        let members = Vec::from_iter(fields.iter().map(|field| &field.member));
        quote! {
            (Self #name { #(#members: #ones,)* }, Self #name { #(#members: #others,)* }) =>
                true #(&& <#types as #engine::State>::is_same_as(#ones, #others))*,
        }
    });
    let (other, rest) = (local("other"), (variants.len() > 1).then(|| quote!(_ => false,)));
    Some(quote! {
        #[inline]
        fn is_same_as(&self, #other: &Self) -> ::core::primitive::bool {
            match (self, #other) { #(#arms)* #rest }
        }
    })
}

fn arm(variant: &Variant<'_>, engine: &EnginePath) -> TokenStream {
    let visitor = local("visitor");
    let all = variant.fields.iter().enumerate();
    let (skipped, fields): (Vec<(&Field<'_>, Ident)>, Vec<_>) = all
        .map(|(index, field)| (field, local(&format!("field{index}"))))
        .partition(|(field, _)| matches!(field.treatment, Treatment::Skip));
    let bindings = fields.iter().chain(&skipped);
    let bindings = bindings.map(|(Field { member, .. }, binding)| quote!(#member: #binding));
    let skipped = (!skipped.is_empty()).then(|| {
        let fields = skipped.iter().map(|(_, binding)| binding);
        quote!(#visitor.skipped(); #(#engine::Skipped::new(#fields).weigh(#visitor);)*)
    });
    let data = data(&fields, engine);
    match variant.name {
        None => quote!(Self { #(#bindings,)* .. } => { #skipped #data }),
        Some(ident) => {
            let name = ident.unraw().to_string();
            let call = match fields.is_empty() {
                true => quote!(#visitor.unit_variant(#name);),
                false => quote!(#visitor.variant(#name, |#visitor| { #data });),
            };
            quote!(Self::#ident { #(#bindings,)* .. } => { #skipped #call })
        }
    }
}

/// Named fields make a record, one unnamed field stands for itself, and several make a list.
fn data(fields: &[(&Field<'_>, Ident)], engine: &EnginePath) -> TokenStream {
    let (visitor, record) = (local("visitor"), local("record"));
    let visits = fields.iter().map(|(field, binding)| {
        let target = match &field.member {
            Member::Named(ident) => {
                let name = ident.unraw().to_string();
                quote!(#record.named(#name))
            }
            Member::Unnamed(_) => quote!(#visitor),
        };
        let ty = field.ty;
        match &field.treatment {
            Treatment::With(function) => {
                // A function for another type is then blamed, rather than the derive.
                let mut binding = binding.clone();
                binding.set_span(binding.span().located_at(ends(function).0));
                quote!((#function)(#binding, #target);)
            }
            _ => quote!(<#ty as #engine::State>::visit(#binding, #target);),
        }
    });
    match fields {
        [] => quote!(#visitor.null();),
        [(Field { member: Member::Named(_), .. }, _), ..] => {
            quote!(#visitor.record(|#record| { #(#visits)* });)
        }
        [_] => quote!(#(#visits)*),
        _ => quote!(#visitor.list(|#visitor| { #(#visits)* });),
    }
}
