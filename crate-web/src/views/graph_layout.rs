//! Lays a use-def graph out in layers, with definitions above their users. Lengths are in pixels.

pub const NODE_HEIGHT: i32 = 44;
const LAYER_PITCH: i32 = NODE_HEIGHT + 30;
const GAP: i32 = 18;
const MARGIN: i32 = 14;

#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub centre: i32,
    pub top: i32,
    pub width: i32,
}

pub struct Layout {
    /// The nodes, then a slot of no width wherever an edge crosses a layer, which keeps it clear of the nodes there.
    pub slots: Vec<Slot>,
    /// For each edge, the slots that it passes, with both ends.
    pub routes: Vec<Vec<usize>>,
    pub width: i32,
    pub height: i32,
}

/// An edge that does not lead to a later node closes a cycle, and has no say in the layers.
fn assign_layers(nodes: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let forward = || edges.iter().filter(|(from, to)| from < to);
    let mut layers = vec![0; nodes];
    for node in 0..nodes {
        layers[node] = forward().filter(|&&(_, to)| to == node).map(|&(from, _)| layers[from] + 1).max().unwrap_or(0);
    }
    // Arguments and constants sink to just above their first user.
    for node in (0..nodes).rev() {
        if let Some(first_use) = forward().filter(|&&(from, _)| from == node).map(|&(_, to)| layers[to]).min() {
            layers[node] = first_use - 1;
        }
    }
    layers
}

pub fn lay_out(widths: &[i32], edges: &[(usize, usize)]) -> Layout {
    let mut layers = assign_layers(widths.len(), edges);
    let mut slots: Vec<Slot> = widths.iter().map(|&width| Slot { width, ..Slot::default() }).collect();
    let mut routes = Vec::new();
    for &(from, to) in edges {
        let crossed = layers[from] + 1..layers[to];
        routes.push([from].into_iter().chain(slots.len()..slots.len() + crossed.len()).chain([to]).collect::<Vec<_>>());
        slots.resize(slots.len() + crossed.len(), Slot::default());
        layers.extend(crossed);
    }

    // From the bottom up, each slot stands in the order of what it feeds, which keeps most edges from crossing.
    let depth = layers.iter().max().map_or(0, |deepest| deepest + 1);
    let mut widest = 0;
    for layer in (0..depth).rev() {
        let pull = |slot: usize| {
            let hops = routes.iter().flat_map(|route| route.windows(2)).filter(|hop| hop[0] == slot);
            let (sum, count) = hops.fold((0, 0), |(sum, count), hop| (sum + slots[hop[1]].centre, count + 1));
            sum / count.max(1)
        };
        let mut row: Vec<(i32, usize)> =
            (0..slots.len()).filter(|&slot| layers[slot] == layer).map(|slot| (pull(slot), slot)).collect();
        row.sort_unstable();
        let width = row.iter().map(|&(_, slot)| slots[slot].width + GAP).sum::<i32>() - GAP;
        widest = widest.max(width);
        let mut left = -width / 2;
        for (_, index) in row {
            let slot = &mut slots[index];
            slot.centre = left + slot.width / 2;
            slot.top = MARGIN + layer as i32 * LAYER_PITCH;
            left += slot.width + GAP;
        }
    }
    slots.iter_mut().for_each(|slot| slot.centre += widest / 2 + MARGIN);
    let height = 2 * MARGIN + NODE_HEIGHT + (depth.max(1) as i32 - 1) * LAYER_PITCH;
    Layout { slots, routes, width: widest + 2 * MARGIN, height }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_go_down_one_layer_at_a_time_and_nothing_overlaps() {
        let layout = lay_out(&[80, 120, 60, 200, 90], &[(0, 2), (1, 2), (2, 3), (0, 4), (3, 4), (1, 3)]);
        for hop in layout.routes.iter().flat_map(|route| route.windows(2)) {
            assert_eq!(layout.slots[hop[1]].top - layout.slots[hop[0]].top, LAYER_PITCH);
        }
        for (index, one) in layout.slots.iter().enumerate() {
            assert!(one.centre - one.width / 2 > 0 && one.centre + one.width / 2 < layout.width);
            for other in layout.slots[..index].iter().filter(|other| other.top == one.top) {
                assert!((one.centre - other.centre).abs() > (one.width + other.width) / 2);
            }
        }
    }

    #[test]
    fn a_cycle_is_drawn() {
        assert_eq!(lay_out(&[50, 50], &[(0, 1), (1, 0), (1, 1)]).routes, [[0, 1], [1, 0], [1, 1]]);
    }
}
