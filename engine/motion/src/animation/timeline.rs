//! Which of a sheet's frames each tag means.
//!
//! A tag counts frames on the editor's timeline. An export may leave frames out or list them twice,
//! and a formatter may sort them, so only a frame's name still tells where on the timeline it was.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use flipstage_core::Error;

use super::export::Tag;

/// What is known of the program that wrote the names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writer {
    Aseprite,
    /// An Aseprite that moved its tags to make up for the empty frames that it left out.
    Adjusting,
    Unknown,
}

pub(super) struct Timeline<'a> {
    tags: &'a [Tag],
    /// Each frame's place on the timeline, and the tag that it is named after.
    places: Vec<(usize, Option<usize>)>,
    /// Frames by those.
    frames: BTreeMap<(usize, Option<usize>), usize>,
    /// The frames in the order that the editor exported them.
    pub order: Vec<usize>,
}

/// A frame's name, such as `knight #walk 3.aseprite`.
struct Name<'a> {
    /// Without the extension.
    body: &'a str,
    /// Without the number too.
    stem: &'a str,
    number: Option<usize>,
    /// Whether it ends as Aseprite's do by default, which count from 0.
    is_usual: bool,
}

impl<'a> Timeline<'a> {
    /// A list's order means something, and that of a hash does not.
    pub fn of(
        names: &[&str],
        is_list: bool,
        tags: &'a [Tag],
        writer: Writer,
    ) -> Result<Self, Error> {
        let names: Vec<Name<'_>> = names.iter().map(|name| Name::parse(name)).collect();
        let mut order = if is_list { (0..names.len()).collect() } else { counting_order(&names) };
        let named = match by_tags(&names, tags)? {
            Some(places) => Some(places),
            None => by_numbers(&names, tags, writer)?,
        };
        let places = named.unwrap_or_else(|| {
            let mut places = vec![(0, None); names.len()];
            order.iter().enumerate().for_each(|(place, frame)| places[*frame].0 = place);
            places
        });
        let frames: BTreeMap<_, _> = places.iter().copied().zip(0..).collect();
        if frames.len() < places.len() {
            return Err(Error::invalid(SEVERAL));
        }
        if !is_list {
            let distinct: HashSet<usize> = places.iter().map(|(place, _)| *place).collect();
            let is_split = distinct.len() < places.len();
            order.sort_by_key(|frame| (places[*frame].1.filter(|_| is_split), places[*frame].0));
        }
        Ok(Self { tags, places, frames, order })
    }

    /// The first frame that is at or after a place on the timeline.
    pub fn frame_from(&self, place: usize) -> Option<usize> {
        self.frames.range((place, None)..).next().map(|(_, frame)| *frame)
    }

    /// A tag's frames, or `None` if only other tags were exported. A fault reads on from its name.
    pub fn frames_of(&self, tag: usize) -> Result<Option<Vec<usize>>, Error> {
        let (from, to) = self.tags[tag].ends();
        let last = self.frames.last_key_value().map_or(0, |((place, _), _)| *place);
        let find = |place: usize| {
            let any = || self.frames.range((place, None)..=(place, Some(usize::MAX))).next();
            self.frames.get(&(place, Some(tag))).or_else(|| Some(any()?.1)).copied().ok_or(place)
        };
        let owners = || self.places.iter().filter_map(|(_, owner)| *owner);
        let fault = match (from..=to).map(find).collect::<Result<Vec<usize>, usize>>() {
            _ if from > to => format!("runs backwards, from frame {from} to {to}"),
            Ok(frames) => return Ok(Some(frames)),
            Err(_) if owners().next().is_some() && owners().all(|it| it != tag) => return Ok(None),
            Err(place) if place > last => {
                format!("runs from frame {from} to {to}, but the sheet has 0 to {last}: {REMEDY}")
            }
            Err(place) => {
                format!("lacks frame {place}, so how long that lasts is not known: {REMEDY}")
            }
        };
        Err(Error::invalid(fault))
    }
}

const SEVERAL: &str = "it holds several layers or sprites, and its tags could mean any of them: \
    export one sprite, without Split Layers";
const REMEDY: &str = "export all frames, the empty ones too";

type Places = Vec<(usize, Option<usize>)>;

/// For frames that are named after their tags, as Split Tags does it, and numbered either within
/// the tag or along the timeline.
fn by_tags(names: &[Name<'_>], tags: &[Tag]) -> Result<Option<Places>, Error> {
    let known: HashMap<&str, usize> =
        tags.iter().enumerate().rev().map(|(index, tag)| (&*tag.name, index)).collect();
    let owned: Vec<_> = names.iter().map(|name| name.owner(&known)).collect();
    let is_split = (names.iter().zip(&owned))
        .any(|(name, (owner, _))| owner.is_some() && name.body.contains('#'));
    // A sprite may be called what one of its tags is.
    let is_plain = names.iter().all(|name| name.is_usual && name.stem == names[0].stem);
    if owned.iter().all(|(owner, _)| owner.is_none()) || is_plain && !is_split {
        return Ok(None);
    }
    let counted = |is_within_tag: bool, first: usize| {
        let place = |&(owner, number): &(Option<usize>, Option<usize>)| {
            let Some((from, to)) = owner.map(|it| tags[it].ends()) else {
                return Some((number?.checked_sub(first)?, None));
            };
            let place = match number {
                None if from == to => from,
                _ => {
                    number?.checked_sub(first)?.checked_add(if is_within_tag { from } else { 0 })?
                }
            };
            (from..=to).contains(&place).then_some((place, owner))
        };
        owned.iter().map(place).collect::<Option<Places>>()
    };
    let ways = [(is_split, 0), (!is_split, 0), (is_split, 1), (!is_split, 1)];
    match ways.into_iter().find_map(|(is_within_tag, first)| counted(is_within_tag, first)) {
        None if is_split => Err(Error::invalid(
            "its frames' names do not fit its tags: export it without Split Tags",
        )),
        places => Ok(places),
    }
}

/// For frames that are numbered along the timeline.
fn by_numbers(names: &[Name<'_>], tags: &[Tag], writer: Writer) -> Result<Option<Places>, Error> {
    let numbers: Option<Vec<usize>> = names.iter().map(|name| name.number).collect();
    let (Some(numbers), Some(end)) = (numbers, tags.iter().map(|tag| tag.ends().1).max()) else {
        return Ok(None);
    };
    let distinct: BTreeSet<usize> = numbers.iter().copied().collect();
    let (Some(&least), Some(&most)) = (distinct.first(), distinct.last()) else { return Ok(None) };
    let (count, is_usual) = (names.len(), names.iter().all(|name| name.is_usual));
    let is_one_run = names.iter().all(|name| name.stem == names[0].stem);
    if distinct.len() < count || !is_one_run && is_usual {
        let is_aseprites = is_usual || writer != Writer::Unknown;
        return if is_aseprites && end <= most { Err(Error::invalid(SEVERAL)) } else { Ok(None) };
    }
    let has_gaps = most - least >= count;
    let is_all_tagged = end == count - 1 && tags.iter().any(|tag| tag.ends().0 == 0);
    let first = match least {
        _ if writer == Writer::Adjusting && end < count && !names[0].stem.contains('(') => {
            return Ok(None);
        }
        0 => 0,
        1 if !has_gaps && end < count && (!is_usual || is_all_tagged) => 1,
        _ if is_usual || end >= most => 0,
        1 => {
            let fault = "its frames' names may count from 0 or from 1, and some are left out";
            return Err(Error::invalid(format!("{fault}: {REMEDY}")));
        }
        _ if end < count && writer == Writer::Unknown => return Ok(None),
        _ => 0,
    };
    Ok(Some(numbers.iter().map(|number| (number - first, None)).collect()))
}

/// The frames as they are listed, but with those whose names differ only by a number in its order.
fn counting_order(names: &[Name<'_>]) -> Vec<usize> {
    let mut runs: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    (0..names.len()).for_each(|frame| runs.entry(names[frame].stem).or_default().push(frame));
    let mut order = vec![0; names.len()];
    for listed in runs.into_values() {
        let mut counted = listed.clone();
        counted.sort_by_key(|frame| names[*frame].number);
        listed.into_iter().zip(counted).for_each(|(slot, frame)| order[slot] = frame);
    }
    order
}

impl<'a> Name<'a> {
    fn parse(name: &'a str) -> Self {
        let is_extension = |end: &str| {
            ["ase", "aseprite", "png", "gif", "jpg", "jpeg", "bmp", "psd", "svg", "webp", "piskel"]
                .contains(&end.to_ascii_lowercase().as_str())
        };
        let (body, extension) =
            name.rsplit_once('.').filter(|(_, end)| is_extension(end)).unwrap_or((name, ""));
        let stem = body.trim_end_matches(|it: char| it.is_ascii_digit());
        let digits = &body[stem.len()..];
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        let is_usual = extension.starts_with("ase") && stem.ends_with(' ') && !is_padded;
        Self { body, stem, number: digits.parse().ok(), is_usual }
    }

    /// The longest tag that it ends with, and the number after that.
    fn owner(&self, tags: &HashMap<&str, usize>) -> (Option<usize>, Option<usize>) {
        let ending = |text: &str| {
            let breaks = text.match_indices(|it: char| !it.is_alphanumeric());
            let mut starts = [0].into_iter().chain(breaks.map(|(at, mark)| at + mark.len()));
            starts.find_map(|start| tags.get(&text[start..]).filter(|_| start < text.len()))
        };
        let stem = self.stem.trim_end_matches([' ', '_', '-', ':', '/', '.']);
        // A tag's own name may end in a number, and its only frame then has none.
        match (ending(self.body), ending(stem)) {
            (Some(tag), None) => (Some(*tag), None),
            (Some(tag), _) if stem == self.stem => (Some(*tag), None),
            (_, tag) => (tag.copied(), self.number),
        }
    }
}
