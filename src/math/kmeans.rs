//! k-means: Lloyd's algorithm from greedy k-means++ seeds (Arthur and Vassilvitskii 2007).

use super::{Matrix, Random, lanes};
use wide::f32x4;

const LLOYD_STEPS: usize = 20;
const SAMPLE: usize = 2000;
const SAMPLE_A_CLUSTER: usize = 80;

/// Points seen only through products, so that they can be the rows of a sparse matrix.
/// Centres are the columns of a matrix, which puts neighbouring centres in one SIMD vector.
pub trait Points {
    fn squared_lengths(&self) -> Vec<f32>;
    /// Each point's dot product with each centre.
    fn times(&self, centres: &Matrix) -> Matrix;
    /// Centres that are each the sum of the points listed for them as `(point, centre)`.
    fn sums(&self, members: &[(u32, u32)], centres: usize) -> Matrix;
}

impl Points for Matrix {
    fn squared_lengths(&self) -> Vec<f32> {
        self.each_row().map(|row| lanes::dot(row, row)).collect()
    }

    fn times(&self, centres: &Matrix) -> Matrix {
        Matrix::times(self, centres)
    }

    fn sums(&self, members: &[(u32, u32)], centres: usize) -> Matrix {
        let mut sums = Matrix::zeros(centres, self.columns());
        for &(point, centre) in members {
            lanes::add_scaled(sums.row_mut(centre as usize), 1.0, self.row(point as usize));
        }
        sums.transposed()
    }
}

pub struct Clustering {
    pub labels: Vec<u32>,
    /// Minus half the squared distance to each centre, plus a constant for each point.
    pub closeness: Matrix,
    tightness: f64,
}

/// The tightest of several runs.
pub fn cluster(
    points: &dyn Points,
    clusters: usize,
    runs: usize,
    random: &mut Random,
) -> Clustering {
    let lengths = points.squared_lengths();
    (0..runs)
        .map(|_| refine(points, seed(points, &lengths, clusters, random), clusters))
        .max_by(|a, b| a.tightness.total_cmp(&b.tightness))
        .expect("at least one run")
}

/// Labels from the centres of a sample of the points, if they are many.
pub fn by_sample(points: &Matrix, clusters: usize, runs: usize, random: &mut Random) -> Vec<u32> {
    let size = SAMPLE.max(SAMPLE_A_CLUSTER * clusters);
    if points.rows() <= size {
        return cluster(points, clusters, runs, random).labels;
    }
    let chosen = Vec::from_iter((0..size).map(|_| random.below(points.rows()) as u32));
    let labels = cluster(&points.pick_rows(&chosen), clusters, runs, random).labels;
    closeness_to_means(points, &Vec::from_iter(chosen.into_iter().zip(labels)), clusters).labels()
}

/// Each seed is the best of four points drawn by their squared distance from the earlier seeds.
fn seed(
    points: &dyn Points,
    lengths: &[f32],
    clusters: usize,
    random: &mut Random,
) -> Vec<(u32, u32)> {
    let mut nearest = vec![f32::MAX; lengths.len()];
    let mut cumulative = vec![0.0; lengths.len()];
    let mut seeds = Vec::new();
    for centre in 0..clusters as u32 {
        let mut total = 0.0;
        for (sum, &distance) in cumulative.iter_mut().zip(&nearest) {
            total += f64::from(distance) + 1e-20;
            *sum = total;
        }
        let tries = [0, 1, 2, 3].map(|lane| {
            let target = random.uniform() * total;
            (cumulative.partition_point(|&sum| sum < target) as u32, lane)
        });
        let own = f32x4::from(tries.map(|(point, _)| lengths[point as usize]));
        let mut distances = points.times(&points.sums(&tries, 4));
        let mut costs = f32x4::ZERO;
        for ((v, &length), &so_far) in distances.vectors_mut().iter_mut().zip(lengths).zip(&nearest)
        {
            *v = (own + length - *v * 2.0).fast_clamp(f32x4::ZERO, f32x4::splat(so_far));
            costs += *v;
        }
        let best = lanes::argmax(&[-costs], 4);
        nearest.iter_mut().enumerate().for_each(|(i, distance)| *distance = distances[(i, best)]);
        seeds.push((tries[best].0, centre));
    }
    seeds
}

fn refine(points: &dyn Points, mut members: Vec<(u32, u32)>, clusters: usize) -> Clustering {
    let (mut labels, mut closeness) = (Vec::new(), Matrix::default());
    for _ in 0..LLOYD_STEPS {
        closeness = closeness_to_means(points, &members, clusters);
        if std::mem::replace(&mut labels, closeness.labels()) == labels {
            break;
        }
        members.clear();
        members.extend((0..).zip(labels.iter().copied()));
    }
    let own = labels.iter().enumerate().map(|(i, &k)| f64::from(closeness[(i, k as usize)]));
    let tightness = own.sum();
    Clustering { labels, closeness, tightness }
}

/// x . c - |c|^2 / 2 for each point x and the mean c of each cluster's members.
fn closeness_to_means(points: &dyn Points, members: &[(u32, u32)], clusters: usize) -> Matrix {
    let mut sizes = Matrix::zeros(1, clusters);
    members.iter().for_each(|&(_, centre)| sizes[(0, centre as usize)] += 1.0);
    let mut centres = points.sums(members, clusters);
    let mut squares = sizes.zeros_like();
    for row in centres.each_row_mut() {
        for ((v, size), square) in row.iter_mut().zip(sizes.row(0)).zip(squares.row_mut(0)) {
            *v /= size.fast_max(f32x4::ONE);
            *square += *v * *v;
        }
    }
    let mut closeness = points.times(&centres);
    closeness.each_row_mut().for_each(|row| lanes::add_scaled(row, -0.5, squares.row(0)));
    closeness
}
