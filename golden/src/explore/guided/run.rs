//! One run from a cell. It only reads the archive, so runs can go side by side in any order.

use flipstage::Stage;
use flipstage::ecs::{Rng, World};
use flipstage::replay::Replay;
use flipstage::state::{Value, hash};

use super::archive::{Facet, key_of};
use super::hands::Hands;
use super::novelty::Notes;
use super::search::Search;
use crate::explore::finding::Break;

/// A longer list is one facet, and not one for each item.
const MOST_PARTS: usize = 16;

pub(super) struct Job<'a> {
    pub cell: usize,
    pub manner: u64,
    pub rng: Rng,
    /// It ends after so many ticks without news, and after so many in all.
    pub patience: u64,
    pub longest: u64,
    /// The input, if it is not to be made up.
    pub given: Option<&'a Replay>,
}

#[derive(Default)]
pub(super) struct Run {
    /// Where it began, if the archive had no snapshot of that.
    pub start: Option<Stage>,
    pub input: Replay,
    pub sightings: Vec<Sighting>,
    /// For each of the wishes, after how many ticks it first came true.
    pub met: Vec<Option<u64>>,
    pub broken: Option<Break>,
    pub notes: Notes,
}

/// A state in which the run entered a cell, bettered its score, or ended.
pub(super) struct Sighting {
    pub ticks: u64,
    pub facets: Vec<Facet>,
    pub score: f64,
}

/// Finds the cell and the score of one state after another.
#[derive(Default)]
pub(super) struct Eyes {
    pub facets: Vec<Facet>,
    pub score: f64,
    cell: Option<Value>,
    notes: Notes,
}

impl Search<'_> {
    pub(super) fn run(&self, job: Job<'_>) -> Run {
        let (rules, archive) = (self.rules, &self.state.archive);
        let spot = archive.cells[job.cell].state.spot;
        let mut stage = self.state.paths.stage_at(spot, &self.start);
        let start = (!self.state.paths.has_snapshot(spot)).then(|| stage.clone());
        let mut run = Run { start, met: vec![None; rules.wishes.len()], ..Run::default() };
        let mut hands = Hands::new(rules, stage.world(), job.manner, job.rng, job.longest);
        let mut eyes = Eyes::default();
        let mut last =
            (key_of(&archive.cells[job.cell].facets), archive.cells[job.cell].state.score);
        let (mut news, mut end) = (Vec::new(), job.patience.min(job.longest));
        let played = Break::catch(|| {
            while run.input.ticks() < end {
                let tick = run.input.ticks();
                let input = match job.given {
                    Some(given) => given.input(tick).to_vec(),
                    None => hands.input(tick, stage.world()),
                };
                run.input.push(&input);
                rules.step(&mut stage, &input)?;
                for (met, (_, wish)) in run.met.iter_mut().zip(&rules.wishes) {
                    *met = met.or_else(|| wish(stage.world()).then_some(tick + 1));
                }
                if rules.is_over(&stage) {
                    return Ok(());
                }
                eyes.look(self, stage.world());
                let (key, score) = (key_of(&eyes.facets), eyes.score);
                let is_change = key != last.0 || score > last.1;
                if is_change && archive.is_news(key, score) && !news.contains(&(key, score)) {
                    news.push((key, score));
                    end = (tick + 1 + job.patience).min(job.longest);
                }
                if is_change || tick + 1 == end {
                    run.sightings.push(Sighting {
                        ticks: tick + 1,
                        facets: eyes.facets.clone(),
                        score,
                    });
                }
                last = (key, score);
            }
            Ok(stage.saves().map(drop)?)
        });
        Run { broken: played.err(), notes: eyes.notes, ..run }
    }
}

impl Eyes {
    pub fn look(&mut self, search: &Search<'_>, world: &World) {
        let hints = search.rules.hints;
        let score = hints.score.as_ref().map_or(0.0, |score| score(world));
        assert!(!score.is_nan(), "the search's `score` is NaN");
        self.score = score.clamp(f64::MIN, f64::MAX);
        match hints.cells.as_ref().map(|cells| cells(world)) {
            None => self.facets = search.state.novelty.facets(world, &mut self.notes),
            Some(cell) if self.cell.as_ref() == Some(&cell) => {}
            Some(cell) => self.facets = facets_of(self.cell.insert(cell)),
        }
    }

    /// The cell as the test's `cells` gives it.
    pub fn cell(&self) -> Option<&Value> {
        self.cell.as_ref()
    }
}

fn facets_of(cell: &Value) -> Vec<Facet> {
    let parts = match cell {
        Value::List(items) if items.len() <= MOST_PARTS => Vec::from_iter(items),
        Value::Record(fields) if fields.len() > 1 => fields.iter().map(|it| &it.1).collect(),
        whole => vec![whole],
    };
    let facet =
        |(part, value): (u64, &Value)| Facet { part, value: hash(&(part, value.to_string())) };
    (0..).zip(parts).map(facet).collect()
}
