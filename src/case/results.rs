//! The diagnosis as typed values, for programs.

use super::Analysis;
use crate::locale::Lang;
use crate::report::json::{self, FindingReport, GroupReport, IncidentReport};

impl Analysis {
    /// The groups in input order. Each is built when it is reached, and unlike in JSON its lists are never cut.
    ///
    /// ```
    /// use laglens::results::Verdict;
    ///
    /// let mut case = laglens::Case::default();
    /// case.add("paste", "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30")?;
    /// let analysis = case.analyze()?;
    /// let worst = analysis.groups().find(|group| group.rank == 1).unwrap();
    /// assert_eq!((worst.name, worst.total_lag), (Some("billing"), Some(30)));
    /// assert_eq!(worst.verdict, Verdict::Unknown); // One snapshot shows no direction.
    /// # Ok::<(), laglens::Error>(())
    /// ```
    pub fn groups(&self) -> impl ExactSizeIterator<Item = GroupReport<'_>> {
        json::group_reports(self.context(Lang::default()))
    }

    /// The findings, most important first. `lang` words their titles and evidence.
    ///
    /// ```
    /// let paste = "\
    /// GROUP   TOPIC  PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG   CONSUMER-ID HOST CLIENT-ID
    /// billing orders 0         1000           50000          49000 -           -    -";
    ///
    /// let mut case = laglens::Case::default();
    /// case.add("paste", paste)?;
    /// let analysis = case.analyze()?;
    /// let headline = analysis.findings(laglens::Lang::En).next().unwrap();
    /// assert_eq!((headline.code, headline.group), ("no-members", Some("billing")));
    /// assert_eq!(headline.facts["lag_offsets"].as_f64(), 49_000.0);
    /// # Ok::<(), laglens::Error>(())
    /// ```
    pub fn findings(&self, lang: Lang) -> impl ExactSizeIterator<Item = FindingReport<'_>> {
        let cx = self.context(lang);
        self.findings.ranked.iter().map(move |finding| json::finding_report(&cx, finding))
    }

    /// The incidents of all groups, oldest first.
    ///
    /// ```
    /// // Ten offsets are written a second. Commits stop after ten minutes.
    /// let rows = (0..30).map(|minute| {
    ///     let (committed, end) = (600 * minute.min(10), 600 * minute);
    ///     format!("2026-03-02T09:{minute:02}:00Z,billing,orders,0,{committed},{end}\n")
    /// });
    /// let mut case = laglens::Case::default();
    /// case.add("lag.csv", format!("time,group,topic,partition,committed,end\n{}", rows.collect::<String>()))?;
    /// let analysis = case.analyze()?;
    /// let incident = analysis.incidents().next().unwrap();
    /// assert_eq!((incident.group, incident.open, incident.peak_lag), (Some("billing"), true, 11_400));
    /// # Ok::<(), laglens::Error>(())
    /// ```
    pub fn incidents(&self) -> impl ExactSizeIterator<Item = IncidentReport<'_>> {
        json::incident_reports(&self.context(Lang::default())).into_iter()
    }
}
