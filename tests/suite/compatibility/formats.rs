//! The files in `samples/1` were written by version 0.1.0, and every later one must open them whole.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use flipstage::input::{PadEvent, Source};
use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::run::Options;
use flipstage_golden::play;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::golden::trial::Trial;

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "suite/compatibility/samples/1", name].iter().collect()
}

fn text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    best: Option<f32>,
}

#[derive(Component, Clone)]
struct Courier;

/// Has each form that a dump knows.
#[derive(Component, Clone)]
struct Cargo {
    parcels: Vec<Parcel>,
    route: BTreeMap<u8, (bool, char)>,
    prices: [Option<f32>; 5],
    serial: u64,
}

#[derive(State, Clone)]
enum Parcel {
    Letter,
    Sack(i32),
    Crate { side: f32 },
}

#[derive(Event, Clone)]
struct Delivered(u32);

system!(
    #[each(With<Courier>)]
    fn ride(transform: &mut Transform, input: Res<Input>) {
        transform.position.x += input.direction(Button::Left, Button::Right);
    }

    fn deliver(mut count: Local<u32>, mut commands: Commands) {
        *count += 1;
        commands.send(Delivered(*count));
    }
);

/// The game of the replays and the dump.
fn courier() -> Game {
    let cargo = Cargo {
        parcels: vec![Parcel::Letter, Parcel::Sack(-3), Parcel::Crate { side: 0.1 }],
        route: [(4, (true, 'é'))].into(),
        prices: [None, Some(2.0), Some(f32::NAN), Some(f32::INFINITY), Some(f32::NEG_INFINITY)],
        serial: u64::MAX,
    };
    Game::new("courier", 32, 16)
        .tick_rate(10)
        .save(Save::<Progress>::new("progress").version(2))
        .spawn(scene![Name::new("rider"), Courier, Shape::circle(3.0), [cargo]])
        .systems((ride, deliver))
}

/// Both replays are of one run, and differ in their checkpoints.
fn assert_understood(name: &str, checkpoints: &[u64]) {
    use InputEvent::{FrameTime, Lift, Pad, Pointer, Press, Release, Touch};
    let replay = Replay::load(sample(name)).unwrap();
    let events = (0..25).flat_map(|tick| replay.input(tick).iter().map(move |it| (tick, *it)));
    let expected = [
        (0, Press(Button::Space)),
        (0, Release(Button::Space)),
        (1, Press(Button::Right)),
        (3, Pointer(vec2(12.5, -4.0))),
        (3, Press(Button::MouseLeft)),
        (3, Release(Button::MouseLeft)),
        (4, Pad(0, PadEvent::Axis(PadAxis::LeftStickX, -0.5))),
        (5, Pad(1, PadEvent::Connect)),
        (5, Pad(1, PadEvent::Press(PadButton::South))),
        (6, Pad(1, PadEvent::Release(PadButton::South))),
        (6, Pad(1, PadEvent::Press(PadButton::Start))),
        (6, Pad(1, PadEvent::Release(PadButton::Start))),
        (6, Pad(1, PadEvent::Axis(PadAxis::RightTrigger, 1.0))),
        (7, Pad(1, PadEvent::Disconnect)),
        (8, Touch(2, vec2(-3.0, 0.25))),
        (9, Lift(2)),
        (12, Release(Button::Right)),
        (20, FrameTime(0.004)),
    ];
    assert_eq!(events.collect::<Vec<_>>(), expected);
    assert_eq!((replay.ticks(), replay.seed()), (25, Some(7)));
    let is_older = !text(name).contains(concat!("engine ", env!("CARGO_PKG_VERSION")));
    assert_eq!(replay.warnings().count(), usize::from(is_older));

    let play = play!(courier(), replay = sample(name));
    let progress = Progress { name: "#1  Zoë".into(), best: Some(41.5) };
    assert_eq!(*play.world().res::<Progress>(), progress);

    let start = |game: Game| game.with_saves(replay.saves().clone()).start(7).unwrap();
    let other = Game::new("other", 8, 8).save(Save::<Progress>::new("progress").version(2));
    assert!(replay.check_game(&start(other)).is_err());
    let mut changed = start(courier().background(Color::RED));
    let failing = (0..25).filter(|&tick| {
        changed.tick(replay.input(tick)).unwrap();
        replay.check_tick(&mut changed).is_err()
    });
    assert_eq!(failing.collect::<Vec<_>>(), checkpoints);
}

#[test]
fn a_typed_replay_plays() {
    assert_understood("typed.replay", &[9]);
}

#[test]
fn a_recording_plays() {
    assert_understood("recorded.replay", &[9, 19, 24]);
}

#[test]
fn a_replay_of_a_later_format_is_refused_and_stays() {
    let later = text("recorded.replay").replace("flipstage-replay 1", "flipstage-replay 999");
    let error = Replay::parse("later", &later).unwrap_err().to_string();
    assert!(error.contains("version") && error.contains("999"), "{error}");

    let file = NamedTempFile::new().unwrap();
    fs::write(&file, &later).unwrap();
    let options = Options::new().headless().replay(file.path());
    assert_eq!(courier().run_with(options), ExitCode::FAILURE);
    assert_eq!(fs::read_to_string(&file).unwrap(), later);
}

#[test]
fn a_dump_keeps_its_layout() {
    // The engine's own components and systems are free to change.
    let own = |dump: Value| {
        let pick = |all: &Value| {
            let names = ["Cargo", "Courier", "Delivered", "Progress"];
            let found = names.into_iter().filter_map(|name| Some((name, all.get(name)?.clone())));
            found.collect::<Value>()
        };
        let list = |key: &str| dump[key].as_array().unwrap().iter();
        let entities =
            list("entities").map(|it| json!([it["id"], it["name"], pick(&it["components"])]));
        let locals = list("locals").filter(|it| it["system"] == "deliver").map(|it| &it["value"]);
        let (entities, locals): (Vec<_>, Vec<_>) = (entities.collect(), locals.collect());
        json!([
            dump["version"],
            entities,
            pick(&dump["resources"]),
            locals,
            pick(&dump["messages"])
        ])
    };
    let file = NamedTempFile::new().unwrap().into_temp_path();
    let options = Options::new().headless().replay(sample("recorded.replay")).dump(&*file);
    assert_eq!(courier().run_with(options), ExitCode::SUCCESS);
    let [stored, today] = [text("dump.json"), fs::read_to_string(&file).unwrap()];
    let [stored, today] = [stored, today].map(|text| own(serde_json::from_str(&text).unwrap()));
    assert_eq!(today, stored);
    assert_eq!(stored[1][1][2]["Cargo"]["serial"], u64::MAX);
}

/// Holds each type of the engine that can be saved.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Settings {
    progress: Progress,
    bindings: Vec<Binding>,
}

fn settings() -> Settings {
    let pad = Bounds::new((-16.0, -8.0), (0.0, 8.5));
    let bindings = vec![
        Button::Space.into(),
        PadButton::South.into(),
        pad.into(),
        Binding::pair(Source::Negative(PadAxis::LeftStickX), Source::Positive(PadAxis::LeftStickX)),
        Binding::WASD,
        Binding::TouchStick(pad, 24.0),
    ];
    Settings { progress: Progress { name: "Zoë \"Z\"\n".into(), best: Some(0.1) }, bindings }
}

fn load<T: Clone + Component>(game: Game, file: &str) -> Result<T, flipstage::Error> {
    let stage = game.with_saves(Saves::new().with_file("settings", file)).start(0)?;
    Ok(stage.world().res::<T>().clone())
}

fn with_settings() -> Game {
    Game::new("options", 8, 8).save(Save::<Settings>::new("settings").version(3))
}

#[test]
fn a_save_loads_and_migrates() {
    let file = text("settings.json");
    assert_eq!(load::<Settings>(with_settings(), &file).unwrap(), settings());

    let next = Save::new("settings").version(4).migrate(3, |old: Settings| old.progress);
    let migrated = load::<Progress>(Game::new("options", 8, 8).save(next), &file);
    assert_eq!(migrated.unwrap(), settings().progress);
}

#[test]
fn a_save_of_a_later_format_is_refused() {
    let later = text("settings.json").replace("\"flipstage-save\": 1", "\"flipstage-save\": 999");
    let error = load::<Settings>(with_settings(), &later).unwrap_err().to_string();
    assert!(error.contains("version") && error.contains("999"), "{error}");
}

/// Between them they have every kind of entry.
fn exhibits() -> Vec<(&'static str, Node)> {
    let texels: Vec<u8> = (0..64).flat_map(|at| [at * 4, 255 - at * 4, 128, 255]).collect();
    let image = Image::from_rgba(8, 8, &texels).unwrap();
    let sprite = Sprite::new(&image).region(Region::new(1, 1, 6, 6)).flip_x(true).flip_y(true);
    let sprite = sprite.tint(Color::YELLOW).normal_map(&image).sampling(Sampling::Bilinear);
    let tiles = TileMap::new(&Tileset::new(&image, 4, 4)).rows([('a', 0), ('b', 3)], ["ab"]);
    let dusk = Gradient::linear((0.0, -4.0), (0.0, 4.0), [Color::RED, Color::BLUE]);
    let sun = Gradient::radial((0.0, 0.0), 5.0, [Color::YELLOW, Color::RED]);
    let hook = Path::new((-4.0, -4.0)).line_to((0.0, -4.0)).quad_to((4.0, -4.0), (4.0, 0.0));
    let hook = hook.cubic_to((4.0, 4.0), (0.0, 5.0), (-4.0, 4.0)).close();
    let words = Text::new("a \"b\"").font(Font::pixel()).size(8.0).wrap(16.0).line_spacing(0.8);
    let corners = [vec2(-5.0, -4.0), vec2(5.0, -4.0), vec2(0.0, 5.0)];
    let sparks = Emitter::new().rects(2.0, 2.0).burst(5).area(9.0, 9.0).lifetime(9.0).local();
    let effect = Effect::new().blur(1.0).color_matrix(ColorMatrix::INVERT);
    let square = Shape::rect(10.0, 10.0);
    vec![
        ("sprite", scene![sprite, Alpha(0.9)]),
        ("tiles", scene![tiles, LightLayers::UNLIT]),
        ("rect", scene![Shape::rounded_rect(8.0, 8.0, 2.0).gradient(dusk).glow(Color::CYAN, 2.0)]),
        ("circle", scene![Shape::circle(5.0).gradient(sun), Blend::Add]),
        ("ellipse", scene![Shape::ellipse(5.0, 3.0).anti_alias(false), Blend::Screen]),
        ("polygon", scene![Shape::polygon(corners).fill(Color::GREEN), Blend::Multiply]),
        ("line", scene![Shape::line(corners).stroke(Color::WHITE, 2.0), Blend::Subtract]),
        ("path", scene![Shape::path(hook).cap(Cap::Round).join(Join::Bevel).dash(3.0, 2.0)]),
        ("text", scene![words.vertical_align(VerticalAlign::Baseline)]),
        ("particles", scene![sparks.seed(1)]),
        ("layer", scene![effect, square.clone().fill(Color::BLUE)]),
        ("mask", scene![Crop::new(Shape::circle(3.0)).inverted(), square, Blend::Replace]),
        ("light", scene![Light::new(30.0).color(Color::ORANGE)]),
        ("shadow", scene![Shape::rect(2.0, 6.0), CastsShadow]),
    ]
}

/// The exhibit with the name `moved` is a pixel further right.
fn museum(moved: &str) -> Game {
    let game = Game::new("museum", 100, 66).background(Color::hex(0x405060));
    let hall = scene![
        Ambient(Color::hex(0xc0c0c0)),
        for (at, (name, node)) in (0_u8..).zip(exhibits()) {
            let x = f32::from(at % 5) * 20.0 - 40.0 + f32::from(name == moved);
            [node, Name::new(name), Transform::xy(x, 20.0 - f32::from(at / 5) * 20.0)];
        }
    ];
    game.spawn(hall)
}

/// Takes a golden of the kind that has this name.
fn take(kind: &str, moved: &str) {
    let mut play = play!(museum(moved));
    match (kind, play.ticks(1)) {
        ("frame", play) => play.golden(kind),
        ("strip", play) => play.golden_strip(kind, 2, 1),
        ("region", play) => play.golden_region(kind, Region::new(60, 4, 40, 18)),
        (_, play) => play.golden_node(kind, "mask"),
    };
}

const KINDS: [&str; 4] = ["frame", "strip", "region", "node"];

fn stock(trial: &Trial, kind: &str, file: &str) {
    fs::create_dir_all(trial.golden(kind).parent().unwrap()).unwrap();
    fs::copy(sample(file), trial.golden(kind)).unwrap();
}

/// The lines of a failure that say what changed.
fn causes(output: &str) -> Vec<&str> {
    let lines = output.lines().skip_while(|line| !line.contains("pixels differ")).skip(1);
    lines.map(str::trim).take_while(|line| !line.starts_with("golden:")).collect()
}

#[test]
fn each_kind_of_golden_matches() {
    let Some(trial) = Trial::of(|_| KINDS.iter().for_each(|kind| take(kind, ""))) else { return };
    KINDS.iter().for_each(|kind| stock(&trial, kind, &format!("{kind}.png")));
    trial.check(0).passes();
}

#[test]
fn a_golden_explains_a_change_to_each_kind_of_entry() {
    let Some(trial) = Trial::of(|at| take("frame", exhibits()[usize::from(at)].0)) else { return };
    stock(&trial, "frame", "frame.png");
    for (at, (name, _)) in (0..).zip(exhibits()) {
        assert_eq!(causes(&trial.check(at).output), [format!("{name}: moved 1 px right")]);
    }
}

#[test]
fn a_strip_and_a_region_explain_a_change() {
    let Some(trial) = Trial::of(|at| take(KINDS[usize::from(at)], "circle")) else { return };
    stock(&trial, "strip", "strip.png");
    stock(&trial, "region", "region.png");
    let cause = "circle: moved 1 px right";
    assert_eq!(causes(&trial.check(1).output), [1, 2].map(|at| format!("frame {at}: {cause}")));
    assert_eq!(causes(&trial.check(2).output), [cause]);
}

/// `later.png` is `frame.png` with `display-list 999`.
#[test]
fn a_golden_of_a_later_format_is_compared_by_its_pixels_and_stays() {
    let Some(trial) = Trial::of(|at| take("frame", ["", "circle"][usize::from(at)])) else {
        return;
    };
    stock(&trial, "frame", "later.png");
    trial.check(0).passes();
    trial.update(0).passes();
    let verdict = trial.check(1).fails_with(&["pixels differ", "version"]);
    assert!(!verdict.output.contains("circle:"), "{}", verdict.output);
    assert_eq!(fs::read(trial.golden("frame")).unwrap(), fs::read(sample("later.png")).unwrap());
}
