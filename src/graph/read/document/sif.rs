//! Cytoscape's SIF: a line is a node, a relation, and the nodes that it has that relation to.

use super::{Document, Edge, lines};
use crate::Result;

pub fn read(document: &mut Document) -> Result<()> {
    // Names may hold blanks only in a file that has tabs.
    let separator = if document.text.contains('\t') { '\t' } else { ' ' };
    for (offset, line) in lines(document.text).filter(|(_, line)| !line.starts_with("# ")) {
        let mut tokens = line.split(separator).map(str::trim).filter(|token| !token.is_empty());
        let source = tokens.next().unwrap_or(line);
        document.builder.add_node(source)?;
        let Some(relation) = tokens.next() else { continue };
        let mut targets = tokens.peekable();
        if targets.peek().is_none() {
            let message = "SIF needs a node, a relation and a target. Add the missing one, or read the file as an edge list.";
            return Err(document.error(offset, message));
        }
        let is_selected = document.selects_relation(relation);
        for target in targets {
            document.builder.add_node(target)?;
            if is_selected {
                document.add_edge(offset, Edge::new([source, target], None, &[]))?;
            }
        }
    }
    Ok(())
}
