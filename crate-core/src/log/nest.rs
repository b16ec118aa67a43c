//! What each dump is to be compared with. A function's dump follows the last sight of that function, alone or in its
//! module; a module's dump follows the last one, with all that its functions' dumps have shown since.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::outline::{Extent, Unit, alias, tokens, units};
use super::{Dump, Excerpt, Key, Log, When, input, lines};
use crate::problem::Span;
use crate::registry;
use crate::syntax::TokenKind;

/// Among ops that have the same name and symbol, this many are told apart by their lines.
const MOST_RIVALS: usize = 8;

/// A dump's op, or a unit in it.
struct Node<'a> {
    /// `None` in the input.
    dump: Option<usize>,
    span: Span,
    /// The first symbol inside it, which tells one inner module or initializer from another.
    hint: &'a str,
    /// Where each unit directly in it stands, with the latest sight of that unit.
    slots: Vec<(Span, usize)>,
    /// The node and the slot that hold it.
    holder: Option<(usize, usize)>,
    is_latest: bool,
}

#[derive(Default)]
struct Nest<'a> {
    text: &'a str,
    dumps: &'a [Dump],
    input: Extent,
    nodes: Vec<Node<'a>>,
    by_key: FxHashMap<Key, Vec<usize>>,
    /// The nodes that were dumped alone, and are in no module so far.
    orphans: Vec<usize>,
    /// The lines that define the aliases of one dump.
    aliases: Option<(Option<usize>, FxHashMap<&'a str, Span>)>,
}

/// For each dump in turn; `None` where the log has not shown its op before.
pub fn earlier_states<'a>(text: &'a str, log: &'a Log) -> impl Iterator<Item = Option<Excerpt>> {
    let dumps = &log.dumps[..];
    let names: FxHashSet<_> = dumps.iter().map(|dump| &*dump.extent.key.name).collect();
    let mut nest = Nest { text, dumps, ..Nest::default() };
    if let Some(input) = log.input {
        nest.start_from(input);
    }
    dumps.iter().enumerate().map(move |(index, dump)| match dump.header.when {
        When::Note => None,
        When::Version => Some(Excerpt::of(dumps[index.checked_sub(1)?].extent.whole)),
        _ if dump.extent.key.name.is_empty() => None,
        _ if dump.header.is_whole_file => Some(Excerpt::of(dumps[index.checked_sub(1)?].extent.whole)),
        _ => nest.place(index, units(text, dump.extent.op, &names)),
    })
}

impl<'a> Nest<'a> {
    /// The input is the first sight of the module, and of each op in it.
    fn start_from(&mut self, input: Span) {
        self.input = input::of_file(self.text, input);
        let key = if self.input.key.is_module() { self.input.key.clone() } else { Key::new(registry::ROOT.name, "") };
        let root = self.add(None, key, self.input.op, None);
        for Unit { key, span, .. } in input::units(self.text, &self.input) {
            self.add(None, key, span, Some(root));
        }
    }

    /// Whether the pipeline's first pass runs again, on a module that has nothing to do with the one before.
    fn is_other_input(&self, index: usize) -> bool {
        let (first, dump) = (&self.dumps[0], &self.dumps[index]);
        let is_first_pass = first.header.pass == dump.header.pass && first.header.when == dump.header.when;
        let is_new = |previous: &Dump| !self.text[previous.extent.op.range()].contains(self.hint(dump.extent.op));
        let previous = self.dumps[..index].last().filter(|previous| previous.extent.key.is_module());
        is_first_pass && dump.extent.key.is_module() && previous.is_some_and(|it| !it.extent.is_cut_off && is_new(it))
    }

    fn place(&mut self, index: usize, units: Vec<Unit>) -> Option<Excerpt> {
        let Dump { header, extent, starts_over, .. } = &self.dumps[index];
        if *starts_over || self.is_other_input(index) {
            (self.by_key, self.orphans) = Default::default();
        }
        let target =
            self.latest(&extent.key, extent.op, &|node| node.holder.is_none() || extent.whole.start == extent.op.start);
        let earlier = match target {
            Some(target) => Some(self.with_aliases(target)),
            None => self.with_orphans(index, &units),
        };
        if extent.is_cut_off || header.is_mid_conversion {
            return earlier;
        }
        let root = self.add(Some(index), extent.key.clone(), extent.op, None);
        for Unit { key, span, parent } in units {
            self.add(Some(index), key, span, Some(parent.map_or(root, |parent| root + 1 + parent)));
        }
        match target.and_then(|target| self.nodes[target].holder) {
            Some((holder, slot)) => {
                (self.nodes[holder].slots[slot].1, self.nodes[root].holder) = (root, Some((holder, slot)));
            }
            None => self.orphans.push(root),
        }
        target.into_iter().for_each(|target| self.retire(target));
        earlier
    }

    fn hint(&self, span: Span) -> &'a str {
        let inner = self.text[span.range()].split_once('\n').unwrap_or_default().1;
        let symbol = inner.find('@').and_then(|at| tokens(&inner[at..]).next());
        symbol.map_or("", |symbol| symbol.1)
    }

    fn add(&mut self, dump: Option<usize>, key: Key, span: Span, parent: Option<usize>) -> usize {
        let id = self.nodes.len();
        let holder = parent.map(|parent| {
            self.nodes[parent].slots.push((span, id));
            (parent, self.nodes[parent].slots.len() - 1)
        });
        self.nodes.push(Node { dump, span, hint: self.hint(span), slots: Vec::new(), holder, is_latest: true });
        self.by_key.entry(key).or_default().push(id);
        id
    }

    fn retire(&mut self, node: usize) {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            self.nodes[node].is_latest = false;
            pending.extend(std::mem::take(&mut self.nodes[node].slots).into_iter().map(|slot| slot.1));
        }
    }

    /// The node that the op at `span` is a later state of. Those that `is_likely` go first.
    fn latest(&mut self, key: &Key, span: Span, is_likely: &dyn Fn(&Node) -> bool) -> Option<usize> {
        let hint = self.hint(span);
        let (nodes, known) = (&self.nodes, self.by_key.get_mut(key)?);
        known.retain(|&node| nodes[node].is_latest);
        let rank = |node: &usize| (is_likely(&nodes[*node]), nodes[*node].hint == hint);
        let best = known.iter().map(rank).max()?;
        let rivals: Vec<_> = known.iter().copied().filter(|node| rank(node) == best).take(MOST_RIVALS).collect();
        let is_certain = best.1 || key.is_module() || !key.symbol.is_empty();
        if let ([only], true) = (&rivals[..], is_certain) {
            return Some(*only);
        }
        let own = self.line_shapes(span);
        let likeness = |node: usize| {
            let other = self.line_shapes(self.nodes[node].span);
            own.intersection(&other).count() as u64 * 1000 / own.union(&other).count().max(1) as u64
        };
        // Of equals, the one that has waited longest is next.
        let (likeness, node) = rivals.into_iter().map(|node| (likeness(node), node)).rev().max_by_key(|it| it.0)?;
        (is_certain || self.nodes[node].holder.is_some() || likeness > 500).then_some(node)
    }

    fn line_shapes(&self, span: Span) -> FxHashSet<u64> {
        lines(self.text, span).map(|line| FxBuildHasher.hash_one(super::without_names(line.1))).collect()
    }

    /// Adds a stretch of text, with the latest sight of each of its units in that unit's place.
    fn fill(&self, span: Span, slots: &[(Span, usize)], excerpt: &mut Excerpt) {
        let mut pending = vec![(span, slots)];
        while let Some((rest, slots)) = pending.pop() {
            let Some((&(slot, node), later)) = slots.split_first() else {
                excerpt.push(rest);
                continue;
            };
            excerpt.push(Span { start: rest.start, end: slot.start });
            pending.push((Span { start: slot.end, end: rest.end }, later));
            pending.push((self.nodes[node].span, &self.nodes[node].slots));
        }
    }

    /// A unit takes only the aliases that it needs, as a module may have one for each of its locations.
    fn with_aliases(&mut self, node: usize) -> Excerpt {
        let (Node { dump, span, .. }, mut excerpt) = (&self.nodes[node], Excerpt::default());
        let (text, dump, span) = (self.text, *dump, *span);
        let extent = dump.map_or(&self.input, |dump| &self.dumps[dump].extent);
        if span == extent.op {
            self.fill(extent.whole, &self.nodes[node].slots, &mut excerpt);
            return excerpt;
        }
        self.aliases.take_if(|aliases| aliases.0 != dump);
        // A person may define an alias between two functions.
        let above = if dump.is_some() { extent.op.start } else { extent.op.end };
        let around = [Span { end: above, ..extent.whole }, Span { start: extent.op.end, ..extent.whole }];
        let definitions = around.into_iter().flat_map(|part| lines(text, part));
        let definitions = definitions.filter_map(|(span, line)| Some((alias(line)?, span)));
        let aliases = &self.aliases.get_or_insert_with(|| (dump, definitions.collect())).1;
        let (mut needed, mut pending) = (FxHashSet::default(), Vec::from_iter((!aliases.is_empty()).then_some(span)));
        while let Some(user) = pending.pop() {
            let names = tokens(&text[user.range()]).filter(|it| matches!(it.0, TokenKind::Hash | TokenKind::Bang));
            pending.extend(names.filter_map(|name| aliases.get(name.1)).filter(|&&line| needed.insert(line)));
        }
        let mut needed = Vec::from_iter(needed);
        crate::order::sort(&mut needed);
        needed.into_iter().for_each(|line| excerpt.push(line));
        self.fill(span, &self.nodes[node].slots, &mut excerpt);
        excerpt
    }

    /// The first dump of a module, with the functions that were dumped before it in their earlier states.
    fn with_orphans(&mut self, index: usize, units: &[Unit]) -> Option<Excerpt> {
        let (extent, mut slots) = (&self.dumps[index].extent, Vec::<(Span, usize)>::new());
        for Unit { key, span, .. } in units {
            if slots.last().is_none_or(|last| last.0.end <= span.start)
                && let Some(node) = self.latest(key, *span, &|node| node.holder.is_none())
                && self.nodes[node].holder.is_none()
            {
                self.nodes[node].is_latest = false;
                slots.push((*span, node));
            }
        }
        if extent.key.is_module() && !extent.is_cut_off {
            let end = lines(self.text, extent.op).last()?.0.start;
            let erased = std::mem::take(&mut self.orphans).into_iter().filter(|&node| self.nodes[node].is_latest);
            slots.extend(erased.map(|node| (Span { start: end, end }, node)));
        }
        let mut excerpt = Excerpt::default();
        self.fill(extent.whole, &slots, &mut excerpt);
        slots.iter().for_each(|slot| self.retire(slot.1));
        (!slots.is_empty()).then_some(excerpt)
    }
}
