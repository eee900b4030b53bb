//! Says what keeps inputs from the rest of a shader, where, and which header line would help.

use std::collections::{HashMap, HashSet};

use naga::{AddressSpace, Expression, Handle, Module, Statement};
use naga_interp::{Error, Hazard, Trace};
use naga_parity_load::{Subject, line_of};
use naga_parity_support::operands::{inputs, operands};
use naga_parity_support::walk::blocks_in;

use super::sites::{Site, Sites};
use super::trial::Trial;

/// `farthest` went further than `best`, but no device may see it.
pub fn obstacle(
    subject: &Subject,
    sites: &Sites<'_>,
    best: &Trial,
    farthest: Option<&Trial>,
) -> Option<String> {
    let adviser = Adviser { subject, sites };
    if !best.runs() {
        return adviser.stopped(best);
    }
    let in_hlsl = best.undefined_in_hlsl.as_ref().and_then(|trace| adviser.undefined(trace));
    let open = (!best.tells && sites.counted().count() == best.reached)
        .then(|| format!("no value that it writes is specified{}", adviser.help(None)));
    let beyond = || {
        let trial = farthest.filter(|it| !it.ran_dry() || adviser.is_stuck_beyond(it, best))?;
        Some(format!("with inputs that go further, {}", adviser.stopped(trial)?))
    };
    in_hlsl
        .map(|it| format!("in HLSL, {it}"))
        .or(open)
        .or_else(beyond)
        .or_else(|| adviser.unreached(best))
}

struct Adviser<'a> {
    subject: &'a Subject,
    sites: &'a Sites<'a>,
}

impl Adviser<'_> {
    fn stopped(&self, trial: &Trial) -> Option<String> {
        match &trial.error {
            None => self.undefined(&trial.trace),
            Some(Error::OutOfFuel) => {
                let site = self.sites.all.iter().find(|it| trial.trace.stopped_in(it.statement));
                let what = site.map_or("it".into(), |it| format!("the loop {}", self.place(it)));
                Some(format!("{what} does not end on the interpreter's fuel{}", self.help(site)))
            }
            Some(Error::OutOfMemory) => {
                Some("its variables outgrow the interpreter's memory".into())
            }
            Some(other) => Some(other.to_string()),
        }
    }

    /// Whether `trial` ran out of fuel in a loop that `best` never came to.
    fn is_stuck_beyond(&self, trial: &Trial, best: &Trial) -> bool {
        let mut statements = self.sites.all.iter().map(|site| site.statement);
        statements.any(|it| trial.trace.stopped_in(it) && !best.trace.reached(it))
    }

    fn undefined(&self, trace: &Trace) -> Option<String> {
        let mut sites = self.sites.all.iter().enumerate();
        let (index, site, hazard) = sites
            .find_map(|(index, site)| Some((index, site, trace.hazard_in(site.statement)?)))?;
        let cause = if *hazard == Hazard::DivergentBarrier {
            self.guard_of(index, trace)
        } else {
            Some(site)
        };
        Some(format!("there is {hazard} {}{}", self.place(site), self.help(cause)))
    }

    /// Names the start of the longest stretch that is not reached.
    fn unreached(&self, best: &Trial) -> Option<String> {
        let counted: Vec<_> = self.sites.counted().collect();
        let missed = |site: &Site<'_>| !best.trace.reached(site.statement);
        let stretches =
            counted.chunk_by(|a, b| missed(a) == missed(b) && std::ptr::eq(a.function, b.function));
        // A function that is never called has no guard of its own.
        let entered = |site: &Site<'_>| best.trace.reached(&site.function.body[0]);
        let site =
            stretches.filter(|it| missed(it[0]) && entered(it[0])).max_by_key(|it| it.len())?[0];
        let index = self.sites.all.iter().position(|it| it.position == site.position)?;
        let help = self.help(self.guard_of(index, &best.trace));
        Some(format!("the statement {} is not reached{help}", self.place(site)))
    }

    /// The last branch that was reached before the site with this index.
    fn guard_of(&self, index: usize, trace: &Trace) -> Option<&Site<'_>> {
        self.sites.all[..index].iter().rfind(|site| {
            matches!(site.statement, Statement::If { .. } | Statement::Switch { .. })
                && trace.reached(site.statement)
        })
    }

    fn place(&self, site: &Site<'_>) -> String {
        match self.subject.source.as_ref().and_then(|source| line_of(source, site.position)) {
            Some(line) => format!("at line {line}"),
            None => site
                .function
                .name
                .as_ref()
                .map_or("in a function without a name".into(), |name| format!("in `{name}`")),
        }
    }

    /// The header line for the input that `site` depends on, or else for the first input.
    fn help(&self, site: Option<&Site<'_>>) -> String {
        let module = &self.subject.case.module;
        let uses = self.sites.info.get_entry_point(self.sites.entry_point);
        let used = module.global_variables.iter().filter(|&(handle, _)| !uses[handle].is_empty());
        let any = || {
            used.filter_map(|(it, _)| header_line(module, &Expression::GlobalVariable(it))).min()
        };
        let line = site.and_then(|site| self.input_behind(site)).or_else(any);
        line.map(|(_, line)| format!("; {line}")).unwrap_or_default()
    }

    fn input_behind(&self, site: &Site<'_>) -> Option<(u8, String)> {
        let arena = &site.function.expressions;
        let mut stored = HashMap::<_, Vec<_>>::new();
        for other in self.sites.all.iter().filter(|it| std::ptr::eq(it.function, site.function)) {
            if let Statement::Store { pointer, value } = *other.statement {
                stored.entry(pointer).or_default().push(value);
            }
        }
        let (mut pending, mut seen) = (steering(site.statement), HashSet::new());
        let mut lines = Vec::new();
        while let Some(handle) = pending.pop() {
            if seen.insert(handle) {
                lines.extend(header_line(&self.subject.case.module, &arena[handle]));
                pending.extend(operands(&arena[handle]));
                pending.extend(stored.get(&handle).into_iter().flatten());
            }
        }
        lines.into_iter().min()
    }
}

/// The values that decide what `statement` does.
fn steering(statement: &Statement) -> Vec<Handle<Expression>> {
    match statement {
        Statement::Emit(range) => range.clone().collect(),
        Statement::Loop { .. } => {
            let inside = blocks_in(statement).into_iter().flat_map(|block| block.iter());
            let exits = inside.filter(|it| matches!(it, Statement::If { .. }));
            exits.flat_map(inputs).chain(inputs(statement)).collect()
        }
        _ => inputs(statement),
    }
}

/// The line that sets `expression`, if it is an input, and a rank: parameters come before data.
fn header_line(module: &Module, expression: &Expression) -> Option<(u8, String)> {
    let (rank, line, name) = match *expression {
        Expression::Override(handle) => {
            let name = module.overrides[handle].name.as_ref()?;
            return Some((0, format!("a header line `override {name}: VALUE` would change that")));
        }
        Expression::GlobalVariable(handle) => {
            let global = &module.global_variables[handle];
            let name = global.name.as_ref().or(module.types[global.ty].name.as_ref());
            match (global.space, global.binding) {
                (AddressSpace::Immediate, _) => (1, "immediates".into(), name),
                (space, Some(at)) => {
                    let rank = 1
                        + u8::from(space != AddressSpace::Uniform)
                        + u8::from(space == AddressSpace::Handle);
                    (rank, format!("input {}.{}", at.group, at.binding), name)
                }
                (_, None) => return None,
            }
        }
        _ => return None,
    };
    let name = name.map_or("its input".into(), |name| format!("`{name}`"));
    Some((rank, format!("a header line `{line}: WORDS` would set {name}")))
}
