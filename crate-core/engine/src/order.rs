//! A stable sort whose code is there once. The standard one is compiled anew for each use, at 5 KB of wasm apiece.

use std::cmp::Ordering;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |first, second| key(first).cmp(&key(second)));
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = swaps(items.len(), &|first, second| compare(&items[first], &items[second]));
    for (place, from) in sources.into_iter().enumerate() {
        items.swap(place, from);
    }
}

/// For each place in turn, the index to swap it with. The list is empty if the items are in order already.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&first, &second| compare(first, second));
    for place in 0..length {
        // An item at an earlier place has been swapped away by now, so follow it to where it went.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_one_does() {
        for length in 0..200_usize {
            let mut ours: Vec<_> = (0..length).map(|index| ((index * index + length) % 13, index)).collect();
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
