//! Checks PNG decoding against a folder of PngSuite files:
//! `cargo run -p flipstage-raster --example check_png_suite -- FOLDER`.
//!
//! For each `FOLDER/NAME.png`, `FOLDER/expected/NAME.png` holds the same picture as straight RGBA8,
//! made by another decoder. They must agree exactly, or within one level for a 16-bit file.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::ExitCode;

use flipstage_raster::{Color, DisplayList, Entry, Frame, Image, Renderer, Sprite};
use glam::Affine2;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [folder] = &arguments[..] else {
        eprintln!("usage: check_png_suite FOLDER");
        return ExitCode::from(2);
    };
    match check_folder(Path::new(folder)) {
        Ok(count) => {
            println!("{count} PNG files decode as expected");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}: {error}", folder.display());
            ExitCode::FAILURE
        }
    }
}

fn check_folder(folder: &Path) -> Outcome<usize> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name());
    }
    names.retain(|name| Path::new(name).extension().is_some_and(|extension| extension == "png"));
    names.sort();
    let mut failures = 0;
    for name in &names {
        if let Err(error) = check_file(&folder.join(name), &folder.join("expected").join(name)) {
            eprintln!("{}: {error}", name.display());
            failures += 1;
        }
    }
    match (names.len(), failures) {
        (0, _) => Err("there are no PNG files here".into()),
        (count, 0) => Ok(count),
        (count, _) => Err(format!("{failures} of {count} files failed").into()),
    }
}

/// An image shows its colour over black and its alpha over white, so the two pictures pin it down.
fn check_file(path: &Path, expected: &Path) -> Outcome<()> {
    let image = Image::from_png(&path.to_string_lossy(), &std::fs::read(path)?)?;
    let (size, expected) = read_rgba(expected)?;
    if size != (image.width(), image.height()) {
        return Err(format!("the size is not {size:?}").into());
    }
    let tolerance = i32::from(open(path)?.info().bit_depth == png::BitDepth::Sixteen);
    let (on_black, on_white) = (draw(&image, Color::BLACK)?, draw(&image, Color::WHITE)?);
    for (index, &[r, g, b, a]) in (0..).zip(expected.as_chunks().0) {
        let (x, y) = (index % size.0, index / size.0);
        let (dark, light) = (on_black.pixel(x, y), on_white.pixel(x, y));
        let alpha = 255 - (light.r - dark.r);
        let could_be = |(found, straight): (u8, u8)| {
            let premultiplied =
                |error| ((i32::from(straight) + error) * i32::from(alpha) + 127) / 255;
            (premultiplied(-tolerance)..=premultiplied(tolerance)).contains(&found.into())
        };
        let colors_agree = [(dark.r, r), (dark.g, g), (dark.b, b)].into_iter().all(could_be);
        if !colors_agree || i32::from(alpha.abs_diff(a)) > tolerance {
            let wanted = Color::rgba(r, g, b, a);
            return Err(format!("({x}, {y}) is {dark} at alpha {alpha}, not {wanted}").into());
        }
    }
    Ok(())
}

fn draw(image: &Image, background: Color) -> Outcome<Frame> {
    let mut list = DisplayList::new(image.width(), image.height(), background);
    list.push(Entry::new(0, Affine2::IDENTITY, Sprite::new(image.clone())));
    let mut frame = Frame::default();
    Renderer::new().render(&list, &mut frame)?;
    Ok(frame)
}

fn read_rgba(path: &Path) -> Outcome<((u32, u32), Vec<u8>)> {
    let mut reader = open(path)?;
    if reader.output_color_type() != (png::ColorType::Rgba, png::BitDepth::Eight) {
        return Err("the expected picture is not RGBA8".into());
    }
    let mut bytes =
        vec![0; reader.output_buffer_size().ok_or("the expected picture is too large")?];
    reader.next_frame(&mut bytes)?;
    Ok((reader.info().size(), bytes))
}

fn open(path: &Path) -> Outcome<png::Reader<BufReader<File>>> {
    Ok(png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?)
}
