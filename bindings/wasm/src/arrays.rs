//! Which vectors are typed arrays in JavaScript. They cross whole, and the rest goes through serde.

use blocklab::CoarsenOutput;
use blocklab::analysis::*;
#[cfg(feature = "files")]
use blocklab::graph::read::{Import, ReadOptions};
use blocklab::graph::{Features, Pair};
use blocklab::*;

pub enum Vector<'a> {
    Float32(&'a mut Vec<f32>),
    Float64(&'a mut Vec<f64>),
    Uint8(&'a mut Vec<u8>),
    Uint32(&'a mut Vec<u32>),
    Pairs(&'a mut Vec<Pair>),
}

/// Called with each vector and its property path.
pub type Visitor<'a> = dyn FnMut(&[String], Vector) + 'a;

pub trait Arrays {
    fn visit(&mut self, path: &[String], visitor: &mut Visitor);
}

pub fn to_camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| joined + &word[..1].to_ascii_uppercase() + &word[1..])
}

#[inline(never)]
fn visit_field(field: &mut dyn Arrays, name: &str, path: &[String], visitor: &mut Visitor) {
    // A result's `fitted` is flattened into it.
    let key = (name != "fitted").then(|| to_camel_case(name));
    field.visit(&[path, key.as_slice()].concat(), visitor);
}

macro_rules! vectors {
    ($($element:ty => $kind:ident),*) => {$(
        impl Arrays for Vec<$element> {
            fn visit(&mut self, path: &[String], visitor: &mut Visitor) {
                visitor(path, Vector::$kind(self));
            }
        }
    )*};
}
vectors!(f32 => Float32, f64 => Float64, u8 => Uint8, u32 => Uint32, Pair => Pairs);

impl<T: Arrays> Arrays for Option<T> {
    fn visit(&mut self, path: &[String], visitor: &mut Visitor) {
        self.iter_mut().for_each(|value| value.visit(path, visitor));
    }
}

impl Arrays for Vec<Trace> {
    fn visit(&mut self, path: &[String], visitor: &mut Visitor) {
        for (index, trace) in self.iter_mut().enumerate() {
            visit_field(trace, &index.to_string(), path, visitor);
        }
    }
}

macro_rules! arrays {
    ($($(#[$build:meta])? $type:ident: $($field:ident)*;)*) => {
        $($(#[$build])? impl Arrays for $type {
            fn visit(&mut self, _path: &[String], _visitor: &mut Visitor) {
                $(visit_field(&mut self.$field, stringify!($field), _path, _visitor);)*
            }
        })*

        /// Each type's fields that are typed arrays, or that hold some.
        #[cfg(test)]
        pub const FIELDS: &[(&str, &[&str])] = &[$((stringify!($type), &[$(stringify!($field)),*])),*];
    };
}

arrays! {
    Design:;
    #[cfg(feature = "files")] ReadOptions:;
    Settings: pairs;
    Graph: edges weights modes features;
    Features: offsets columns values;
    #[cfg(feature = "files")] Import: graph;
    Planted: block_matrix memberships;
    Fitted: memberships mixed_probabilities labels observed_densities block_matrix
        block_probabilities layer_memberships feature_weights means variances;
    Fit: fitted traces lower upper draws propagation held_out probabilities missing_links merges
        unconverged_nodes;
    CoarsenOutput: fitted lower upper draws merges;
    Trace: objective ari error;
    Propagation: offsets parents weights;
    HeldOut: fit start common_neighbours;
    Prediction: roc;
    MissingLinks: pairs probabilities;
    Grid: nodes probabilities shared;
    Arrangement: order recovery;
    Recovery: misplaced;
}
