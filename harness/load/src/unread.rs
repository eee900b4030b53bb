//! A shader that naga 31 does not read, and that may be judged all the same.

use naga::Module;

use crate::{Source, Subject, header, inputs, nesting};

/// A shader that naga 31 refused, or panicked on.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    /// Its text, with a sound header.
    pub source: Source,
    /// naga panicked, which no input excuses.
    pub panicked: bool,
}

impl Unread {
    /// With the `module` that another naga makes of it, if its header fits that. Otherwise with none.
    pub fn subject(&self, module: Option<Module>) -> Subject {
        let Source { language, text } = &self.source;
        let header = || header::parse(text, *language).unwrap_or_default();
        let module = module.filter(|module| nesting::check(module).is_ok());
        let read =
            module.and_then(|module| inputs::subject(module, header(), self.source.clone()).ok());
        read.unwrap_or_else(|| {
            let (header, source) = (header(), Some(self.source.clone()));
            let mut subject =
                Subject { source, claim: header.claim, is_unread: true, ..Subject::default() };
            subject.case.overrides = header.overrides;
            subject
        })
    }
}
