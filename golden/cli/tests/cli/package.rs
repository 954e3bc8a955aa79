//! `cargo flipstage package`, with a script in place of the compiler. `.ci/desktops` has real programs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::process::Command;

use flipstage::prelude::*;

use crate::project::Project;
use crate::web::{game, read, run};

const NAME: &str = r#"Tom & <Jerry>: \n100%"#;

fn hop() -> Project {
    let project = game(&format!(
        "version = \"1.2.3-beta\"\ndescription = \"Hop\\nExec=evil\"\n\
         [package.metadata.flipstage]\nname = '{NAME}'\nicon = \"icon.png\"\nassets = [\"maps\"]"
    ));
    project.write("icon.png", &Image::new(3, 3, Color::RED).to_png());
    project.write("maps/deep/é.txt", b"map");
    project.write("maps/.env", b"secret");
    project.write("bindgen/LICENSE-MIT", b"Some terms");
    project.write("LICENSE", b"The game's own");
    project
}

/// Each file's permissions and content.
fn unzip(project: &Project, name: &str) -> BTreeMap<String, (u32, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(File::open(project.path(name)).unwrap()).unwrap();
    let entry = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        let name = file.enclosed_name().unwrap().display().to_string();
        (name, (file.unix_mode().unwrap() & 0o777, bytes))
    };
    (0..zip::ZipArchive::new(File::open(project.path(name)).unwrap()).unwrap().len())
        .map(entry)
        .collect()
}

#[test]
fn a_linux_package_has_its_assets_and_licences_and_installs_from_any_folder() {
    let project = hop();
    run(&project, "package --target x86_64-unknown-linux-gnu --out out").exits(0, "Wrote");
    assert!(read(&project, "built").contains("--release"));
    let archive = File::open(project.path("out/game-1.2.3-beta-linux-x86_64.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(project.path("a $b")).unwrap();
    let file = |name: &str| format!("a $b/game-1.2.3-beta/{name}");
    assert_eq!(
        [read(&project, &file("game")), read(&project, &file("maps/deep/é.txt"))],
        ["first", "map"]
    );
    assert!(!project.path(&file("maps/.env")).exists());
    let licences = read(&project, &file("LICENSES.txt"));
    assert!(
        licences.contains("For wasm-bindgen\n\nSome terms") && licences.contains("Source Foundry")
    );
    assert!(!licences.contains("The game's own"));
    let icon = Image::load(project.path(&file("game.png"))).unwrap();
    assert_eq!((icon.width(), icon.pixel(0, 255)), (256, Some(Color::RED)));

    let mut install = Command::new(project.path(&file("install.sh")));
    assert!(install.env("XDG_DATA_HOME", project.path("data")).output().unwrap().status.success());
    let entry = read(&project, "data/applications/game.desktop");
    assert!(entry.contains("Name=Tom & <Jerry>: \\\\n100%\nComment=Hop Exec=evil\n"), "{entry}");
    let commands = Vec::from_iter(entry.lines().filter(|line| line.starts_with("Exec=")));
    assert!(
        matches!(commands[..], [it] if it.ends_with(r#"/a \\$b/game-1.2.3-beta/game""#)),
        "{entry}"
    );
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_macos_application_has_apples_layout() {
    let project = hop();
    run(&project, "package --target aarch64-apple-darwin --out out").exits(0, "is not signed");
    let files = unzip(&project, "out/game-1.2.3-beta-macos-aarch64.zip");
    let inside = |name: &str| format!("Tom & Jerry n100%.app/Contents/{name}");
    let resources =
        ["Resources/AppIcon.icns", "Resources/LICENSES.txt", "Resources/maps/deep/é.txt"];
    let names = ["Info.plist", "MacOS/game", "PkgInfo"].into_iter().chain(resources);
    assert_eq!(Vec::from_iter(files.keys().cloned()), Vec::from_iter(names.map(inside)));
    assert_eq!(files[&inside("MacOS/game")], (0o755, b"first".into()));
    let description = String::from_utf8_lossy(&files[&inside("Info.plist")].1);
    for (key, text) in
        [("Name", r"Tom &amp; &lt;Jerry&gt;: \n100%"), ("Executable", "game"), ("Version", "1.2.3")]
    {
        assert!(
            description.contains(&format!("<key>CFBundle{key}</key><string>{text}</string>")),
            "{description}"
        );
    }
    let icons = icns::IconFamily::read(&files[&inside("Resources/AppIcon.icns")].1[..]).unwrap();
    for element in &icons.elements {
        let image = Image::from_png("icon", &element.data).unwrap();
        assert_eq!(image.width(), element.icon_type().unwrap().pixel_width());
    }
}

#[test]
fn the_zip_for_the_web_has_its_page_at_the_top() {
    let project = hop();
    run(&project, "package --target web --out out").exits(0, "Wrote");
    let names = ["LICENSES.txt", "game.js", "game_bg.wasm", "index.html", "maps/deep/é.txt"];
    assert_eq!(Vec::from_iter(unzip(&project, "out/game-1.2.3-beta-web.zip").into_keys()), names);
}

#[test]
fn the_games_own_credits_come_before_the_list_on_the_web_too() {
    let project = game("version = \"1.0.0\"\nmetadata.flipstage.assets = [\"LICENSES.txt\"]");
    project.write("LICENSES.txt", b"Art by us.");
    project.write("bindgen/LICENSE-MIT", b"Some terms");
    run(&project, "web --out out").exits(0, "Wrote");
    let text = read(&project, "out/LICENSES.txt");
    assert!(text.split_once("Art by us.").unwrap().1.contains("Some terms"), "{text}");
}

#[test]
fn mistakes_are_named_before_the_build() {
    let mistakes = [
        ("asets = []", "unknown field `asets`"),
        ("assets = [\"../up\"]", "below the manifest's, but has `../up`"),
        ("assets = [\".\"]", "below the manifest's"),
        ("assets = [\"lost\"]", "lost"),
        ("assets = [\"round\"]", "does a link lead back?"),
        ("assets = [\"song.ogg\"]", "Git LFS pointer"),
        ("icon = \"src/main.rs\"", "main.rs"),
        ("identifier = \"my game\"", "com.example.my-game"),
    ];
    for (line, words) in mistakes {
        let project = game(&format!("[package.metadata.flipstage]\n{line}"));
        project.write("song.ogg", b"version https://git-lfs.github.com/spec/v1\n");
        fs::create_dir(project.path("round")).unwrap();
        std::os::unix::fs::symlink(".", project.path("round/again")).unwrap();
        run(&project, "package").exits(1, words);
        assert!(!project.path("built").exists(), "{line}");
    }
    for page in ["", ".", "..", "src/.."] {
        run(&game(&format!("metadata.flipstage.page = \"{page}\"")), "package --target web")
            .exits(1, "holds the game's source");
    }
    run(&game(""), "package --target x86_64-unknown-linux-gnu --target x86_64-unknown-linux-musl")
        .exits(1, "would have one name");
    run(&game(""), "package --target amiga").exits(1, "there is no package for `amiga`");
    run(&game(""), "package --target x86_64-pc-windows-gnu")
        .exits(1, "cannot give the program its icon");
}
