//! Runs one workgroup of a WGSL shader's first entry point on zeroed buffers, and prints what it
//! may write: `cargo run -p naga-interp --example run -- SHADER.wgsl`.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga_interp::{Dispatch, Options, Resource};

const BUFFER: &[u8] = &[0; 4096];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a WGSL shader")?;
    let module = naga::front::wgsl::parse_str(&std::fs::read_to_string(path)?)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;

    let entry_point = module.entry_points.first().ok_or("the shader has no entry point")?;
    let mut dispatch = Dispatch::new(&entry_point.name);
    let bindings = module.global_variables.iter().filter_map(|(_, global)| global.binding);
    dispatch.resources.extend(bindings.map(|binding| (binding, Resource::Buffer(BUFFER))));
    dispatch.immediates = BUFFER;

    let outcome = naga_interp::run(&module, &info, &dispatch, &Options::default())?;
    for output in outcome.outputs.values() {
        for (index, field) in output.fields().iter().enumerate().filter(|(_, it)| it.written) {
            println!("{} = {}", output.path(index), field.show_accepted());
        }
    }
    outcome.hazards.iter().for_each(|hazard| println!("hazard: {hazard}"));
    Ok(())
}
