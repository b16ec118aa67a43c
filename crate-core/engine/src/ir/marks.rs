//! A set of small indices that is cleared in constant time.

/// A pass may run on each of thousands of functions. Reusing this set saves clearing a table of all ops each time.
pub struct Marks {
    /// The round in which each number was last inserted.
    rounds: Vec<u32>,
    round: u32,
}

impl Default for Marks {
    fn default() -> Marks {
        Marks { rounds: Vec::new(), round: 1 }
    }
}

impl Marks {
    pub fn clear(&mut self) {
        self.round += 1;
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        index < self.rounds.len() && self.rounds[index] == self.round
    }

    /// Says whether it is new.
    pub fn insert(&mut self, index: usize) -> bool {
        if index >= self.rounds.len() {
            self.rounds.resize(index + 1024, 0);
        }
        std::mem::replace(&mut self.rounds[index], self.round) != self.round
    }
}
