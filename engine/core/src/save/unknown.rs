//! Keeping the fields of a save that this build does not know, such as those of a later one.

use std::collections::{HashMap, VecDeque};

use serde_json::{Value, json};

use super::file;

/// A changed item of a list is looked for among so many others that have changed.
const MOST_CANDIDATES: usize = 256;

/// A field to put back: the JSON pointer of its object, its key and its value.
type Field<'a> = (String, &'a str, &'a Value);

/// Adds to the text `new` what `stored` has beyond `known`, which is all that this build read of it.
/// `loads` says whether this build can load a text.
pub(super) fn carry_over(
    stored: &str,
    known: &str,
    new: &str,
    loads: impl Fn(&str) -> bool,
) -> Option<String> {
    let [stored, known, new] = [stored, known, new].map(|text| file::parse::<Value>(text).ok());
    let (stored, known, mut new) = (stored?, known?, new?);
    // What a migration leaves out is meant to go.
    if stored["version"] != known["version"] {
        return None;
    }
    // They may have marks.
    let format = [&stored, &new].map(|file| file["flipstage-save"].as_u64()).into_iter().max()?;
    new["flipstage-save"] = format.into();
    let loads = |file: &Value| file::print(file).is_ok_and(|text| loads(&text));
    file::print(&carry_fields(&stored, &known, &new, &loads)?).ok()
}

/// The same for one value. It gives `None` if there is nothing to add.
pub(super) fn carry_fields(
    stored: &Value,
    known: &Value,
    new: &Value,
    loads: &dyn Fn(&Value) -> bool,
) -> Option<Value> {
    let mut fields = Vec::new();
    find("", stored, known, new, &mut fields);

    // An alias, or a field that is read and never written, looks unknown too. But only a field that
    // this build ignores can hold a value that fits no type. The others are found by halving.
    let (misfit, mut ignored) = (json!([[{"": null}], ""]), Vec::new());
    let mut waiting = vec![&fields[..]];
    while let Some(fields) = waiting.pop().filter(|fields| !fields.is_empty()) {
        let spoilt = fields.iter().map(|(object, key, _)| (object.clone(), *key, &misfit));
        if with(new.clone(), spoilt).is_some_and(|value| loads(&value)) {
            ignored.extend_from_slice(fields);
        } else if fields.len() > 1 {
            waiting.extend(fields.chunks(fields.len().div_ceil(2)));
        }
    }
    if ignored.is_empty() { None } else { with(new.clone(), ignored).filter(loads) }
}

fn with<'a>(mut file: Value, fields: impl IntoIterator<Item = Field<'a>>) -> Option<Value> {
    for (object, key, value) in fields {
        file.pointer_mut(&object)?[key] = value.clone();
    }
    Some(file)
}

fn find<'a>(at: &str, stored: &'a Value, known: &Value, new: &Value, fields: &mut Vec<Field<'a>>) {
    match (stored, known, new) {
        _ if stored == known => {}
        (Value::Object(stored), Value::Object(known), Value::Object(new)) => {
            for (key, value) in stored {
                match (known.get(key), new.get(key)) {
                    (None, None) => fields.push((at.into(), key, value)),
                    (Some(known), Some(new)) => {
                        let at = format!("{at}/{}", key.replace('~', "~0").replace('/', "~1"));
                        find(&at, value, known, new, fields);
                    }
                    _ => {}
                }
            }
        }
        (Value::Array(stored), Value::Array(known), Value::Array(new))
            if stored.len() == known.len() =>
        {
            for (old, now) in pair_items(known, new) {
                find(&format!("{at}/{now}"), &stored[old], &known[old], &new[now], fields);
            }
        }
        _ => {}
    }
}

/// The old and the new index of each item that is still there, though it may have moved or changed.
fn pair_items(old: &[Value], new: &[Value]) -> Vec<(usize, usize)> {
    let mut places = HashMap::<&Value, VecDeque<usize>>::new();
    old.iter()
        .enumerate()
        .for_each(|(index, item)| places.entry(item).or_default().push_back(index));
    let (mut pairs, mut changed) = (Vec::new(), Vec::new());
    // An item that is where it was comes first, since there may be others like it.
    let is_in_place = |index: usize| old.len() == new.len() && old[index] == new[index];
    places.values_mut().for_each(|indices| indices.retain(|index| !is_in_place(*index)));
    for (now, item) in new.iter().enumerate() {
        let moved = || places.get_mut(item)?.pop_front();
        match is_in_place(now).then_some(now).or_else(moved) {
            Some(then) => pairs.push((then, now)),
            None => changed.push(now),
        }
    }
    let mut left: Vec<usize> = places.into_values().flatten().collect();
    left.sort_unstable();
    for now in changed {
        let candidates = left.iter().take(MOST_CANDIDATES).enumerate();
        let likenesses = candidates.filter_map(|(place, then)| {
            Some((likeness(&old[*then], &new[now])?, std::cmp::Reverse(place)))
        });
        pairs.extend(likenesses.max().map(|(_, place)| (left.remove(place.0), now)));
    }
    pairs
}

/// How many fields are equal, unless they are two things: with another `id`, or no text in common.
fn likeness(old: &Value, new: &Value) -> Option<usize> {
    let (Value::Object(old), Value::Object(new)) = (old, new) else { return Some(0) };
    let is_equal = |(key, value): (&String, &Value)| new.get(key) == Some(value);
    let mut texts = old.iter().filter(|(_, value)| value.is_string()).peekable();
    let is_same = match old.get_key_value("id") {
        Some(id) => is_equal(id),
        None => texts.peek().is_none() || texts.any(is_equal),
    };
    is_same.then(|| old.iter().filter(|field| is_equal(*field)).count())
}
