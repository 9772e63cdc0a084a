//! Finds the node that a row of a node table means: by its id, or by the name that is shown for it.

use super::builder::GraphBuilder;
use super::cell::{is_any, normalize_spaces};
use crate::Result;
use crate::graph::Value;
use std::collections::HashMap;

/// One way to look nodes up.
pub struct Keys {
    /// The attribute that holds the names, or "" for the ids.
    attribute: String,
    nodes: HashMap<String, u32>,
}

impl Keys {
    /// The ids, then each attribute that names the nodes. Later ones win a tie, as they are shown.
    pub fn all(builder: &GraphBuilder) -> Vec<Self> {
        let mut all = vec![Self { attribute: String::new(), nodes: HashMap::new() }];
        for (name, column) in &builder.attributes.columns {
            if !is_any(name, &["label", "name", "id"])
                && builder.options.join_on.as_ref() != Some(name)
            {
                continue;
            }
            let named = column.iter().zip(0..).filter_map(|(value, node)| match value {
                Value::Missing => None,
                Value::Number(number) => Some((number.to_string(), node)),
                Value::Text(text) => Some((normalize_spaces(text).into(), node)),
            });
            let nodes = HashMap::from_iter(named.clone());
            if nodes.len() == named.count() {
                all.push(Self { attribute: name.clone(), nodes });
            }
        }
        all
    }

    /// Those that the `joinOn` option leaves.
    pub fn allowed(builder: &GraphBuilder) -> Result<Vec<Self>> {
        let (mut all, requested) = (Self::all(builder), builder.options.join_on.as_deref());
        let matched = builder.log.find("joinOn", requested, &Self::attributes(&all))?;
        let index = matched.map_or(0, |index| index + 1);
        Ok(if requested.is_some() { vec![all.swap_remove(index)] } else { all })
    }

    fn attributes(all: &[Self]) -> Vec<String> {
        all[1..].iter().map(|keys| keys.attribute.clone()).collect()
    }

    pub fn report(&self, builder: &mut GraphBuilder) {
        let (name, offered) = (&self.attribute, Self::attributes(&Self::all(builder)));
        if !offered.is_empty() {
            let none = Some("The nodes' ids");
            builder.log.offer_names("joinOn", "Match its ids to", name, &offered, none);
        }
        if !name.is_empty() {
            builder.log.note(format!("Matched the node table's ids to the nodes' “{name}”."));
        }
    }

    /// Keeps the names from being overwritten by a column of the table that is also called "label".
    pub fn preserve_labels(&mut self, headings: &[String], builder: &mut GraphBuilder) {
        let columns = &mut builder.attributes.columns;
        if self.attribute == "label"
            && headings.contains(&self.attribute)
            && !columns.contains_key("name")
        {
            self.attribute = "name".into();
            let names = columns.shift_remove("label").unwrap_or_default();
            columns.insert(self.attribute.clone(), names);
        }
    }

    pub fn find(&self, key: &str, builder: &GraphBuilder) -> Option<u32> {
        let key = &*normalize_spaces(key);
        match self.attribute.is_empty() {
            true => builder.ids.get_index_of(key).map(|node| node as u32),
            false => self.nodes.get(key).copied(),
        }
    }

    /// The node with this key, which is added if it is new.
    pub fn add_node(&mut self, key: &str, builder: &mut GraphBuilder) -> Result<u32> {
        if self.attribute.is_empty() {
            return builder.add_node(key);
        }
        if let Some(node) = self.find(key, builder) {
            return Ok(node);
        }
        let is_taken = builder.ids.contains(key);
        let node =
            builder.add_node(&if is_taken { format!("{key} (node table)") } else { key.into() })?;
        builder.set(node, &self.attribute, Value::Text(key.into()))?;
        self.nodes.insert(normalize_spaces(key).into(), node);
        Ok(node)
    }
}
