//! Laying a graph out in columns, with each node to the left of those that read it.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::geometry::{inputs_of, is_of_family, links_of, node_size, stored_position};
use crate::project::node_types::Family;
use crate::project::{Named, Node};

const COLUMN: f32 = 260.0;
pub(super) const GAP: f32 = 24.0;
/// Places further out than this are past what `f32` can draw.
const FURTHEST: f64 = 1e7;

/// Each node's own place. Those that have none are laid out below the others.
pub(super) fn places(graph: &Named<Node>) -> Vec<Pos2> {
    if let Some(all) = graph.values().map(own_place).collect() {
        return all;
    }
    let placed = graph
        .values()
        .filter_map(|node| Some(Rect::from_min_size(own_place(node)?, node_size(node))));
    let below = match placed.reduce(Rect::union) {
        Some(taken) => taken.left_bottom().to_vec2() + vec2(0.0, GAP),
        None => Vec2::ZERO,
    };
    let with_tidy = graph.values().zip(tidy(graph));
    with_tidy
        .map(|(node, tidy)| own_place(node).unwrap_or(tidy + below))
        .collect()
}

/// The room that each node takes.
pub(super) fn rects(graph: &Named<Node>) -> Vec<Rect> {
    let placed = graph.values().zip(places(graph));
    placed
        .map(|(node, place)| Rect::from_min_size(place, node_size(node)))
        .collect()
}

/// Clears a column for a node that has been put into a wire from `source`, by moving all that follows to the right.
pub(super) fn make_room(graph: &mut Named<Node>, inserted: usize, source: usize) {
    let mut rects = rects(graph);
    let space = COLUMN - rects[inserted].width();
    let others = (0..rects.len()).filter(|index| *index != inserted);
    let (later, earlier): (Vec<usize>, Vec<usize>) =
        others.partition(|index| rects[*index].left() > rects[source].center().x);
    let is_in_the_way =
        |index: &&usize| **index == source || rects[**index].y_range().intersects(rects[inserted].y_range());
    let earlier_ends = earlier
        .iter()
        .filter(is_in_the_way)
        .map(|index| rects[*index].right() + space);
    let left = earlier_ends.fold(rects[inserted].left(), f32::max);
    rects[inserted].min.x = left;
    let later_start = later
        .iter()
        .map(|index| rects[*index].left())
        .fold(f32::INFINITY, f32::min);
    for index in later {
        rects[index].min.x += (left + COLUMN - later_start).max(0.0);
    }
    for (node, rect) in graph.values_mut().zip(rects) {
        node.pos = Some(stored_position(rect.min));
    }
}

fn own_place(node: &Node) -> Option<Pos2> {
    Some(node.pos?.map(|part| part.clamp(-FURTHEST, FURTHEST) as f32).into())
}

/// A fresh place for each node. Every `bake` starts a band of its own, along which its chain runs straight.
pub(super) fn tidy(graph: &Named<Node>) -> Vec<Pos2> {
    let sources: Vec<Vec<usize>> = graph.values().map(|node| sources_of(graph, node)).collect();
    let depths = depths(&sources);
    let deepest = depths.iter().copied().max().unwrap_or(0);
    let is_note = |index: &usize| is_of_family(&graph[*index], Family::Note);
    let (notes, mut others): (Vec<usize>, Vec<usize>) = (0..graph.len()).partition(is_note);
    others.sort_by_key(|index| depths[*index]);

    let mut places: Vec<Option<Pos2>> = vec![None; graph.len()];
    let mut floor = 0.0_f32;
    for (number, note) in notes.into_iter().enumerate() {
        let columns = (deepest + 1).max(3);
        let height = node_size(&graph[note]).y + GAP;
        places[note] = Some(pos2(
            (number % columns) as f32 * COLUMN,
            (number / columns) as f32 * height,
        ));
        floor = (number / columns + 1) as f32 * height;
    }
    let mut bottoms = vec![0.0_f32; deepest + 1];
    for root in others {
        let mut waiting = vec![(root, floor)];
        while let Some((node, wanted)) = waiting.pop() {
            if places[node].is_none() {
                let column = deepest - depths[node];
                let size = node_size(&graph[node]);
                let top = bottoms[column].max(wanted);
                places[node] = Some(pos2(column as f32 * COLUMN, top));
                bottoms[column] = top + size.y + GAP;
                floor = floor.max(bottoms[column]);
                waiting.extend(sources[node].iter().rev().map(|source| (*source, top)));
            }
        }
    }
    places.into_iter().map(Option::unwrap_or_default).collect()
}

/// The nodes that a node reads, in the order of its pins.
fn sources_of(graph: &Named<Node>, node: &Node) -> Vec<usize> {
    let links = inputs_of(node).iter().flat_map(|input| links_of(node, input.name));
    links.filter_map(|link| graph.position(&link.from)).collect()
}

/// The longest way from each node to one that nothing reads. A cycle's nodes keep what they have so far.
fn depths(sources: &[Vec<usize>]) -> Vec<usize> {
    let mut depths = vec![0; sources.len()];
    let mut readers = vec![0_usize; sources.len()];
    for source in sources.iter().flatten() {
        readers[*source] += 1;
    }
    let mut ready: Vec<usize> = (0..sources.len()).filter(|node| readers[*node] == 0).collect();
    while let Some(node) = ready.pop() {
        for source in sources[node].iter().copied() {
            depths[source] = depths[source].max(depths[node] + 1);
            readers[source] -= 1;
            if readers[source] == 0 {
                ready.push(source);
            }
        }
    }
    depths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{presets, samples};

    #[test]
    fn no_two_nodes_of_a_preset_or_sample_overlap_as_saved_or_tidied() {
        for sample in samples::ALL.iter() {
            for (name, slot) in sample.project().blueprints.iter() {
                assert_laid_out(name, &slot.blueprint.graph);
            }
        }
        for preset in presets::ALL.iter() {
            assert_laid_out(preset.name, &preset.blueprint().graph);
        }
    }

    fn assert_laid_out(name: &str, graph: &Named<Node>) {
        for layout in [places(graph), tidy(graph)] {
            let placed = graph.values().zip(layout);
            let rects: Vec<Rect> = placed
                .map(|(node, place)| Rect::from_min_size(place, node_size(node)))
                .collect();
            for (index, rect) in rects.iter().enumerate() {
                let overlaps = rects[..index].iter().any(|other| other.intersects(*rect));
                assert!(!overlaps, "{name}: node {index} covers another");
                for source in sources_of(graph, &graph[index]) {
                    assert!(rects[source].right() < rect.left(), "{name}: node {index}");
                }
            }
        }
    }
}
