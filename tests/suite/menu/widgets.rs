use flipstage::input::Source;
use flipstage::menu::*;
use flipstage::prelude::Button::{Down, Enter, Escape, Left, Right};
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{button, clicked, game, log};

#[test]
fn a_toggle_turns_by_any_device() {
    let menu = scene![Menu::column(), [Toggle::new("Hints", false).on_change(log)]];
    let mut play = play!(game(menu));
    play.click("Hints").tap(Enter).tap(PadButton::South).tap(Left);
    assert_eq!(clicked(&mut play), "true false true");
    play.assert_value(Role::Toggle, "on").assert_replays();
}

#[test]
fn a_slider_keeps_to_its_steps_and_ends_and_repeats() {
    let slider = Slider::new("Music", 0.27).range(0.0..=0.5, 0.1).on_change(log);
    let mut play = play!(game(scene![Menu::column(), [slider], ..button("Back")]));
    assert_eq!(clicked(play.press(Right).ticks(60).release(Right).tap(Left)), "0.3 0.4 0.5 0.4");
    // The hand may leave it, and passes over the button without working that.
    play.drag_by("Music", -200.0, -30.0).ticks(1).assert_value("Music", 0.0);
    assert_eq!(play.focused(), Some("Music"));
    play.drag_by("Music", 200.0, 0.0).ticks(1).assert_value("Music", 0.5);
    assert_eq!(play.tap(Down).ticks(1).focused(), Some("Back"));
}

#[test]
fn a_choice_wraps_both_ways_and_its_left_arrow_goes_back() {
    let choice = Choice::new("Pace", ["Slow", "Even", "Fast"], 0).on_change(log);
    let mut play = play!(game(scene![Menu::column(), [choice]]));
    assert_eq!(clicked(play.tap(Left).tap(Right).tap(Enter)), "2 0 1");
    let arrow = play.find("Pace").bounds.max.x - 16.0 - Text::new("Slow").measure().x - 30.0;
    play.pointer(arrow, 0.0).tap(Button::MouseLeft).ticks(1).assert_value("Pace", "Slow");
}

#[test]
fn widgets_in_a_view_follow_their_model_and_rewind_with_it() {
    #[derive(Component, Clone)]
    struct Music(f32);
    #[derive(Component, Clone)]
    struct Words(&'static str);
    fn options((music, words): &(Music, Words)) -> Node {
        let slider =
            Slider::new(words.0, music.0).on_change(|world, it| world.res_mut::<Music>().0 = it);
        scene![Menu::column(), [slider], [ProgressBar::new("Level", music.0)]]
    }
    let mut play =
        play!(game(Node::new()).resource(Music(0.5)).resource(Words("Music")).hud(options));
    let (before, pixels) = (play.world().snapshot(), play.frame().clone());
    play.tap(Right).ticks(1).world_mut().insert_resource(Words("Musik"));
    assert_eq!(
        play.ticks(1).interface(),
        "menu\n  slider \"Musik\": 0.55 (focused)\n  progress \"Level\": 55%\n"
    );
    play.world_mut().restore(&before);
    assert!(*play.ticks(1).assert_value("Music", 0.5).frame() == pixels);
}

#[derive(State, Clone, PartialEq)]
enum Hero {
    Run,
    Jump,
}

fn keys() -> Game {
    let menu = scene![
        Menu::column(),
        [Rebind::new("Jump", Hero::Jump).prompt("?")],
        [Rebind::new("Left", Hero::Run).part(0)],
    ];
    let controls = Controls::new().bind(Hero::Run, Binding::pair(Button::A, Button::D));
    game(menu).resource(controls.bind(Hero::Jump, Button::Space))
}

#[test]
fn a_rebinding_row_takes_the_next_press_for_its_device_and_swaps_with_its_last_owner() {
    let mut play = play!(keys());
    play.tap(Enter)
        .ticks(1)
        .assert_value("Jump", "?")
        .tap(Down)
        .ticks(1)
        .assert_value("Jump", "Down");
    assert!(
        play.focused() == Some("Jump") && !play.world().res::<Controls<Hero>>().pressed(Hero::Jump)
    );
    play.tap(Enter).tap(Button::A).ticks(1).assert_value("Jump", "A").assert_value("Left", "Down");
    play.tap(PadButton::South)
        .axis(PadAxis::LeftStickY, -0.65)
        .axis(PadAxis::LeftStickY, -1.0)
        .ticks(40);
    let stick = Source::Negative(PadAxis::LeftStickY);
    assert_eq!(
        play.world().res::<Controls<Hero>>().bindings(Hero::Jump),
        [Button::A.into(), stick.into()]
    );
    assert_eq!(play.assert_replays().focused(), Some("Jump"));
}

#[test]
fn going_back_to_a_checkpoint_keeps_the_keys_that_the_player_chose() {
    let asked = |input: Res<Input>| input.just_pressed(Button::R);
    let game = keys().systems_in(PostStartup, World::checkpoint);
    let mut play = play!(game.systems(World::retry.run_if(asked)));
    play.tap(Enter).ticks(1).tap(Button::J).ticks(5).tap(Button::R).ticks(2);
    assert!(play.world().res::<Time>().ticks() < 5, "it did not go back");
    play.assert_value("Jump", "J").assert_replays();
}

#[test]
fn a_rebinding_row_gives_up_at_escape_or_after_five_seconds() {
    let mut play = play!(keys());
    play.click("Jump").tap(Escape).ticks(1).assert_value("Jump", "Space");
    play.click("Jump").ticks(299).assert_value("Jump", "?").ticks(2).assert_value("Jump", "Space");
}

#[test]
fn a_button_that_is_a_menu_is_clicked_on_its_children_and_lends_them_its_colour() {
    let row = |label: &'static str| {
        scene![button(label), Menu::row(), [Shape::circle(6.0)], [Label::new("Potion")]]
    };
    let style = MenuStyle::new().focused(ButtonLook::new(Color::BLUE, Color::YELLOW));
    let mut play = play!(game(scene![Menu::column(), ..row("a"), ..row("b")]).resource(style));
    assert_eq!(
        clicked(play.hover(Locator::from("Potion").within("b")).tap(Button::MouseLeft)),
        "b"
    );
    let texts = play.world().query::<&Text>();
    assert_eq!(texts.iter().filter(|text| text.color == Color::YELLOW).count(), 1);
}

#[test]
fn a_tooltip_shows_after_half_a_second_under_the_pointer_or_the_keys_and_stays_on_the_screen() {
    let tipped = |label: &'static str| {
        button(label).with(Tooltip::new(format!("All about {label}, at length")))
    };
    let mut play =
        play!(game(scene![Menu::row().anchor(Anchor::BottomRight), ..tipped("a"), ..tipped("b")]));
    assert!(
        !play.ticks(60).shows(Role::Tooltip) && !play.hover("b").ticks(30).shows(Role::Tooltip)
    );
    play.ticks(1).assert_shows("All about b, at length").assert_usable();
    assert!(play.find(Role::Tooltip).bounds.center().y > play.find("b").bounds.max.y);
    assert!(!play.tap(Left).ticks(1).shows(Role::Tooltip));
    play.ticks(30).assert_shows("All about a, at length");
    assert!(!play.pointer(0.0, 70.0).ticks(1).shows(Role::Tooltip));
}

#[test]
fn the_looks_of_widgets() {
    let page = |height: f32| {
        scene![
            Menu::dialog(),
            [Label::new("Options").scale(1.5)],
            [
                Menu::column(),
                Scroll::default(),
                Layout::new().max_height(height),
                [Slider::new("Music", 0.6), Tooltip::new("How loud the tunes are")],
                [Toggle::new("Full screen", true)],
                [Toggle::new("Hints", false)],
                [Choice::new("Language", ["English", "Deutsch"], 0)],
                [Rebind::new("Jump", Hero::Jump)],
                [TextField::new("Name", "Ada")],
                [Slider::new("Voices", 0.3).enabled(false)],
            ],
            [ProgressBar::new("Loaded", 0.7)],
        ]
    };
    let controls = || Controls::new().bind(Hero::Jump, Button::Space);
    let mut play = play!(Game::new("kit", 320, 320).resource(controls()).spawn(page(220.0)));
    play.assert_usable().golden("default");
    let style = MenuStyle::pixel().accent(Color::ORANGE);
    let mut play =
        play!(Game::new("kit", 160, 170).resource(controls()).resource(style).spawn(page(130.0)));
    play.hover("Music").ticks(31).assert_usable().golden("pixel");
}
