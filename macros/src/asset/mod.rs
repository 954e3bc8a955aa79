//! `asset!`: a file, and all that it names, as a static that decodes them on first use.

pub mod bundle;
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
        let source = source_of(path.span()).and_then(|source| std::path::absolute(source).ok());
        let folder = source.and_then(|source| Some(source.parent()?.to_owned()));
        let kind = match chosen {
            Some(kind) => kind.into_token_stream(),
            None => {
                check_feature(&path).and_then(|()| kind_of(&path, folder.as_deref(), &engine))?
            }
        };
        Ok((path, kind, folder))
    });
    let (path, kind, folder) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return error.into_compile_error(),
    };
    let (files, folder) = match &folder {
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

/// An error if the extension is of a format whose reader is left out of this build.
fn check_feature(path: &LitStr) -> syn::Result<()> {
    let text = path.value();
    let (feature, is_on) = match references::extension(&text).as_str() {
        "ase" | "aseprite" => ("aseprite", cfg!(feature = "aseprite")),
        "flac" => ("flac", cfg!(feature = "flac")),
        "ftl" => ("fluent", cfg!(feature = "fluent")),
        "gif" => ("gif", cfg!(feature = "gif")),
        "jpg" | "jpeg" => ("jpeg", cfg!(feature = "jpeg")),
        "ldtk" => ("ldtk", cfg!(feature = "ldtk")),
        "mp3" => ("mp3", cfg!(feature = "mp3")),
        "svg" => ("svg", cfg!(feature = "svg")),
        _ => return Ok(()),
    };
    let message = format!(
        "`{text}` needs the feature `{feature}`: run `cargo add flipstage --features {feature}`"
    );
    if is_on { Ok(()) } else { Err(syn::Error::new(path.span(), message)) }
}

fn kind_of(path: &LitStr, folder: Option<&Path>, engine: &EnginePath) -> syn::Result<TokenStream> {
    const AS_PNG: &str = "export it as a PNG";
    const AS_OGG: &str = "export it as WAV or Ogg Vorbis";
    let (engine, text) = (engine.root(), path.value());
    let refuse = |what: &str, advice: &str| {
        Err(syn::Error::new(path.span(), format!("`{text}` is {what}: {advice}")))
    };
    let is_level = || {
        let bytes = folder.and_then(|it| std::fs::read(it.join(text.replace('\\', "/"))).ok());
        references::maps::is_level(&encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0)
    };
    match references::extension(&text).as_str() {
        "png" | "jpg" | "jpeg" | "svg" => Ok(quote!(#engine::draw::Image)),
        "ttf" | "otf" | "ttc" | "fnt" => Ok(quote!(#engine::draw::Font)),
        "json" if is_level() => Ok(quote!(#engine::tiles::TiledMap)),
        "json" | "ase" | "aseprite" | "atlas" | "gif" => {
            Ok(quote!(#engine::animation::SpriteSheet))
        }
        "ftl" => Ok(quote!(#engine::language::FluentFile)),
        "wav" | "ogg" | "mp3" | "flac" => Ok(quote!(#engine::sound::Sound)),
        "tmx" | "tmj" => Ok(quote!(#engine::tiles::TiledMap)),
        "ldtk" => Ok(quote!(#engine::tiles::LdtkProject)),
        "webp" => refuse("a WebP picture", AS_PNG),
        kind @ ("bmp" | "tga" | "tif" | "tiff" | "psd" | "qoi" | "dds") => {
            refuse(&format!("a {} picture", kind.to_uppercase()), AS_PNG)
        }
        "svgz" => refuse("a compressed SVG drawing", "save it as plain SVG"),
        "opus" => refuse("an Opus file", AS_OGG),
        "mid" | "midi" => refuse("a MIDI file", AS_OGG),
        kind @ ("m4a" | "aac" | "aif" | "aiff") => {
            refuse(&format!("an {} file", kind.to_uppercase()), AS_OGG)
        }
        "woff" | "woff2" => refuse("a WOFF web font", "use the font's .ttf or .otf file"),
        "ldtkl" => refuse("one level of an LDtk project", "name the .ldtk file"),
        "tsx" | "tsj" => refuse("a Tiled tileset", "name a map that uses it"),
        _ => refuse(
            "no kind of asset that `asset!` knows",
            &format!("for a type of your own, write `asset!({text:?} as YourType)`"),
        ),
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
