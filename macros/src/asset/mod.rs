//! `asset!`: a file, and all that it names, as a static that decodes them on first use.

mod bundle;
mod references;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Token, Type};

use crate::engine_path::EnginePath;

/// `source_of` finds the source file that a token is written in. An editor may not know.
pub fn expand(input: TokenStream, source_of: impl Fn(Span) -> Option<PathBuf>) -> TokenStream {
    let (engine, input) = EnginePath::split_off(input);
    let parsed = parse.parse2(input).and_then(|(path, chosen)| {
        let kind = match chosen {
            Some(kind) => kind.into_token_stream(),
            None => kind_of(&path, &engine)?,
        };
        Ok((path, kind))
    });
    let (path, kind) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return error.into_compile_error(),
    };
    let source = source_of(path.span()).and_then(|source| std::path::absolute(source).ok());
    let (files, folder) = match source.as_deref().and_then(Path::parent) {
        Some(folder) => (files(&path, folder), folder.to_string_lossy().into_owned()),
        None => (quote!(&[(#path, ::core::include_bytes!(#path))]), String::new()),
    };
    quote!({
        static ASSET: #engine::Embedded<#kind> =
            #engine::Embedded::new(#files, if ::core::cfg!(debug_assertions) { #folder } else { "" });
        ASSET.get()
    })
}

fn parse(input: ParseStream<'_>) -> syn::Result<(LitStr, Option<Type>)> {
    let path: LitStr = input.parse().map_err(|error| {
        let message = "expected a path in quotes, such as `asset!(\"hero.png\")`. \
            For a path that is known only as the game runs, use `Asset::load`";
        syn::Error::new(error.span(), message)
    })?;
    let kind: Option<Type> =
        input.parse::<Option<Token![as]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((path, kind))
}

fn kind_of(path: &LitStr, engine: &EnginePath) -> syn::Result<TokenStream> {
    let (engine, text) = (engine.root(), path.value());
    let refuse = |advice: &str| {
        Err(syn::Error::new(path.span(), format!("`{text}` is no kind of asset: {advice}")))
    };
    match references::extension(&text).as_str() {
        "png" => Ok(quote!(#engine::draw::Image)),
        "ttf" | "otf" | "ttc" => Ok(quote!(#engine::draw::Font)),
        "json" => Ok(quote!(#engine::animation::SpriteSheet)),
        "wav" | "ogg" => Ok(quote!(#engine::sound::Sound)),
        "tmx" => Ok(quote!(#engine::tiles::TiledMap)),
        "ase" | "aseprite" => refuse("export a sprite sheet with JSON data, and name the JSON"),
        "jpg" | "jpeg" | "gif" | "bmp" | "webp" => refuse("export it as a PNG"),
        "mp3" | "flac" | "m4a" | "opus" => refuse("export it as WAV or Ogg Vorbis"),
        "tmj" => refuse("save the map as a `.tmx` file"),
        _ => refuse(&format!(
            "the kinds are png, ttf, otf, ttc, json, wav, ogg and tmx. \
             For a type of your own, write `asset!({text:?} as YourType)`"
        )),
    }
}

/// The table of paths and bytes, or an error in its place, which leaves the asset's type known.
fn files(path: &LitStr, folder: &Path) -> TokenStream {
    match bundle::gather(folder, &path.value()) {
        Ok(names) => {
            let paths = names.iter().map(|name| folder.join(name).to_string_lossy().into_owned());
            quote!(&[#((#names, ::core::include_bytes!(#paths))),*])
        }
        Err(message) => syn::Error::new(path.span(), message).into_compile_error(),
    }
}
