//! What the program says about itself.

use naga_parity_support::NAGA_VERSION;

use crate::program::{Ended, Scratch};

#[test]
fn the_version_names_naga_s() {
    let expected = format!("naga-parity {} (naga {NAGA_VERSION})\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(Scratch::new().run("--version").stdout, expected);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let scratch = Scratch::new();
    let (help, completions) =
        (scratch.run("--help").stdout, scratch.run("completions fish").stdout);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(names.contains(&"fuzz"), "{help}");
    for name in names {
        let help = scratch.run(&format!("{name} --help")).stdout;
        let (_, examples) = help.split_once("\nExample").unwrap_or_default();
        assert!(examples.contains(&format!("naga-parity {name}")), "{help}");
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
    }
}

#[test]
fn no_color_wins_over_a_demand_for_colour() {
    for line in ["--help", "fuzz --cases many"] {
        let has_colour = |no_color| {
            let scratch = Scratch::new();
            let mut command = scratch.command(line, &[]);
            let ended = Ended::of(command.envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_color)]));
            (ended.stdout + &ended.stderr).contains('\x1b')
        };
        assert_eq!([has_colour(""), has_colour("1")], [true, false], "{line}");
    }
}
