//! Chooses a palette with little squared error.
//!
//! The cluster with the most error is cut in two until there are enough, and k-means then settles them. A flat colour that
//! fills most of its cluster is kept exactly, so backgrounds and fills keep their own.

use super::counts::{ColorCount, ColorCounts};
use super::matching::{ColorPoint, ColorPoints, point_of};
use crate::export::patch::Pixel;

const SETTLING_ROUNDS: usize = 8;

/// From 1 to `most` colours, in order. If the counts have no more than that, those are the ones.
pub(in crate::export) fn choose_colors(counts: &ColorCounts, most: usize) -> Vec<Pixel> {
    let mut entries = counts.sorted();
    if entries.is_empty() {
        return vec![Pixel::default()];
    }
    if entries.len() <= most {
        return entries.iter().map(|entry| entry.color).collect();
    }
    let mut colors = split(&mut entries, most);
    for _ in 0..SETTLING_ROUNDS {
        let points: Vec<ColorPoint> = colors.iter().copied().map(point_of).collect();
        let points = ColorPoints::new(&points);
        let mut clusters = vec![Cluster::default(); colors.len()];
        for entry in &entries {
            clusters[points.nearest(point_of(entry.color))].add(*entry);
        }
        colors = clusters.iter().filter_map(Cluster::color).collect();
    }
    colors.sort_unstable();
    colors.dedup();
    colors
}

/// Sums over the pixels of some colours.
#[derive(Clone, Default)]
struct Cluster {
    count: f64,
    sums: [f64; 4],
    squares: [f64; 4],
    commonest: Option<ColorCount>,
}

struct ClusterColors<'a> {
    entries: &'a mut [ColorCount],
    cluster: Cluster,
}

fn split(entries: &mut [ColorCount], count: usize) -> Vec<Pixel> {
    let mut parts = vec![ClusterColors::new(entries)];
    while parts.len() < count {
        let error_of = |index: usize| parts[index].cluster.errors().iter().sum::<f64>();
        let divisible = (0..parts.len()).filter(|&index| parts[index].entries.len() > 1);
        let Some(worst) = divisible.max_by(|&a, &b| error_of(a).total_cmp(&error_of(b))) else {
            break;
        };
        let ClusterColors { entries, cluster } = parts.swap_remove(worst);
        let errors = cluster.errors();
        let axis = (0..4).max_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
        let along = |entry: &ColorCount| point_of(entry.color)[axis];
        entries.sort_by_cached_key(|entry| along(entry).to_bits());
        let middle = entries.partition_point(|entry| f64::from(along(entry)) <= cluster.sums[axis] / cluster.count);
        let (low, high) = entries.split_at_mut(middle.clamp(1, entries.len() - 1));
        parts.extend([ClusterColors::new(low), ClusterColors::new(high)]);
    }
    parts.iter().filter_map(|part| part.cluster.color()).collect()
}

impl<'a> ClusterColors<'a> {
    fn new(entries: &'a mut [ColorCount]) -> Self {
        let mut cluster = Cluster::default();
        for entry in entries.iter() {
            cluster.add(*entry);
        }
        Self { entries, cluster }
    }
}

impl Cluster {
    fn add(&mut self, entry: ColorCount) {
        let count = entry.count as f64;
        self.count += count;
        for (axis, value) in point_of(entry.color).map(f64::from).into_iter().enumerate() {
            self.sums[axis] += value * count;
            self.squares[axis] += value * value * count;
        }
        if self.commonest.is_none_or(|known| entry.count > known.count) {
            self.commonest = Some(entry);
        }
    }

    /// The squared error along each axis.
    fn errors(&self) -> [f64; 4] {
        std::array::from_fn(|axis| self.squares[axis] - self.sums[axis] * self.sums[axis] / self.count)
    }

    /// None if it is empty.
    fn color(&self) -> Option<Pixel> {
        let commonest = self.commonest?;
        let [red, green, blue, alpha] = self.sums;
        if commonest.count as f64 * 2.0 > self.count || alpha == 0.0 {
            return Some(commonest.color);
        }
        let [red, green, blue] = [red, green, blue].map(|sum| (255.0 * sum / alpha).round() as u8);
        Some([red, green, blue, (alpha / self.count).round() as u8])
    }
}
