//! The values of constants and overrides.

use std::collections::BTreeMap;

use naga::valid::ModuleInfo;
use naga::{Expression, Handle, Module, Override, Scalar};

use crate::Options;
use crate::error::{Error, Result};
use crate::exec::pure::{Scope, Types};
use crate::limits::Meter;
use crate::ops::Number;
use crate::outcome::Notes;
use crate::value::{Cell, Lane, Real, Sizes, Value};

#[derive(Debug)]
pub struct Constants {
    /// One for each global expression.
    pub values: Vec<Value>,
    /// For each override: the value that the dispatch gives it.
    given: Vec<Option<Cell>>,
}

impl Constants {
    pub fn new(
        module: &Module,
        info: &ModuleInfo,
        overrides: &BTreeMap<String, f64>,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Self> {
        let given = module.overrides.iter().map(|(_, it)| given(module, it, overrides));
        let mut constants = Self { values: Vec::new(), given: given.collect::<Result<_>>()? };
        // No constant has a type whose size is an override.
        let sizes = &Sizes::new(module, |_| 1)?;
        let lanes = &[Lane::new(0)];
        for (handle, expression) in module.global_expressions.iter() {
            let values = &constants.values;
            let scope = Scope { module, sizes, options, types: Types::Module(info), values };
            let mut out = Value::unspecified(sizes.of_inner(scope.type_of(handle)), meter)?;
            match *expression {
                Expression::Constant(constant) => {
                    out.assign(&values[module.constants[constant].init.index()], lanes, meter)?;
                }
                // A missing value is an error only where the entry point needs it.
                Expression::Override(it) => {
                    out.lane_mut(0).fill(constants.overridden(module, it).unwrap_or(Cell::Any));
                }
                // What would be a hazard here is an error when a pipeline is made.
                _ => scope.evaluate(expression, lanes, &mut out, &mut Notes::default(), meter)?,
            }
            constants.values.push(out);
        }
        Ok(constants)
    }

    pub fn overridden(&self, module: &Module, handle: Handle<Override>) -> Result<Cell> {
        let declared = &module.overrides[handle];
        let default = || self.values.get(declared.init?.index()).map(|value| value.lane(0)[0]);
        self.given[handle.index()].or_else(default).ok_or_else(|| {
            Error::Malformed(format!("the override `{}` needs a value", key(declared)))
        })
    }
}

fn key(declared: &Override) -> String {
    declared.id.map(|id| id.to_string()).or_else(|| declared.name.clone()).unwrap_or_default()
}

/// Converts the dispatch's value for an override as WebIDL does.
fn given(
    module: &Module,
    declared: &Override,
    values: &BTreeMap<String, f64>,
) -> Result<Option<Cell>> {
    let key = key(declared);
    let Some(&value) = values.get(&key) else { return Ok(None) };
    let scalar = module.types[declared.ty].inner.scalar().unwrap_or(Scalar::F64);
    let cell = match Number::of(scalar) {
        _ if scalar == Scalar::BOOL => (value != 0.0 && !value.is_nan()).into(),
        Number::Float(format) => Real::from_bits(format, format.encode(value)).into(),
        Number::Int(int)
            if value.is_finite() && (int.min()..=int.max()).contains(&(value as i128)) =>
        {
            int.wrap(value as i128)
        }
        Number::Int(_) => Cell::Any,
    };
    if cell == Cell::Any {
        return Err(Error::Malformed(format!("{value} does not fit the override `{key}`")));
    }
    Ok(Some(cell))
}
