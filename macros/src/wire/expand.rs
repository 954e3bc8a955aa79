//! The call of `Wire::network`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ReturnType;

use super::lift::Network;
use crate::engine_path::EnginePath;
use crate::tokens::tuple;

pub fn network(Network { wires, closure }: &Network, engine: &EnginePath) -> TokenStream {
    let ports = tuple(wires.iter().map(|(_, port)| port));
    let wires = tuple(wires.iter().map(|(wire, _)| wire));
    let (input, body) = (closure.inputs.first(), &closure.body);
    let output = match &closure.output {
        ReturnType::Type(_, output) => output.to_token_stream(),
        ReturnType::Default => quote!(_),
    };
    quote!(#engine::Wire::<_, #output>::network(#wires, move |#ports, #input| {
        ::core::result::Result::Ok(#body)
    }))
}
