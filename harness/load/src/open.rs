//! The inputs that a shader's header leaves open.

use naga::{AddressSpace, GlobalVariable, Handle};
use naga_parity_support::validate;

use crate::{Subject, header};

/// The inputs of a case that nobody chose.
#[derive(Clone, Debug, Default)]
pub struct Open {
    /// The buffers, textures and immediate data that the entry point uses.
    pub globals: Vec<Handle<GlobalVariable>>,
    /// The number of workgroups.
    pub workgroups: bool,
}

impl Open {
    /// For a subject that was just read from its source. What a header expects may rest on the
    /// seeded inputs, so it leaves nothing open.
    pub fn of(subject: &Subject) -> Option<Self> {
        let (source, module) = (subject.source.as_ref()?, &subject.case.module);
        let stages = subject.case.executed_stages();
        if stages.is_empty() || !subject.expected.is_empty() {
            return None;
        }
        let header = header::parse(&source.text, source.language).ok()?;
        let info = validate(module).ok()?;
        let is_open = |&(handle, global): &(Handle<GlobalVariable>, &GlobalVariable)| {
            stages.iter().any(|&it| !info.get_entry_point(it)[handle].is_empty())
                && match global.binding {
                    Some(at) => {
                        !header.inputs.contains_key(&at) && !header.textures.contains_key(&at)
                    }
                    None => global.space == AddressSpace::Immediate && header.immediates.is_none(),
                }
        };
        let globals = module.global_variables.iter().filter(is_open).map(|(handle, _)| handle);
        let workgroups = header.workgroups.is_none() && header.inputs.is_empty();
        Some(Self { globals: globals.collect(), workgroups })
    }
}
