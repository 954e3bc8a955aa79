//! Collecting mistakes, to report all of them at once.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// The mistakes found so far. As tokens, it is a `compile_error!` for each.
#[derive(Default)]
pub struct Diagnostics(Vec<syn::Error>);

impl Diagnostics {
    pub fn report(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    /// Keeps the error of `result`, if it has one.
    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes out the first error, for use where a type or an expression should have been.
    pub fn take_first(&mut self) -> Option<TokenStream> {
        let mut messages = self.0.drain(..).flatten().collect::<Vec<_>>().into_iter();
        let first = messages.next()?;
        self.0.extend(messages);
        Some(first.to_compile_error())
    }
}

impl ToTokens for Diagnostics {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(syn::Error::to_compile_error));
    }
}
