//! Reads a user's file into a [`Subject`].

use std::io::Read;
use std::path::Path;
use std::{fs, thread};

use naga::front::{glsl, spv, wgsl};
use naga::valid::Capabilities;
use naga::{Module, ShaderStage};
use naga_parity_diff::{Output, to_text};
use naga_parity_support::{catch_panic, causes, transcode, validate, validate_for};

use crate::{Language, Source, Subject, Unread, cost, draw, header, inputs, nesting, stored};

/// Turns SPIR-V assembly into words, or says why not.
pub type Assembler<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u32>, String>;

/// The largest shader that is read, in bytes.
const MAX_SHADER_BYTES: u64 = 2 << 20;
/// The largest stored case that is read, in bytes.
const MAX_CASE_BYTES: u64 = 64 << 20;

/// naga's front ends recurse once for each operator of a chain such as `a + b + c`, and for each
/// declaration that needs a later one. A stack of this much for each byte holds the longest.
const STACK_PER_BYTE: usize = 2 << 10;
const LEAST_STACK_BYTES: usize = 128 << 20;
const MOST_STACK_BYTES: usize = 4 << 30;

/// Why a file gave no case. It does not name the file, though naga's own diagnostic in it may.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct LoadError {
    message: String,
    unread: Option<Box<Unread>>,
}

impl LoadError {
    /// The shader, if it is naga that did not read it.
    pub fn unread(&self) -> Option<&Unread> {
        self.unread.as_deref()
    }
}

impl From<String> for LoadError {
    fn from(message: String) -> Self {
        Self { message: message.trim_end().to_owned(), unread: None }
    }
}

enum Format {
    Text(Language),
    SpirvBinary,
    Stored,
}

fn format_of(path: &Path) -> Option<Format> {
    let extension = |path: &Path| Some(path.extension()?.to_str()?.to_ascii_lowercase());
    match extension(path)?.as_str() {
        "spv" => Some(Format::SpirvBinary),
        "case" => Some(Format::Stored),
        // naga-cli's form, as in `blur.comp.glsl`.
        "glsl" => extension(Path::new(path.file_stem()?))?.parse().ok().map(Format::Text),
        other => other.parse().ok().map(Format::Text),
    }
}

/// Whether a file's name says that it holds a shader or a stored case.
pub fn is_loadable(path: &Path) -> bool {
    format_of(path).is_some()
}

/// Whether a file's name says that it holds a stored case, whose inputs are exact.
pub fn is_stored(path: &Path) -> bool {
    matches!(format_of(path), Some(Format::Stored))
}

/// Reads a shader or a stored case.
pub fn file(path: &Path, assemble: Assembler<'_>) -> Result<Subject, LoadError> {
    let file = fs::File::open(path).map_err(|error| error.to_string())?;
    let format = format_of(path).ok_or_else(|| {
        "the name does not end in .wgsl, .spv, .spvasm, .vert, .frag, .comp or .case".to_owned()
    })?;
    let limit = if matches!(format, Format::Stored) { MAX_CASE_BYTES } else { MAX_SHADER_BYTES };
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > limit {
        return Err(format!("the file is larger than the limit of {} MiB", limit >> 20).into());
    }
    let text =
        |bytes| String::from_utf8(bytes).map_err(|error| format!("the file is not UTF-8: {error}"));
    let name = path.display().to_string();
    match format {
        Format::Text(language) => source(Source { language, text: text(bytes)? }, &name, assemble),
        Format::SpirvBinary => spirv_binary(&bytes),
        Format::Stored => on_deep_stack(0, || {
            let subject = stored::from_str(&text(bytes)?).map_err(|error| error.to_string())?;
            cost::check_declarations(&subject.case.module)?;
            let info = validate(&subject.case.module)
                .map_err(|error| format!("the module is invalid: {error}"))?;
            nesting::check(&subject.case.module)?;
            cost::check_copies(&subject.case.module, &info)?;
            if let Some(warm_up) = &subject.case.warm_up {
                nesting::check(warm_up).map_err(|error| format!("its warm-up module: {error}"))?;
            }
            Ok(subject)
        }),
    }
}

/// Reads a shader that is in memory. Diagnostics call it `name`.
pub fn source(source: Source, name: &str, assemble: Assembler<'_>) -> Result<Subject, LoadError> {
    let Source { language, text } = source;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let header = header::parse(&text, language)?;
    let assembled = match language {
        Language::Spvasm => {
            assemble(&text).map_err(|failure| format!("cannot assemble it: {failure}"))?
        }
        _ => nesting::check_text(&text).map(|()| Vec::new())?,
    };
    let mut source = Source { language, text };
    let mut module = module_of(&source, &assembled, name)?;
    // An author's verdict is about the text as it stands.
    let may_add = language == Language::Wgsl && header.claim.is_none();
    if let Some(stage) = draw::missing_stage(&module, &header).filter(|_| may_add) {
        source.text += &stage;
        module = module_of(&source, &assembled, name)?;
    }
    subject(&module, header, source)
}

fn module_of(source: &Source, words: &[u32], name: &str) -> Result<Module, LoadError> {
    let unread = |message: String, panicked| LoadError {
        unread: Some(Box::new(Unread { source: source.clone(), panicked })),
        ..message.into()
    };
    on_deep_stack(source.text.len(), || Ok(catch_panic(|| parse(source, words, name))))?
        .map_err(|panic| unread(format!("naga gave up while reading it, at {panic}"), true))?
        .map_err(|stop| match stop {
            Stop::Naga(error) => unread(error, false),
            Stop::Limit(error) => error.into(),
        })
}

/// The module of a source that has been read before, unless it is SPIR-V, whose spans are no lines.
pub(crate) fn with_spans(source: &Source) -> Option<Module> {
    nesting::check_text(&source.text).ok()?;
    on_deep_stack(source.text.len(), || parse_text(source.language, &source.text, "shader")).ok()
}

fn parse_text(language: Language, text: &str, name: &str) -> Result<Module, String> {
    match language {
        Language::Wgsl => {
            wgsl::parse_str(text).map_err(|error| error.emit_to_string_with_path(text, name))
        }
        Language::GlslVertex => parse_glsl(text, name, ShaderStage::Vertex),
        Language::GlslFragment => parse_glsl(text, name, ShaderStage::Fragment),
        Language::GlslCompute => parse_glsl(text, name, ShaderStage::Compute),
        Language::Spvasm => Err("SPIR-V must be assembled first".into()),
    }
}

fn spirv_binary(bytes: &[u8]) -> Result<Subject, LoadError> {
    let (words, rest) = bytes.as_chunks();
    if !rest.is_empty() {
        return Err("the file is cut short: its length is not a multiple of 4".to_owned().into());
    }
    let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
    let text = on_deep_stack(bytes.len(), || Ok(to_text(Output::Spirv(&words))))?;
    let source = Source { language: Language::Spvasm, text };
    let module = module_of(&source, &words, "shader").map_err(|error| match error.unread {
        Some(_) => {
            LoadError { message: format!("it is not SPIR-V that naga reads: {error}"), ..error }
        }
        None => error,
    })?;
    if module.entry_points.is_empty() {
        return Err("the file has no entry point: is it cut short?".to_owned().into());
    }
    subject(&module, header::Header::default(), source)
}

fn parse_spirv(words: &[u32]) -> Result<Module, spv::Error> {
    spv::Frontend::new(words.iter().copied(), &spv::Options::default()).parse()
}

fn parse_glsl(text: &str, name: &str, stage: ShaderStage) -> Result<Module, String> {
    glsl::Frontend::default()
        .parse(&stage.into(), text)
        .map_err(|errors| errors.emit_to_string_with_path(text, name))
}

/// Why a source gave no valid module.
enum Stop {
    Naga(String),
    /// It is past one of our own limits.
    Limit(String),
}

fn parse(Source { language, text }: &Source, words: &[u32], name: &str) -> Result<Module, Stop> {
    let module = match language {
        Language::Spvasm => parse_spirv(words).map_err(|error| causes(&error)),
        _ => parse_text(*language, text, name),
    };
    let module = module.map_err(Stop::Naga)?;
    nesting::check(&module)
        .and_then(|()| cost::check_declarations(&module))
        .map_err(Stop::Limit)?;
    let info = validate_for(&module, Capabilities::all()).map_err(|error| match language {
        // The spans of SPIR-V count bytes of the binary, not of its text.
        Language::Spvasm => format!("the module is invalid: {}", causes(error.as_inner())),
        _ => error.emit_to_string_with_path(text, name),
    });
    cost::check_copies(&module, &info.map_err(Stop::Naga)?).map_err(Stop::Limit)?;
    Ok(module)
}

/// Drops the module's spans: a stored case has none, and must act the same.
fn subject(module: &Module, header: header::Header, source: Source) -> Result<Subject, LoadError> {
    on_deep_stack(source.text.len(), || inputs::subject(transcode(module), header, source))
}

/// Runs `read` on a stack that is deep enough for a shader of `length` bytes or, where address space
/// is rationed, on the deepest that there is room for.
pub fn on_deep_stack<T: Send>(
    length: usize,
    read: impl FnOnce() -> Result<T, String> + Send,
) -> Result<T, LoadError> {
    let mut bytes = (length * STACK_PER_BYTE).clamp(LEAST_STACK_BYTES, MOST_STACK_BYTES);
    // Twice the stack, so that the module has room too.
    let has_room = |bytes: usize| {
        let thread = thread::Builder::new().stack_size(2 * bytes).spawn(|| ());
        thread.is_ok_and(|thread| thread.join().is_ok())
    };
    while bytes > LEAST_STACK_BYTES && !has_room(bytes) {
        bytes /= 2;
    }
    thread::scope(|scope| {
        let reader =
            thread::Builder::new().stack_size(bytes).spawn_scoped(scope, || catch_panic(read));
        let caught = reader
            .map_err(|error| format!("cannot start the parser: {error}"))?
            .join()
            .expect("panics are caught");
        Ok(caught.map_err(|panic| format!("naga gave up while reading it, at {panic}"))??)
    })
}
