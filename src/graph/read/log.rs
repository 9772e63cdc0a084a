//! Collects notes and choices while reading, and formats errors.

use super::report::{Alternative, Choice, ChoiceValue, Report, clip};
use crate::{Error, Result};

/// Says where something is, such as "line 5". Only called when that has to be shown.
pub type Location<'a> = &'a dyn Fn() -> String;

#[derive(Default)]
pub struct Log {
    /// The name of the file being read.
    pub file: String,
    pub report: Report,
    notes: Vec<String>,
    tallies: Vec<(&'static str, usize, String)>,
    /// The tallies that end as warnings.
    warning_templates: Vec<&'static str>,
}

impl Log {
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.push(sentence.into());
    }

    /// A note that is shown even before the report is opened.
    pub fn warn(&mut self, sentence: String) {
        self.report.warnings.push(sentence.clone());
        self.note(sentence);
    }

    /// Notes a count, unless it is 0. See [`format_count`] for the template.
    pub fn count(&mut self, template: &str, count: usize) {
        if count > 0 {
            self.note(format_count(template, count) + ".");
        }
    }

    /// Counts one more case towards a note, which will point to the first.
    pub fn tally(&mut self, template: &'static str, location: Location) {
        match self.tallies.iter_mut().find(|tally| tally.0 == template) {
            Some(tally) => tally.1 += 1,
            None => self.tallies.push((template, 1, location())),
        }
    }

    /// As `tally`, towards a warning.
    pub fn tally_warning(&mut self, template: &'static str, location: Location) {
        if !self.warning_templates.contains(&template) {
            self.warning_templates.push(template);
        }
        self.tally(template, location);
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        for (template, count, location) in std::mem::take(&mut self.tallies) {
            let first = if count > 1 { "first: " } else { "" };
            let sentence = format!("{} ({first}{location}).", format_count(template, count));
            let is_warning = self.warning_templates.contains(&template);
            if is_warning { self.warn(sentence) } else { self.note(sentence) }
        }
        std::mem::take(&mut self.notes)
    }

    /// Offers a yes-or-no choice, and hands its value back.
    pub fn flag(&mut self, option: &'static str, label: &'static str, value: bool) -> bool {
        let alternatives =
            vec![Alternative::from_flag(true, "Yes"), Alternative::from_flag(false, "No")];
        self.add(Choice { option, label, value: ChoiceValue::Flag(value), alternatives });
        value
    }

    pub fn offer(
        &mut self,
        option: &'static str,
        label: &'static str,
        value: &str,
        mut alternatives: Vec<Alternative>,
    ) {
        let current = Alternative::new(value, value);
        if !alternatives.iter().any(|other| other.value == current.value) {
            alternatives.push(current.clone());
        }
        self.add(Choice { option, label, value: current.value, alternatives });
    }

    /// Each option is offered once.
    fn add(&mut self, choice: Choice) {
        if !self.report.choices.iter().any(|other| other.option == choice.option) {
            self.report.choices.push(choice);
        }
    }

    /// Offers a choice among names. With `none`, the name "" is on offer under that caption.
    pub fn offer_names(
        &mut self,
        option: &'static str,
        label: &'static str,
        value: &str,
        names: &[String],
        none: Option<&str>,
    ) {
        let none = none.map(|caption| Alternative::new("", caption));
        let names = names.iter().take(200).map(|name| Alternative::new(name, name));
        self.offer(option, label, value, none.into_iter().chain(names).collect());
    }

    /// The position of the name that the user gave for `option`, if one was given.
    pub fn find(
        &self,
        option: &'static str,
        requested: Option<&str>,
        names: &[String],
    ) -> Result<Option<usize>> {
        let Some(requested) = requested.filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        let exact = names.iter().position(|name| name == requested);
        let matched =
            exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(requested)));
        let remedy = if names.is_empty() {
            "Leave it out".into()
        } else {
            format!("Choose from {}", format_list(names))
        };
        let message =
            format!("{} has no “{requested}” for the option {option}. {remedy}.", self.file);
        matched.map(Some).ok_or(Error::setting(option, message))
    }

    /// Asks which of several interpretations is meant.
    pub fn ambiguity_error(&self, name: &'static str, alternatives: Vec<Alternative>) -> Error {
        let options = alternatives.iter().map(|choice| {
            format!("{} ({name}: {}).", choice.label, serde_json::json!(choice.value))
        });
        let options = Vec::from_iter(options).join(" Or: ");
        let message =
            format!("{} can be read in more than one way. Choose one: {options}", self.file);
        Error::Ambiguous { name, message, alternatives }
    }

    pub fn error(&self, message: &str) -> Error {
        Error::Input(format!("{}: {message}", self.file))
    }

    pub fn error_at(&self, line: usize, message: &str) -> Error {
        Error::Input(format!("{}, line {line}: {message}", self.file))
    }

    pub fn check_limit(&self, count: usize, limit: usize, unit: &str) -> Result<()> {
        if count <= limit {
            return Ok(());
        }
        Err(self.error(&format!(
            "this is over the limit of {limit} {unit}. Save a smaller part of the network."
        )))
    }
}

/// Fills in a template such as "Dropped {} self-loop(s)".
pub fn format_count(template: &str, count: usize) -> String {
    template.replace("{}", &count.to_string()).replace("(s)", if count == 1 { "" } else { "s" })
}

/// The first few names, quoted.
pub fn format_list(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(8).map(|name| format!("“{}”", clip(name))).collect();
    shown.join(", ") + if names.len() > shown.len() { " and more" } else { "" }
}
