//! Which blocks of a function dominate which, by the iterative method of Cooper, Harvey and Kennedy.

pub struct Dominance {
    /// Each block's place in postorder. Unreachable blocks have none.
    places: Vec<Option<usize>>,
    /// By place, the place of the immediate dominator, which is always the greater. The entry names itself.
    parents: Vec<Option<usize>>,
}

impl Dominance {
    /// Block 0 is the entry.
    pub fn new(successors: &[Vec<usize>]) -> Self {
        let order = postorder(successors);
        let mut places = vec![None; successors.len()];
        for (place, &block) in order.iter().enumerate() {
            places[block] = Some(place);
        }
        let mut predecessors = vec![Vec::new(); order.len()];
        for (place, &block) in order.iter().enumerate() {
            successors[block].iter().filter_map(|&next| places[next]).for_each(|next| predecessors[next].push(place));
        }
        let mut this = Self { places, parents: vec![None; order.len()] };
        let Some(entry) = order.len().checked_sub(1) else { return this };
        this.parents[entry] = Some(entry);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for place in (0..entry).rev() {
                let known = predecessors[place].iter().copied().filter(|&other| this.parents[other].is_some());
                let parent = known.reduce(|left, right| this.common(left, right));
                changed |= std::mem::replace(&mut this.parents[place], parent) != parent;
            }
        }
        this
    }

    /// The nearest dominator that two places share.
    fn common(&self, mut low: usize, mut high: usize) -> usize {
        while low != high {
            (low, high) = (low.min(high), low.max(high));
            low = self.parents[low].unwrap_or(high);
        }
        low
    }

    /// Everything dominates a block that is never reached.
    pub fn dominates(&self, block: usize, other: usize) -> bool {
        self.places[other]
            .is_none_or(|other| self.places[block].is_some_and(|block| self.common(block, other) == block))
    }
}

fn postorder(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; successors.len()]);
    let mut path: Vec<_> = successors.first().map(|next| (0, next.iter())).into_iter().collect();
    while let Some((block, rest)) = path.last_mut() {
        seen[*block] = true;
        match rest.find(|&&next| !seen[next]) {
            Some(&next) => path.push((next, successors[next].iter())),
            None => order.extend(path.pop().map(|(block, _)| block)),
        }
    }
    order
}
