//! DXC's library in this process. The interfaces are those of `dxcapi.h`; `driver.c` makes the
//! same calls under wine.

#![expect(unsafe_code, reason = "DXC has only a COM interface")]

use std::ffi::c_void;
use std::path::Path;
use std::ptr::{NonNull, null};

use naga_parity_protocol::Failure;

use super::library::{Library, Reply};

#[repr(C)]
struct Guid(u32, u16, u16, [u8; 8]);

const DXC_COMPILER: Guid =
    Guid(0x73e2_2d93, 0xe6ce, 0x47f3, 0xb5bf_f066_4f39_c1b0_u64.to_be_bytes());
const I_DXC_COMPILER3: Guid =
    Guid(0x228b_4687, 0x5a6a, 0x4730, 0x900c_9702_b220_3f54_u64.to_be_bytes());
const I_DXC_RESULT: Guid =
    Guid(0x5834_6cda, 0xdde7, 0x4497, 0x9461_6f87_af5e_0659_u64.to_be_bytes());
const DXC_UTILS: Guid = Guid(0x6245_d6af, 0x66e0, 0x48fd, 0x80b4_4d27_1796_748c_u64.to_be_bytes());
const I_DXC_UTILS: Guid =
    Guid(0x4605_c4cb, 0x2019, 0x492a, 0xada4_65f2_0bb7_d67f_u64.to_be_bytes());
const DXC_VALIDATOR: Guid =
    Guid(0x8ca3_e215, 0xf728, 0x4cf3, 0x8cdd_88af_9175_87a1_u64.to_be_bytes());
const I_DXC_VALIDATOR: Guid =
    Guid(0xa6e8_2bd2, 0x1fd7, 0x4826, 0x9811_2857_e797_f49a_u64.to_be_bytes());
const UTF8: u32 = 65001;
const SIGN_IN_PLACE: u32 = 1;

#[repr(C)]
struct Buffer {
    bytes: *const u8,
    size: usize,
    encoding: u32,
}

type This = NonNull<c_void>;

/// One counted reference to a COM object whose methods, after `IUnknown`'s, are `M`.
#[repr(transparent)]
struct Object<M>(NonNull<*const Table<M>>);

#[repr(C)]
struct Table<M> {
    query_and_retain: [*const c_void; 2],
    release: unsafe extern "system" fn(This) -> u32,
    methods: M,
}

#[repr(C)]
struct Blob {
    bytes: unsafe extern "system" fn(This) -> *const u8,
    size: unsafe extern "system" fn(This) -> usize,
}

type Out<M> = *mut Option<Object<M>>;

#[repr(C)]
struct Outcome {
    status: unsafe extern "system" fn(This, *mut i32) -> i32,
    output: unsafe extern "system" fn(This, Out<Blob>) -> i32,
    log: unsafe extern "system" fn(This, Out<Blob>) -> i32,
}

#[repr(C)]
struct Compiler {
    compile: unsafe extern "system" fn(
        This,
        &Buffer,
        arguments: *const *const c_void,
        argument_count: u32,
        include_handler: *const c_void,
        &Guid,
        Out<Outcome>,
    ) -> i32,
    disassemble: unsafe extern "system" fn(This, &Buffer, &Guid, Out<Outcome>) -> i32,
}

#[repr(C)]
struct Utils {
    blob_from_blob: *const c_void,
    pinned_blob:
        unsafe extern "system" fn(This, *mut u8, size: u32, encoding: u32, Out<Blob>) -> i32,
}

#[repr(C)]
struct Validator {
    validate: unsafe extern "system" fn(This, blob: This, flags: u32, Out<Outcome>) -> i32,
}

impl<M> Object<M> {
    /// # Safety
    ///
    /// `M` must be the methods of `interface`.
    unsafe fn new(
        dxc: &libloading::Library,
        class: &Guid,
        interface: &Guid,
    ) -> Result<Self, String> {
        type Create<M> = unsafe extern "system" fn(&Guid, &Guid, Out<M>) -> i32;
        let mut object = None;
        // SAFETY: `Create` is the signature of `DxcCreateInstance`.
        let status = unsafe {
            let create = dxc.get::<Create<M>>("DxcCreateInstance").map_err(describe)?;
            create(class, interface, &raw mut object)
        };
        object.ok_or_else(|| format!("DxcCreateInstance gave {status:#x}"))
    }

    fn parts(&self) -> (This, &Table<M>) {
        // SAFETY: a live COM object starts with a pointer to its table, which never changes.
        (self.0.cast(), unsafe { &**self.0.as_ptr() })
    }
}

impl<M> Drop for Object<M> {
    fn drop(&mut self) {
        let (this, table) = self.parts();
        // SAFETY: this gives up the one reference that `self` holds.
        unsafe { (table.release)(this) };
    }
}

/// A loaded `dxcompiler.dll`, `libdxcompiler.so` or `libdxcompiler.dylib`.
pub struct Native {
    compiler: Object<Compiler>,
    utils: Object<Utils>,
    validator: Object<Validator>,
}

impl Native {
    pub fn load(path: &Path) -> Result<Self, String> {
        // Older releases look for their validator by name alone, and so not beside themselves.
        let validator = path.with_file_name(libloading::library_filename("dxil"));
        if validator.is_file() {
            load_for_good(&validator)?;
        }
        let library = load_for_good(path)?;
        // SAFETY: each id is that of its field's interface.
        unsafe {
            Ok(Self {
                compiler: Object::new(library, &DXC_COMPILER, &I_DXC_COMPILER3)?,
                utils: Object::new(library, &DXC_UTILS, &I_DXC_UTILS)?,
                validator: Object::new(library, &DXC_VALIDATOR, &I_DXC_VALIDATOR)?,
            })
        }
    }
}

/// The library is never unloaded, so it outlives every object that it makes.
fn load_for_good(path: &Path) -> Result<&'static libloading::Library, String> {
    // SAFETY: this runs the initialisers of the library that the user installed as DXC.
    let library = unsafe { libloading::Library::new(path) }.map_err(describe)?;
    Ok(Box::leak(Box::new(library)))
}

/// libloading keeps the system's own words in the error's source.
fn describe(error: libloading::Error) -> String {
    std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string)
}

impl Library for Native {
    fn compile(&mut self, arguments: &[&str], source: &str) -> Result<Reply, Failure> {
        let arguments: Vec<_> = arguments.iter().map(|argument| wide(argument)).collect();
        let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr().cast()).collect();
        let (list, count) = (pointers.as_ptr(), pointers.len() as u32);
        let input = Buffer { bytes: source.as_ptr(), size: source.len(), encoding: UTF8 };
        let (this, Table { methods, .. }) = self.compiler.parts();
        let mut outcome = None;
        // SAFETY: every pointer outlives the call, and each argument ends in a zero.
        let status = unsafe {
            (methods.compile)(this, &input, list, count, null(), &I_DXC_RESULT, &raw mut outcome)
        };
        Ok(reply(status, outcome))
    }

    fn disassemble(&mut self, dxil: &[u8]) -> Result<Reply, Failure> {
        let input = Buffer { bytes: dxil.as_ptr(), size: dxil.len(), encoding: 0 };
        let (this, Table { methods, .. }) = self.compiler.parts();
        let mut outcome = None;
        // SAFETY: every pointer outlives the call.
        let status =
            unsafe { (methods.disassemble)(this, &input, &I_DXC_RESULT, &raw mut outcome) };
        Ok(reply(status, outcome))
    }

    fn validate(&mut self, dxil: &[u8]) -> Result<Reply, Failure> {
        let (mut signed, mut blob, mut outcome) = (dxil.to_vec(), None, None);
        let (bytes, size) = (signed.as_mut_ptr(), signed.len() as u32);
        let ((utils, making), (validator, judging)) = (self.utils.parts(), self.validator.parts());
        // SAFETY: `signed` outlives the blob that points into it, and the outcome that holds the blob.
        let status = unsafe {
            let status = (making.methods.pinned_blob)(utils, bytes, size, 0, &raw mut blob);
            blob.map_or(status, |blob: Object<Blob>| {
                (judging.methods.validate)(
                    validator,
                    blob.parts().0,
                    SIGN_IN_PLACE,
                    &raw mut outcome,
                )
            })
        };
        let verdict = reply(status, outcome);
        Ok(Reply { output: signed, ..verdict })
    }
}

/// A string of `wchar_t`, which has 16 bits on Windows and 32 elsewhere.
#[cfg(windows)]
fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

#[cfg(not(windows))]
fn wide(text: &str) -> Vec<char> {
    text.chars().chain(['\0']).collect()
}

fn reply(mut status: i32, outcome: Option<Object<Outcome>>) -> Reply {
    let (mut output, mut log) = (None, None);
    if let Some(outcome) = outcome {
        let (this, Table { methods, .. }) = outcome.parts();
        // SAFETY: each method writes only its one result, and hands over any blob's reference.
        unsafe {
            (methods.status)(this, &raw mut status);
            (methods.output)(this, &raw mut output);
            (methods.log)(this, &raw mut log);
        }
    }
    Reply { status, output: contents(output), log: contents(log) }
}

fn contents(blob: Option<Object<Blob>>) -> Vec<u8> {
    let Some(blob) = blob else { return Vec::new() };
    let (this, Table { methods, .. }) = blob.parts();
    // SAFETY: a blob holds `size` bytes for as long as it lives. An empty one may point nowhere.
    unsafe {
        match (methods.size)(this) {
            0 => Vec::new(),
            size => std::slice::from_raw_parts((methods.bytes)(this), size).to_vec(),
        }
    }
}
