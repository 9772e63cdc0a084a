//! Decides which attributes name the nodes, serve as the truth, or become features.

use super::ReadOptions;
use super::attributes::Attributes;
use super::builder::Set;
use super::cell::{find_keyword, is_keyword, split_words};
use super::log::{Log, format_list};
use crate::graph::{Features, Value};
use crate::{Error, Graph, Result, limits};

/// What the `features` option calls the word columns of a LINQS file.
const WORDS: &str = "words";
const MAX_CLASSES: usize = 50;
const TRUTH_NAMES: &str = "class truth groundtruth gt community group block cluster club faction \
    party category team label value bipartite partition mode";
/// Truth names that may follow a qualifier, as in "PolParty".
const TRUTH_SUFFIXES: &str = "truth community faction party";

pub fn assign(
    graph: &mut Graph,
    attributes: Attributes,
    options: &ReadOptions,
    log: &mut Log,
) -> Result<()> {
    let summaries: Vec<_> =
        attributes.columns.iter().map(|(name, column)| Summary::new(name, column)).collect();
    let filter_names = |test: &dyn Fn(&Summary) -> bool| -> Vec<String> {
        let matches = summaries.iter().filter(|summary| test(summary));
        matches.map(|summary| summary.name.into()).collect()
    };
    let all = filter_names(&|_| true);
    let resolve = |option, name: Option<&str>| {
        Ok(log.find(option, name, &all)?.map(|index| all[index].clone()))
    };
    let mut names = resolve("names", options.names.as_deref())?;
    let mut truth = resolve("truth", options.truth.as_deref())?;
    let has_words = attributes.vocabulary > 0;
    let mut features = Set::default();
    for name in options.features.as_deref().unwrap_or(&[WORDS.into()][..usize::from(has_words)]) {
        features.extend(if has_words && name == WORDS {
            Some(name.clone())
        } else {
            resolve("features", Some(name))?
        });
    }

    if options.names.is_none() {
        let varied = filter_names(&|summary| 2 * summary.levels.len() > summary.filled);
        let distinct = filter_names(&|summary| summary.levels.len() == graph.ids.len());
        let named = |candidates: &[String]| {
            find_keyword(candidates, "label name").map(|index| candidates[index].clone())
        };
        names = named(&distinct).or(named(&varied));
    }
    let is_grouping = |summary: &Summary| {
        (2..=MAX_CLASSES.min(summary.filled - 1)).contains(&summary.levels.len())
    };
    if options.truth.is_none() {
        let is_free = |summary: &Summary| {
            is_grouping(summary)
                && !features.contains(summary.name)
                && names.as_deref() != Some(summary.name)
        };
        let groupings = filter_names(&is_free);
        let has_suffix = |name: &String| {
            split_words(name).last().is_some_and(|word| is_keyword(word, TRUTH_SUFFIXES))
        };
        let index = find_keyword(&groupings, TRUTH_NAMES).or(groupings.iter().position(has_suffix));
        truth = index.map(|index| groupings[index].clone());
    }
    if let Some(truth) = &truth {
        if features.contains(truth) {
            let message = format!(
                "“{truth}” cannot be both the truth and a feature, as the fit would see the answer. Drop it from one."
            );
            return Err(Error::setting("features", message));
        }
        log.note(format!(
            "The attribute “{truth}” is the truth to score against, so it is not a feature."
        ));
        let summary = summaries.iter().find(|summary| summary.name == truth);
        let missing_count = summary.map_or(0, |summary| graph.ids.len() - summary.filled);
        if missing_count > 0 {
            let node_count = graph.ids.len();
            log.warn(format!(
                "The score leaves out {missing_count} of {node_count} nodes, whose “{truth}” is empty or NA."
            ));
        }
    }
    if !all.is_empty() {
        let [names, truth] = [&names, &truth].map(|name| name.as_deref().unwrap_or(""));
        log.offer_names("names", "Name nodes by", names, &all, Some("Their ids"));
        let groupings = filter_names(&is_grouping);
        log.offer_names("truth", "Score against", truth, &groupings, Some("Nothing"));
    }

    let mut candidates = filter_names(&|summary| {
        let is_eligible =
            if summary.is_numeric { summary.fits_features } else { is_grouping(summary) };
        (is_eligible && truth.as_deref() != Some(summary.name)) || features.contains(summary.name)
    });
    let offered: Set<_> = candidates.iter().map(String::as_str).collect();
    for summary in summaries.iter().filter(|summary| !offered.contains(summary.name)) {
        let reason = match summary.levels.len() {
            _ if truth.as_deref() == Some(summary.name) => {
                "it is the truth, which a fit must not see".into()
            }
            _ if summary.is_numeric => "it has negative or huge numbers".into(),
            1 => "it has only one value".into(),
            levels if levels == summary.filled => "it is text that differs for every node".into(),
            levels => format!("it is text with {levels} values, and the most is {MAX_CLASSES}"),
        };
        log.report.not_features.push([summary.name.into(), reason]);
    }
    candidates.extend(has_words.then(|| WORDS.into()));
    let features: Vec<_> = features.into_iter().collect();
    if !features.is_empty() {
        let mut table = FeatureRows { names: Vec::new(), rows: vec![Vec::new(); graph.ids.len()] };
        for name in &features {
            match attributes.columns.get_index_of(name) {
                Some(index) => {
                    table.add_attribute(&summaries[index], &attributes.columns[index], log)?
                }
                None => table.add_words(&attributes),
            }
        }
        let template = format!("Made {{}} feature column(s) from {}", format_list(&features));
        log.count(&template, table.names.len());
        graph.features = Some(table.compress());
    }
    (log.report.names, log.report.truth) = (names, truth);
    (log.report.feature_candidates, log.report.features) = (candidates, features);
    graph.attributes = attributes.columns;
    Ok(())
}

struct Summary<'a> {
    name: &'a str,
    /// Distinct values, in the order of the nodes.
    levels: Set<Level<'a>>,
    filled: usize,
    is_numeric: bool,
    /// Whether every number is one that a feature can hold.
    fits_features: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Level<'a> {
    Bits(u64),
    Text(&'a str),
}

fn level(value: &Value) -> Option<Level<'_>> {
    match value {
        Value::Missing => None,
        Value::Number(number) => Some(Level::Bits(number.to_bits())),
        Value::Text(text) => Some(Level::Text(text)),
    }
}

impl<'a> Summary<'a> {
    fn new(name: &'a str, column: &'a [Value]) -> Self {
        let is_unfit = |value: &Value| matches!(value, Value::Number(number) if !(0.0..=f32::MAX.into()).contains(number));
        Self {
            name,
            levels: column.iter().filter_map(level).collect(),
            filled: column.iter().filter_map(level).count(),
            is_numeric: !column.iter().any(|value| matches!(value, Value::Text(_))),
            fits_features: !column.iter().any(is_unfit),
        }
    }
}

struct FeatureRows {
    names: Vec<String>,
    rows: Vec<Vec<(u32, f32)>>,
}

impl FeatureRows {
    /// Numbers as they are, and categories one-hot.
    fn add_attribute(&mut self, summary: &Summary, column: &[Value], log: &mut Log) -> Result<()> {
        let (name, first) = (summary.name, self.names.len());
        if !summary.is_numeric {
            log.check_limit(first + summary.levels.len(), limits::COLUMNS, "feature columns")?;
            self.names.extend(summary.levels.iter().map(|level| match level {
                Level::Bits(bits) => format!("{name}={}", f64::from_bits(*bits)),
                Level::Text(text) => format!("{name}={text}"),
            }));
        } else if summary.fits_features {
            self.names.push(name.into());
        } else {
            let message = format!(
                "“{name}” has negative or huge numbers, which a feature cannot hold. Rescale it or leave it out."
            );
            return Err(Error::setting("features", message));
        }
        for (row, value) in self.rows.iter_mut().zip(column) {
            let entry = match *value {
                Value::Number(number) if summary.is_numeric => Some((first, number as f32)),
                _ => level(value)
                    .and_then(|level| summary.levels.get_index_of(&level))
                    .map(|index| (first + index, 1.0)),
            };
            let nonzero = entry.filter(|entry| entry.1 != 0.0);
            row.extend(nonzero.map(|(index, value)| (index as u32, value)));
        }
        let template = format!("The feature “{name}” is 0 for {{}} node(s) without a value");
        log.count(&template, column.len() - summary.filled);
        Ok(())
    }

    fn add_words(&mut self, attributes: &Attributes) {
        let first = self.names.len() as u32;
        self.names.extend((1..=attributes.vocabulary).map(|word| format!("word {word}")));
        for (row, words) in self.rows.iter_mut().zip(&attributes.words) {
            row.extend(words.iter().map(|&(word, value)| (first + word, value)));
        }
    }

    fn compress(self) -> Features {
        let mut features = Features { names: self.names, offsets: vec![0], ..Features::default() };
        for row in self.rows {
            features.columns.extend(row.iter().map(|entry| entry.0));
            features.values.extend(row.iter().map(|entry| entry.1));
            features.offsets.push(features.columns.len() as u32);
        }
        features
    }
}
