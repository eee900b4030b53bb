use naga_interp::{Error, Resource, Sampler};

use crate::Shader;

#[test]
fn an_endless_loop_runs_out_of_fuel() {
    for body in ["loop {}", "loop { out[0]++; }"] {
        let mut shader = Shader::new(body);
        shader.options.fuel = 100_000;
        assert_eq!(shader.try_run().unwrap_err(), Error::OutOfFuel);
    }
}

#[test]
fn so_does_a_huge_dispatch() {
    let mut shader = Shader { workgroups: u32::MAX, ..Shader::new("") };
    shader.options.fuel = 100_000;
    assert_eq!(shader.try_run().unwrap_err(), Error::OutOfFuel);
}

#[test]
fn a_huge_variable_is_refused_before_it_is_allocated() {
    for space in ["private", "workgroup"] {
        let declarations = format!("var<{space}> huge: array<u32, 200000000>;");
        let shader = Shader { declarations: &declarations, ..Shader::new("out[0] = huge[lane];") };
        assert_eq!(shader.try_run().unwrap_err(), Error::OutOfMemory);
    }
}

#[test]
fn calls_nest_only_as_deep_as_the_stack_allows() {
    let chain = |depth: u32| {
        let calls = (0..depth).map(|n| format!("fn f{n}() {{ f{}(); }}", n + 1));
        calls.collect::<String>() + &format!("fn f{depth}() {{ out[0] = 1; }}")
    };
    Shader { declarations: &chain(250), ..Shader::new("f0();") }.gives(&["1"], &[]);
    let error = Shader { declarations: &chain(300), ..Shader::new("f0();") }.try_run().unwrap_err();
    assert!(matches!(error, Error::Unsupported(_)), "{error}");
}

#[test]
fn a_dispatch_that_does_not_fit_names_the_variable() {
    let message = |resources| {
        let declarations = "@group(0) @binding(2) var<uniform> extra: vec4u;";
        let shader = Shader { declarations, resources, ..Shader::new("out[0] = extra.x;") };
        shader.try_run().unwrap_err().to_string()
    };
    let sampler = [Resource::Sampler(Sampler::default())];
    assert_eq!(message(&[]), "`extra` has no resource");
    assert_eq!(message(&[Resource::Buffer(&[0; 12])]), "`extra` is given too few bytes");
    assert_eq!(message(&sampler), "`extra` is bound to another kind of resource");

    let shader = Shader { declarations: "override n: u32;", ..Shader::new("out[0] = n;") };
    assert_eq!(shader.try_run().unwrap_err().to_string(), "the override `n` needs a value");
}
