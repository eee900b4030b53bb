//! Tries a few plain inputs, and then changes the best of them one choice at a time.

use naga::Module;
use naga_case::Dispatch;
use naga_parity_load::Open;

use super::fill::{Dice, Fill};
use super::hints::{hints, literals};
use super::recipe::{Pantry, Recipe};
use super::trial::{FULL_FUEL, Trial};

/// The fuel of a whole search: about half a second.
const BUDGET: u64 = 2 * FULL_FUEL;
/// The fuel of one trial, unless the best inputs so far take more.
const TRIAL_FUEL: u64 = FULL_FUEL / 32;
/// A search ends after this many trials in a row that gain nothing, and as many again for each slot.
const PATIENCE: usize = 12;

const MOST_HINTS: usize = 256;

pub struct Climbed {
    pub dispatch: Dispatch,
    pub best: Trial,
    /// The trial that reached the most, if that is more than the best did.
    pub farthest: Option<Trial>,
}

struct Climb<'a, F> {
    pantry: Pantry<'a>,
    run: F,
    found: Climbed,
    /// The best recipe, or one that is as good, with its promise and its fuel if it ended.
    current: Option<(Recipe, f64, Option<u64>)>,
    spent: u64,
    stale: usize,
}

/// `run` judges inputs, given this much fuel. The seeded ones stay unless others are better.
pub fn climb(
    module: &Module,
    seeded: &Dispatch,
    open: &Open,
    run: impl Fn(&Dispatch, u64) -> Trial,
) -> Climbed {
    let best = run(seeded, if open.globals.is_empty() { FULL_FUEL } else { TRIAL_FUEL });
    let found = Climbed { dispatch: seeded.clone(), best, farthest: None };
    if found.best.is_final() || open.globals.is_empty() || found.best.cost > BUDGET / 8 {
        return found;
    }
    let pantry = Pantry::new(module, seeded, open);
    let mut climb = Climb { pantry, run, found, current: None, spent: 0, stale: 0 };
    let (ramp, few) = (Fill::Ramp(1.0), Fill::below(4));
    let starts = [
        (4, ramp, Fill::UNIT, 1024),
        (1, few, Fill::SIGNED, 4),
        (16, few, Fill::UNIT, 1024),
        (2, Fill::Bits, Fill::UNIT, 1024),
        (64, ramp, Fill::SIGNED, 4096),
        (0, Fill::Same(0.0), Fill::UNIT, 1024),
    ];
    let starts =
        starts.map(|(count, ints, floats, length)| climb.pantry.plain(count, ints, floats, length));
    starts.iter().for_each(|recipe| climb.attempt(recipe.clone(), TRIAL_FUEL));
    // Loops of a fixed length take what they take.
    if climb.found.best.ran_dry() || climb.current.as_ref().is_some_and(|it| it.2.is_none()) {
        let long = Recipe { length: 4096, ..starts[1].clone() };
        climb.attempt(starts[1].clone(), FULL_FUEL);
        climb.attempt(long, FULL_FUEL / 2);
    }

    for (global, offset, value) in hints(module).into_iter().take(MOST_HINTS) {
        let slot = climb.pantry.slot_at(module.global_variables[global].binding, offset);
        let is_input = open.globals.contains(&global) && climb.spent < BUDGET / 2;
        if let (Some(slot), Some((mut recipe, _, fuel)), true) =
            (slot, climb.current.clone(), is_input)
        {
            recipe.fills[slot] = Fill::Same(value);
            climb.attempt(recipe, fuel_after(fuel));
        }
    }

    climb.stale = 0;
    let (mut dice, literals) = (Dice(0), literals(module));
    let patience = PATIENCE * (1 + climb.pantry.slots.len().min(32));
    while climb.goes_on() && climb.stale < patience {
        let Some((mut recipe, _, fuel)) = climb.current.clone() else { break };
        for _ in 0..dice.pick(&[1, 1, 2, 3]) + climb.pantry.slots.len() / 16 {
            climb.change(&mut recipe, &mut dice, &literals, open);
        }
        climb.attempt(recipe, fuel_after(fuel));
    }
    let Climbed { dispatch, best, farthest } = climb.found;
    Climbed { dispatch, farthest: farthest.filter(|it| it.reached > best.reached), best }
}

/// The fuel for a change to inputs that took this much.
fn fuel_after(took: Option<u64>) -> u64 {
    took.map_or(TRIAL_FUEL, |it| (2 * it).clamp(TRIAL_FUEL, FULL_FUEL))
}

impl<F: Fn(&Dispatch, u64) -> Trial> Climb<'_, F> {
    fn goes_on(&self) -> bool {
        self.spent < BUDGET && !self.found.best.is_final()
    }

    fn attempt(&mut self, recipe: Recipe, fuel: u64) {
        self.stale += 1;
        if !self.goes_on()
            || self.current.as_ref().is_some_and(|it| it.0 == recipe && fuel < FULL_FUEL)
        {
            return;
        }
        let dispatch = self.pantry.cook(&recipe);
        let trial = (self.run)(&dispatch, fuel);
        self.spent += trial.cost;
        let (promise, took) = (trial.promise(), trial.error.is_none().then(|| trial.fuel()));
        // A step sideways may open the next one, but must not make every later trial dearer.
        let is_step = |&(_, before, fuel): &(_, f64, Option<u64>)| {
            promise > before || promise == before && took <= fuel.map(|it| it + it / 16)
        };
        if self.current.as_ref().is_none_or(is_step) {
            self.current = Some((recipe, promise, took));
        }
        let found = &mut self.found;
        let loser = if trial.score() > found.best.score() {
            (found.dispatch, self.stale) = (dispatch, 0);
            std::mem::replace(&mut found.best, trial)
        } else {
            trial
        };
        if !loser.runs() && found.farthest.as_ref().is_none_or(|it| loser.reached > it.reached) {
            found.farthest = Some(loser);
        }
    }

    fn change(&self, recipe: &mut Recipe, dice: &mut Dice, literals: &[f64], open: &Open) {
        let slots = &self.pantry.slots;
        match dice.below(16) {
            0 | 1 => recipe.length = dice.pick(&[2, 16, 64, 256, 1024, 4096, 4096, 16384]),
            2 if self.pantry.has_textures() => recipe.side = Some(dice.pick(&[4, 8, 16, 32, 64])),
            3 if open.workgroups => {
                recipe.workgroups[dice.pick(&[0, 0, 1, 2])] = dice.pick(&[1, 2, 3])
            }
            _ if slots.is_empty() => {}
            choice => {
                // Integers steer the most.
                let (first, second) = (dice.below(slots.len()), dice.below(slots.len()));
                let is_float = slots[first].scalar.kind == naga::ScalarKind::Float;
                let index = if is_float { second } else { first };
                let slot = &slots[index];
                let (old, new) = (
                    recipe.fills[index],
                    Fill::any(dice, slot.scalar, slot.is_repeated(), literals),
                );
                recipe.fills[index] = new;
                // Sizes often have to grow together.
                if choice == 4 {
                    let alike = slots
                        .iter()
                        .zip(&mut recipe.fills)
                        .filter(|(it, fill)| it.scalar == slot.scalar && **fill == old);
                    alike.for_each(|(_, fill)| *fill = new);
                }
            }
        }
    }
}
