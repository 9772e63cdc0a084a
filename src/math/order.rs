//! Sorting. Everything is sorted as `u64` keys, because each other element type or comparison
//! would add its own copy of the sorting code to the WebAssembly.

/// Positions from the smallest key up. Ties keep their order.
pub fn by_key(keys: impl Iterator<Item = u32>) -> Vec<usize> {
    positions(keys.zip(0..).map(|(key, at)| join([key, at])).collect())
}

fn positions(mut keys: Vec<u64>) -> Vec<usize> {
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32 as usize).collect()
}

/// Positions from the largest value down. Ties keep their order.
pub fn largest_first(values: &[f32]) -> Vec<usize> {
    // The bits of a negative number rise as it falls, and those of a positive one as it rises.
    let falling = |bits: u32| if bits >> 31 == 1 { bits } else { bits ^ (u32::MAX >> 1) };
    by_key(values.iter().map(|value| falling(value.to_bits())))
}

/// One key that sorts as the two numbers do.
#[inline]
pub fn join([high, low]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[cfg(test)]
mod tests {
    #[test]
    fn orders_across_zero_and_keeps_ties() {
        let values = [-2.0, 0.5, f32::MIN, 3.0, 0.0, 0.5, -1e-9];
        assert_eq!(super::largest_first(&values), [3, 1, 5, 4, 6, 0, 2]);
    }
}
