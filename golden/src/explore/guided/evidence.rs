//! How far a search came: its nearest miss as words and as a movie, and a heat map of its runs.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use flipstage::Stage;
use flipstage::draw::{Bounds, Camera, Color, Frame, Place, Screen, bounds, capture};
use flipstage::ecs::{Entity, With, World};
use flipstage::math::{IVec2, Vec2};
use flipstage::replay::Replay;
use flipstage::time::Time;
use flipstage::transform::{Transform, WorldTransform};
use flipstage_raster::Movie;

use super::Found;
use super::novelty::subjects;
use super::run::Eyes;
use super::search::Search;
use crate::explore::FindingKind;
use crate::explore::finding::run;
use crate::label::{label, shortened};
use crate::panics;

/// The heat map shows at most so many cells.
const SAMPLES: usize = 1_500;
/// Its longer side in pixels, and the radius of a cell's spot.
const SIDE: f32 = 1_200.0;
const RADIUS: i32 = 9;
/// The movie shows the last so many seconds, at about so many frames a second.
const SECONDS: u64 = 8;
const FRAME_RATE: u64 = 20;

/// What a heat map needs of one state.
struct Sample {
    /// Where things are drawn, which tells levels apart.
    landmarks: BTreeSet<[i32; 4]>,
    /// By label. `None` is for a label that several have.
    places: BTreeMap<String, Option<Vec2>>,
    visits: u32,
}

impl Search<'_> {
    /// Of the wish with this number.
    pub(super) fn miss(&self, wish: usize) -> Found {
        let input = self.way_to(self.state.archive.furthest());
        let mut end = self.start.clone();
        run(&mut end, &input, 0..input.ticks());
        let what = match self.rules.wishes[wish].0 {
            _ if wish == 0 && self.rules.goal.is_some() => "the goal was not reached".into(),
            name => format!("{name:?} never came about"),
        };
        let heading = format!(
            "{what} in {} ticks of search, which found {} cells.\nThe furthest state comes after {} ticks{}\n\
             If it can be reached, give the search a larger `budget`, or `cells` that show progress.",
            self.state.ticks,
            self.state.archive.cells.len(),
            end.ticks(),
            self.cell_of(&end),
        );
        Found {
            pictures: self.pictures(&self.start, &input),
            ..self.found(FindingKind::Miss, input, heading)
        }
    }

    /// The end of a sentence.
    pub(super) fn cell_of(&self, stage: &Stage) -> String {
        let mut eyes = Eyes::default();
        _ = panics::catch(|| eyes.look(self, stage.world()));
        let cell = eyes.cell().map(|it| format!(", in the cell {}", shortened(it, 300)));
        let score =
            self.rules.hints.score.as_ref().map(|_| format!(", with the score {}", eyes.score));
        format!("{}{}.", cell.unwrap_or_default(), score.unwrap_or_default())
    }

    /// Those that can be drawn, of where some input ends.
    pub(super) fn pictures(&self, start: &Stage, input: &Replay) -> Vec<(&'static str, Vec<u8>)> {
        let mut stage = start.clone();
        let movie = panics::catch(|| film(&mut stage, input)).ok().flatten();
        let map = panics::catch(|| self.heat_map(stage.world())).ok().flatten();
        [("heat-map", map), ("movie", movie)]
            .into_iter()
            .filter_map(|(name, it)| Some((name, it?)))
            .collect()
    }

    /// Where the hero went in the level that this world shows, with a ring where he is in that.
    fn heat_map(&self, world: &World) -> Option<Vec<u8>> {
        let cells = Vec::from_iter(self.state.archive.cells.iter().filter(|it| !it.is_detail()));
        let end = Sample::of(world, 0);
        let samples = cells.iter().step_by(cells.len().div_ceil(SAMPLES).max(1)).map(|cell| {
            let stage = self.state.paths.stage_at(cell.state.spot, &self.start);
            Sample::of(stage.world(), cell.visits + cell.tries)
        });
        let is_here = |it: &Sample| {
            4 * it.landmarks.intersection(&end.landmarks).count() + 2
                >= it.landmarks.len().min(end.landmarks.len())
        };
        let samples = Vec::from_iter(samples.filter(is_here).map(|it| (it.places, it.visits)));
        let path = |name: &String| {
            Vec::from_iter(
                samples
                    .iter()
                    .filter_map(|(places, visits)| Some(((*places.get(name)?)?, *visits))),
            )
        };
        let spread = |name: &&String| {
            HashSet::<_>::from_iter(path(name).iter().map(|it| (it.0 / 8.0).as_ivec2().to_array()))
                .len()
        };
        let followed = subjects(world).into_iter().filter(|it| !world.has::<Camera>(*it));
        let followed = followed.map(|it| name_of(world, it)).find(|it| end.places.contains_key(it));
        let hero = followed.as_ref().or_else(|| end.places.keys().max_by_key(spread))?;
        let (spots, last) = (path(hero), end.places[hero]);

        let margin = world.res::<Screen>().size() / 2.0;
        let around =
            spots.iter().map(|it| it.0).chain(last).map(|it| Bounds::new(it - margin, it + margin));
        let area = around.reduce(Bounds::union)?;
        let zoom = SIDE / area.size().max_element();
        let level = capture(world, area, zoom).ok()?;
        let to_pixel =
            |point: Vec2| (Vec2::new(point.x - area.min.x, area.max.y - point.y) * zoom).as_ivec2();
        let spots =
            Vec::from_iter(spots.into_iter().map(|(point, visits)| (to_pixel(point), visits)));
        let background = world.res::<Screen>().background;
        let under = |x: u32, y: u32| {
            let color = level.pixel(x, y).unwrap_or(background);
            background.lerp(color.with_alpha(255), color.to_floats()[3])
        };
        Some(paint([level.width(), level.height()], under, &spots, last.map(to_pixel))?.to_png())
    }
}

impl Sample {
    fn of(world: &World, visits: u32) -> Self {
        let (mut landmarks, mut places) = (BTreeSet::new(), BTreeMap::new());
        for node in world.query_filtered::<Entity, With<Transform>>() {
            if !Place::of(world, node).is_hud && !world.has::<Camera>(node) {
                let corners =
                    bounds(world, node).map(|it| [it.min.x, it.min.y, it.max.x, it.max.y]);
                landmarks.extend(corners.map(|all| all.map(|it| (it / 8.0) as i32)));
                let place = Some(WorldTransform::of(world, node).position());
                places.entry(name_of(world, node)).and_modify(|it| *it = None).or_insert(place);
            }
        }
        Self { landmarks, places, visits }
    }
}

fn name_of(world: &World, node: Entity) -> String {
    label(world, node).unwrap_or_else(|| node.to_string())
}

/// Spots go from blue, for the fewest visits, to red.
fn paint(
    [width, height]: [u32; 2],
    under: impl Fn(u32, u32) -> Color,
    spots: &[(IVec2, u32)],
    ring: Option<IVec2>,
) -> Option<Frame> {
    let mut heat = BTreeMap::<[i32; 2], u64>::new();
    let square = (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |y| IVec2::new(x, y)));
    let disc = Vec::from_iter(square.filter(|it| it.length_squared() <= RADIUS * RADIUS));
    for (at, visits) in spots {
        disc.iter().for_each(|it| {
            *heat.entry((at + it).to_array()).or_default() += 1 + u64::from(*visits)
        });
    }
    let hottest = heat.values().max().map_or(1, |it| it.ilog2().max(1));
    let pixels = (0..width * height).map(|index| {
        let at = IVec2::new((index % width) as i32, (index / width) as i32);
        let mut color = under(at.x as u32, at.y as u32).lerp(Color::BLACK, 0.25);
        if let Some(heat) = heat.get(&at.to_array()) {
            color = color.lerp(
                Color::hsl(240.0 * (1.0 - heat.ilog2() as f32 / hottest as f32), 1.0, 0.5),
                0.55,
            );
        }
        match ring.map(|it| it.distance_squared(at).isqrt() - RADIUS) {
            Some(3..=5) => Color::WHITE,
            Some(2 | 6) => Color::BLACK,
            _ => color,
        }
    });
    let packed = pixels.map(|it| u32::from_be_bytes([0xff, it.r, it.g, it.b]));
    Frame::from_pixels(width, height, packed.collect()).ok()
}

/// Plays the input, and gives its end as an animated PNG.
fn film(stage: &mut Stage, input: &Replay) -> Option<Vec<u8>> {
    let rate = u64::from(stage.world().res::<Time>().rate());
    let stride = rate.div_ceil(FRAME_RATE);
    let steps = input.ticks().min(SECONDS * rate) / stride;
    let first = input.ticks() - steps * stride;
    run(stage, input, 0..first);
    let (mut bytes, frame) = (Vec::new(), stage.frame().ok()?);
    let (frames, shown) = (steps as u32 + 1, (rate / stride) as u32);
    let mut movie = Movie::new(&mut bytes, frame.width(), frame.height(), frames, shown).ok()?;
    movie.push(frame).ok()?;
    for tick in (first..input.ticks()).step_by(stride as usize) {
        run(stage, input, tick..tick + stride);
        movie.push(stage.frame().ok()?).ok()?;
    }
    movie.finish().ok().map(|()| bytes)
}
