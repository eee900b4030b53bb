//! The `.case` format.

use std::num::NonZeroU32;
use std::path::Path;

use naga::{ArraySize, Module, ResourceBinding, Scalar, Span, Type, TypeInner};
use naga_case::{Case, Resource};
use naga_parity_load::Subject;
use naga_parity_load::stored::{self, Edit, StoredError};
use naga_parity_pipeline::{Check, Depth, Pipeline, Settings, Status};

#[test]
fn a_case_of_format_1_opens_whole() {
    let text = include_str!("format-1.case");
    let subject = stored::from_str(text).unwrap();
    assert_eq!(subject.feature.as_deref(), Some("sample"));
    assert_eq!(subject.case.overrides["scale"], 3.0);
    assert_eq!(subject.case.options.hlsl.shader_model, (6, 2));
    let dispatch = subject.case.dispatch.as_ref().unwrap();
    assert_eq!((dispatch.workgroups, &dispatch.immediates[..]), ([2, 1, 1], &[5, 0, 0, 0][..]));
    let texture = &dispatch.resources[&ResourceBinding { group: 1, binding: 0 }];
    assert!(matches!(texture, Resource::Texture(texture) if texture.texels == [0, 255, 0, 255]));

    let mut settings = Settings::new("no worker is started");
    settings.checks = [Check::Reference].into();
    let outcomes = Pipeline::new(settings).judge(&subject, Depth::Full).unwrap().outcomes;
    assert_eq!(outcomes[0].status, Status::Passed);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let text = include_str!("format-1.case");
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let [clean, saved] =
        [text, &saved].map(|text| stored::to_string(&stored::from_str(text).unwrap()));
    assert_eq!(clean, saved);
}

#[test]
fn generated_cases_are_stored_exactly() {
    for subject in crate::generated(50) {
        let again = stored::from_str(&stored::to_string(&subject)).unwrap();
        assert_eq!(postcard::to_stdvec(&again).unwrap(), postcard::to_stdvec(&subject).unwrap());
    }
}

/// The sample stands for the next IR here, and is taken back to one that has other fields.
#[test]
fn a_case_of_an_older_ir_is_migrated() {
    let mut subject = stored::from_str(include_str!("format-1.case")).unwrap();
    subject.feature = Some("Select(yes: \"), Widget".into());
    let current = stored::to_string(&subject);
    let format = |number| format!("format: {number},");
    let back = |text: &str, changes: &[(&str, &str)]| {
        changes.iter().fold(text.to_owned(), |text, (new, old)| {
            assert!(text.contains(new), "{new}");
            text.replace(new, old)
        })
    };
    let second =
        back(&current, &[(&format(stored::FORMAT), &format(2)), ("feature: Some", "row: Some")]);
    let first = back(
        &second,
        &[
            (&format(2), &format(1)),
            (", accept: ", ", yes: "),
            (", clamp_to_edge: false", ""),
            (", memory_decorations: (\"\")", ""),
            ("space: Immediate", "space: PushConstant"),
            ("level: Exact(5)", "level: Exact(of: [5]) /* ) */"),
        ],
    );
    let migrations: [&[Edit]; 2] = [
        &[
            Edit::Rename { at: "Select.yes", to: "accept" },
            Edit::Add { at: "expressions.ImageSample", field: "clamp_to_edge: false" },
            Edit::Add { at: "global_variables", field: "memory_decorations: (\"\")" },
            Edit::Rename { at: "space.PushConstant", to: "Immediate" },
            Edit::Replace {
                at: "level.Exact",
                with: |old| old.replace("of: [", "").replace(']', ""),
            },
        ],
        &[Edit::Rename { at: "subject.row", to: "feature" }],
    ];
    let read = |migrations, text| stored::read_through::<Subject>(migrations, text);
    for old in [&first, &second] {
        assert_eq!(stored::to_string(&read(&migrations, old).unwrap()), current);
    }
    assert!(matches!(read(&[], &first), Err(StoredError::Malformed(_))));
    assert!(matches!(read(&[], &second), Err(StoredError::Newer(2))));
    assert!(matches!(read(&migrations, &first[..900]), Err(StoredError::Malformed(_))));
}

#[test]
fn the_limit_on_nesting_holds_for_a_warm_up_module() {
    let mut module = Module::default();
    let mut inner = TypeInner::Scalar(Scalar::U32);
    for _ in 0..2000 {
        let base = module.types.insert(Type { name: None, inner }, Span::UNDEFINED);
        inner = TypeInner::Array { base, size: ArraySize::Constant(NonZeroU32::MIN), stride: 4 };
    }
    let case = Case { warm_up: Some(module), ..Case::default() };
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("deep-warm-up.case");
    std::fs::write(&path, stored::to_string(&case.into())).unwrap();
    let error = Pipeline::new(Settings::new("no worker is started")).load(&path).unwrap_err();
    assert_eq!(
        error.to_string(),
        "its warm-up module: its types nest deeper than the limit of 1000"
    );
}
