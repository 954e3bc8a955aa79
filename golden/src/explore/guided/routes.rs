//! Routes that are stored beside the goldens: trying them first, and offering new ones.

use std::panic::Location;
use std::path::PathBuf;
use std::{fs, io};

use flipstage::files::decode_text;
use flipstage::replay::Replay;
use flipstage::{Error, Stage};

use super::rules::{Condition, Rules};
use super::search::{Search, Until};
use super::trial::shared_ticks;
use super::{FOR_A_GOAL, long};
use crate::explore::finding::run;
use crate::explore::{Explorer, Guided};
use crate::picture::Picture;
use crate::play::{Play, expect};
use crate::{name, panics, results, store};

/// The start of a route's second line, which the number of ticks of the script before it follows.
pub const ROUTE_MARK: &str = "# A search found the input from tick ";

/// How many of a route's frames a review shows.
const FRAMES: u64 = 4;

pub(super) struct SearchName {
    /// No other search of the test has it.
    pub name: String,
    pub title: String,
    /// The start of the paths at which long searches are saved.
    pub progress: PathBuf,
}

/// A route's file, which need not exist.
struct Stored {
    name: String,
    file: PathBuf,
    /// From the game's start, and from the start of the search.
    whole: Replay,
    own: Replay,
}

impl<'a> Explorer<'a, Guided> {
    /// A search that stores no route says what it is for, and so takes no route's name.
    #[track_caller]
    pub(super) fn claim_name(&self, purpose: Option<&str>) -> SearchName {
        let (test, given) = (&self.play.test, self.hints.name.as_deref());
        let wanted = given.unwrap_or("route");
        expect(name::check(wanted).map_err(|it| it.within(format_args!("{wanted:?}"))));
        let apart = purpose.map(|it| given.map_or(it.into(), |name| format!("{it}-{name}")));
        let name = name::claim_for_route(&test.goldens, apart.as_deref().unwrap_or(wanted));
        _ = results::update(test, |record| _ = record.searches.insert(name.clone()));
        let folder = results::scratch(&test.workspace).join("explore").join(test.site.package);
        let progress = folder.join(name::folders(&test.name)).join(&name);
        SearchName { title: format!("{}/{name}", test.name), name, progress }
    }

    #[track_caller]
    pub(super) fn keep_routes(self, goal: &Condition<'_>) -> &'a mut Play {
        let (name, start) = (self.claim_name(None), self.play.stage.clone());
        let mut names = vec![name.name.clone()];
        for (situation, _) in &self.hints.sometimes {
            let own = name::claim_for_route(
                &self.play.test.goldens,
                &format!("{}-{situation}", name.name),
            );
            _ = results::update(&self.play.test, |record| _ = record.searches.insert(own.clone()));
            names.push(own);
        }
        let stored = names.into_iter().map(|name| Stored::read(self.play, name));
        let stored: Vec<Stored> = expect(stored.collect());

        let others = self.hints.sometimes.iter().map(|(_, it)| &**it).zip(&stored[1..]);
        let missing = others.filter(|(it, own)| !Rules::of(&self, None, None).meets(&own.own, it));
        let (mut missing, mut has_begun) = (Vec::from_iter(missing.map(|it| it.0)), false);
        let works = long::request().is_none()
            && self.play.try_input(&stored[0].own, |world| {
                missing.retain(|situation| !situation(world));
                let may_stop = std::mem::replace(&mut has_begun, true);
                let has_failed = || (may_stop && self.hints.stops_at(world)).then_some(false);
                goal(world).then_some(missing.is_empty()).or_else(has_failed)
            });
        let routes = match works {
            true => vec![(0, stored[0].own.clone())],
            false => {
                let rules = Rules::of(&self, Some(goal), None);
                let mut search = Search::new(&rules);
                search
                    .along
                    .extend(stored.iter().map(|it| it.own.clone()).filter(|it| it.ticks() > 0));
                let budget = self.hints.budget.unwrap_or(FOR_A_GOAL);
                if let Some(found) = long::go(&mut search, &name, Until::AllMet, budget) {
                    return self.verdict(Some(found));
                }
                let routes = search.routes(&stored);
                let has_repeated =
                    self.play.try_input(&routes[0].1, |world| goal(world).then_some(true));
                assert!(
                    has_repeated,
                    "the search's route did not reach the goal a second time, so the game or the goal is not deterministic: `assert_replays` finds where"
                );
                routes
            }
        };
        for (index, input) in routes {
            expect(stored[index].offer(self.play, &start, &input));
        }
        self.play
    }
}

impl Search<'_> {
    /// The one to the goal, and one for each wish that those before it do not meet, by their numbers.
    fn routes(&self, stored: &[Stored]) -> Vec<(usize, Replay)> {
        let mut routes = Vec::<(usize, Replay)>::new();
        for (index, (old, (_, wish))) in stored.iter().zip(&self.rules.wishes).enumerate() {
            let meets = |input: &Replay| self.rules.meets(input, wish);
            if meets(&old.own) {
                routes.push((index, old.own.clone()));
            } else if routes.first().is_none_or(|(_, input)| !meets(input)) {
                routes.push((index, self.route(index, &old.own).input));
            }
        }
        routes
    }
}

impl Stored {
    fn read(play: &Play, name: String) -> Result<Self, Error> {
        let file = play.test.goldens.join(format!("{name}.replay"));
        let bytes = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| Error::from(error).cannot("read the route", &file))?,
        };
        let text = decode_text(&bytes).0;
        let whole = Replay::parse(&file.display().to_string(), &text).map_err(|error| {
            Error::invalid(format!("{error}\nDelete the file, and the search finds a new route."))
        })?;
        let own = own_part(&whole, &text, play.stage.ticks());
        Ok(Self { name, file, whole, own })
    }

    /// Leaves it pending, unless the file has it already, with the script that leads to `start`.
    #[track_caller]
    fn offer(&self, play: &Play, start: &Stage, input: &Replay) -> Result<(), Error> {
        let mut whole = play.recording().clone();
        whole.forget_after(start.ticks());
        (0..input.ticks()).for_each(|tick| whole.push(input.input(tick)));
        let is_stored =
            shared_ticks(&whole, &self.whole) == whole.ticks() && whole.seed() == self.whole.seed();
        if is_stored || input.ticks() == 0 {
            return Ok(());
        }
        let summary = match shared_ticks(input, &self.own) {
            _ if self.own.ticks() == 0 => "a new route".into(),
            kept if kept == input.ticks() => "the same route after another script".into(),
            kept => format!("a route that is mended from tick {} on", start.ticks() + kept),
        };
        let text =
            whole.to_string().replacen('\n', &format!("\n{ROUTE_MARK}{}\n", start.ticks()), 1);
        let (mut stage, mut frames) = (start.clone(), Vec::new());
        for end in (1..=FRAMES).map(|part| (input.ticks() * part).div_ceil(FRAMES)) {
            let played = stage.ticks() - start.ticks();
            if end > played {
                run(&mut stage, input, played..end);
                frames.push((start.ticks() + end, Picture::of(&mut stage)?));
            }
        }
        let summary = format!("{summary}, of {} ticks", input.ticks());
        if store::offer_route(
            &play.test,
            &self.file,
            &text,
            frames,
            summary.clone(),
            Location::caller(),
        )? {
            long::tell(&format!(
                "note: {}/{} has {summary}: `cargo flipstage accept` stores it",
                play.test.name, self.name
            ));
        }
        Ok(())
    }
}

/// The input from the tick that the text marks, or else from `start`.
pub(super) fn own_part(whole: &Replay, text: &str, start: u64) -> Replay {
    let marked = text.lines().find_map(|line| line.trim().strip_prefix(ROUTE_MARK)?.parse().ok());
    let mut own = Replay::default();
    (marked.unwrap_or(start)..whole.ticks()).for_each(|tick| own.push(whole.input(tick)));
    own
}

impl Rules<'_> {
    /// Whether this is true at the start or after some tick of the input, before a run would stop
    /// or find a bug.
    fn meets(&self, input: &Replay, wish: &Condition<'_>) -> bool {
        let mut stage = self.start.clone();
        let comes_true = |tick| {
            self.step(&mut stage, input.input(tick)).ok()?;
            let world = stage.world();
            Some(wish(world)).filter(|is_met| *is_met || !self.hints.stops_at(world))
        };
        let play = || (0..input.ticks()).map_while(comes_true).any(|it| it);
        wish(self.start.world()) || panics::catch(play).unwrap_or(false)
    }
}
