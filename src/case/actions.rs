//! The actions of a case: a capture script, a scaling plan, a reset plan and alert rules.

use super::Analysis;
use super::analysis::written;
use super::pseudonyms::Pseudonyms;
use crate::actions::alerts::{self, Alerts};
use crate::actions::capture::{self, Capture};
use crate::actions::plan::{self, Plan};
use crate::actions::reset::{self, Reset};
use crate::actions::{Options, Target, Tools};
use crate::error::Error;
use crate::locale::{Lang, Locale, Phrase, say};
use crate::model::Names;
use crate::notice::{Issue, Notice};
use crate::render::{csv, html, text};
use crate::report::action_views::{ActionViews, PlanJson};
use crate::report::document::Document;
use crate::settings::{Settings, choice, invalid};

/// Settings that may also be given for one action alone.
const SETTINGS: &[&str] = &["sla", "produce-rate", "consume-rate", "commit-interval"];

/// What an action made. Nothing has been run or written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Action {
    /// The explanation and the result, as a fragment of HTML.
    pub html: String,
    /// What the command line prints: the script of `capture`, the rules of `alerts`, or a plan.
    pub text: String,
    /// The files to hand over.
    pub files: Vec<ActionFile>,
}

/// One file of an [`Action`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ActionFile {
    /// A fixed name, which holds none of the input's text.
    pub name: String,
    /// The whole file.
    pub content: String,
}

type Maker = fn(&ActionInput) -> Result<Action, Error>;

struct ActionInput<'a> {
    target: Target<'a>,
    settings: Settings,
    options: Options<'a>,
    views: ActionViews,
}

impl Analysis {
    /// Makes the action `capture`, `plan`, `reset-plan` or `alerts`. Each option has the name of its command-line
    /// flag, without the dashes; `group` chooses among several groups.
    ///
    /// ```
    /// # use laglens::{Case, Lang, Settings};
    /// let mut case = Case::new(Settings::default());
    /// case.add("paste", "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30\n")?;
    /// let reset = case.analyze()?.act("reset-plan", &[("to".into(), "latest".into())], Lang::En)?;
    /// assert!(reset.text.contains("Offsets discarded: 30."));
    /// # Ok::<(), laglens::Error>(())
    /// ```
    pub fn act(&self, name: &str, options: &[(String, String)], lang: Lang) -> Result<Action, Error> {
        self.act_in(name, options, self.locale(lang))
    }

    pub(super) fn act_in(&self, name: &str, options: &[(String, String)], locale: Locale) -> Result<Action, Error> {
        let makers = [
            ("capture", (capture as Maker, [capture::OPTIONS, Tools::OPTIONS])),
            ("plan", (plan, [plan::OPTIONS, SETTINGS])),
            ("reset-plan", (reset, [reset::OPTIONS, Tools::OPTIONS])),
            ("alerts", (alerts, [alerts::OPTIONS, SETTINGS])),
        ];
        let (make, [own, shared]) = choice(name, makers).map_err(|expected| invalid("action", name, expected))?;
        let hidden = self.settings.anonymize.then(|| self.pseudonyms.hide_options(options, &self.timeline.names));
        let options = Options(hidden.as_deref().unwrap_or(options));
        options.allow_only(&[own, shared, Target::OPTIONS])?;
        let mut settings = self.settings.clone();
        for (name, value) in SETTINGS.iter().filter_map(|name| Some((name, options.text(name)?))) {
            settings.set(name, value)?;
        }
        let target = Target::choose(&self.timeline, &self.metrics, options)?;
        make(&ActionInput { target, settings, options, views: self.action_views(target, options, locale) })
    }

    fn action_views(&self, target: Target, options: Options, locale: Locale) -> ActionViews {
        // A reset that is hours late discards the whole backlog.
        let goes_by_time = options.text("to").is_some_and(|to| !to.trim().eq_ignore_ascii_case("latest"));
        let is_unzoned = |notice: &Notice| matches!(notice.issue, Issue::ZoneAssumed | Issue::ZoneAmbiguous);
        let zone = (goes_by_time && self.notices.iter().any(is_unzoned)).then(|| {
            say!(
                "The input's time zone was assumed. If that is wrong, the reset lands hours away: set --zone first.",
                "输入的时区是假定的。如果假定有误，重置的位置会相差数小时：请先用 --zone 指定时区。"
            )
        });
        let doubts = [target.doubt_about_name(), doubt_about_pseudonyms(&self.settings), zone];
        ActionViews { locale, doubts: doubts.into_iter().flatten().collect() }
    }
}

fn doubt_about_pseudonyms(settings: &Settings) -> Option<Phrase> {
    match settings.anonymize {
        true => Some(say!(
            "The names are pseudonyms: put the real ones back before running anything.",
            "名称均为化名：执行前请换回真实名称。"
        )),
        false => settings.was_anonymized.then(|| {
            say!(
                "Names from the saved report are pseudonyms: put the real ones back before running anything.",
                "来自已保存报告的名称是化名：执行前请换回真实名称。"
            )
        }),
    }
}

impl Action {
    /// The `capture` action before there is any input. It collects everything about the one `group` of `settings`.
    pub fn capture(settings: &Settings, options: &[(String, String)], lang: Lang) -> Result<Action, Error> {
        let hidden = settings.anonymize.then(|| Pseudonyms::default().hide_options(options, &Names::default()));
        let options = Options(hidden.as_deref().unwrap_or(options));
        options.allow_only(&[capture::OPTIONS, Tools::OPTIONS])?;
        let [group] = &settings.groups[..] else {
            return Err(Error::request(say!(
                "Without input, name one group with --group.",
                "没有输入时，请用 --group 指定一个消费组。"
            )));
        };
        let group = if settings.anonymize { "groupA" } else { group };
        let doubts = doubt_about_pseudonyms(settings).into_iter().collect();
        let capture = Capture::new(None, Tools::new(group, None, options)?, settings, options)?;
        Ok(Action::of_capture(&capture, &ActionViews { locale: Locale::utc(lang), doubts }))
    }

    fn of_capture(capture: &Capture, views: &ActionViews) -> Action {
        let script = capture.script(&views.doubts, views.locale);
        let files = [(capture.file_name(), script.clone())];
        Action::new(&views.capture(capture, &script), views, script, files)
    }

    fn new<'a>(
        document: &Document,
        views: &ActionViews,
        text: String,
        files: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Action {
        let files = files.into_iter().map(|(name, content)| ActionFile { name: name.to_owned(), content }).collect();
        Action { html: html::fragment(document, views.locale), text, files }
    }
}

impl<'a> ActionInput<'a> {
    fn tools(&self) -> Result<Tools<'a>, Error> {
        Tools::new(self.target.name(), self.target.access(), self.options)
    }
}

fn capture(input: &ActionInput) -> Result<Action, Error> {
    let capture = Capture::new(Some(input.target), input.tools()?, &input.settings, input.options)?;
    Ok(Action::of_capture(&capture, &input.views))
}

fn plan(ActionInput { target, settings, options, views }: &ActionInput) -> Result<Action, Error> {
    let plan = Plan::new(*target, settings, *options)?;
    let document = views.plan(&plan);
    let text = text::render(&document, views.locale.lang, false);
    let json = serde_json::to_string_pretty(&PlanJson::new(&plan, views.locale)).unwrap_or_default() + "\n";
    let page = html::report(&document, views.locale.lang, None, "");
    Ok(Action::new(&document, views, text, [(plan::JSON_FILE, json), (plan::PAGE_FILE, page)]))
}

fn reset(input @ ActionInput { target, settings, options, views }: &ActionInput) -> Result<Action, Error> {
    let reset = Reset::new(*target, input.tools()?, settings, *options)?;
    let document = views.reset(&reset);
    let text = text::render(&document, views.locale.lang, false);
    let rows = ActionViews::reset_rows(&reset);
    let changes = written(|out| csv::table(rows.iter().map(|row| row.each_ref().map(String::as_str)), out));
    let page = html::report(&document, views.locale.lang, None, "");
    let files = [(reset::TEXT_FILE, text.clone()), (reset::PAGE_FILE, page), (reset::CHANGES_FILE, changes)];
    let backup = reset.backup().map(|rows| (reset::BACKUP_FILE, rows));
    Ok(Action::new(&document, views, text, files.into_iter().chain(backup)))
}

fn alerts(ActionInput { target, settings, options, views }: &ActionInput) -> Result<Action, Error> {
    let alerts = Alerts::new(*target, settings, *options)?;
    let yaml = alerts.yaml(&views.doubts, views.locale);
    let files = [(alerts::RULES_FILE, yaml.clone()), (alerts::DASHBOARD_FILE, alerts.dashboard(views.locale))];
    Ok(Action::new(&views.alerts(&alerts, &yaml), views, yaml, files))
}
