use flipstage::prelude::*;
use flipstage_core::host::field;
use flipstage_core::math::uvec2;
use flipstage_core::replay::Replay;

use super::acts::Act;
use super::diary::{Diary, read_journal};
use super::script::{self, Check};
use super::{Desk, Tools};
use crate::session::Session;
use crate::window::desktop::Seat;
use crate::window::remote::{Occupant, Signal};

const WINDOW: [u32; 2] = [1_060, 668];

#[derive(Component, Clone, Default)]
struct Purse {
    coins: u32,
}

system!(
    #[each(With<Name>, With<Shape>)]
    fn walk(transform: &mut Transform, input: Res<Input>) {
        transform.position.x += input.direction(Button::Left, Button::Right);
    }

    fn earn(input: Res<Input>, mut purse: ResMut<Purse>) {
        purse.coins += u32::from(input.just_pressed(Button::Space));
        assert!(!input.just_pressed(Button::P), "no such cheat");
    }
);

fn game() -> Game {
    let buy = MenuButton::new("Buy").on_click(|world| world.res_mut::<Purse>().coins += 10);
    let menu = scene![Menu::row().anchor(Anchor::TopLeft).without_focus(), [buy]];
    let hero = scene![Name::new("hero"), Shape::rect(10.0, 10.0)];
    Game::new("tools", 320, 320)
        .resource(Purse::default())
        .spawn(hero)
        .spawn(menu)
        .systems((walk, earn))
}

/// With the inspector open at a tick of a replay.
fn inspect<T>(replay: &str, tick: u64, script: impl FnOnce(&mut Tools<'_>) -> T) -> T {
    crate::crash::watch("tools");
    let mut session = Session::new(game().start(3).unwrap(), Replay::parse("run", replay).unwrap());
    session.errand.inspect = Some(tick);
    let mut tools = Tools::around(Seat::new(&mut session, None)).unwrap();
    script(tools.tell(Signal::Open(WINDOW.into())))
}

impl Tools<'_> {
    fn tell(&mut self, signal: Signal) -> &mut Self {
        self.hear(signal).unwrap();
        self.settle()
    }

    fn settle(&mut self) -> &mut Self {
        while self.is_stale || self.driver().target().is_some() {
            self.advance().unwrap();
        }
        self
    }

    fn click_at(&mut self, at: [f32; 2]) -> &mut Self {
        self.tell(Signal::Point(at.map(f64::from)));
        self.tell(Signal::Button(Button::MouseLeft, true))
            .tell(Signal::Button(Button::MouseLeft, false))
    }

    fn click(&mut self, label: &str) -> &mut Self {
        let at = flipstage_ui::locate(self.panel.as_ref().unwrap().world(), label).unwrap();
        self.click_at([WINDOW[0] as f32 - 210.0 + at.x, WINDOW[1] as f32 / 2.0 - at.y])
    }

    fn x(&mut self) -> String {
        field(self.driver().world(), "hero", "Transform.position.x").unwrap().to_string()
    }
}

#[test]
fn the_timeline_goes_both_ways_and_the_run_is_as_it_would_have_been() {
    let run = "10 press Right\n60 release Right\n70 tap Space\n399 end";
    let mut plain = Session::new(game().start(3).unwrap(), Replay::parse("run", run).unwrap());
    (0..400).for_each(|_| plain.tick(&[]).unwrap());
    inspect(run, 30, |tools| {
        assert_eq!((tools.driver().span(), tools.x()), ((30, 400), "20.0".into()));
        // The timeline is 640 pixels wide.
        assert_eq!(tools.click_at([320.0, 660.0]).driver().span().0, 200);
        assert_eq!(tools.click_at([64.0, 660.0]).click("Back").x(), "29.0");
        tools.click("Colliders").click("Resources").click("hero").click_at([639.9, 660.0]);
        assert_eq!(tools.driver().world().state_hash(), plain.world().state_hash());

        tools.click_at([64.0, 660.0]).act(Act::TakeOver).unwrap();
        assert!(tools.driver().span() == (40, 40) && tools.driver().is_live());
    });
}

#[test]
fn a_click_picks_a_node_and_a_field_tells_who_changed_it() {
    inspect("10 press Right\n60 release Right\n70 tap Space\n999 end", 900, |tools| {
        tools.click_at([320.0 + 2.0 * 50.0, 320.0]).click("Transform.position");
        assert_eq!(tools.desk.chosen.as_deref(), Some("hero"));
        assert!(
            tools.status.contains("walk` changed Transform.position in tick 59, from"),
            "{}",
            tools.status
        );
        assert_eq!(tools.driver().diary.own.path.range(661..).count(), 240);
        assert!(
            tools.click("Transform.rotation").status.contains("has not changed since start-up")
        );
        tools.click("Resources").act(Act::Explain("Purse.coins".into())).unwrap();
        assert!(
            tools.status.ends_with("earn` changed Purse.coins in tick 70, from 0 to 1."),
            "{}",
            tools.status
        );
    });
}

#[test]
fn a_panic_stops_at_the_tick_before_and_keeps_the_rest() {
    inspect("5 press Right\n20 tap P\n99 end", 100, |tools| {
        assert!(tools.fault.as_ref().unwrap().message.contains("Tick 20 fails"));
        assert_eq!((tools.driver().span(), tools.x()), ((20, 100), "15.0".into()));
        assert!(tools.click("Back").fault.is_none());
    });
}

#[test]
fn a_panic_takes_the_place_of_an_earlier_answer() {
    inspect("20 tap P\n99 end", 10, |tools| {
        tools.click("Resources").act(Act::Explain("Purse.coins".into())).unwrap();
        tools.act(Act::Seek(50)).unwrap();
        assert!(tools.settle().fault.is_some() && tools.status.is_empty());
    });
}

#[test]
fn a_frame_that_can_never_be_drawn_stops_once_and_leaves_the_panel() {
    inspect("99 end", 0, |tools| {
        tools.driver().session().stage().world_mut().spawn(Shape::circle(-1.0));
        let mut shown = 0;
        tools.driver().history.iter_mut().for_each(|it| *it = Default::default());
        tools.act(Act::Seek(50)).unwrap();
        for _ in 0..3 {
            let mut count = |_: crate::window::remote::Picture<'_>| Ok(()).map(|()| shown += 1);
            tools.settle().draw(&mut count).unwrap();
        }
        assert_eq!((tools.driver().span().0, shown), (49, 2));
    });
}

#[test]
fn taking_over_on_the_way_to_a_tick_stops_there() {
    inspect("999 end", 10, |tools| {
        tools.act(Act::Seek(900)).and_then(|()| tools.act(Act::TakeOver)).unwrap();
        assert!(tools.driver().catch_up().unwrap());
        assert_eq!(tools.driver().span(), (10, 10));
    });
}

#[test]
fn a_recording_keeps_the_input_that_was_gone_back_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, run) =
        (folder.path().join("run"), Replay::parse("run", "70 tap Space\n99 end").unwrap());
    let mut session = Session::new(game().start(3).unwrap(), run.clone());
    session.record(&path).unwrap();
    session.errand.inspect = Some(100);
    let mut tools = Tools::around(Seat::new(&mut session, None)).unwrap();
    tools.tell(Signal::Open(WINDOW.into())).act(Act::Seek(30)).unwrap();
    assert_eq!(tools.settle().driver().span(), (30, 100));
    drop(tools);
    session.finish().unwrap();
    let kept = Replay::load(&path).unwrap();
    assert_eq!((kept.ticks(), kept.input(70)), (100, run.input(70)));
}

#[test]
fn the_names_of_recorded_tests_are_looked_for_in_the_whole_package() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [("tests/old/moved.rs", "recorded_001"), ("target/built.rs", "other")] {
        let path = folder.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| std::fs::write(path, text))
            .unwrap();
    }
    assert_eq!(super::source::sources_in(folder.path()), "recorded_001");
}

#[test]
fn a_loop_goes_back_to_its_start() {
    inspect("0 press Right\n99 end", 50, |tools| {
        tools.click("End").click_at([128.0, 660.0]).click("Start");
        assert!(matches!(tools.desk, Desk { marks: [Some(20), Some(50)], .. }));
        tools.act(Act::Loop).unwrap();
        tools.driver().advance(31).unwrap();
        tools.advance().unwrap();
        assert!(tools.driver().span().0 < 40 && tools.driver().span().1 == 100);
        tools.act(Act::FromMark).unwrap();
        while !tools.driver().catch_up().unwrap() {}
        assert!(tools.driver().span() == (20, 20) && tools.driver().is_live());
    });
}

#[test]
fn the_picture_has_the_frame_beside_the_panel() {
    let frame = inspect("0 end", 1, |tools| {
        let mut frame = None;
        let mut keep = |picture: crate::window::remote::Picture<'_>| {
            frame = Some(picture.frame.clone());
            Ok(())
        };
        tools.draw(&mut keep).unwrap();
        frame.unwrap()
    });
    assert_eq!(uvec2(frame.width(), frame.height()), WINDOW.into());
    assert_eq!([frame.pixel(320, 320), frame.pixel(331, 320)], [Color::WHITE, Color::BLACK]);
    assert_eq!(frame.pixel(642, 320), super::panel::GROUND);
}

#[test]
fn a_recorded_test_names_its_widgets_and_leaves_out_idle_moves() {
    let start = game().start(3).unwrap();
    let buy = flipstage_ui::locate(start.world(), "Buy").unwrap();
    let run = format!(
        "seed 3\n1 pointer 5 5\n2 pointer {} {}\n4 press MouseLeft\n9 release MouseLeft\n12 pointer 0 0\n\
         14 pointer 1 0\n20 press Right\n25 release Right\n25 tap Space\n26 fullscreen on\n40 end",
        buy.x + 2.0,
        buy.y
    );
    let checks =
        [(30, Check::Frame), (30, Check::Field("resources".into(), "Purse".into()))].into();
    let code =
        script::write("bought", "game()", &start, &Replay::parse("run", &run).unwrap(), &checks);
    let lines = [
        "#[test]",
        "fn bought() {",
        "    use flipstage::input::Button;",
        "    let mut play = flipstage_golden::play!(game(), seed = 3);",
        "    play.ticks(9).click(\"Buy\").ticks(5).pointer(1.0, 0.0).ticks(6).press(Button::Right).ticks(5);",
        "    play.release(Button::Right).tap(Button::Space).ticks(1).queue_replay(\"0 fullscreen on\").ticks(4);",
        "    play.golden(\"frame-1\");",
        "    play.assert_field(\"resources\", \"Purse\", r#\"{\"coins\": 11}\"#);",
        "}",
    ];
    assert_eq!(Vec::from_iter(code.unwrap().lines()), lines);
}

#[test]
fn a_journal_gives_the_run_after_any_plays_and_rewinds() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(1));
    let (path, mut model) = (folder.path().join("journal"), Replay::of(&game().start(3).unwrap()));
    for _build in 0..20 {
        let mut diary = Diary::default();
        diary.open_journal(&path, &model).unwrap();
        for _ in 0..rng.range(0..30) {
            let input = [InputEvent::Type('"'), InputEvent::Press(Button::A)];
            let input = &input[..rng.range(0..=2)];
            model.forget_after(model.ticks().saturating_sub(u64::from(rng.chance(0.1)) * 5));
            diary.before_live_tick(model.ticks(), input).unwrap();
            model.push(input);
        }
        if rng.chance(0.5) {
            model.forget_after(model.ticks().saturating_sub(2));
            diary.cut(model.ticks()).unwrap();
        }
        let read = read_journal(&std::fs::read_to_string(&path).unwrap()).unwrap().unwrap();
        assert_eq!(read.to_string(), model.to_string());
    }
}
