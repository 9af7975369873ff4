use rustc_hash::FxHashMap;

use super::grain::Key;

/// Keys in each of the two generations that are kept.
const GENERATION: usize = 200_000;

/// The states that have been gone on from lately. A search moves on through its level, so forgetting the oldest
/// bounds its memory and seldom costs anything.
#[derive(Debug, Default)]
pub struct Seen {
    young: FxHashMap<(u32, Key), u32>,
    old: FxHashMap<(u32, Key), u32>,
}

impl Seen {
    /// Whether a state is the first with its key in its `group`, or cheaper than that by more than `margin`.
    pub fn admits(&mut self, group: u32, key: Key, cost: u32, margin: u32) -> bool {
        let key = (group, key);
        let known = self.young.get(&key).or_else(|| self.old.get(&key));
        if known.is_some_and(|&known| known <= cost.saturating_add(margin)) {
            return false;
        }
        if self.young.len() == GENERATION {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
        }
        self.young.insert(key, cost);
        true
    }
}
