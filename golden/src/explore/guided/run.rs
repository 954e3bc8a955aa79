//! One run from a cell. It only reads the archive, so runs can go side by side in any order.

use flipstage::Stage;
use flipstage::ecs::{Rng, World};
use flipstage::replay::Replay;
use flipstage::state::{Value, hash};

use super::archive::{Arrival, Facet, SETBACK, SPENT, key_of};
use super::hands::Hands;
use super::novelty::Notes;
use super::search::Search;
use crate::explore::finding::Break;

/// A longer list is one facet, and not one for each item.
const MOST_PARTS: usize = 16;

/// The most details that one run finds, and how many values of one a small archive takes.
const MOST_DETAILS: usize = 24;
const FEWEST_DETAILS: usize = 32;

/// A run takes at most so many snapshots, at least so many ticks apart.
const MOST_SNAPSHOTS: usize = 16;
const BETWEEN_SNAPSHOTS: u64 = 6;

pub(super) struct Job<'a> {
    pub cell: usize,
    pub manner: u64,
    pub rng: Rng,
    /// It ends after so many ticks without news, and after so many in all.
    pub patience: u64,
    pub longest: u64,
    /// Whether it notes how each field behaves, even if the test has given `cells`.
    pub learns: bool,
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
    /// Whether it ended by falling far back, or where the test says to stop.
    pub has_setback: bool,
    pub broken: Option<Break>,
    pub notes: Notes,
}

/// A state in which the run entered a cell, bettered its score, or ended.
pub(super) struct Sighting {
    pub ticks: u64,
    pub facets: Vec<Facet>,
    pub score: f64,
    /// If it is for the sake of details, those that were fresh.
    pub details: Vec<Facet>,
    /// If the archive is likely to want it.
    pub stage: Option<Stage>,
}

/// Finds the cell and the score of one state after another.
#[derive(Default)]
pub(super) struct Eyes {
    pub facets: Vec<Facet>,
    pub score: f64,
    cell: Option<Value>,
    notes: Notes,
}

/// A run that is under way.
struct Runner<'a> {
    search: &'a Search<'a>,
    job: Job<'a>,
    run: Run,
    eyes: Eyes,
    /// The key, the score and the facets of the last state, and the depth of the last known cell.
    last: (u64, f64),
    facets: Vec<Facet>,
    depth: u32,
    /// What this run has found so far, which the archive does not have yet.
    news: Vec<(u64, f64)>,
    details: Vec<Facet>,
    snapshots: Vec<u64>,
    end: u64,
}

impl Search<'_> {
    pub(super) fn run(&self, job: Job<'_>) -> Run {
        let (paths, from) = (&self.state.paths, &self.state.archive.cells[job.cell]);
        let mut stage = paths.stage_at(from.state.spot, &self.start);
        let start = (!paths.has_snapshot(from.state.spot)).then(|| stage.clone());
        let (eyes, news, details, snapshots) = Default::default();
        let mut runner = Runner {
            search: self,
            run: Run { start, met: vec![None; self.rules.wishes.len()], ..Run::default() },
            last: (key_of(&from.facets), from.state.score),
            facets: from.facets.clone(),
            depth: from.depth,
            end: job.patience.min(job.longest),
            job,
            eyes,
            news,
            details,
            snapshots,
        };
        let broken = Break::catch(|| runner.play(&mut stage)).err();
        Run { broken, notes: runner.eyes.notes, ..runner.run }
    }
}

impl Runner<'_> {
    fn play(&mut self, stage: &mut Stage) -> Result<(), Break> {
        let (rules, &Job { manner, longest, given, .. }) = (self.search.rules, &self.job);
        let mut hands = Hands::new(rules, stage.world(), manner, self.job.rng.clone(), longest);
        while self.run.input.ticks() < self.end && !self.run.has_setback {
            let tick = self.run.input.ticks();
            let input =
                given.map_or_else(|| hands.input(tick, stage.world()), |it| it.input(tick).into());
            self.run.input.push(&input);
            rules.step(stage, &input)?;
            for (met, (_, wish)) in self.run.met.iter_mut().zip(&rules.wishes) {
                *met = met.or_else(|| wish(stage.world()).then_some(tick + 1));
            }
            if rules.is_over(stage) {
                self.run.has_setback = rules.goal.is_none() || self.run.met[0].is_none();
                break;
            }
            self.look(stage);
        }
        Ok(stage.checked_saves().map(drop)?)
    }

    fn look(&mut self, stage: &Stage) {
        self.eyes.look(self.search, stage.world());
        let now = (key_of(&self.eyes.facets), self.eyes.score);
        let last = std::mem::replace(&mut self.last, now);
        let is_sighting = now.0 != last.0 || now.1 > last.1 || self.run.input.ticks() == self.end;
        if self.search.rules.hints.cells.is_some() && (self.job.learns || is_sighting) {
            let notes = self.job.learns.then_some(&mut self.eyes.notes);
            let details = self.search.state.novelty.facets(stage.world(), notes);
            self.note_details(if is_sighting { details } else { Vec::new() });
        }
        if is_sighting {
            self.note_cell(stage);
        }
    }

    fn note_details(&mut self, mut details: Vec<Facet>) {
        let state = &self.search.state;
        let most = FEWEST_DETAILS + state.archive.cells.len() / 16;
        details.retain(|it| state.novelty.is_fresh(it, most) && !self.details.contains(it));
        if let Some(first) = details.first().filter(|_| self.details.len() < MOST_DETAILS) {
            let facets = [&self.eyes.facets[..], &[Facet { is_detail: true, ..*first }]].concat();
            self.details.extend(&details);
            let (ticks, score) = (self.run.input.ticks(), self.eyes.score);
            self.run.sightings.push(Sighting { ticks, facets, score, details, stage: None });
        }
    }

    fn note_cell(&mut self, stage: &Stage) {
        let (archive, (key, score), ticks) =
            (&self.search.state.archive, self.last, self.run.input.ticks());
        let (from, known) =
            (archive.cells[self.job.cell].state, archive.find(key).map(|it| &archive.cells[it]));
        let is_news = archive.is_news(key, score) && !self.news.contains(&self.last);
        if is_news {
            self.news.push(self.last);
            self.end = (ticks + self.job.patience).min(self.job.longest);
        }
        let arrival = Arrival { ticks: from.ticks + ticks, score, is_safe: true, ..from };
        let is_wanted = (is_news || known.is_some_and(|it| it.prefers(&arrival)))
            && self.snapshots.len() < MOST_SNAPSHOTS
            && self.snapshots.last().is_none_or(|last| ticks >= last + BETWEEN_SNAPSHOTS);
        self.snapshots.extend(is_wanted.then_some(ticks));
        let depth = known.map_or(self.depth, |it| it.depth);
        let falls_back = !is_news && depth + SETBACK < self.depth;
        if falls_back && archive.is_same_place(&self.facets, &self.eyes.facets) {
            let (facets, details) = ([&self.eyes.facets[..], &[SPENT]].concat(), Vec::new());
            self.run.sightings.push(Sighting { ticks, facets, score, details, stage: None });
        } else {
            self.run.has_setback = falls_back && self.job.given.is_none();
        }
        let (facets, stage) = (self.eyes.facets.clone(), is_wanted.then(|| stage.clone()));
        self.run.sightings.push(Sighting { ticks, facets, score, details: Vec::new(), stage });
        self.facets.clone_from(&self.eyes.facets);
        self.depth = depth;
    }
}

impl Eyes {
    pub fn look(&mut self, search: &Search<'_>, world: &World) {
        let hints = search.rules.hints;
        let score = hints.score.as_ref().map_or(0.0, |score| score(world));
        assert!(!score.is_nan(), "the search's `score` is NaN");
        self.score = score.clamp(f64::MIN, f64::MAX);
        match hints.cells.as_ref().map(|cells| cells(world)) {
            None => self.facets = search.state.novelty.facets(world, Some(&mut self.notes)),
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
    let facet = |(part, value): (u64, &Value)| Facet {
        part,
        value: hash(&(part, value.to_string())),
        is_detail: false,
    };
    (0..).zip(parts).map(facet).collect()
}
