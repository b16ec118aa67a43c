//! The way of one function through a log: each state in which it, or something that it uses, has changed.

use std::cell::OnceCell;
use std::rc::Rc;

use super::state::{Member, State};
use crate::eval::Order;
use crate::meaning::judging::Version;
use crate::meaning::made_up::Census;
use crate::problem::Span;
use crate::timeline::{Author, Gap};

pub struct Track {
    /// The function may be called from outside. Any other is first of all checked through its callers.
    pub is_entry: bool,
    pub stations: Vec<Station>,
}

/// The function in one state.
#[derive(Clone)]
pub struct Station {
    pub state: Rc<State>,
    /// Among the state's members.
    pub function: usize,
    pub obstacle: Option<Gap>,
    /// What led here from the station before. `None` at the first, and where the log does not show it.
    pub step: Option<Step>,
    /// The state is the IR after this step of the log.
    pub number: usize,
    pub census: OnceCell<Rc<Census>>,
}

#[derive(Clone, Copy)]
pub struct Step {
    /// The first step whose work shows here. It is an earlier one if dumps in between could not be read.
    pub since: usize,
    pub author: Author,
    /// The pass may have changed a private function to suit its callers.
    pub may_know_callers: bool,
    /// The function's own text changed, or a global that it names. Otherwise it was only something that it calls.
    pub is_own: bool,
    /// Of the function that changed.
    pub span: Span,
}

impl Station {
    pub fn new(state: &Rc<State>, function: usize, number: usize, step: Option<Step>) -> Station {
        Station {
            state: state.clone(),
            function,
            obstacle: state.obstacle(function),
            step,
            number,
            census: OnceCell::new(),
        }
    }

    pub fn member(&self) -> &Member {
        &self.state.members[self.function]
    }

    pub fn version(&self) -> Version<'_> {
        self.state.version(self.function)
    }

    pub fn census(&self) -> &Census {
        self.census.get_or_init(|| Rc::new(Census::of(self.version())))
    }
}

impl Track {
    fn steps_between(&self, from: usize, to: usize) -> impl Iterator<Item = Option<Step>> {
        self.stations[from + 1..=to].iter().map(|station| station.step)
    }

    /// Whether floats may have been regrouped on the way from one station to another.
    pub fn order_between(&self, from: usize, to: usize) -> Order {
        let is_exact = |step: Option<Step>| step.is_some_and(|step| step.author.is_exact());
        if self.steps_between(from, to).all(is_exact) { Order::Kept } else { Order::Free }
    }

    /// Why a difference between two stations is no break, if it is none.
    pub fn excuse_between(&self, from: usize, to: usize, difference: &str) -> Option<Gap> {
        self.steps_between(from, to).find_map(|step| match step {
            None | Some(Step { author: Author::Unnamed, .. }) => Some(Gap::UnnamedChange(difference.into())),
            Some(Step { may_know_callers: true, .. }) if !self.is_entry => Some(Gap::Uncalled),
            Some(_) => None,
        })
    }
}
