//! The path by which expanded code reaches the engine.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::meta::ParseNestedMeta;

use crate::tokens::is_mark;

/// As tokens, the engine's `__private` module.
#[derive(Clone)]
pub struct EnginePath(TokenStream);

impl Default for EnginePath {
    fn default() -> Self {
        Self(quote!(::flipstage))
    }
}

impl EnginePath {
    /// Reads the value of a derive's `crate = path` option.
    pub fn from_option(option: &ParseNestedMeta<'_>) -> syn::Result<Self> {
        let value = option.value()?;
        if value.peek(syn::LitStr) {
            return Err(value.error("write the path without quotes: `crate = my_engine`"));
        }
        Ok(Self(value.call(syn::Path::parse_mod_style)?.into_token_stream()))
    }

    /// Splits the `$crate;` that a wrapper macro puts first from the user's tokens.
    pub fn split_off(input: TokenStream) -> (Self, TokenStream) {
        let mut tokens = input.into_iter();
        let path = tokens.by_ref().take_while(|token| !is_mark(token, ';')).collect();
        (Self(path), tokens.collect())
    }

    /// The engine itself, for its public items.
    pub fn root(&self) -> &TokenStream {
        &self.0
    }

    /// The same path, placed at `span` so that errors in a call through it point there.
    pub fn at(&self, span: Span) -> TokenStream {
        let path = self.0.clone().into_iter().map(|mut token| {
            token.set_span(token.span().located_at(span));
            token
        });
        quote_spanned!(span=> #(#path)*::__private)
    }
}

impl ToTokens for EnginePath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let path = &self.0;
        tokens.extend(quote!(#path::__private));
    }
}
