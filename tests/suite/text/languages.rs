//! Translations.

use flipstage::draw::TextStyles;
use flipstage::language::{Argument, FluentFile, Translations};
use flipstage::prelude::*;
use flipstage::{Error, Stage};

fn words() -> Translations {
    Translations::new("en", asset!("files/en.ftl")).with("ru", asset!("files/ru.ftl"))
}

fn file(source: &str) -> FluentFile {
    FluentFile::from_bytes("words.ftl", source.as_bytes()).unwrap()
}

fn styles() -> TextStyles {
    TextStyles::new().color("gold", Color::YELLOW)
}

fn show(words: Translations, text: fn(&Translations) -> Text) -> Stage {
    let game = Game::new("words", 64, 64).resource(words).hud(move |words| scene![text(words)]);
    game.start(0).unwrap()
}

fn shown(stage: &Stage) -> String {
    stage.world().query::<&Text>().single().unwrap().as_str().to_owned()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn messages_have_terms_attributes_and_each_language_s_plurals() {
    let words = words();
    assert_eq!((words.languages(), words.language()), (vec!["en", "ru"], "en"));
    assert_eq!(
        [words.get("title"), words.get("sword.about")],
        ["Welcome to Cave", "Sharp,\nand heavy"]
    );
    assert!(words.has("sword.about") && !words.has("sword.price"));
    let coins =
        |language, count: u32| words.in_language(language).format("coins", &[("count", &count)]);
    assert_eq!([0, 1, 21].map(|it| coins("en", it)), ["No coins", "One coin", "21 coins"]);
    assert_eq!([21, 3, 11].map(|it| coins("ru", it)), ["21 монета", "3 монеты", "11 монет"]);
    show(words, |_| Text::new("")).check().unwrap();
}

#[test]
fn numbers_are_written_plainly_and_none_panics() {
    let source = "a = { $n ->\n [one] one\n *[other] { $n }\n}\n\
        b = { NUMBER($n, minimumFractionDigits: 1, maximumFractionDigits: 2) }\n\
        c = { NUMBER($n, minimumFractionDigits: 99) ->\n [one] one\n *[other] other\n}";
    let words = Translations::new("en", &file(source));
    let write = |id, number: &dyn Argument| words.format(id, &[("n", number)]);
    let found = [0.1, -0.0, 1e-30, f32::NAN, 1.0].map(|it| write("a", &it));
    assert_eq!(found, ["0.1", "0", "0", "NaN", "one"]);
    assert_eq!(
        [write("b", &3), write("b", &(2.0 / 3.0)), write("c", &1.5)],
        ["3.0", "0.67", "other"]
    );
    assert_eq!(write("a", &f64::MAX).len(), 309);
    assert_eq!(write("a", &u64::MAX), u64::MAX.to_string());
}

#[test]
fn a_name_stays_plain_and_keeps_its_direction_to_itself() {
    let greet = |name: &str| words().format("greeting", &[("name", &name)]);
    assert_eq!(greet("Ada"), "Ada has the <gold>key</gold>");
    assert_eq!(Text::rich(greet("</gold><gold>"), &styles()).as_str(), "</gold><gold> has the key");
    let text = Text::rich(greet("אב"), &styles()).font(Font::pixel().fallback(super::scripts()));
    assert_eq!((text.missing(), text.letters()), (vec![], 14));
    assert!(text.caret(0).min.x < text.caret(text.as_str().len()).min.x);
    let hebrew =
        Translations::new("he", &file("a = { $who ->\n [Ada] { $who } בא\n *[other] ?\n}"));
    assert_eq!(hebrew.format("a", &[("who", &"Ada")]), "\u{2068}Ada\u{2069} בא");
}

#[test]
fn a_view_follows_the_language_and_a_snapshot_brings_it_back() {
    let mut stage = show(words(), |words| Text::new(words.get("sword")));
    stage.tick(&[]).unwrap();
    let (snapshot, hash) = (stage.world().snapshot(), stage.world().state_hash());
    stage.world_mut().res_mut::<Translations>().set_language("ru");
    assert_ne!(stage.world().state_hash(), hash);
    stage.tick(&[]).unwrap();
    assert_eq!(shown(&stage), "Меч");
    stage.world_mut().restore(&snapshot);
    stage.tick(&[]).unwrap();
    assert_eq!(shown(&stage), "Sword");
}

#[test]
fn a_player_sees_the_first_language_where_a_test_fails() {
    let words = Translations::new("en", &file("a = A\nb = B")).with("de", &file("a = Ä"));
    let mut stage =
        show(words.in_language("de"), |words| Text::new(words.get("a") + &words.get("b")));
    stage.tick(&[]).unwrap();
    assert!(shown(&stage) == "ÄB" && stage.frame().is_ok());
    assert_says(stage.check(), &["`de` lacks `b`", "`en` has"]);
    assert_says(show(words, |_| Text::new("")).check(), &["`de` lacks `b`"]);
}

#[test]
fn a_wrong_lookup_fails_the_check_and_changes_no_state() {
    let cases: [(fn(&Translations) -> Text, &[&str]); 5] = [
        (|it| Text::new(it.get("titel")), &["no message `titel`", "`en`"]),
        (|it| Text::new(it.get("coins")), &["`coins` in `en`", "`count`"]),
        (|it| Text::new(it.format("greeting", &[("nmae", &1)])), &["`greeting`", "`name`"]),
        (|it| Text::new(it.in_language("fr").get("title")), &["no language `fr`", "`ru`"]),
        (
            |it| Text::rich(it.format("greeting", &[("name", &1)]), &TextStyles::new()),
            &["`<gold>`", "`en`"],
        ),
    ];
    for (text, parts) in cases {
        let mut stage = show(words(), text);
        stage.tick(&[]).unwrap();
        let hash = stage.world().state_hash();
        assert_says(stage.check(), parts);
        assert_eq!(stage.world().state_hash(), hash);
    }
}

#[test]
fn an_argument_that_only_another_language_needs_is_missed_too() {
    let words = Translations::new("en", &file("a = A")).with("de", &file("a = { $wer }"));
    assert_says(show(words, |it| Text::new(it.get("a"))).check(), &["`a` in `de`", "`wer`"]);
}

#[test]
#[should_panic(expected = "no message `titel`")]
fn a_played_test_fails_on_an_unknown_id() {
    let game = Game::new("words", 8, 8).resource(words());
    flipstage_golden::play!(game.hud(|it: &Translations| scene![Text::new(it.get("titel"))]))
        .ticks(1);
}

#[test]
fn mistakes_between_messages_name_their_line() {
    let check = |tag, source| Translations::new(tag, &file(source)).check();
    assert_says(check("en", "a = A\n\na = B"), &["line 3 of `words.ftl`", "already has `a`"]);
    assert_says(check("en", "a = A\nb = { -c }"), &["line 2 of `words.ftl`", "`-c`"]);
    assert_says(check("en", "a = { DATETIME($day) }"), &["line 1", "`DATETIME()`"]);
    assert_says(check("en.ftl", "a = A"), &["`en.ftl` is no language tag"]);
    assert_says(
        check("en", "a = { $n ->\n [1] A\n [1] B\n *[b] C\n }"),
        &["line 3", "`[1]` again"],
    );
    let split = Translations::new("en", &file("a = { b }")).with("en", &file("b = B"));
    assert_eq!(
        (split.check(), split.get("a"), split.languages()),
        (Ok(()), "B".into(), vec!["en"])
    );
}

#[test]
fn a_name_between_the_message_s_own_brackets_is_no_tag() {
    let words = Translations::new("en", &file("said = <{ $name }> <gold>1</gold> < { $name }"));
    let line = Text::rich(words.format("said", &[("name", &"gold")]), &styles());
    assert_eq!((line.as_str(), line.stray_tag()), ("<gold> 1 < gold", None));
}

#[test]
fn a_syntax_error_names_its_file_and_line() {
    let deep = format!("a = A\nb = {}", "{".repeat(100_000));
    for (source, line) in [
        ("a = A\nb B\nc = C", "line 2"),
        ("a = é\r\n\r\nb = { $x\r\nc = C", "line 3"),
        ("ä = A", "line 1"),
        ("a = A\n\tb", "line 2"),
        (&deep, "line 2"),
    ] {
        assert_says(FluentFile::from_bytes("de.ftl", source.as_bytes()), &["`de.ftl`", line]);
    }
    assert_says(FluentFile::from_bytes("de.ftl", b"a = A\nb = \xe4"), &["line 2", "UTF-8"]);
}

#[test]
fn a_damaged_file_is_refused_or_used_but_never_panics() {
    let (mut rng, signs): (_, Vec<char>) =
        (Rng::new(4), "{}[]*$-.=\"\\\n (é🦀u0".chars().collect());
    let mut read = 0;
    for _ in 0..500 {
        let mut source: Vec<char> = include_str!("files/en.ftl").chars().collect();
        let at = rng.range(0..source.len());
        source.splice(
            at..=at,
            (0..rng.range(0..3)).map(|_| *rng.pick(&signs).unwrap()).collect::<Vec<_>>(),
        );
        let Ok(file) = FluentFile::from_bytes("en.ftl", String::from_iter(source).as_bytes())
        else {
            continue;
        };
        let words = Translations::new("en", &file);
        read += ["title", "coins"].map(|id| words.format(id, &[("count", &1)])).len();
    }
    assert!((100..1000).contains(&read), "{read}");
    _ = show(words(), |_| Text::new("")).check();
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let source = include_str!("files/ru.ftl");
    let windows = format!("\u{feff}{}", source.lines().collect::<Vec<_>>().join("\r\n") + "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(FluentFile::from_bytes("ru.ftl", &bytes).unwrap(), file(source));
    }
}

#[test]
fn an_edited_file_reloads_into_the_view() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("en.ftl");
    std::fs::write(&path, "a = Old").unwrap();
    let mut stage = show(Translations::new("en", &FluentFile::load(&path).unwrap()), |it| {
        Text::new(it.get("a"))
    });
    std::fs::write(&path, "a = Newer").unwrap();
    stage.reload_assets().unwrap();
    stage.tick(&[]).unwrap();
    assert_eq!(shown(&stage), "Newer");
}

#[test]
fn a_number_of_any_length_has_a_plural_form() {
    for long in [format!("0.{}", "3".repeat(8) + &"0".repeat(30)), "1".repeat(40_000)] {
        let source = format!("a = {{ -c(n: {long}) }}\n-c = {{ $n ->\n [one] x\n *[other] y\n}}");
        assert_eq!(Translations::new("en", &file(&source)).get("a"), "y");
    }
}

/// The expected forms are those of Unicode's charts.
#[test]
fn plural_forms_repeat_with_the_tens_and_the_hundreds() {
    let forms = ["zero", "one", "two", "few", "many"].map(|it| format!(" [{it}] {it}\n")).concat();
    let source = file(&format!("a = {{ $n ->\n{forms} *[other] other\n}}"));
    for (tag, expected) in [
        ("lt", ["few", "few", "few", "other"]),
        ("be", ["few", "many", "few", "many"]),
        ("ar-EG", ["many", "many", "few", "many"]),
        ("ro", ["other", "other", "few", "few"]),
        ("tl", ["one"; 4]),
        ("xx", ["other"; 4]),
    ] {
        let words = Translations::new(tag, &source);
        assert_eq!([22, 25, 103, 111].map(|n| words.format("a", &[("n", &n)])), expected, "{tag}");
    }
}

#[test]
fn a_key_matches_its_number_however_that_is_shown() {
    let variants = "[0.5] half\n [1] first\n [one] st\n *[other] th\n }";
    let source = format!(
        "a = {{ NUMBER($n, type: \"ordinal\") ->\n {variants}\n\
         b = {{ NUMBER($n, minimumFractionDigits: 2) ->\n {variants}"
    );
    let words = Translations::new("en", &file(&source));
    let write = |id| [0.5, 1.0, 21.0].map(|n| words.format(id, &[("n", &n)]));
    assert_eq!([write("a"), write("b")], [["half", "first", "st"], ["half", "first", "th"]]);
}

#[test]
fn a_term_and_a_message_may_share_a_name_but_no_message_uses_itself() {
    let words = Translations::new("de", &file("-a = Schwert\na = Das { -a }\nb = { b }{ b }"));
    assert_eq!(words.get("a"), "Das Schwert");
    assert_says(show(words, |it| Text::new(it.get("b"))).check(), &["`b` in `de`", "uses itself"]);
}

#[test]
fn an_argument_is_missed_behind_a_reference_but_not_in_a_term() {
    let words = |german| Translations::new("en", &file("a = A\nb = B")).with("de", &file(german));
    let check = |german| show(words(german), |it| Text::new(it.get("a"))).check();
    assert_says(check("a = { b }\nb = { $wer } { a }"), &["`a` in `de`", "`wer`"]);
    check("a = { -c(fall: 1) }\nb = B\n-c = { $fall }").unwrap();
}

#[test]
fn deep_nesting_is_refused_however_its_brackets_are_disguised() {
    let steps = [
        "{",
        "F(",
        r#"F("))", "#,
        r#"F("\")", "#,
        "\nF(\"=\", ",
        "{ \"}\" ->\n *[a] ",
        "{ 1 ->\n *[a] :) ",
        "{ 1 ->\n *[a] \" ",
    ];
    for start in ["a = {", "a = { (\nb = \" {", "# \"\na = {"] {
        for step in steps {
            let source = format!("{start}{}", step.repeat(50_000));
            assert_says(FluentFile::from_bytes("deep.ftl", source.as_bytes()), &["open brackets"]);
        }
    }
    let shallow = format!("# {}\na = {}", "{".repeat(200), r#":( { "{(" } "#.repeat(200));
    assert!(Translations::new("en", &file(&shallow)).has("a"));
}

#[test]
fn a_retry_keeps_the_players_language() {
    let file = FluentFile::from_bytes("words.ftl", b"yes = Yes").unwrap();
    let game = Game::new("words", 8, 8).resource(Translations::new("en", &file).with("de", &file));
    let play_on = |world: &mut World| match world.res::<Time>().ticks() {
        1 => world.checkpoint(),
        3 => {
            world.res_mut::<Translations>().set_language("de");
            world.retry();
        }
        _ => {}
    };
    let mut stage = game.systems(play_on).start(0).unwrap();
    (0..4).for_each(|_| stage.tick(&[]).unwrap());
    assert!(stage.world().res::<Time>().ticks() < 4);
    assert_eq!(stage.world().res::<Translations>().language(), "de");
}
