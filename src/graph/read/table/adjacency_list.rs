//! Adjacency lists: a row a node, followed by its neighbours.

use super::Table;
use super::interpretation::Interpretation;
use crate::Result;
use crate::graph::read::builder::GraphBuilder;
use crate::graph::read::cell::is_missing;
use crate::graph::read::weight::Weight;

pub fn read(
    table: &Table,
    interpretation: &Interpretation,
    builder: &mut GraphBuilder,
) -> Result<()> {
    builder.log.note("Read as an adjacency list: each row is a node, followed by its neighbours.");
    let (source, mut is_target) = (interpretation.source, vec![false; table.columns.len()]);
    interpretation.targets.iter().for_each(|&index| is_target[index] = true);
    if table.has_header {
        let heading = table.heading(source);
        builder.log.offer_names("source", "From column", heading, &table.columns, None);
    }
    // A list that was asked for, but whose columns share no name, is taken whole.
    let is_target = |index: usize| {
        interpretation.targets.is_empty() && index > source || is_target.get(index) != Some(&false)
    };
    table.note_ignored(&|index| index == source || is_target(index), &mut builder.log);
    let keep_na = builder.options.keep_na == Some(true);
    // In a survey, an unused choice may be marked with what is nobody's name.
    let mut unused =
        if table.has_header { vec!["-", "–", "0", "none", "None", "nobody"] } else { vec![] };
    unused.retain(|mark| table.body().iter().all(|row| row.get(source) != *mark));
    let is_node = |id: &&str| !id.is_empty() && (keep_na || !is_missing(id));
    let mut has_na = false;
    table.for_each_row(builder, &mut |row, builder| {
        has_na |= row.cells().any(|cell| !cell.is_empty() && is_missing(cell));
        // People also write "a: b, c".
        let (head, first) = match row.get(source).split_once(": ") {
            Some(parts) if table.has_colons() => parts,
            _ => (row.get(source).trim_suffix(':'), ""),
        };
        if !is_node(&head) {
            row.tally(&mut builder.log, "Skipped {} row(s) that start with an empty or NA cell");
            return Ok(());
        }
        let node = builder.add_node(head.trim())?;
        let cells = (0..row.len()).filter(|&index| is_target(index)).map(|index| row.get(index));
        let ids = cells.chain([first.trim()]).flat_map(|cell| interpretation.split_targets(cell));
        for neighbour in ids.filter(is_node) {
            if unused.contains(&neighbour) {
                row.tally(&mut builder.log, "Took {} cell(s) such as 0, - or “none” as no choice");
                continue;
            }
            let pair = [node, builder.add_node(neighbour)?];
            builder.connect(pair, Weight::ONE, None, &|| row.location())?;
        }
        Ok(())
    })?;
    if has_na {
        builder.log.flag("keepNa", "NA and NULL are names", keep_na);
    }
    Ok(())
}
