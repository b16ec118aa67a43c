//! SplitMix64, and the values that rules tend to get wrong.

const SMALL: &[i64] = &[0, 0, 1, 1, -1, 2, 2, 3, 4, 5, 8, -2, -7];
const EXTREME: &[i64] = &[i64::MIN, i64::MIN + 1, i64::MAX, 1 << 62, 1 << 32, 1 << 31, -(1 << 31), 255, 128, 64, 32];

pub struct Random {
    seed: u64,
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        Random { seed, state: seed }
    }

    pub fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound.max(1) as u64) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        least + self.below((most - least + 1).max(1) as usize) as i64
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Picks among the same few items throughout a program, so that they meet each other in chains.
    pub fn favourite<T: Clone>(&mut self, items: &[T]) -> T {
        let rank = self.below(3) as u64;
        Random::new(self.seed ^ ((items.len() as u64) << 8) ^ rank).pick(items)
    }

    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        (1..count).for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }

    pub fn awkward(&mut self) -> i64 {
        let pool = if self.one_in(5) { EXTREME } else { SMALL };
        self.pick(pool)
    }

    /// Mostly `usual`.
    pub fn nearly(&mut self, usual: i64) -> i64 {
        if self.one_in(14) { self.awkward() } else { usual }
    }

    pub fn size(&mut self) -> i64 {
        self.pick(&[0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 6])
    }
}
