//! Sizes past which input is refused before any memory is set aside for it.

/// Most nodes in a graph.
pub const NODES: usize = 1_000_000;
/// Most edges in a graph.
pub const EDGES: usize = 12_000_000;
/// Most that weights may add up to when they are taken as counts. SDREM draws each unit.
pub const COUNTS: usize = 50_000_000;
/// Most groups in a fit or a generated graph.
pub const GROUPS: usize = 100;
/// Most groups that an automatic search tries.
pub const SEARCHED_GROUPS: usize = GROUPS;
/// Most layers in SDREM.
pub const LAYERS: usize = 10;
/// Most chains or restarts.
pub const CHAINS: usize = 32;
/// Most sweeps or epochs in a chain.
pub const ITERATIONS: usize = 1_000_000;
/// Most nodes for SDREM's `full` variant, which has a weight for every pair.
pub const FULL_VARIANT_NODES: usize = 4_000;
/// Largest feature value.
pub const FEATURE_VALUE: f32 = 1e15;
/// Most memory that a fit may be expected to need. WebAssembly can address 4 GB.
pub const FIT_BYTES: f64 = 3e9;
/// Most bytes in a file, after unpacking.
pub const FILE_BYTES: usize = 400_000_000;
/// Most bytes in a table's row, or in one value of any file.
pub const ROW_BYTES: usize = 20_000_000;
/// Most bytes in a node's id.
pub const ID_BYTES: usize = 10_000;
/// Most bytes that declared defaults may add to a file's own, as each node and edge gets a copy.
pub const DEFAULT_BYTES: usize = 50_000_000;
/// Most columns in a table, other than an adjacency list.
pub const COLUMNS: usize = 100_000;
/// Most attribute values in a graph (nodes times attributes), and most cells in a worksheet.
pub const CELLS: usize = 20_000_000;
/// Most levels of nesting in GML, XML and JSON.
pub const NESTING: usize = 127;
