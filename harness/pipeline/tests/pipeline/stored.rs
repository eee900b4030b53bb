//! The `.case` format.

use std::num::NonZeroU32;
use std::path::Path;

use naga::{ArraySize, Module, ResourceBinding, Scalar, Span, Type, TypeInner};
use naga_case::{Case, Resource};
use naga_parity_load::stored;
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
