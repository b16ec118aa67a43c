//! What each dump is to be compared with. A function's dump follows the last sight of that function, alone or in its
//! module; a module's dump follows the last one, with all that its functions' dumps have shown since.

mod context;
mod siblings;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::context::{Role, Sides, Sight, sights};
use super::outline::{Extent, Unit, alias, tokens, units};
use super::{Dump, Excerpt, Key, Log, When, input, lines};
use crate::define::MODULE;
use crate::problem::Span;
use crate::syntax::TokenKind;

/// Among ops that have the same name and symbol, this many are told apart by their lines.
const MOST_RIVALS: usize = 8;

/// Two ops that nothing else ties together are one if they share more than this many of a thousand lines.
const ALIKE_PER_MILLE: u64 = 500;

/// One sight of an op: a dump's own op, or a unit in it.
struct Node<'a> {
    /// It is `None` for an op of the input.
    dump: Option<usize>,
    span: Span,
    /// The first symbol inside it, which tells one inner module or initializer from another.
    hint: &'a str,
    /// One for each unit directly in it.
    slots: Vec<Slot>,
    holder: Option<Holder>,
    is_latest: bool,
    is_module: bool,
}

/// Where a unit stands in the op around it.
#[derive(Clone, Copy)]
struct Slot {
    span: Span,
    /// The latest sight of the unit, which may be in a later dump.
    node: usize,
}

/// The node that holds another, and in which of its slots.
#[derive(Clone, Copy)]
struct Holder {
    node: usize,
    slot: usize,
}

/// The lines that define the aliases of one dump, or of the input.
struct Aliases<'a> {
    dump: Option<usize>,
    lines: FxHashMap<&'a str, Span>,
}

/// What came of adding a dump.
struct Placement {
    earlier: Option<Excerpt>,
    /// It is yet to be made, so that the module around can be read both before and after it.
    replacement: Option<Replacement>,
}

/// Two sights of one op.
#[derive(Clone, Copy)]
struct Replacement {
    old: usize,
    new: usize,
}

#[derive(Default)]
struct Nest<'a> {
    text: &'a str,
    dumps: &'a [Dump],
    /// Of the ops that are dumped.
    names: FxHashSet<&'a str>,
    input: Extent,
    nodes: Vec<Node<'a>>,
    by_key: FxHashMap<Key, Vec<usize>>,
    /// The nodes that were dumped alone, and are in no module so far.
    orphans: Vec<usize>,
    /// They are kept, as the functions of one module ask for them in turn.
    aliases: Option<Aliases<'a>>,
}

/// The earlier state of each dump in turn. It is `None` where the log has not shown its op before.
pub fn earlier_states<'a>(text: &'a str, log: &'a Log) -> impl Iterator<Item = Option<Excerpt>> {
    let mut nest = Nest::new(text, log);
    (0..log.dumps.len()).map(move |index| {
        let Placement { earlier, replacement } = nest.add_dump(index);
        if let Some(replacement) = replacement {
            nest.replace(replacement);
        }
        earlier
    })
}

/// The outermost module as it is at a dump: its last sight, with what the dumps of its functions have shown since.
pub fn module_at(text: &str, log: &Log, index: usize) -> Option<Excerpt> {
    let mut nest = Nest::new(text, log);
    for earlier in 0..=index {
        if let Some(replacement) = nest.add_dump(earlier).replacement {
            nest.replace(replacement);
        }
    }
    let module = nest.nodes.iter().rposition(|node| node.is_latest && node.is_module && node.holder.is_none())?;
    Some(nest.with_aliases(module))
}

impl<'a> Nest<'a> {
    fn new(text: &'a str, log: &'a Log) -> Nest<'a> {
        let names = log.dumps.iter().map(|dump| &*dump.extent.key.name).collect();
        let mut nest = Nest { text, dumps: &log.dumps, names, ..Nest::default() };
        if let Some(input) = log.input {
            nest.start_from(input);
        }
        nest
    }

    fn add_dump(&mut self, index: usize) -> Placement {
        let Dump { header, extent, .. } = &self.dumps[index];
        let previous = || Some(Excerpt::of(self.dumps[index.checked_sub(1)?].extent.whole));
        let earlier = match header.when {
            When::Note => None,
            When::Version => previous(),
            _ if extent.key.name.is_empty() => None,
            _ if header.is_whole_file => previous(),
            _ => return self.place(index, units(self.text, extent.op, &self.names)),
        };
        Placement { earlier, replacement: None }
    }

    /// The input is the first sight of the module, and of each op in it.
    fn start_from(&mut self, input: Span) {
        self.input = input::of_file(self.text, input);
        let key = if self.input.key.is_module() { self.input.key.clone() } else { Key::new(MODULE.name, "") };
        let root = self.add(None, key, self.input.op, None);
        for Unit { key, span, .. } in input::units(self.text, &self.input) {
            self.add(None, key, span, Some(root));
        }
    }

    /// Whether the pipeline's first pass runs again, on a module that has nothing to do with the one before.
    fn is_other_input(&self, index: usize) -> bool {
        let first = &self.dumps[0].header;
        let Dump { header, extent, .. } = &self.dumps[index];
        let is_first_pass = first.pass == header.pass && first.when == header.when;
        if !is_first_pass || !extent.key.is_module() {
            return false;
        }
        let Some(Dump { extent: previous, .. }) = self.dumps[..index].last() else { return false };
        previous.key.is_module()
            && !previous.is_cut_off
            && !self.text[previous.op.range()].contains(self.hint(extent.op))
    }

    /// Adds a dump as a sight of its op, and finds the state before it.
    fn place(&mut self, index: usize, units: Vec<Unit>) -> Placement {
        let Dump { header, extent, starts_over, .. } = &self.dumps[index];
        if *starts_over || self.is_other_input(index) {
            self.by_key = FxHashMap::default();
            self.orphans = Vec::new();
        }
        // MLIR prints aliases only with an op that has no parent, so a dump with aliases is hardly of a nested op.
        let has_aliases = extent.whole.start != extent.op.start;
        let target = self.latest(&extent.key, extent.op, &|node| node.holder.is_none() || !has_aliases);
        let earlier = match target {
            Some(target) => Some(self.with_aliases(target)),
            None => self.with_orphans(index, &units),
        };
        if extent.is_cut_off || header.is_mid_conversion {
            return Placement { earlier, replacement: None };
        }
        let root = self.add(Some(index), extent.key.clone(), extent.op, None);
        for Unit { key, span, parent } in units {
            self.add(Some(index), key, span, Some(parent.map_or(root, |parent| root + 1 + parent)));
        }
        if target.is_none_or(|target| self.nodes[target].holder.is_none()) {
            self.orphans.push(root);
        }
        Placement { earlier, replacement: target.map(|old| Replacement { old, new: root }) }
    }

    fn replace(&mut self, Replacement { old, new }: Replacement) {
        if let Some(holder) = self.nodes[old].holder {
            self.nodes[holder.node].slots[holder.slot].node = new;
            self.nodes[new].holder = Some(holder);
        }
        self.retire(old);
    }

    fn hint(&self, span: Span) -> &'a str {
        let (_, inner) = self.text[span.range()].split_once('\n').unwrap_or_default();
        let symbol = inner.find('@').and_then(|at| tokens(&inner[at..]).next());
        symbol.map_or("", |(_, spelling)| spelling)
    }

    fn add(&mut self, dump: Option<usize>, key: Key, span: Span, parent: Option<usize>) -> usize {
        let id = self.nodes.len();
        let holder = parent.map(|parent| {
            self.nodes[parent].slots.push(Slot { span, node: id });
            Holder { node: parent, slot: self.nodes[parent].slots.len() - 1 }
        });
        let hint = self.hint(span);
        let is_module = key.is_module();
        self.nodes.push(Node { dump, span, hint, slots: Vec::new(), holder, is_latest: true, is_module });
        self.by_key.entry(key).or_default().push(id);
        id
    }

    /// A later sight has taken the place of this node, and of all in it.
    fn retire(&mut self, node: usize) {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            self.nodes[node].is_latest = false;
            pending.extend(std::mem::take(&mut self.nodes[node].slots).into_iter().map(|slot| slot.node));
        }
    }

    /// The node that the op at `span` is a later state of. Those that `is_likely` go first.
    fn latest(&mut self, key: &Key, span: Span, is_likely: &dyn Fn(&Node) -> bool) -> Option<usize> {
        let hint = self.hint(span);
        let nodes = &self.nodes;
        let known = self.by_key.get_mut(key)?;
        known.retain(|&node| nodes[node].is_latest);
        let rank = |node: &usize| (is_likely(&nodes[*node]), nodes[*node].hint == hint);
        let best = known.iter().map(rank).max()?;
        let rivals: Vec<_> = known.iter().copied().filter(|node| rank(node) == best).take(MOST_RIVALS).collect();
        let (_, has_same_hint) = best;
        let is_certain = has_same_hint || key.is_module() || !key.symbol.is_empty();
        if is_certain && let [only] = rivals[..] {
            return Some(only);
        }
        let shapes = self.line_shapes(span);
        let likeness = |node: usize| {
            let other = self.line_shapes(self.nodes[node].span);
            shapes.intersection(&other).count() as u64 * 1000 / shapes.union(&other).count().max(1) as u64
        };
        // Of equals, the one that has waited longest is next.
        let scored = rivals.into_iter().rev().map(|node| (likeness(node), node));
        let (likeness, node) = scored.max_by_key(|&(likeness, _)| likeness)?;
        let is_same_op = is_certain || self.nodes[node].holder.is_some() || likeness > ALIKE_PER_MILLE;
        if is_same_op { Some(node) } else { None }
    }

    fn line_shapes(&self, span: Span) -> FxHashSet<u64> {
        lines(self.text, span).map(|line| FxBuildHasher.hash_one(super::without_names(line.text))).collect()
    }

    /// Adds a stretch of text, with the latest sight of each of its units in that unit's place.
    fn fill(&self, span: Span, slots: &[Slot], excerpt: &mut Excerpt) {
        let mut pending = vec![(span, slots)];
        while let Some((rest, slots)) = pending.pop() {
            let Some((&Slot { span: slot, node }, later)) = slots.split_first() else {
                excerpt.push(rest);
                continue;
            };
            excerpt.push(Span { start: rest.start, end: slot.start });
            pending.push((Span { start: slot.end, end: rest.end }, later));
            pending.push((self.nodes[node].span, &self.nodes[node].slots));
        }
    }

    /// A node's text. A unit takes only the aliases that it needs, as a module may have one for each of its locations.
    fn with_aliases(&mut self, node: usize) -> Excerpt {
        let Node { dump, span, .. } = self.nodes[node];
        let mut excerpt = Excerpt::default();
        let extent = self.extent_of(dump);
        if span == extent.op {
            self.fill(extent.whole, &self.nodes[node].slots, &mut excerpt);
            return excerpt;
        }
        for line in self.needed_aliases(dump, vec![span]) {
            excerpt.push(line);
        }
        self.fill(span, &self.nodes[node].slots, &mut excerpt);
        excerpt
    }

    fn extent_of(&self, dump: Option<usize>) -> &Extent {
        dump.map_or(&self.input, |dump| &self.dumps[dump].extent)
    }

    fn find_aliases(&self, dump: Option<usize>) -> Aliases<'a> {
        let extent = self.extent_of(dump);
        // A person may define an alias between two functions.
        let above = if dump.is_some() { extent.op.start } else { extent.op.end };
        let around = [Span { end: above, ..extent.whole }, Span { start: extent.op.end, ..extent.whole }];
        let all = around.into_iter().flat_map(|part| lines(self.text, part));
        Aliases { dump, lines: all.filter_map(|line| Some((alias(line.text)?, line.span))).collect() }
    }

    /// The lines that define the aliases in some units, and the aliases in those, in the order of the text.
    fn needed_aliases(&mut self, dump: Option<usize>, units: Vec<Span>) -> Vec<Span> {
        let aliases = match self.aliases.take() {
            Some(aliases) if aliases.dump == dump => aliases,
            _ => self.find_aliases(dump),
        };
        let aliases = self.aliases.insert(aliases);
        if aliases.lines.is_empty() {
            return Vec::new();
        }
        let mut needed = FxHashSet::default();
        let mut pending = units;
        while let Some(user) = pending.pop() {
            for (kind, name) in tokens(&self.text[user.range()]) {
                if matches!(kind, TokenKind::Hash | TokenKind::Bang)
                    && let Some(&line) = aliases.lines.get(name)
                    && needed.insert(line)
                {
                    pending.push(line);
                }
            }
        }
        let mut needed = Vec::from_iter(needed);
        crate::order::sort(&mut needed);
        needed
    }

    /// The first dump of a module, with the functions that were dumped before it in their earlier states.
    fn with_orphans(&mut self, index: usize, units: &[Unit]) -> Option<Excerpt> {
        let extent = &self.dumps[index].extent;
        let mut slots = Vec::<Slot>::new();
        for Unit { key, span, .. } in units {
            if slots.last().is_none_or(|last| last.span.end <= span.start)
                && let Some(node) = self.latest(key, *span, &|node| node.holder.is_none())
                && self.nodes[node].holder.is_none()
            {
                self.nodes[node].is_latest = false;
                slots.push(Slot { span: *span, node });
            }
        }
        if extent.key.is_module() && !extent.is_cut_off {
            // An orphan that the module lacks has been erased since. It is put before the closing brace.
            let end = lines(self.text, extent.op).last()?.span.start;
            let erased = std::mem::take(&mut self.orphans).into_iter().filter(|&node| self.nodes[node].is_latest);
            slots.extend(erased.map(|node| Slot { span: Span { start: end, end }, node }));
        }
        let mut excerpt = Excerpt::default();
        self.fill(extent.whole, &slots, &mut excerpt);
        for slot in &slots {
            self.retire(slot.node);
        }
        if slots.is_empty() { None } else { Some(excerpt) }
    }
}
