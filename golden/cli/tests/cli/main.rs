//! The command, run as a user runs it, on a real Cargo project.

mod compatibility;
mod names;
mod new;
#[cfg(unix)]
mod package;
mod project;
mod relay;
mod replays;
mod routes;
mod staleness;
mod verdicts;
#[cfg(unix)]
mod web;

use std::fs;

use flipstage::draw::{Color, Frame};
use flipstage_raster::Compression;
use project::Project;

#[test]
fn new_goldens_fail_until_they_are_accepted() {
    let project = Project::with(&[("walks", "a=1 b=1")]);
    project.run("accept").exits(0, "Accepted 0 goldens");
    project.run("report").exits(1, "no test has left results");
    project.run("test").exits(1, "1 test failed. 2 of 2 goldens changed");
    project.run("accept --only nothing").exits(1, "no changed golden has");
    project.run("accept --only walks/b").exits(0, "stored golden/frames/game/walks/b.png");
    assert_eq!(project.goldens(), ["walks/b.png"]);
    project.run("accept").exits(0, "Accepted 1 golden.");
    project.run("test").exits(0, "2 goldens matched");
    assert_eq!(project.summary()["passed"], true);
}

#[test]
fn a_review_stores_what_is_accepted_and_remembers_what_is_rejected() {
    let project = Project::accepted(&[("walks", "a=1 b=1 c=1")]);
    project.write_tests(&[("walks", "a=2 b=2 c=2")]);
    project.run("test").exits(1, "3 of 3 goldens changed");
    let review = project.answer("review", "what?\na\nz\nr\n");
    review.exits(0, "box: fill #010000 -> #020000").exits(0, "1 accepted, 1 rejected, 1 left");
    review.exits(0, "\x1b[38;2;2;0;0;48;2;2;0;0m▀").exits(0, "\x1b[38;2;255;0;255;");
    assert_eq!(project.levels("walks", ["a", "b", "c"]), [2, 1, 1]);
    project.run("accept").exits(0, "Accepted 1 golden.");
    assert_eq!(project.levels("walks", ["a", "b", "c"]), [2, 1, 2]);
}

#[test]
fn after_a_rename_only_the_orphan_is_pruned_and_only_after_a_full_run() {
    let project = Project::accepted(&[("walks", "a=1"), ("runs", "a=1"), ("ignored", "a=1")]);
    project.write_tests(&[("strolls", "a=1"), ("runs", "a=1"), ("#[ignore] ignored", "a=1")]);
    project.run("test strolls").exits(1, "no golden yet");
    project.run("accept").exits(0, "Accepted 1 golden.");
    project.run("prune").exits(1, "the last run was filtered");
    project.run("test -- --skip runs").exits(0, "1 golden matched");
    project.run("prune").exits(1, "the last run was filtered");
    assert_eq!(project.goldens().len(), 4);

    project.run("test").exits(0, "No test uses 1 golden");
    project.run("prune --check").exits(1, "unused golden/frames/game/walks/a.png");
    // One that arrives after the run, with a pull, is unknown to it.
    project.write("golden/frames/game/pulled/a.png", b"");
    project.run("prune").exits(0, "Removed 1 golden");
    assert_eq!(project.goldens(), ["ignored/a.png", "pulled/a.png", "runs/a.png", "strolls/a.png"]);
    assert!(project.path("target/flipstage/pruned/golden/frames/game/walks/a.png").exists());
    project.run("prune --check").exits(0, "No golden is an orphan");
}

#[test]
fn a_golden_that_a_failing_test_did_not_reach_is_no_orphan() {
    let project = Project::accepted(&[("walks", "a=1 b=1"), ("runs", "a=1")]);
    project.write_tests(&[("walks", "a=1 panic b=1"), ("runs", "")]);
    project.run("test").exits(1, "1 test failed");
    project.run("prune").exits(0, "No golden is an orphan");
    project.write("src/lib.rs", b"no Rust");
    project.run("test").exits(1, "failed outside any game");
    project.run("prune").exits(1, "did not build");
    project.write_tests(&[("walks", "a=1"), ("runs", "")]);
    project.run("test").exits(0, "No test uses 2 goldens");
    project.run("prune").exits(0, "Removed 2 goldens");
    assert_eq!(project.goldens(), ["walks/a.png"]);
}

#[test]
fn results_of_another_machine_are_accepted_unless_they_disagree_or_stray() {
    let (ci, home) = (Project::with(&[("walks", "a=1")]), Project::with(&[]));
    let download = |name| fs::rename(ci.path("target/flipstage/results"), home.path(name)).unwrap();
    ci.run("test").exits(1, "no golden yet");
    download("linux");
    ci.write_tests(&[("walks", "a=2")]);
    ci.run("test").exits(1, "no golden yet");
    download("windows");
    home.run("accept linux windows").exits(1, "are for one golden, but differ");
    home.run("accept src").exits(1, "holds no results");

    let record = "windows/game/game/walks/record.json";
    let text = fs::read_to_string(home.path(record)).unwrap();
    for (old, new, complaint) in [
        ("\"golden/frames\"", "\"../frames\"", "outside the workspace"),
        ("\"name\": \"a\"", "\"name\": \"../a\"", "is no file's name"),
        ("\"version\": 1", "\"version\": 2", "has format version 2"),
        ("\"package\": \"game\"", "\"package\": \"other\"", "is of the package \"other\""),
        ("}", "", "is damaged"),
    ] {
        home.write(record, text.replace(old, new).as_bytes());
        home.run("accept windows").exits(1, complaint);
    }
    assert!(!home.path("golden").exists());
    home.run("accept linux").exits(0, "Accepted 1 golden.");
    assert_eq!(home.levels("walks", ["a"]), [1]);
}

#[test]
fn the_summaries_hold_each_failure_and_names_stay_text() {
    let project = Project::accepted(&[("walks", "a=1"), ("runs", "a=1")]);
    project.write_tests(&[("walks", "a=2"), ("runs", "a=1 panic")]);
    project.run("test").exits(1, "2 tests failed. 1 of 2 goldens changed");
    let summary = project.summary();
    assert_eq!(summary["failures"][1]["changes"][0]["causes"][0], "box: fill #010000 -> #020000");
    assert!(summary["failures"][0]["panic"].as_str().unwrap().ends_with(project::PANIC));

    project.run("report --out site").exits(0, "report.html");
    let markdown = fs::read_to_string(project.path("site/summary.md")).unwrap();
    assert!(markdown.contains("\n  - `box: fill #010000 -> #020000`\n"), "{markdown}");
    assert!(markdown.contains(&format!("\n    {}\n", project::PANIC)), "{markdown}");
    assert!(
        !fs::read_to_string(project.path("site/report.html")).unwrap().contains(project::PANIC)
    );
}

#[test]
fn diff_needs_no_project_and_fails_for_other_pixels() {
    let project = Project::with(&[]);
    fs::remove_file(project.path("Cargo.toml")).unwrap();
    let png = |pixel, level| {
        Frame::from_pixels(2, 1, vec![0xff00_0000, pixel]).unwrap().to_png_with(level, None)
    };
    project.write("a.png", &png(0xff00_0001, Compression::Fast));
    project.write("same.png", &png(0xff00_0001, Compression::Balanced));
    project.write("b.png", &png(0xff00_0002, Compression::Fast));
    project.write("lfs.png", b"version https://git-lfs.github.com/spec/v1\n");
    project.run("diff a.png same.png").exits(0, "the same pixels");
    project.run("diff a.png b.png --out d.png").exits(1, "1 of 2 pixels differ");
    assert_eq!(project.frame("d.png").pixel(1, 0), Color::MAGENTA);
    project.run("diff a.png b.png --out b.png").exits(1, "would replace `b.png`");
    project.run("diff a.png lfs.png").exits(1, "Git LFS pointer");
    project.run("diff a.png none.png").exits(1, "cannot read `none.png`");
    project.run("report").exits(1, "run this in the folder of your game");
}

#[test]
fn preview_draws_a_picture_or_a_map_at_its_own_size() {
    use flipstage::asset::Asset;
    use flipstage::draw::Image;

    let project = Project::with(&[]);
    fs::remove_file(project.path("Cargo.toml")).unwrap();
    let image = Image::from_rgba(3, 1, &[255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 51]).unwrap();
    project.write("a.png", &image.to_png());
    project.run("preview a.png --png b.png").exits(0, "");
    assert_eq!(Image::load(project.path("b.png")).unwrap(), image);
    project.run("preview a.png --png b.png --background 00ff00").exits(0, "");
    assert_eq!(project.frame("b.png").pixels(), [0xffff_0000, 0xff00_ff00, 0xff00_cc33]);

    let map =
        br##"<map width="2" height="1" tilewidth="3" tileheight="1" backgroundcolor="#ffffff">
        <tileset firstgid="1" tilewidth="3" tileheight="1"><image source="a.png"/></tileset>
        <layer parallaxx="0"><data encoding="csv">0,1</data></layer>
        <layer visible="0"><data encoding="csv">1,0</data></layer></map>"##;
    project.write("a.tmx", map);
    project.run("preview a.tmx --png b.png").exits(0, "");
    let drawn = Image::load(project.path("b.png")).unwrap();
    let alphas: Vec<u8> = (0..9).filter_map(|x| Some(drawn.pixel(x, 0)?.a)).collect();
    assert_eq!(alphas, [0, 0, 0, 255, 0, 51]);

    project.write("b.tmx", br#"<map width="2" height="2" tilewidth="8" tileheight="8"><imagelayer offsetx="30" offsety="-4"/></map>"#);
    project.run("preview b.tmx --png b.png").exits(0, "");
    assert_eq!(
        Image::load(project.path("b.png")).unwrap().region(),
        flipstage::draw::Region::new(0, 0, 46, 20)
    );

    project.write("huge.tmx", br#"<map width="9000" height="9000" tilewidth="8" tileheight="8"/>"#);
    project.run("preview huge.tmx --png b.png").exits(1, "`huge.tmx`: a size of 72000 by 72000");
    project.run("preview a.png --png a.png").exits(1, "would replace `a.png`");
    project.run("preview none.tmx --png b.png").exits(1, "cannot load `none.tmx`");
    project.run("preview a.gif --png b.png").exits(1, "cannot load `a.gif`");
    for (name, content, kind) in [
        ("a.gif", &b"GIF89a"[..], "it is a GIF picture, but damaged"),
        ("photo.png", b"\xff\xd8\xff\xe0", "it is a JPEG picture, but cannot be decoded"),
        ("a.json", br#"{"type": "map"}"#, "needs a whole number as its `width`"),
        ("b.json", br#"{"frames": []}"#, "it has no frames"),
        ("a.svg", b"", "the file is empty"),
    ] {
        project.write(name, content);
        project.run(&format!("preview {name} --png b.png")).exits(1, kind);
    }
    project.write("a.svg", br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="0.7" height="1" fill="red"/></svg>"#);
    project.run("preview a.svg --png b.png --width 20 --background 0000ff").exits(0, "");
    let drawn = Image::load(project.path("b.png")).unwrap();
    assert_eq!(
        (drawn.height(), drawn.pixel(6, 9), drawn.pixel(7, 0)),
        (10, Some(Color::RED), Some(Color::BLUE))
    );
    project.write("a.xml", map);
    project.run("preview a.xml --png b.png").exits(0, "");
    project.run("preview a.png --png b.png --background red").exits(2, "six hexadecimal digits");
}

#[test]
fn bad_usage_exits_with_2() {
    let project = Project::with(&[]);
    project.run("acept").exits(2, "accept");
    project.run("diff a.png").exits(2, "B.png");
    project.run("test --partition hash:3/2").exits(2, "is no partition");
    project.run("test --help").exits(0, "--nextest");
}
