//! Decides between a decimal point and a decimal comma, for all weights at once.

use super::builder::{EdgeRecord, GraphBuilder};
use super::options::alternatives;
use crate::{Error, Result};

impl GraphBuilder<'_> {
    /// The index of the decimal mark in `DecimalValues`: 0 for a point, 1 for a comma.
    pub fn choose_decimal_mark(&mut self, records: &[EdgeRecord]) -> Result<usize> {
        let requested = match self.options.decimal.as_deref() {
            None => None,
            Some(".") => Some(0),
            Some(",") => Some(1),
            Some(_) => return Err(Error::setting("decimal", "decimal must be “.” or “,”.")),
        };
        let Some((location, example)) =
            self.ambiguous_weight.take().filter(|_| !self.ignores_weights())
        else {
            return Ok(0);
        };
        let fits = [0, 1].map(|index| records.iter().all(|record| !record.values[index].is_nan()));
        let has_only_points = records.iter().all(|record| record.weight(0) <= record.weight(1));
        let mark = match (requested, self.separator) {
            (Some(mark), _) => mark,
            _ if fits[0] != fits[1] => return Ok(usize::from(fits[1])),
            // Formats with a syntax of their own prescribe the point.
            (_, None) if has_only_points => return Ok(0),
            (_, Some(b',' | b' ')) if has_only_points => 0,
            (_, separator) if keeps_order(records) => usize::from(separator == Some(b';')),
            _ => {
                let (file, [point, comma]) = (&self.log.file, example);
                let message = format!(
                    "{file}, {location}: the weight is {point} if the decimal mark is a point and {comma} if it is a comma, which changes the order of the weights. Choose the decimal mark, or save the numbers without thousands marks."
                );
                return Err(Error::setting("decimal", message));
            }
        };
        self.log.offer("decimal", "Decimal mark", [".", ","][mark], alternatives("decimal"));
        let (name, chosen, other) = (["point", "comma"][mark], example[mark], example[1 - mark]);
        self.log.note(format!(
            "Took the decimal mark to be a {name}, so a weight ({location}) is {chosen} and not {other}."
        ));
        Ok(mark)
    }
}

fn keeps_order(records: &[EdgeRecord]) -> bool {
    // The bits of positive floats sort as the floats do.
    let to_bits = |record: &EdgeRecord| [0, 1].map(|mark| record.weight(mark).to_bits());
    let mut weights = Vec::from_iter(records.iter().map(to_bits));
    weights.sort_unstable();
    weights.array_windows().all(|[a, b]| a[0].cmp(&b[0]) == a[1].cmp(&b[1]))
}
