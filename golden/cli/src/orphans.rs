//! Which goldens the runs of a suite, taken together, prove unused.

use std::collections::{BTreeMap, BTreeSet};

use flipstage::Error;

use crate::results::Results;
use crate::suite::{Partition, Use};
use crate::{Result, files};

impl Results {
    /// The goldens that no test uses and that are still there. An error says why that cannot be known.
    pub fn orphans(&self) -> Result<Vec<String>> {
        self.check_is_whole()?;
        let mut verdicts = BTreeMap::<&String, Vec<Use>>::new();
        for (golden, verdict) in self.suites.iter().flat_map(|it| it.goldens.iter().flatten()) {
            verdicts.entry(golden).or_default().push(*verdict);
        }
        let used = &self.used() | &self.routes();
        verdicts.retain(|golden, verdicts| {
            let is_used = used.contains(*golden) || verdicts.contains(&Use::Used);
            let is_abandoned = verdicts.iter().all(|verdict| *verdict == Use::Abandoned);
            !is_used
                && (is_abandoned || verdicts.contains(&Use::Dropped))
                && (golden.ends_with(".png") || golden.ends_with(".replay"))
        });
        let by_lower_case: BTreeMap<_, _> = used.iter().map(|it| (it.to_lowercase(), it)).collect();
        let mut orphans = Vec::new();
        for golden in verdicts.into_keys() {
            let path = self.place(golden)?;
            // A test that names it in another letter case uses it, unless that is a file of its own.
            let wanted = by_lower_case.get(&golden.to_lowercase()).map(|it| self.place(it));
            let is_used =
                wanted.transpose()?.is_some_and(|it| !it.exists() || files::is_same(&it, &path));
            orphans.extend((path.is_file() && !is_used).then(|| golden.clone()));
        }
        Ok(orphans)
    }

    pub fn used(&self) -> BTreeSet<String> {
        self.tests.iter().flat_map(|it| it.record.used.iter().map(|name| it.golden(name))).collect()
    }

    /// The files that searches would store their routes in.
    pub fn routes(&self) -> BTreeSet<String> {
        let searches =
            self.tests.iter().flat_map(|it| it.record.searches.iter().map(move |name| (it, name)));
        searches.map(|(test, name)| format!("{}/{name}.replay", test.goldens())).collect()
    }

    /// A share that is absent, if the runs are shares.
    pub fn missing_share(&self) -> Option<Partition> {
        let shares: Vec<_> = self.suites.iter().filter_map(|it| it.partition.as_ref()).collect();
        shares.iter().flat_map(|share| share.all()).find(|share| !shares.contains(&share))
    }

    fn check_is_whole(&self) -> Result<()> {
        let run_all = "run `cargo flipstage test` without a filter";
        if self.suites.is_empty() {
            return Err(Error::invalid(format!("no run of the whole suite is known: {run_all}")));
        }
        if self.suites.iter().any(|suite| suite.goldens.is_none()) {
            return Err(Error::invalid(format!(
                "the last run was filtered, or did not build: {run_all}"
            )));
        }
        let mut dates = self.suites.iter().filter_map(|suite| suite.ran);
        if !self.is_downloaded && dates.any(|ran| ran < self.workspace.last_edit()) {
            return Err(Error::invalid(format!(
                "the code has changed since the last run: {run_all}"
            )));
        }
        self.missing_share().map_or(Ok(()), |share| {
            Err(Error::invalid(format!(
                "the results of the partition {share} are missing: add their folder"
            )))
        })
    }
}
