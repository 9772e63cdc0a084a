//! What a file calls each group, and the order that it lists them in.

use super::group_letter;
use crate::{Error, Result, error::check_shape};

/// The headings that stand beside the groups' own in some table.
const HEADINGS: [&str; 6] = ["id", "group", "name", "layer", "feature", "about"];

/// A distinct name for each group.
pub(crate) struct GroupNames {
    names: Vec<String>,
    /// The groups by letter.
    order: Vec<usize>,
}

impl GroupNames {
    pub fn lettered(group_count: usize) -> Self {
        Self {
            names: (0..group_count).map(group_letter).collect(),
            order: (0..group_count).collect(),
        }
    }

    /// Either list may be empty. A blank name is the group's letter, and a name that could be taken
    /// for another heading is followed by its letter.
    pub fn new(group_count: usize, letters: &[String], names: &[String]) -> Result<Self> {
        for (option, count) in [("letters", letters.len()), ("groupNames", names.len())] {
            if count != 0 && count != group_count {
                let message = format!(
                    "{option} has {count} entries, but the result has {group_count} groups. Give one a group."
                );
                return Err(Error::setting(option, message));
            }
        }
        let letters = if letters.is_empty() { &Self::lettered(group_count).names } else { letters };
        let is_letter = |(index, letter): (usize, &String)| {
            is_lettering(letter) && !letters[..index].contains(letter)
        };
        if !letters.iter().enumerate().all(is_letter) {
            let message = "letters must be different capital letters, such as B, A and C.";
            return Err(Error::setting("letters", message));
        }

        let get_name = |group: usize| {
            let name = names.get(group).map(|name| name.trim());
            name.filter(|name| !name.is_empty()).unwrap_or(&letters[group])
        };
        let suffixes = Vec::from_iter(letters.iter().map(|letter| format!(" ({letter})")));
        let distinct = |group: usize| {
            let name = get_name(group);
            let mut others = (0..group_count).filter(|&other| other != group);
            let is_taken = HEADINGS.contains(&name)
                || name.ends_with("_lower")
                || name.ends_with("_upper")
                || name == "mixed_probability"
                || others.any(|other| name == get_name(other) || name.ends_with(&suffixes[other]));
            let suffix = if is_taken && name != letters[group] { &suffixes[group] } else { "" };
            format!("{name}{suffix}")
        };
        let mut order = Vec::from_iter(0..group_count);
        order.sort_by_key(|&group| (letters[group].len(), &letters[group]));
        Ok(Self { names: (0..group_count).map(distinct).collect(), order })
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// Each group with its name, by letter.
    pub fn in_order(&self) -> impl Iterator<Item = (usize, &str)> {
        self.order.iter().map(|&group| (group, &*self.names[group]))
    }
}

/// Whether text could be a group's letter.
pub(super) fn is_lettering(text: &str) -> bool {
    (1..3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Each node's memberships and likeliest group.
pub(crate) struct Grouping<'a> {
    pub names: &'a GroupNames,
    memberships: &'a [f32],
    labels: Vec<usize>,
}

impl<'a> Grouping<'a> {
    /// Without `labels`, each node has that of its largest membership, the first among equals.
    pub fn new(
        node_count: usize,
        names: &'a GroupNames,
        memberships: &'a [f32],
        labels: Option<&[u32]>,
    ) -> Result<Self> {
        check_shape("memberships", memberships.len(), node_count, names.count())?;
        let largest = |row: &[f32]| {
            (0..row.len()).rev().max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap_or(0)
        };
        let labels = match labels {
            Some(labels) => labels.iter().map(|&label| label as usize).collect(),
            None => memberships.chunks(names.count()).map(largest).collect(),
        };
        Ok(Self { names, memberships, labels })
    }

    pub fn likeliest(&self, node: usize) -> &str {
        &self.names.names[self.labels[node]]
    }

    pub fn share(&self, node: usize, group: usize) -> f32 {
        self.memberships[node * self.names.count() + group]
    }
}
