//! What changed in an entity's entries, in words.

use std::collections::HashMap;

use flipstage::math::{self, Mat2, Vec2};

use super::entry::{Clause, Entry, is_digest};
use super::list::Owner;

const MOST_PHRASES: usize = 4;
/// Values of more characters than this are not shown.
const LONGEST_VALUE: usize = 48;

pub(super) fn changes(old: &Owner<'_>, new: &Owner<'_>) -> Vec<String> {
    if old.entries == new.entries {
        return Vec::new();
    }
    let (mut gone, added) = (only_in(old, new), only_in(new, old));
    let is_one_for_one = gone.len() == added.len();
    let mut phrases = Vec::new();
    for entry in &added {
        let same_kind = gone.iter().position(|it| it.kind() == entry.kind());
        match same_kind.or(is_one_for_one.then_some(0)) {
            Some(index) => phrases.extend(entry_changes(&gone.remove(index), entry)),
            None => phrases.push(format!("{} added", entry.kind())),
        }
    }
    phrases.extend(gone.iter().map(|entry| format!("{} gone", entry.kind())));
    let mut distinct = Vec::new();
    for phrase in phrases {
        if distinct.len() == MOST_PHRASES && !distinct.contains(&phrase) {
            distinct.push("and more".into());
            break;
        }
        if !distinct.contains(&phrase) {
            distinct.push(phrase);
        }
    }
    if distinct.is_empty() { vec!["its parts are drawn in another order".into()] } else { distinct }
}

/// The entries of `one` that `other` has no copy of.
fn only_in<'a>(one: &Owner<'a>, other: &Owner<'_>) -> Vec<Entry<'a>> {
    let mut copies = HashMap::<&str, usize>::new();
    other.entries.iter().for_each(|text| *copies.entry(text).or_default() += 1);
    let mut has_copy = |text: &str| {
        copies.get_mut(text).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    };
    one.entries.iter().filter(|text| !has_copy(text)).map(|text| Entry::parse(text)).collect()
}

fn entry_changes(old: &Entry<'_>, new: &Entry<'_>) -> Vec<String> {
    let mut phrases = match old.kind() == new.kind() {
        true => clause_changes(&old.clauses, &new.clauses),
        false => vec![format!("{} -> {}", old.kind(), new.kind())],
    };
    if old.place != new.place {
        phrases.push(movement(new.place - old.place));
    }
    if old.axes != new.axes && old.kind() == new.kind() {
        phrases.extend(reshaping(old.axes, new.axes));
    }
    phrases
}

pub(super) fn clause_changes(old: &[Clause<'_>], new: &[Clause<'_>]) -> Vec<String> {
    let (mut left, mut phrases) = (old.to_vec(), Vec::new());
    for clause in new {
        match left.iter().position(|it| it.word == clause.word).map(|index| left.remove(index)) {
            Some(before) if before == *clause => {}
            Some(before) => phrases.push(value_change(&before, clause)),
            None if clause.word == "opacity" => {
                phrases.push(format!("opacity 1 -> {}", shown(clause)))
            }
            None => {
                phrases.push(format!("now {} {}", clause.word, shown(clause)).trim_end().into())
            }
        }
    }
    phrases.extend(left.iter().map(|clause| match clause.word {
        "opacity" => format!("opacity {} -> 1", shown(clause)),
        word => format!("no longer {word} {}", shown(clause)).trim_end().into(),
    }));
    phrases
}

fn value_change(old: &Clause<'_>, new: &Clause<'_>) -> String {
    let (word, before, after) = (new.word, shown(old), shown(new));
    match word {
        _ if before != after && !before.is_empty() && !after.is_empty() => {
            format!("{word} {before} -> {after}")
        }
        "sprite" => "another image".into(),
        _ => format!("{word} changed"),
    }
}

/// The values that mean something to a reader, or nothing if they are too long.
fn shown(clause: &Clause<'_>) -> String {
    let is_word = |text: &&str| !text.is_empty() && text.chars().all(char::is_alphanumeric);
    let values = clause.values.iter().filter(|value| !is_digest(value));
    let values = values.map(|value| Some(value.trim_matches('"')).filter(is_word).unwrap_or(value));
    let text = values.collect::<Vec<_>>().join(" ");
    if text.chars().count() > LONGEST_VALUE { String::new() } else { text }
}

/// By so many pixels of the frame, whose y points down.
pub(super) fn movement(by: Vec2) -> String {
    let ways = [(by.x, "left", "right"), (by.y, "up", "down")].into_iter();
    let ways = ways.filter(|(length, ..)| *length != 0.0).map(|(length, back, on)| {
        format!("{} px {}", number(length.abs()), if length < 0.0 { back } else { on })
    });
    format!("moved {}", ways.collect::<Vec<_>>().join(" and "))
}

fn reshaping(old: Mat2, new: Mat2) -> Vec<String> {
    let mut phrases = Vec::new();
    let turn =
        math::atan2(old.x_axis.perp_dot(new.x_axis), old.x_axis.dot(new.x_axis)).to_degrees();
    if old.determinant() * new.determinant() < 0.0 {
        phrases.push("mirrored".into());
    } else if turn.abs() > 1e-3 {
        let way = if turn > 0.0 { "clockwise" } else { "counter-clockwise" };
        phrases.push(format!("turned {}° {way}", number(turn.abs())));
    }
    let scale = |axes: Mat2| match [axes.x_axis, axes.y_axis].map(|axis| number(axis.length())) {
        [x, y] if x == y => x,
        [x, y] => format!("{x} by {y}"),
    };
    if scale(old) != scale(new) {
        phrases.push(format!("scale {} -> {}", scale(old), scale(new)));
    }
    if phrases.is_empty() { vec!["slightly reshaped".into()] } else { phrases }
}

/// To three decimals, or to the first digit of what is smaller.
fn number(value: f32) -> String {
    if value != 0.0 && value < 0.001 {
        return format!("{value:.0e}");
    }
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').into()
}
