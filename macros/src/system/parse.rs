//! Splitting the macro's input into functions. Bodies stay tokens, so a half-typed one still expands.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Signature, Token, Visibility};

use crate::tokens::is_mark;

/// The tokens of one item, read as a function if they are one.
pub struct Candidate {
    /// The word after `fn`, for a stub.
    pub name: Option<Ident>,
    pub parsed: syn::Result<Function>,
}

pub struct Function {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    pub body: Group,
}

impl Parse for Function {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let after_qualifier = input.peek2(Token![fn]) || input.peek3(Token![fn]);
        if !input.peek(Token![fn]) && !after_qualifier {
            return Err(input.error("`system!` holds only functions: move this outside it"));
        }
        let signature = input.parse()?;
        match input.parse()? {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                Ok(Self { attributes, visibility, signature, body })
            }
            other => Err(syn::Error::new(other.span(), "expected the function's body, in braces")),
        }
    }
}

/// An item ends at its first braces outside `<...>`, or at a semicolon.
pub fn functions(input: TokenStream) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut tokens = flatten(input).into_iter().peekable();
    while tokens.peek().is_some() {
        let mut item: Vec<TokenTree> = Vec::new();
        for token in tokens.by_ref() {
            let ends = match &token {
                TokenTree::Group(group) => {
                    group.delimiter() == Delimiter::Brace
                        && !item.last().is_some_and(|last| is_mark(last, '<'))
                }
                other => is_mark(other, ';'),
            };
            item.push(token);
            if ends {
                break;
            }
        }
        // A separator after the body is a natural slip, and harmless.
        tokens.next_if(|token| is_mark(token, ',') || is_mark(token, ';'));
        let name = item.windows(2).find_map(|pair| match pair {
            [TokenTree::Ident(keyword), TokenTree::Ident(name)] if keyword == "fn" => {
                Some(name.clone())
            }
            _ => None,
        });
        candidates.push(Candidate { name, parsed: syn::parse2(item.into_iter().collect()) });
    }
    candidates
}

/// Opens the invisible groups in which another macro passes its `$item` or `$block`.
fn flatten(input: TokenStream) -> Vec<TokenTree> {
    let open = |token: TokenTree| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        other => vec![other],
    };
    input.into_iter().flat_map(open).collect()
}
