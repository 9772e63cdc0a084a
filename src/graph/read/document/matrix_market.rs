//! Matrix Market: a banner, a size line, then coordinates or a dense array.

use super::{Document, lines, locate};
use crate::graph::read::cell::is_number;
use crate::graph::read::report::clip;
use crate::graph::read::weight::Weight;
use crate::{Result, limits};

pub fn read(document: &mut Document) -> Result<()> {
    let text = document.text;
    let is_banner = |line: &str| line.to_ascii_lowercase().contains("%matrixmarket");
    let (start, banner) =
        lines(text).take(100).find(|(_, line)| is_banner(line)).unwrap_or((0, ""));
    let banner = banner.to_ascii_lowercase();
    let (is_dense, is_symmetric) =
        (banner.contains("array"), banner.contains("symmetric") || banner.contains("hermitian"));
    let is_skew = banner.contains("skew");
    let mut entries =
        lines(text).filter(|(offset, line)| *offset >= start && !line.starts_with(['%', '#']));

    let (offset, line) = entries.next().unwrap_or((text.len(), ""));
    let sizes: Option<Vec<u64>> =
        line.split_whitespace().take(4).map(|size| size.parse().ok()).collect();
    let (row_count, column_count, stated) = match sizes.as_deref() {
        Some(&[row_count, column_count, count]) if !is_dense => (row_count, column_count, Some(count)),
        Some(&[row_count, column_count]) if is_dense => (row_count, column_count, None),
        _ => return Err(document.error(offset, "expected the numbers of rows, columns and entries. Add that line, or read the file as an edge list.")),
    };
    let size = |count: u64| count.try_into().unwrap_or(usize::MAX);
    document.check_limit(size(stated.unwrap_or(0)), limits::EDGES, "edges")?;
    let is_square = row_count == column_count;
    let first_column = if is_square { 0 } else { row_count };
    document.builder.declare_numbered(if is_square { "" } else { "row " }, size(row_count))?;
    document.builder.declare_numbered("column ", if is_square { 0 } else { size(column_count) })?;

    // An array runs down each column, from the diagonal if it is symmetric and below it if skew.
    let top = |column: u64| if is_symmetric { column + u64::from(is_skew) } else { 1 };
    let mut cells = (1..=column_count)
        .flat_map(|column| (top(column)..=row_count).map(move |row| (row, column)));
    let mut count = 0;
    for (offset, line) in entries {
        let mut tokens = line.split_whitespace();
        let mut index =
            |max_index| tokens.next()?.parse().ok().filter(|index| (1..=max_index).contains(index));
        let cell = if is_dense { cells.next() } else { index(row_count).zip(index(column_count)) };
        let value = tokens.next().unwrap_or("1");
        let Some((row, column)) = cell.filter(|_| is_number(value)) else {
            let message = format!(
                "“{}” is not an entry of a {row_count} by {column_count} matrix, counted from 1. Correct it, or the size line.",
                clip(line)
            );
            return Err(document.error(offset, &message));
        };
        // The mirror image of a skew matrix's negative entry is positive.
        let is_mirrored = is_skew && value.starts_with('-');
        let weight = match tokens.next().filter(|_| banner.contains("complex")) {
            Some(imaginary) => {
                let parts = value.parse().ok().zip(imaginary.parse().ok());
                let modulus = parts.map(|(real, imaginary)| f64::hypot(real, imaginary));
                Weight::from_values([modulus; 2])
            }
            None => Weight::parse(&value[usize::from(is_mirrored)..]),
        };
        if !is_dense || weight != Weight::Zero {
            let pair = [row - 1, first_column + column - 1].map(|node| node as u32);
            let pair = if is_mirrored { [pair[1], pair[0]] } else { pair };
            document.builder.connect(pair, weight, None, &|| locate(text, offset))?;
        }
        document.builder.report_progress(offset, text.len());
        count += 1;
    }
    if stated.map_or_else(|| cells.next().is_some(), |stated| stated != count) {
        return Err(document.error(offset, &format!("the file has {count} entries, which is not what this size line says. It may be cut short; export it again.")));
    }

    let builder = &mut document.builder;
    if !is_square {
        builder.set_modes(size(row_count))?;
    } else if is_skew && !banner.contains("complex") {
        builder.directed = Some(true);
    } else if is_symmetric {
        (builder.directed, builder.symmetric) = (Some(false), true);
    } else {
        builder.imply_direction();
    }
    Ok(())
}
