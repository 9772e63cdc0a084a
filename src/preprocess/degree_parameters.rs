//! Degree correction: a fixed factor on each node's rates (Karrer and Newman 2011).

use super::TrainingData;
use crate::math::Matrix;

/// A rate from i to j is multiplied by `overall` and `sending` of i, and `overall` and `receiving`
/// of j. An empty list means factors of 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct DegreeParameters {
    /// s, with mean 1.
    pub overall: Vec<f32>,
    /// `sending`, then `receiving`. Only a directed graph has them.
    pub by_endpoint: [Vec<f32>; 2],
}

impl DegreeParameters {
    /// Each node's degree over the mean, shrunk toward 1 as a gamma-Poisson model of the degrees
    /// would. An isolated node can then still gain a link.
    pub fn fit_shrunk(data: &TrainingData, degree_corrected: bool) -> Self {
        Self::shrink(&list_degrees(data, degree_corrected))
    }

    /// [`Self::fit_shrunk`] for the degrees at each endpoint: one list, or two if directed.
    pub fn shrink(degrees_by_endpoint: &[Vec<f32>]) -> Self {
        Self::new(degrees_by_endpoint, |degrees| {
            let (values, count) = (degrees.iter().copied().map(f64::from), degrees.len() as f64);
            let mean = values.clone().sum::<f64>() / count;
            let variance =
                values.clone().map(|degree| (degree - mean).powi(2)).sum::<f64>() / count;
            let prior = mean * mean / (variance - mean).max(1e-3 * mean);
            values.map(|degree| ((degree + prior) / (mean + prior)) as f32).collect()
        })
    }

    fn new(degrees_by_endpoint: &[Vec<f32>], estimate: impl Fn(&[f32]) -> Vec<f32>) -> Self {
        let endpoints = match degrees_by_endpoint {
            [sent, received] => [estimate(sent), estimate(received)],
            [degrees] => return Self { overall: estimate(degrees), ..Self::default() },
            _ => return Self::default(),
        };
        let overall = Vec::from_iter(
            endpoints[0].iter().zip(&endpoints[1]).map(|(out, into)| (out + into) / 2.0),
        );
        let by_endpoint = endpoints.map(|endpoint| {
            endpoint.iter().zip(&overall).map(|(own, both)| own / both.max(1e-30)).collect()
        });
        Self { overall, by_endpoint }
    }

    /// s_i
    #[inline]
    pub fn get_overall(&self, i: usize) -> f32 {
        self.overall.get(i).copied().unwrap_or(1.0)
    }

    /// Node i's further factor as a sender (`endpoint` 0) or a receiver (1).
    #[inline]
    pub fn get_directional(&self, endpoint: usize, i: usize) -> f32 {
        self.by_endpoint[endpoint].get(i).copied().unwrap_or(1.0)
    }

    /// Memberships times the whole factor at `endpoint`.
    pub fn scale_memberships(&self, endpoint: usize, memberships: Matrix) -> Matrix {
        memberships.weighted(&self.overall).weighted(&self.by_endpoint[endpoint])
    }
}

/// The degrees at each endpoint. There are no lists without degree correction.
fn list_degrees(data: &TrainingData, degree_corrected: bool) -> Vec<Vec<f32>> {
    let matrices = data.adjacency.iter().filter(|_| degree_corrected);
    matrices.map(|matrix| (0..data.node_count).map(|i| matrix.degree(i)).collect()).collect()
}
