use std::path::Path;

use quote::quote;

/// What the macro makes of these tokens, as if they were in the suite's tests of assets.
fn expand(tokens: proc_macro2::TokenStream) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/suite/asset/mod.rs");
    super::expand(quote!(engine; #tokens), |_| Some(source.clone())).to_string()
}

#[test]
fn each_mistake_is_one_error_that_names_its_cause() {
    for (tokens, words) in [
        (quote!("files/hero.png"), "cannot read `files/hero.png`"),
        (quote!("files" as String), "it is not a file"),
        (quote!("files/orphan.json"), "`files/orphan.json` names `gone.png`"),
        (quote!("theme.M4A"), "is an M4A file: export it as WAV or Ogg"),
        (quote!("photo.webp"), "is a WebP picture: export it as a PNG"),
        (quote!("cave.ldtkl"), "name the .ldtk file"),
        (quote!("files/story.txt"), "as YourType"),
        (quote!(path), "use `Asset::load`"),
    ] {
        let expansion = expand(tokens);
        assert_eq!(expansion.matches("compile_error").count(), 1, "{expansion}");
        assert!(expansion.contains(words), "{expansion}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_in_the_wrong_case_is_pointed_out() {
    assert!(expand(quote!("files/Blink.json")).contains("but there is `blink.json`"));
}

#[test]
fn a_map_names_its_tilesets_images_and_templates() {
    let map = r#"<map><tileset source="a &amp; b.tsx"/><tileset><image source="c.png"/></tileset>
        <!-- <image source="old.png"/> --><imagelayer><image source=""/></imagelayer>
        <objectgroup><object template="d.tx"></object></objectgroup></map>"#;
    let utf16 = format!("\u{feff}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [map.into(), format!("\u{feff}{map}").into(), utf16] {
        let named = super::references::of("Cave.TMX", || Ok(bytes)).unwrap();
        assert_eq!(named, [["a & b.tsx"], ["c.png"], ["d.tx"]]);
    }
}

#[test]
fn fonts_and_atlases_name_their_pages_under_other_extensions_too() {
    for (name, text, count) in [
        (
            "font.xml",
            r#"<font><common base="1"/><pages><page id="0" file="a.png"/></pages></font>"#,
            1,
        ),
        ("font.txt", "info face=\"A\"\npage id=0 file=\"a.png\"", 1),
        ("hero.atlas.txt", "a.png\nsize: 8,8", 1),
        ("story.txt", "a.png\npage id=0 file=\"a.png\"", 0),
    ] {
        let named = super::references::of(name, || Ok(text.into())).unwrap();
        assert_eq!(named, vec![["a.png"; 2]; count], "{name}");
    }
}

#[test]
fn a_sheet_names_the_image_beside_it() {
    for (meta, image) in [
        (r#"{"image": "art/a.png"}"#, "art/a.png"),
        (r#"{"image": "C:\\Users\\Art\\a.png"}"#, "a.png"),
        (r#"{"image": "/home/art/a.png"}"#, "a.png"),
        ("{}", "hero.v2.png"),
    ] {
        let sheet = format!(r#"{{"frames": [], "meta": {meta}}}"#);
        let named = super::references::of("art/hero.v2.json", || Ok(sheet.into())).unwrap();
        assert_eq!((&*named[0][0], &*named[0][2]), (image, "hero.v2.png"));
    }
}
