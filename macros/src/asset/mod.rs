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
        let source = source_of(path.span()).and_then(|source| std::path::absolute(source).ok());
        let folder = source.and_then(|source| Some(source.parent()?.to_owned()));
        let kind = match chosen {
            Some(kind) => kind.into_token_stream(),
            None => kind_of(&path, folder.as_deref(), &engine)?,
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

fn kind_of(path: &LitStr, folder: Option<&Path>, engine: &EnginePath) -> syn::Result<TokenStream> {
    const AS_PNG: &str = "export it as a PNG";
    const AS_WAV: &str = "export it as WAV or Ogg Vorbis";
    const AS_TMX: &str = "export it as a `.tmx` file";
    const AS_SHEET: &str = "export a sprite sheet with JSON data, and name the JSON";
    let (engine, text) = (engine.root(), path.value());
    let refuse = |what: &str, advice: &str| {
        Err(syn::Error::new(path.span(), format!("`{text}` is {what}: {advice}")))
    };
    let level =
        || references::level_in(&std::fs::read(folder?.join(text.replace('\\', "/"))).ok()?);
    match references::extension(&text).as_str() {
        "png" => Ok(quote!(#engine::draw::Image)),
        "ttf" | "otf" | "ttc" => Ok(quote!(#engine::draw::Font)),
        "json" => match level() {
            Some(level) => refuse(level, AS_TMX),
            None => Ok(quote!(#engine::animation::SpriteSheet)),
        },
        "wav" | "ogg" => Ok(quote!(#engine::sound::Sound)),
        "tmx" => Ok(quote!(#engine::tiles::TiledMap)),
        "ase" | "aseprite" => refuse("an Aseprite file", AS_SHEET),
        "atlas" => refuse("a libGDX or Spine atlas", AS_SHEET),
        "jpg" | "jpeg" => refuse("a JPEG picture", AS_PNG),
        "webp" => refuse("a WebP picture", AS_PNG),
        "svg" => refuse("an SVG drawing", AS_PNG),
        kind @ ("gif" | "bmp" | "tga" | "tif" | "tiff" | "psd" | "qoi" | "dds") => {
            refuse(&format!("a {} picture", kind.to_uppercase()), AS_PNG)
        }
        "opus" => refuse("an Opus file", AS_WAV),
        "flac" => refuse("a FLAC file", AS_WAV),
        "mid" | "midi" => refuse("a MIDI file", AS_WAV),
        kind @ ("mp3" | "m4a" | "aac" | "aif" | "aiff") => {
            refuse(&format!("an {} file", kind.to_uppercase()), AS_WAV)
        }
        "woff" | "woff2" => refuse("a WOFF web font", "use the font's .ttf or .otf file"),
        "fnt" => refuse("a BMFont bitmap font", "use a .ttf or .otf file"),
        "tmj" => refuse("a Tiled map in JSON", AS_TMX),
        "ldtk" | "ldtkl" => refuse("an LDtk file", AS_TMX),
        "tsx" | "tsj" => refuse("a Tiled tileset", "name a map that uses it"),
        _ => refuse(
            "no kind of asset",
            &format!(
                "the kinds are png, ttf, otf, ttc, json, wav, ogg and tmx. \
                 For a type of your own, write `asset!({text:?} as YourType)`"
            ),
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
