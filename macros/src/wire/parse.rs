//! Reading the closure. If its body is faulty, each statement's mistake is reported.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Block, ExprClosure, Token};

use crate::diagnostics::Diagnostics;
use crate::tokens::is_mark;

const FORM: &str = "write a closure from the input to the output: `wire!(|input| { ... })`";

/// A closure with exactly one parameter.
pub fn closure(input: TokenStream, diagnostics: &mut Diagnostics) -> Option<ExprClosure> {
    let whole = |input: ParseStream<'_>| {
        if !(input.peek(Token![|]) || input.peek(Token![move])) {
            return Err(syn::Error::new(input.span(), FORM));
        }
        let closure: ExprClosure = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(closure)
    };
    let closure = match whole.parse2(input.clone()) {
        Ok(closure) => closure,
        Err(error) => {
            if error.to_string() != FORM {
                report_statements(input, diagnostics);
            }
            return if diagnostics.is_empty() { diagnostics.keep(Err(error)) } else { None };
        }
    };
    match closure.inputs.iter().nth(1) {
        Some(second) => {
            diagnostics.report(second, "a wire has one input: take a tuple, `|(a, b)|`")
        }
        None if closure.inputs.is_empty() => {
            diagnostics
                .report(closure.inputs_end, "a wire has one input: to ignore it, write `|_|`");
        }
        None => {}
    }
    Some(closure)
}

fn report_statements(input: TokenStream, diagnostics: &mut Diagnostics) {
    let body = input.into_iter().filter_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    });
    let tokens: Vec<TokenTree> = body.last().into_iter().flatten().collect();
    for statement in tokens.split_inclusive(|token| is_mark(token, ';')) {
        let last = statement.last().map_or_else(Span::call_site, TokenTree::span);
        let parsed = Block::parse_within.parse2(statement.iter().cloned().collect());
        // An error about the end of the input has no token, so it gets the last.
        diagnostics.keep(parsed.map_err(|error| {
            let ran_out = error.to_string().starts_with("unexpected end of input");
            if ran_out { syn::Error::new(last, error) } else { error }
        }));
    }
}
