//! Textures, samplers and storage images.

use naga::{
    Expression, GlobalVariable, Handle, ImageClass, ImageDimension, ImageQuery, SampleLevel,
};
use naga::{Scalar, ScalarKind, StorageAccess, StorageFormat, TypeInner};

use super::GlslHabit;
use super::code::Code;
use super::state::{Expr, Printer};

fn format_name(format: StorageFormat) -> String {
    const ENDINGS: [(&str, &str); 7] = [
        ("g11b10ufloat", "11f_g11f_b10f"),
        ("10a2", "10_a2"),
        ("snorm", "_snorm"),
        ("unorm", ""),
        ("uint", "ui"),
        ("sint", "i"),
        ("float", "f"),
    ];
    ENDINGS
        .iter()
        .fold(format!("{format:?}").to_lowercase(), |name, (long, short)| name.replace(long, short))
}

fn vector(prefix: &str, scalar: &str, count: usize) -> String {
    if count == 1 { scalar.into() } else { format!("{prefix}vec{count}") }
}

impl Printer<'_> {
    /// `with_sampler` gives the type that a texture has together with a sampler.
    pub fn image_type(&mut self, inner: &TypeInner, with_sampler: bool) -> String {
        let &TypeInner::Image { dim, arrayed, class } = inner else {
            return self.lack("binding arrays").to_string();
        };
        let texture = if with_sampler { "sampler" } else { "texture" };
        let (kind, noun) = match class {
            ImageClass::Sampled { kind, .. } => (kind, texture),
            ImageClass::Depth { .. } => (ScalarKind::Float, texture),
            ImageClass::Storage {
                format: StorageFormat::Bgra8Unorm | StorageFormat::R64Uint,
                ..
            }
            | ImageClass::External => {
                return self.lack("a kind of texture").to_string();
            }
            ImageClass::Storage { format, .. } => (Scalar::from(format).kind, "image"),
        };
        let prefix = match kind {
            ScalarKind::Sint => "i",
            ScalarKind::Uint => "u",
            _ => "",
        };
        let part = |is_there: bool, text| if is_there { text } else { "" };
        let shape = ["1D", "2D", "3D", "Cube"][dim as usize];
        let shadow = part(with_sampler && class == ImageClass::Depth { multi: false }, "Shadow");
        format!(
            "{prefix}{noun}{shape}{}{}{shadow}",
            part(class.is_multisampled(), "MS"),
            part(arrayed, "Array")
        )
    }

    /// All of a declaration but its name.
    pub fn image_or_sampler(&mut self, handle: Handle<GlobalVariable>, place: &str) -> String {
        let module = self.module;
        let ty = module.global_variables[handle].ty;
        let inner = &module.types[ty].inner;
        if let &TypeInner::Image { class: ImageClass::Storage { format, access }, .. } = inner {
            let access = match access {
                StorageAccess::LOAD => "readonly ",
                StorageAccess::STORE => "writeonly ",
                _ => "",
            };
            return format!(
                "layout({place}, {}) {access}uniform {} ",
                format_name(format),
                self.type_name(ty)
            );
        }
        self.direct("#extension GL_EXT_samplerless_texture_functions : require".into());
        let is_passed =
            module.functions.iter().flat_map(|(_, it)| &it.arguments).any(|it| it.ty == ty);
        let is_sampled =
            self.info.get_entry_point(0).sampling_set.iter().any(|it| it.image == handle);
        if is_sampled && !is_passed && self.style.has(GlslHabit::CombinedSamplers) {
            self.combined.insert(handle);
            self.beyond_naga = Some("combined samplers");
            return format!("layout({place}) uniform {} ", self.image_type(inner, true));
        }
        format!("layout({place}) uniform {} ", self.type_name(ty))
    }

    fn shape(&self, image: Expr) -> (ImageDimension, bool, ImageClass) {
        match *self.ty(image) {
            TypeInner::Image { dim, arrayed, class } => (dim, arrayed, class),
            _ => unreachable!("the module is valid"),
        }
    }

    fn components(&self, value: Expr) -> usize {
        self.ty(value)
            .vector_size_and_scalar()
            .and_then(|(size, _)| size)
            .map_or(1, |size| size as usize)
    }

    /// The coordinates of a texel, with its layer.
    pub fn texel(&mut self, coordinate: Expr, layer: Option<Expr>) -> Code {
        let ty = vector("i", "int", self.components(coordinate) + usize::from(layer.is_some()));
        Code::call(&ty, [Some(coordinate), layer].into_iter().flatten().map(|it| self.value(it)))
    }

    fn as_int(&mut self, value: Expr) -> Code {
        Code::call("int", [self.value(value)])
    }

    pub fn image_expression(&mut self, handle: Expr) -> Code {
        match *self.expression(handle) {
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                let (dim, _, class) = self.shape(image);
                if class.is_depth() {
                    return self.lack("depth textures that are not compared");
                }
                let mut arguments = vec![self.value(image), self.texel(coordinate, array_index)];
                arguments.extend(sample.or(level).map(|it| self.as_int(it)));
                let is_plane =
                    dim == ImageDimension::D2 && array_index.is_none() && level.is_some();
                if is_plane && self.style.has(GlslHabit::FetchOffsets) {
                    let offset = Code::primary("ivec2(1, -2)");
                    arguments[1] = arguments[1].binary("-", &offset);
                    return Code::call("texelFetchOffset", arguments.into_iter().chain([offset]));
                }
                Code::call(if arguments.len() == 2 { "imageLoad" } else { "texelFetch" }, arguments)
            }
            Expression::ImageQuery { image, query } => self.query(handle, image, query),
            _ => self.sample(handle),
        }
    }

    fn query(&mut self, handle: Expr, image: Expr, query: ImageQuery) -> Code {
        let (dim, arrayed, class) = self.shape(image);
        let (sides, texture) = ([1, 2, 3, 2][dim as usize], self.value(image));
        let size = |this: &mut Self, level: Option<Expr>| {
            let level = level.map_or(Code::primary("0"), |it| this.as_int(it));
            let name = if matches!(class, ImageClass::Storage { .. }) {
                "imageSize"
            } else {
                "textureSize"
            };
            Code::call(
                name,
                [texture.clone()].into_iter().chain(class.is_mipmapped().then_some(level)),
            )
        };
        let answer = match query {
            ImageQuery::Size { level } if arrayed => size(self, level).then(&".xyz"[..=sides]),
            ImageQuery::Size { level } => size(self, level),
            ImageQuery::NumLayers => size(self, None).then(format!("[{sides}]")),
            ImageQuery::NumLevels => Code::call("textureQueryLevels", [texture]),
            ImageQuery::NumSamples => {
                self.beyond_naga = Some("`textureSamples`");
                Code::call("textureSamples", [texture])
            }
        };
        Code::call(&self.type_of(handle), [answer])
    }

    fn sample(&mut self, handle: Expr) -> Code {
        let Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        } = *self.expression(handle)
        else {
            unreachable!("the caller has seen to the others")
        };
        let (dim, arrayed, class) = self.shape(image);
        if clamp_to_edge || class.is_depth() && depth_ref.is_none() {
            return self.lack("a way of sampling");
        } else if class.is_depth()
            && gather.is_none()
            && (arrayed || dim == ImageDimension::Cube)
            && (level != SampleLevel::Auto || offset.is_some())
        {
            return self.lack("a level or an offset for this comparison");
        }
        let mut texture = self.value(image);
        if !matches!(*self.expression(image), Expression::GlobalVariable(it) if self.combined.contains(&it))
        {
            texture =
                Code::call(&self.image_type(self.ty(image), true), [texture, self.value(sampler)]);
        }

        let mut count = self.components(coordinate) + usize::from(arrayed);
        let mut parts = vec![self.value(coordinate)];
        parts.extend(array_index.map(|it| self.value(it)));
        let mut reference = depth_ref.map(|it| self.value(it));
        if let Some(reference) = reference.take_if(|_| gather.is_none() && count < 4) {
            parts.push(reference);
            count += 1;
        }
        let (mut name, mut place) =
            ("texture".to_owned(), Code::call(&vector("", "float", count), parts));
        if gather.is_some() {
            self.beyond_naga = Some("`textureGather`");
            name += "Gather";
        } else if !arrayed && dim != ImageDimension::Cube && self.tends(GlslHabit::Projections, 60)
        {
            name += "Proj";
            let two = Code::primary("2.0");
            place = Code::call(&vector("", "float", count + 1), [place.binary("*", &two), two]);
        }

        let mut arguments: Vec<_> = [texture, place].into_iter().chain(reference).collect();
        let (suffix, more) = match level {
            SampleLevel::Zero if gather.is_none() => ("Lod", vec![Code::primary("0.0")]),
            SampleLevel::Exact(level) => ("Lod", vec![self.value(level)]),
            SampleLevel::Gradient { x, y } => ("Grad", vec![self.value(x), self.value(y)]),
            SampleLevel::Zero | SampleLevel::Auto | SampleLevel::Bias(_) => ("", Vec::new()),
        };
        name += suffix;
        arguments.extend(more);
        if let Some(offset) = offset {
            name += "Offset";
            let function = self.body.function;
            arguments.push(self.folded(&function.expressions, offset));
        }
        if let SampleLevel::Bias(bias) = level {
            arguments.push(self.value(bias));
        }
        arguments.extend(
            gather.filter(|_| depth_ref.is_none()).map(|it| Code::primary((it as u8).to_string())),
        );
        Code::call(&name, arguments)
    }
}
