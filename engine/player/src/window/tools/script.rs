//! From a run and its checks to the code of a test.
//!
//! The script is made as plain as it can be and still show the same at each check: clicks name their
//! widgets, and the pointer moves only before it is used. That is tried by playing it.

use std::collections::BTreeSet;
use std::fmt::Write;

use flipstage_core::ecs::World;
use flipstage_core::host::field;
use flipstage_core::input::{Button, InputEvent, PadEvent};
use flipstage_core::math::Vec2;
use flipstage_core::replay::Replay;
use flipstage_core::{Error, Stage};
use flipstage_ui::{locate, workable};
use serde::{Deserialize, Serialize};

/// A line of the script ends after a call that makes it longer than this.
const LINE: usize = 60;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Check {
    Frame,
    /// Its owner and its path.
    Field(String, String),
}

#[derive(Clone, PartialEq)]
enum Step {
    Event(InputEvent),
    Click(String),
}

/// The steps before each tick.
type Script = Vec<Vec<Step>>;

/// `game` is the call that declares the game, and `start` what that begins as.
pub(super) fn write(
    name: &str,
    game: &str,
    start: &Stage,
    tape: &Replay,
    checks: &BTreeSet<(u64, Check)>,
) -> Result<String, Error> {
    let end = checks.last().map_or(0, |(tick, _)| *tick);
    let raw = Script::from_iter(
        (0..end).map(|it| tape.input(it).iter().map(|it| Step::Event(*it)).collect()),
    );
    let seen = play(start, &raw, checks)?;
    let clicked = with_clicks(start, &raw);
    let plainer = [thinned(&clicked, checks), clicked, thinned(&raw, checks)];
    let script = plainer
        .into_iter()
        .find(|it| play(start, it, checks).is_ok_and(|it| it == seen))
        .unwrap_or(raw);

    let (mut calls, mut waited, mut frames) = (Vec::new(), 0, 0);
    let mut checks = checks.iter().zip(seen).peekable();
    for tick in 0..=end {
        let steps = script.get(tick as usize).map_or(&[][..], Vec::as_slice);
        if tick > waited && (!steps.is_empty() || checks.peek().is_some_and(|it| it.0.0 == tick)) {
            calls.push(format!("ticks({})", tick - std::mem::replace(&mut waited, tick)));
        }
        while let Some(((_, check), value)) = checks.next_if(|it| it.0.0 == tick) {
            frames += u32::from(*check == Check::Frame);
            calls.push(match check {
                Check::Frame => format!("golden(\"frame-{frames}\")"),
                Check::Field(owner, path) => {
                    format!("assert_field({owner:?}, {path:?}, {})", literal(&value))
                }
            });
        }
        calls.extend(calls_of(steps));
    }
    Ok(function(name, game, tape, &calls))
}

fn function(name: &str, game: &str, tape: &Replay, calls: &[String]) -> String {
    let mut code = format!("#[test]\nfn {name}() {{\n");
    let uses = |name: &&str| calls.iter().any(|it| it.contains(&format!("({name}::")));
    for name in ["Button", "PadAxis", "PadButton"].into_iter().filter(uses) {
        _ = writeln!(code, "    use flipstage::input::{name};");
    }
    let (text, mut game) = (tape.to_string(), game.to_owned());
    let saves = Vec::from_iter(text.lines().filter(|line| line.starts_with("save "))).join("\n");
    if !saves.is_empty() {
        _ = writeln!(code, "    let saves = {};", literal(&saves));
        code += "    let saves = flipstage::replay::Replay::parse(\"saves\", saves).unwrap().saves().clone();\n";
        game += ".with_saves(saves)";
    }
    _ = writeln!(
        code,
        "    let mut play = flipstage_golden::play!({game}, seed = {});",
        tape.seed().unwrap_or(0)
    );
    let mut line = String::new();
    for (index, call) in calls.iter().enumerate() {
        _ = write!(line, ".{call}");
        let is_check = call.starts_with("golden") || call.starts_with("assert");
        if is_check || (call.starts_with("ticks") && line.len() > LINE) || index + 1 == calls.len()
        {
            _ = writeln!(code, "    play{};", std::mem::take(&mut line));
        }
    }
    code + "}\n"
}

/// Those of one tick. What `Play` has no method for is given as a replay, and so is all beside it.
fn calls_of(steps: &[Step]) -> Vec<String> {
    let (mut calls, mut rest) = (Vec::new(), steps);
    while let [step, after @ ..] = rest {
        rest = after;
        let mut press = |button: String, release: InputEvent| match rest.first()
            == Some(&Step::Event(release))
        {
            true => {
                rest = &rest[1..];
                format!("tap({button})")
            }
            false => format!("press({button})"),
        };
        calls.push(match *step {
            Step::Click(ref label) => format!("click({label:?})"),
            Step::Event(InputEvent::Press(it)) => {
                press(format!("Button::{it:?}"), InputEvent::Release(it))
            }
            Step::Event(InputEvent::Release(it)) => format!("release(Button::{it:?})"),
            Step::Event(InputEvent::Pad(0, PadEvent::Press(it))) => {
                press(format!("PadButton::{it:?}"), InputEvent::Pad(0, PadEvent::Release(it)))
            }
            Step::Event(InputEvent::Pad(0, PadEvent::Release(it))) => {
                format!("release(PadButton::{it:?})")
            }
            Step::Event(InputEvent::Pad(0, PadEvent::Axis(it, to))) => {
                format!("axis(PadAxis::{it:?}, {to:?})")
            }
            Step::Event(InputEvent::Pointer(Vec2 { x, y })) => format!("pointer({x:?}, {y:?})"),
            Step::Event(InputEvent::Type(letter)) => format!("type_text({:?})", letter.to_string()),
            Step::Event(_) => return as_replay(steps),
        });
    }
    calls
}

/// A script's own input comes before that of a replay, so clicks stay first.
fn as_replay(steps: &[Step]) -> Vec<String> {
    let events =
        steps.iter().filter_map(|it| if let Step::Event(event) = it { Some(*event) } else { None });
    let mut replay = Replay::default();
    replay.push(&Vec::from_iter(events));
    let text = replay.to_string();
    let lines = Vec::from_iter(text.lines().filter(|it| it.starts_with("0 ") && *it != "0 end"));
    let clicks = steps.iter().filter(|it| matches!(it, Step::Click(_)));
    let calls = clicks.flat_map(|it| calls_of(std::slice::from_ref(it)));
    calls.chain([format!("queue_replay({:?})", lines.join("\n"))]).collect()
}

fn literal(text: &str) -> String {
    let is_raw = text.contains('"') && !text.contains("\"#") && !text.contains(char::is_control);
    if is_raw { format!("r#\"{text}\"#") } else { format!("{text:?}") }
}

/// What each check sees.
fn play(
    start: &Stage,
    script: &Script,
    checks: &BTreeSet<(u64, Check)>,
) -> Result<Vec<String>, Error> {
    let mut stage = start.clone();
    let see = |(tick, check): &(u64, Check)| {
        while stage.ticks() < *tick {
            let input = input_of(stage.world(), &script[stage.ticks() as usize])?;
            stage.tick(&input)?;
        }
        Ok(match check {
            Check::Frame => stage.frame()?.hash().to_string(),
            Check::Field(owner, path) => {
                field(stage.world(), owner, path).map_or("missing".into(), |it| it.to_string())
            }
        })
    };
    checks.iter().map(see).collect()
}

fn input_of(world: &World, steps: &[Step]) -> Result<Vec<InputEvent>, Error> {
    let (mut input, mouse) = (Vec::new(), Button::MouseLeft);
    for step in steps {
        match step {
            Step::Event(event) => input.push(*event),
            Step::Click(label) => {
                input.extend([
                    InputEvent::Pointer(locate(world, label)?),
                    InputEvent::Press(mouse),
                    InputEvent::Release(mouse),
                ]);
            }
        }
    }
    Ok(input)
}

/// A press and a release on one widget become a click at the release.
fn with_clicks(start: &Stage, raw: &Script) -> Script {
    let (mut script, mut stage) = (raw.clone(), start.clone());
    let (mut pointer, mut pressed) = (Vec2::ZERO, None);
    for (tick, steps) in raw.iter().enumerate() {
        for step in steps {
            let label = || label_at(stage.world(), pointer);
            match step {
                Step::Event(InputEvent::Pointer(at)) => pointer = *at,
                Step::Event(InputEvent::Press(Button::MouseLeft)) => {
                    pressed = label().map(|it| (it, tick, step))
                }
                Step::Event(InputEvent::Release(Button::MouseLeft)) => {
                    if let Some((label, then, press)) =
                        pressed.take().filter(|it| Some(&it.0) == label().as_ref())
                    {
                        script[then].retain(|it| it != press);
                        script[tick].retain(|it| it != step && !is_pointer(it));
                        script[tick].insert(0, Step::Click(label));
                    }
                }
                _ => {}
            }
        }
        _ = input_of(stage.world(), steps).and_then(|input| stage.tick(&input));
    }
    script
}

/// Of the widget at a point, if `click` would find that one by it.
fn label_at(world: &World, point: Vec2) -> Option<String> {
    let (found, spot) = workable(world).into_iter().find(|(it, _)| it.bounds.contains(point))?;
    (locate(world, &found.label).ok()? == spot).then_some(found.label)
}

/// Keeps only the last move of the pointer before each use of the mouse and each check.
fn thinned(script: &Script, checks: &BTreeSet<(u64, Check)>) -> Script {
    let (mut script, mut is_needed) = (script.clone(), false);
    for (tick, steps) in script.iter_mut().enumerate().rev() {
        is_needed |= checks.iter().any(|it| it.0 == tick as u64 + 1);
        steps.reverse();
        steps.retain(|step| match step {
            Step::Event(InputEvent::Pointer(_)) => std::mem::take(&mut is_needed),
            Step::Event(InputEvent::Press(it) | InputEvent::Release(it)) => {
                is_needed |= ["Mouse", "Wheel"].iter().any(|kind| it.to_string().starts_with(kind));
                true
            }
            Step::Click(_) => {
                is_needed = false;
                true
            }
            Step::Event(_) => true,
        });
        steps.reverse();
    }
    script
}

fn is_pointer(step: &Step) -> bool {
    matches!(step, Step::Event(InputEvent::Pointer(_)))
}
