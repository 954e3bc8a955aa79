use flipstage::math::uvec2;
use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::window::Window;
use flipstage_golden::play;

fn notepad() -> Game {
    Game::new("notepad", 8, 8).systems_in(Startup, |mut window: ResMut<'_, Window>| {
        window.typing = Some(Bounds::new((0.0, 0.0), (4.0, 2.0)));
    })
}

#[test]
fn typed_text_lasts_a_tick_and_composed_text_until_it_changes() {
    let mut play = play!(notepad());
    let texts = |world: &World| {
        let input = world.res::<Input>();
        assert_eq!(input.composing(), input.real().composing());
        [input.typed(), input.composing().into()]
    };
    assert_eq!(texts(play.type_text("aa").compose("に").ticks(1).world()), ["aa", "に"]);
    assert_eq!(texts(play.ticks(3).world()), ["", "に"]);
    assert_eq!(texts(play.compose("にほ").ticks(1).world()), ["", "にほ"]);
    assert_eq!(texts(play.type_text("日本").ticks(1).world()), ["日本", ""]);
    let recording = play.assert_replays().recording().to_string();
    assert_eq!(texts(play!(notepad()).ticks(4).replay(&recording).world()), ["日本", ""]);
}

#[test]
#[should_panic = "a window would send no text now"]
fn a_test_cannot_type_where_a_player_could_not() {
    play!(Game::new("deaf", 8, 8)).type_text("a");
}

#[test]
fn text_that_a_menu_used_does_not_reach_the_game() {
    let mut stage = notepad().start(0).unwrap();
    let [a, b] = ['a', 'b'].map(InputEvent::Type);
    stage.tick(&[InputEvent::Press(Button::A), a, b]).unwrap();
    let input = stage.world_mut().res_mut::<Input>();
    input.share(&[0, 1], None);
    assert_eq!((input.events(), input.real().typed()), (&[b][..], "ab".into()));
}

#[test]
fn any_text_and_any_event_of_the_window_survive_a_replay() {
    let (mut rng, mut replay) = (Rng::new(1), Replay::default());
    let awkward = Vec::from_iter("\"\\# \u{a0}\u{2028}\u{feff}\u{fffd}\u{202e}é😀+Aa".chars());
    for _ in 0..1000 {
        let event = |_| {
            let any = char::from_u32(rng.range(0xa0..=0x10_ffff)).filter(|_| rng.chance(0.3));
            let letter = any.unwrap_or(*rng.pick(&awkward).unwrap());
            let kinds = [
                InputEvent::Type(letter),
                InputEvent::Type(letter),
                InputEvent::Type('\n'),
                InputEvent::Compose(letter),
                InputEvent::Compose(letter),
                InputEvent::ClearComposition,
                InputEvent::Motion(vec2(rng.range(-9.0..9.0), 1e30)),
                InputEvent::Resize(uvec2(rng.range(1..=32_768), 1)),
                InputEvent::Fullscreen(rng.chance(0.5)),
                InputEvent::Close,
            ];
            *rng.pick(&kinds).unwrap()
        };
        replay.push(&Vec::from_iter((0..6).map(event)));
    }
    let parsed = Replay::from_bytes("x", replay.to_string().as_bytes()).unwrap();
    (0..1000).for_each(|tick| assert_eq!(parsed.input(tick), replay.input(tick)));
}

#[test]
fn a_text_is_read_as_written_and_a_recording_may_be_cut_in_it() {
    let replay = Replay::parse("x", "3 TYPE  \"A #\\u00e9\" # \"b\"").unwrap();
    assert_eq!(replay.input(3), ['A', ' ', '#', 'é'].map(InputEvent::Type));
    let whole = "flipstage-replay 2\n1 tap A\n2 type \"the end # quit \"";
    for cut in whole.find("2 type").unwrap() + 1..=whole.len() {
        let replay = Replay::parse("x", &whole[..cut]).unwrap();
        assert_eq!((replay.ticks(), replay.warnings().count()), (2, 1));
    }
}

#[test]
fn a_bad_line_of_the_window_is_named_with_its_cause() {
    for (line, phrase) in [
        ("5 type Ann # \"Lee\"", "expected a text in double quotes"),
        ("5 type \"Ann", "expected a text in double quotes"),
        ("5 type \"\\ud800\"", "expected a text in double quotes"),
        ("5 type \"a\" \"b\"", "one word too many"),
        ("5 type \"\\t\"", "'\\t' is a control character"),
        ("5 compose \"\\n\"", "'\\n' is a control character"),
        ("5 resize 0 9", "the window is 0 by 9"),
        ("5 resize 9 40000", "from 1 to 32768"),
        ("5 fullscreen yes", "expected `on` or `off`"),
        ("5 motion inf 0", "not finite"),
    ] {
        let error = Replay::parse("x", line).unwrap_err().to_string();
        assert!(error.starts_with("x:1: ") && error.contains(phrase), "{error}");
    }
}

#[test]
fn an_explorer_finds_the_character_that_breaks_a_game() {
    let mut play = play!(notepad());
    let finding = play.explore([]).text("ab日").find(|it| it.res::<Input>().typed().is_ascii());
    assert!(finding.unwrap().replay().to_string().contains("type \"日\""));
}
