//! The order in which Godot's broad phase lists shapes. It decides which of two equal contacts wins.

use glam::Vec2;

use super::numbers::Bounds;

/// Shapes in a full leaf.
const LEAF: usize = 128;

/// A split that leaves fewer than this on one side is tried on the other axis too.
const FAIR_SHARE: usize = 32;

/// Pixels by which a leaf's box is larger than its shapes.
const LEAF_MARGIN: f32 = 0.5;

/// The shapes' numbers as they are listed once all have been added in turn.
pub fn as_listed(shapes: &[Bounds]) -> Vec<usize> {
    let mut root = Node::leaf(Vec::new(), shapes);
    for shape in 0..shapes.len() {
        root.insert(shape, shapes);
    }
    let mut order = Vec::with_capacity(shapes.len());
    root.list(&mut order);
    order
}

struct Node {
    bounds: Bounds,
    height: u32,
    content: Content,
}

enum Content {
    Leaf(Vec<usize>),
    Branch(Box<[Node; 2]>),
}

impl Node {
    fn leaf(list: Vec<usize>, shapes: &[Bounds]) -> Self {
        let bounds = Bounds::around(list.iter().flat_map(|&shape| [shapes[shape].min, shapes[shape].max]));
        Self { bounds: bounds.grown(LEAF_MARGIN), height: 0, content: Content::Leaf(list) }
    }

    fn branch(children: [Self; 2]) -> Self {
        let mut branch = Self { bounds: Bounds::default(), height: 0, content: Content::Branch(Box::new(children)) };
        branch.refit();
        branch
    }

    fn refit(&mut self) {
        if let Content::Branch(children) = &self.content {
            self.bounds = children[0].bounds.union(children[1].bounds);
            self.height = 1 + children[0].height.max(children[1].height);
        }
    }

    fn list(&self, order: &mut Vec<usize>) {
        match &self.content {
            Content::Leaf(list) => order.extend(list),
            Content::Branch(children) => children.iter().rev().for_each(|child| child.list(order)),
        }
    }

    /// Says whether the shape made its leaf's box grow, which is the only time that the tree is balanced.
    fn insert(&mut self, shape: usize, shapes: &[Bounds]) -> bool {
        let grew = match &mut self.content {
            Content::Leaf(list) if list.len() < LEAF => {
                list.push(shape);
                let wanted = shapes[shape].grown(LEAF_MARGIN);
                let grew = !self.bounds.holds(wanted);
                self.bounds = self.bounds.union(wanted);
                return grew;
            }
            Content::Leaf(list) => {
                let mut halves = split([&list[..], &[shape]].concat(), self.bounds, shapes);
                let side = usize::from(halves[1].contains(&shape));
                halves[side].retain(|&other| other != shape);
                let mut children = halves.map(|half| Self::leaf(half, shapes));
                let grew = children[side].insert(shape, shapes);
                *self = Self::branch(children);
                grew
            }
            Content::Branch(children) => {
                let twice_centre = |bounds: Bounds| bounds.min + bounds.max;
                let distance =
                    |child: &Node| (twice_centre(shapes[shape]) - twice_centre(child.bounds)).abs().element_sum();
                let side = usize::from(distance(&children[0]) >= distance(&children[1]));
                children[side].insert(shape, shapes)
            }
        };
        if grew {
            self.balance();
        }
        self.refit();
        grew
    }

    /// Lifts a child that is two or more taller than the other into this node's place.
    fn balance(&mut self) {
        let Content::Branch(children) = &mut self.content else { return };
        if children[0].height.abs_diff(children[1].height) < 2 {
            return;
        }
        let tall = usize::from(children[1].height > children[0].height);
        let [first, second] = &mut **children;
        let (taller, shorter) = if tall == 1 { (second, first) } else { (first, second) };
        let Content::Branch(grandchildren) = &mut taller.content else { return };
        let kept = usize::from(grandchildren[1].height >= grandchildren[0].height);
        let take = |node: &mut Node| std::mem::replace(node, Self::leaf(Vec::new(), &[]));
        let in_slots =
            |in_tall: Node, other: Node| Self::branch(if tall == 1 { [other, in_tall] } else { [in_tall, other] });
        let lowered = in_slots(take(&mut grandchildren[1 - kept]), take(shorter));
        *self = in_slots(take(&mut grandchildren[kept]), lowered);
    }
}

fn split(list: Vec<usize>, bounds: Bounds, shapes: &[Bounds]) -> [Vec<usize>; 2] {
    let centre: Vec2 = bounds.centre();
    let is_beyond = |shape: usize, axis: usize| shapes[shape].min[axis] > centre[axis];
    let deal = |mut low: Vec<usize>, axis: usize| {
        let mut high = Vec::new();
        let mut index = 0;
        while index < low.len() {
            if is_beyond(low[index], axis) {
                high.push(low.swap_remove(index));
            } else {
                index += 1;
            }
        }
        [low, high]
    };
    let smaller = |halves: &[Vec<usize>; 2]| halves[0].len().min(halves[1].len());
    let longer = usize::from(bounds.size().x < bounds.size().y);
    let mut halves = deal(list, longer);
    if smaller(&halves) < FAIR_SHARE {
        let all = halves.concat();
        let other = deal(all.clone(), 1 - longer);
        halves = match (smaller(&halves), smaller(&other)) {
            (0, 0) => [all, Vec::new()],
            (same, across) if across > same => other,
            _ => deal(all, longer),
        };
    }
    if let Some(empty) = halves.iter().position(Vec::is_empty) {
        let first = halves[1 - empty].swap_remove(0);
        halves[empty].push(first);
    }
    halves
}
