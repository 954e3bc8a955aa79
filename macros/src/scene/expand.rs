//! The builder calls for a scene's items.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::parse::{Arm, Item};
use crate::diagnostics::Diagnostics;
use crate::engine_path::EnginePath;
use crate::tokens::local;

pub fn scene(items: &[Item], engine: &EnginePath, diagnostics: &Diagnostics) -> TokenStream {
    let node = node(items, engine);
    if diagnostics.is_empty() { node } else { quote!({ #diagnostics #node }) }
}

fn node(items: &[Item], engine: &EnginePath) -> TokenStream {
    let builder = local("node");
    let mut writer = Writer { engine, next_slot: 0, loops: Vec::new() };
    let statements = writer.items(items);
    quote!({
        let #builder = &mut <#engine::NodeBuilder as ::core::default::Default>::default();
        #statements
        #builder.finish()
    })
}

/// Writes the statements of one node.
struct Writer<'a> {
    engine: &'a EnginePath,
    /// Items are numbered as written, taken or not, so a child's slot never depends on a branch.
    next_slot: u32,
    /// The index variable of each enclosing `for`.
    loops: Vec<Ident>,
}

impl Writer<'_> {
    fn items(&mut self, items: &[Item]) -> TokenStream {
        items.iter().map(|item| self.item(item)).collect()
    }

    fn item(&mut self, item: &Item) -> TokenStream {
        let (builder, engine) = (local("node"), self.engine);
        match item {
            Item::Part(value) => {
                let slot = self.slot();
                quote!(#builder.part(#slot, #value);)
            }
            Item::Child(items) => {
                let (slot, child) = (self.slot(), node(items, engine));
                quote!(#builder.child(#slot, #child);)
            }
            Item::Splice(nodes) => {
                let slot = self.slot();
                quote!(#builder.splice(#slot, #nodes);)
            }
            Item::For { label, pattern, iterator, body } => {
                let index = local(&format!("index{}", self.loops.len()));
                self.loops.push(index.clone());
                let body = self.items(body);
                self.loops.pop();
                // Counting by hand leaves the loop's head as written, and its errors the usual ones.
                let count = local("count");
                let head = quote_spanned!(pattern.span()=> #label for #pattern in #iterator);
                quote!({
                    let #count = &mut <#engine::Counter as ::core::default::Default>::default();
                    #head {
                        let #index = #count.step();
                        #body
                    }
                })
            }
            Item::If { condition, then, otherwise } => {
                let then = self.items(then);
                let otherwise = otherwise.as_ref().map(|items| self.items(items)).into_iter();
                quote!(if #condition { #then } #(else { #otherwise })*)
            }
            Item::Match { value, arms } => {
                let arms = arms.iter().map(|Arm { head, body }| {
                    let body = self.item(body);
                    quote!(#head => { #body })
                });
                quote!(match #value { #(#arms)* })
            }
            Item::Block(items) => {
                let statements = self.items(items);
                quote!({ #statements })
            }
            Item::Statement(statement) => statement.clone(),
            // Each kind of item is one statement, so the attributes cover all of it.
            Item::Marked(attributes, item) => {
                let statement = self.item(item);
                quote!(#(#attributes)* #statement)
            }
        }
    }

    /// The item's number, then the index in each enclosing loop.
    fn slot(&mut self) -> TokenStream {
        let (number, loops) = (Literal::u32_unsuffixed(self.next_slot), &self.loops);
        self.next_slot += 1;
        quote!(&[#number #(, #loops)*])
    }
}
