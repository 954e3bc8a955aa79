use flipstage::input::PadEvent;
use flipstage::prelude::*;
use flipstage::replay::Replay;
use tempfile::NamedTempFile;

const TYPED: &str = "\
# flap, then hold right
10 tap Space
20 press Right
50 release Right
60 pointer 12.5 -40
60 tap MouseLeft
70 axis LeftStickX -0.5
80 touch 1 12.5 -40
85 lift 1
";

fn parse(text: &str) -> Replay {
    Replay::parse("test.replay", text).unwrap()
}

fn load(bytes: &[u8]) -> Result<Replay, flipstage::Error> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Replay::load(&file)
}

fn events(replay: &Replay) -> Vec<(u64, InputEvent)> {
    let of = |tick| replay.input(tick).iter().map(move |event| (tick, *event));
    (0..replay.ticks()).flat_map(of).collect()
}

#[test]
fn each_kind_of_line_gives_its_events() {
    use InputEvent::{Lift, Pointer, Press, Release, Touch};
    let expected = [
        (10, Press(Button::Space)),
        (10, Release(Button::Space)),
        (20, Press(Button::Right)),
        (50, Release(Button::Right)),
        (60, Pointer(vec2(12.5, -40.0))),
        (60, Press(Button::MouseLeft)),
        (60, Release(Button::MouseLeft)),
        (70, InputEvent::Pad(0, PadEvent::Axis(PadAxis::LeftStickX, -0.5))),
        (80, Touch(1, vec2(12.5, -40.0))),
        (85, Lift(1)),
    ];
    assert_eq!(events(&parse(TYPED)), expected);
    assert_eq!([TYPED, "", "99 end"].map(|text| parse(text).ticks()), [86, 0, 100]);
    assert!(parse("# nothing").warnings().any(|warning| warning.contains("is empty")));
}

#[test]
fn a_typed_replay_reads_the_same_however_it_is_saved() {
    let marked = format!("\u{feff}{TYPED}");
    let texts = [
        marked.clone(),
        TYPED.replace('\n', "\r\n"),
        TYPED.replace('\n', "\r"),
        TYPED.replace('\n', "  # a note\n\n\t"),
        TYPED.replace(' ', "\t \u{a0}"),
        TYPED.trim_end().into(),
        TYPED.to_uppercase(),
        TYPED.replace("10 tap Space\n", "") + "010 tap space",
    ];
    let encodings = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"# caf\xe9\n", TYPED.as_bytes()].concat(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encodings) {
        let replay = load(&bytes).unwrap();
        assert_eq!(events(&replay), events(&parse(TYPED)), "{}", bytes.escape_ascii());
        assert_eq!(replay.warnings().count(), 0);
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, phrase) in [
        ("5 tap Spcae", "the nearest is `Space`"),
        ("5 hold Space", "there is no event \"hold\""),
        ("5 tap", "expected a button, but the line ends (for example: `5 tap Space`)"),
        ("5", "expected an event"),
        ("tap Space", "expected a tick's number"),
        ("-5 tap Space", "expected a tick's number"),
        ("1.5 tap Space", "expected a tick's number"),
        ("5 tap Space Left", "\"Left\" is one word too many"),
        ("5 pointer 1,5 2", "expected a number for x, but found \"1,5\""),
        ("5 pointer NaN 2", "not finite"),
        ("5 touch 1 1e99 2", "not finite"),
        ("5 axis LeftStickX 2", "must be from -1 to 1"),
        ("5 check state xyz frame 0", "a hash in hexadecimal"),
        ("2 end", "ends with tick 2, but goes on to tick 3"),
        ("100000000 tap Space", "past the limit"),
        ("99999999999999999999999 tap Space", "past the limit"),
        ("seed 2", "there is a \"seed\" line already"),
        ("flipstage-replay 3", "format version \"3\", but this engine reads up to version 2"),
    ] {
        let text = format!("seed 1\r\n3 tap A\n\n{line}\n");
        let error = Replay::parse("test.replay", &text).unwrap_err().to_string();
        assert!(error.starts_with("test.replay:4: ") && error.contains(phrase), "{error}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(Replay::load(&file).unwrap_err().to_string().contains("larger than the 256 MiB"));
}

#[test]
fn a_recording_cut_anywhere_plays_its_whole_lines() {
    let text = "flipstage-replay 1\nseed 12\n1 tap F12\n22 pointer 10 -25\n30 end\n";
    for cut in text.find("1 tap").unwrap()..text.len() - 1 {
        let (kept, whole) = (&text[..cut], &text[..=text[..cut].rfind('\n').unwrap()]);
        assert_eq!(parse(kept).to_string(), parse(whole).to_string());
        assert_eq!(parse(kept).warnings().count(), usize::from(kept != whole), "{kept}");
    }
    assert_eq!(parse(text.trim_end()).to_string(), text);
}

#[test]
fn any_input_and_any_name_print_as_text_that_parses_to_the_same() {
    let mut rng = Rng::new(1);
    for name in ["", "two  words", "#1\n5 tap Space", "Größe"] {
        let stage = Game::new(name, 8, 8).start(u64::MAX).unwrap();
        let mut replay = Replay::of(&stage);
        for _ in 0..300 {
            let button = *rng.pick(Button::ALL).unwrap();
            let finite = f32::from_bits(rng.range(0..f32::INFINITY.to_bits()));
            let (pad, pad_button) = (rng.range(0..2) * 255, *rng.pick(PadButton::ALL).unwrap());
            let axis = *rng.pick(PadAxis::ALL).unwrap();
            let kinds = [
                InputEvent::Pad(pad, PadEvent::Press(pad_button)),
                InputEvent::Pad(pad, PadEvent::Release(pad_button)),
                InputEvent::Pad(pad, PadEvent::Connect),
                InputEvent::Pad(pad, PadEvent::Disconnect),
                InputEvent::FrameTime(finite),
                InputEvent::Press(button),
                InputEvent::Release(button),
                InputEvent::Pointer(vec2(finite, -finite)),
                InputEvent::Pad(pad, PadEvent::Axis(axis, rng.range(-1.0..=1.0))),
                InputEvent::Touch(rng.range(..), vec2(-0.0, finite)),
                InputEvent::Lift(rng.range(..)),
            ];
            let count = rng.range(0..4);
            replay.push(&(0..count).map(|_| *rng.pick(&kinds).unwrap()).collect::<Vec<_>>());
        }
        let parsed = parse(&replay.to_string());
        assert!(flipstage::state::same(&events(&parsed), &events(&replay)));
        assert_eq!((parsed.ticks(), parsed.seed()), (300, Some(u64::MAX)));
        parsed.check_game(&stage).unwrap();
    }
}

#[test]
fn damaged_text_is_read_or_refused_by_line() {
    let (mut rng, mut refused) = (Rng::new(2), 0);
    let whole = format!("flipstage-replay 1\ngame é\n{TYPED}90 check state 1f frame 2e\n90 end\n");
    for _ in 0..3000 {
        let mut bytes = whole.clone().into_bytes();
        let (at, from) = (rng.range(..bytes.len()), rng.range(..bytes.len()));
        bytes[at] = if rng.chance(0.5) { bytes[from] } else { rng.range(..) };
        match Replay::parse("x", &String::from_utf8_lossy(&bytes)) {
            Ok(replay) => assert_eq!(parse(&replay.to_string()).to_string(), replay.to_string()),
            Err(error) => {
                let error = error.to_string();
                assert!(error.split(':').nth(1).unwrap().parse::<u32>().is_ok(), "{error}");
                assert!(!error.contains(char::is_control), "{error:?}");
                refused += 1;
            }
        }
    }
    assert!((1..3000).contains(&refused));
}
