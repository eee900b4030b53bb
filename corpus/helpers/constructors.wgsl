// Asks for a constructor from each place that calls one: a constant, a global's initialiser, a
// storage load, an immediate and a function. Each place has types of its own.
struct Constant { a: u32 }
struct Stored { words: array<u32, 3> }
struct Inner { b: u32 }
struct Pushed { a: u32, inner: Inner }
struct Local { a: u32, b: u32 }

const constant = Constant(7u);
var<private> initialised = array<u32, 2>(1u, 2u);
var<private> zeroed = array<u32, 4>();
var<immediate> pushed: Pushed;

@group(0) @binding(0) var<storage> stored: array<Stored>;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(1)
fn main() {
    var loaded = stored[0];
    var copied = constant;
    var local = Local(arrayLength(&stored), arrayLength(&words));
    var blank = Inner();
    words[0] = loaded.words[2] + copied.a + local.a + local.b + blank.b;
    words[1] = initialised[1] + zeroed[3] + pushed.inner.b;
}
