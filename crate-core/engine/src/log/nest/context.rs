//! A function's dump in its context: among the globals, callees and callers of the last module dump, each as the log
//! last showed it. The rest of the module is left out, or a log of many functions would take quadratic time to read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::siblings::Siblings;
use super::{Nest, Placement, Replacement};
use crate::log::outline::{Extent, Unit, tokens};
use crate::log::{Excerpt, Log, input};
use crate::order;
use crate::problem::Span;

/// The contexts of all dumps together get this much text for callers, and so many times the log's own.
const CALLER_BYTES: usize = 16 << 20;
const CALLER_FACTOR: usize = 4;

/// What to do with a dump.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The next dump of its op follows the one before it.
    Skipped,
    /// It is only the latest sight of its op.
    Noted,
    Wanted,
}

/// The states on either side of a dump.
pub struct Sides {
    pub before: Excerpt,
    pub after: Excerpt,
}

pub struct Sight {
    /// The dump's own op.
    pub alone: Sides,
    /// `None` if the op has nothing to do with the rest of what the log has shown.
    pub in_context: Option<Sides>,
}

/// The ops directly in a module, and which of them mention which.
#[derive(Default)]
struct Members<'a> {
    all: Vec<Member<'a>>,
    definers: FxHashMap<&'a str, Vec<usize>>,
    users: FxHashMap<&'a str, Vec<usize>>,
}

struct Member<'a> {
    span: Span,
    name: &'a str,
    /// The symbols in any sight of it so far.
    mentions: FxHashSet<&'a str>,
}

/// Where an op stands in the nearest module around it.
struct Site {
    module: usize,
    /// Of the op, or of the unit around it, in the module's own text.
    slot: Span,
}

/// One for each dump. It is `None` if the dump is not wanted, or the log has not shown its op before.
pub fn sights(text: &str, log: &Log, roles: &[Role]) -> Vec<Option<Sight>> {
    let wanted = roles.iter().filter(|&&role| role == Role::Wanted).count();
    let allowance = (CALLER_BYTES + text.len().saturating_mul(CALLER_FACTOR)) / wanted.max(1);
    let mut nest = Nest::new(text, log);
    let mut modules = FxHashMap::<usize, Members>::default();
    let mut siblings = Siblings::new(text, log);
    let mut sight = |index: usize, role: Role| {
        if role == Role::Skipped {
            return None;
        }
        let Placement { earlier, replacement } = nest.add_dump(index);
        let extent = &log.dumps[index].extent;
        siblings.note(extent);
        let mut in_context = None;
        let sited = replacement.map(|replacement| (replacement, nest.site_of(replacement.old)));
        let is_in_module = matches!(sited, Some((_, Some(_))));
        match sited {
            Some((replacement, Some(site))) => {
                let members = modules.entry(site.module).or_insert_with(|| nest.members(site.module));
                let allowance = if role == Role::Wanted { Some(allowance) } else { None };
                in_context = nest.replace_in_context(replacement, &site, members, allowance);
            }
            Some((replacement, None)) => {
                modules.remove(&replacement.old);
                nest.replace(replacement);
            }
            None => {}
        }
        let alone = Sides { before: earlier?, after: Excerpt::of(extent.whole) };
        if role != Role::Wanted {
            return None;
        }
        if !is_in_module {
            in_context = siblings.around(extent, &alone, allowance);
        }
        Some(Sight { alone, in_context })
    };
    roles.iter().enumerate().map(|(index, &role)| sight(index, role)).collect()
}

pub(super) fn symbols(text: &str) -> impl Iterator<Item = &str> {
    let spellings = memchr::memchr_iter(b'@', text.as_bytes()).filter_map(|at| tokens(&text[at..]).next());
    spellings.map(|(_, spelling)| spelling.trim_start_matches('@').trim_matches('"'))
}

impl<'a> Members<'a> {
    fn add_mentions(&mut self, member: usize, text: &'a str) {
        for name in symbols(text) {
            if self.all[member].mentions.insert(name) {
                self.users.entry(name).or_default().push(member);
            }
        }
    }

    /// These members, and all that `next` leads to from them, in the order of the text.
    fn closure(&self, start: &[usize], next: &dyn Fn(&Member) -> Vec<usize>) -> Vec<usize> {
        let mut seen: FxHashSet<usize> = start.iter().copied().collect();
        let mut pending = start.to_vec();
        while let Some(member) = pending.pop() {
            pending.extend(next(&self.all[member]).into_iter().filter(|&other| seen.insert(other)));
        }
        let mut found = Vec::from_iter(seen);
        order::sort(&mut found);
        found
    }

    /// What it takes to run a member, and to run its callers too if that is no more text than `allowance`.
    fn needed_by(&self, member: usize, allowance: usize) -> Vec<usize> {
        let users = |member: &Member| self.users.get(member.name).cloned().unwrap_or_default();
        let used = |member: &Member| {
            member.mentions.iter().filter_map(|&name| self.definers.get(name)).flatten().copied().collect()
        };
        let with_callers = self.closure(&self.closure(&[member], &users), &used);
        let bytes: usize = with_callers.iter().map(|&member| self.all[member].span.range().len()).sum();
        if bytes <= allowance { with_callers } else { self.closure(&[member], &used) }
    }
}

impl<'a> Nest<'a> {
    fn site_of(&self, node: usize) -> Option<Site> {
        let mut holder = self.nodes[node].holder?;
        while !self.nodes[holder.node].is_module {
            holder = self.nodes[holder.node].holder?;
        }
        Some(Site { module: holder.node, slot: self.nodes[holder.node].slots[holder.slot].span })
    }

    fn members(&self, module: usize) -> Members<'a> {
        let mut members = Members::default();
        let extent = Extent { whole: self.nodes[module].span, ..Extent::default() };
        for (index, Unit { key, span, .. }) in input::units(self.text, &extent).into_iter().enumerate() {
            let own = &self.text[span.range()];
            let name = match own.find(&key.symbol) {
                Some(at) if !key.symbol.is_empty() => &own[at..at + key.symbol.len()],
                // A global has other things before its symbol.
                _ => symbols(own.lines().next().unwrap_or_default()).next().unwrap_or_default(),
            };
            members.all.push(Member { span, name, mentions: FxHashSet::default() });
            members.definers.entry(name).or_default().push(index);
            let mut latest = Excerpt::default();
            self.fill_member(module, span, &mut latest);
            for part in latest.spans() {
                members.add_mentions(index, &self.text[part.range()]);
            }
        }
        members
    }

    fn fill_member(&self, module: usize, member: Span, excerpt: &mut Excerpt) {
        let slots = &self.nodes[module].slots;
        let slots = &slots[slots.partition_point(|slot| slot.span.start < member.start)..];
        self.fill(member, &slots[..slots.partition_point(|slot| slot.span.end <= member.end)], excerpt);
    }

    /// Gives the context on either side of the replacement, if there is an allowance for it.
    fn replace_in_context(
        &mut self,
        replacement: Replacement,
        site: &Site,
        members: &mut Members<'a>,
        allowance: Option<usize>,
    ) -> Option<Sides> {
        let mut needed = Vec::new();
        let Extent { whole, op, key, .. } = self.extent_of(self.nodes[replacement.new].dump).clone();
        let position = members.all.partition_point(|member| member.span.end <= site.slot.start);
        if let Some(member) = members.all.get(position) {
            // An op from inside a function has names that fit no other sight of that function.
            let is_whole_op = member.span == site.slot || !key.symbol.is_empty() || key.is_module();
            members.add_mentions(position, &self.text[op.range()]);
            // Aliases and resources of its own cannot stand inside a module.
            if let Some(allowance) = allowance
                && is_whole_op
                && whole == op
            {
                needed = members.needed_by(position, allowance);
            }
        }
        let has_resources = |member: &usize| self.may_use_resources(site.module, members.all[*member].span);
        let uses_resources = needed.iter().any(has_resources) || self.may_use_resources(site.module, op);
        if needed.len() < 2 && !uses_resources || needed.is_empty() {
            self.replace(replacement);
            return None;
        }
        let mut before = self.part_of_module(site.module, members, &needed);
        self.replace(replacement);
        let mut after = self.part_of_module(site.module, members, &needed);
        if uses_resources && let Some(resources) = self.resources(site.module) {
            before.push(resources);
            after.push(resources);
        }
        Some(Sides { before, after })
    }

    /// The section below a module that holds the data of its resources.
    fn resources(&self, module: usize) -> Option<Span> {
        let Extent { whole, op, .. } = self.extent_of(self.nodes[module].dump);
        let start = op.end as usize + self.text[op.end as usize..whole.end as usize].find("{-#")?;
        Some(Span::new(start, whole.end as usize))
    }

    fn may_use_resources(&self, module: usize, user: Span) -> bool {
        self.text[user.range()].contains("dense_resource<") && self.resources(module).is_some()
    }

    fn part_of_module(&mut self, module: usize, members: &Members, kept: &[usize]) -> Excerpt {
        let span = self.nodes[module].span;
        let head = Span { end: members.all[0].span.start, ..span };
        let tail = Span { start: members.all[members.all.len() - 1].span.end, ..span };
        let kept: Vec<_> = kept.iter().map(|&member| members.all[member].span).collect();
        let mut excerpt = Excerpt::default();
        for line in self.needed_aliases(self.nodes[module].dump, [&kept[..], &[head, tail]].concat()) {
            excerpt.push(line);
        }
        excerpt.push(head);
        for member in kept {
            self.fill_member(module, member, &mut excerpt);
        }
        excerpt.push(tail);
        excerpt
    }
}
