//! Telling tokens apart, and naming and placing those that a macro makes.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// The longest tuple, and list of parameters, that the engine's traits are implemented for.
pub const WIDEST: usize = 12;

pub fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

/// A variable of the macro's own. Hygiene does not hide it from the user's constants, so the name
/// avoids them too.
pub fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// The spans of the first and last token. Stable Rust cannot join spans, but an expression that
/// starts with the one and ends with the other is underlined whole.
pub fn ends(tokens: &impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.to_token_stream().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// A tuple of the items, nested if they are too many.
pub fn tuple(items: impl Iterator<Item = impl ToTokens>) -> TokenStream {
    let mut items: Vec<TokenStream> = items.map(ToTokens::into_token_stream).collect();
    while items.len() > WIDEST {
        items = items.chunks(WIDEST).map(|chunk| quote!((#(#chunk,)*))).collect();
    }
    quote!((#(#items,)*))
}
