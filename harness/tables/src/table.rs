//! A table, and the shader that checks it: one workgroup for each row.

use std::fmt::{self, Display, Formatter};

use crate::types::{Number, Type};

/// What the specification gives for one row of operands. `None` where it leaves the result open.
type Rule = Box<dyn Fn(&[Number]) -> Option<Number>>;

struct Column {
    name: String,
    ty: Type,
    /// WGSL, where `$T` is the type `T` in the shape of the operands.
    expression: String,
    rule: Rule,
}

pub struct Table {
    feature: &'static str,
    variant: String,
    /// Each with whether it stays a scalar when the others are vectors.
    operands: Vec<(&'static str, Type, bool)>,
    rows: Vec<Vec<Number>>,
    columns: Vec<Column>,
    /// Whether each column is computed on vectors too.
    vectors: bool,
}

impl Table {
    pub fn new(feature: &'static str, variant: impl Into<String>) -> Self {
        let (operands, rows, columns) = (Vec::new(), vec![Vec::new()], Vec::new());
        Self { feature, variant: variant.into(), operands, rows, columns, vectors: true }
    }

    pub fn scalars_only(self) -> Self {
        Self { vectors: false, ..self }
    }

    fn operand(mut self, name: &'static str, ty: Type, values: &[Number]) -> Self {
        let extended =
            |row: &Vec<_>| values.iter().map(|it| [row, &[*it][..]].concat()).collect::<Vec<_>>();
        self.rows = self.rows.iter().flat_map(extended).collect();
        self.operands.push((name, ty, false));
        self
    }

    /// Adds an operand, and multiplies the rows by its values.
    pub fn ints(self, name: &'static str, ty: Type, values: &[i128]) -> Self {
        self.operand(name, ty, &values.iter().map(|&it| Number::Int(it)).collect::<Vec<_>>())
    }

    pub fn floats(self, name: &'static str, ty: Type, values: &[f64]) -> Self {
        self.operand(
            name,
            ty,
            &values.iter().map(|&it| Number::Float(ty.round(it))).collect::<Vec<_>>(),
        )
    }

    /// Keeps the last operand a scalar beside vectors.
    pub fn kept_scalar(mut self) -> Self {
        self.operands.last_mut().into_iter().for_each(|operand| operand.2 = true);
        self
    }

    pub fn column(
        mut self,
        name: &str,
        ty: Type,
        expression: &str,
        rule: impl Fn(&[Number]) -> Option<Number> + 'static,
    ) -> Self {
        self.columns.push(Column {
            name: name.into(),
            ty,
            expression: expression.into(),
            rule: Box::new(rule),
        });
        self
    }

    /// A column of integers from integers, which is always specified.
    pub fn int<const N: usize>(
        self,
        name: &str,
        ty: Type,
        expression: &str,
        rule: impl Fn([i128; N]) -> i128 + 'static,
    ) -> Self {
        self.column(name, ty, expression, move |row| {
            Some(Number::Int(rule(std::array::from_fn(|at| row[at].int()))))
        })
    }

    /// A column of floats from floats. It is open where `rule` gives no finite value of `ty`.
    pub fn float<const N: usize>(
        self,
        name: &str,
        ty: Type,
        expression: &str,
        rule: impl Fn([f64; N]) -> f64 + 'static,
    ) -> Self {
        self.column(name, ty, expression, move |row| {
            let result = rule(std::array::from_fn(|at| row[at].float()));
            ty.round(result).is_finite().then_some(Number::Float(result + 0.0))
        })
    }

    pub fn file_name(&self) -> String {
        format!("{}-{}.wgsl", self.feature, self.variant)
    }

    /// Each result with its name, and whether it is computed on vectors.
    fn results(&self) -> impl Iterator<Item = (String, &Column, bool)> {
        let scalars = self.columns.iter().map(|it| (it.name.clone(), it, false));
        let vectors = self.columns.iter().map(|it| (format!("{}_in_vector", it.name), it, true));
        scalars.chain(vectors.filter(|_| self.vectors))
    }

    fn header(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "// Written by `cargo run -p naga-parity-tables`. Each input is one row.")?;
        writeln!(f, "// feature: {}\n// workgroups: {} 1 1", self.feature, self.rows.len())?;
        for row in &self.rows {
            let inputs =
                self.operands.iter().zip(row).map(|(operand, value)| (operand.1, Some(*value)));
            writeln!(f, "// input:{}", words(inputs))?;
            let results = self.results().map(|(_, column, _)| (column.ty, (column.rule)(row)));
            writeln!(f, "// expect:{}", words(results))?;
        }
        Ok(())
    }

    /// The statements for one shape. In a vector, `y` holds the row and the others its neighbours.
    fn body(&self, f: &mut Formatter, vector: bool) -> fmt::Result {
        writeln!(f, "    {{")?;
        for &(name, _, scalar) in &self.operands {
            if vector && !scalar {
                writeln!(
                    f,
                    "        let {name} = vec3(src[before].{name}, src[row].{name}, src[after].{name});"
                )?;
            } else {
                writeln!(f, "        let {name} = src[row].{name};")?;
            }
        }
        for (name, column, _) in self.results().filter(|result| result.2 == vector) {
            let mut parts = column.expression.split('$');
            let start = parts.next().unwrap_or_default().to_owned();
            let expression = parts.fold(start, |text, part| {
                let (ty, rest) = part.split_at(part.find(['(', '>']).unwrap_or(0));
                if vector { format!("{text}vec3<{ty}>{rest}") } else { text + part }
            });
            let expression = if vector { format!("({expression}).y") } else { expression };
            writeln!(f, "        out[row].{name} = {expression};")?;
        }
        writeln!(f, "    }}")
    }
}

/// The words of one struct, with its padding.
fn words(members: impl Iterator<Item = (Type, Option<Number>)>) -> String {
    let (mut text, mut wide) = (String::new(), false);
    let align =
        |text: &mut String| *text += if text.matches(' ').count() % 2 == 1 { " 0" } else { "" };
    for (ty, value) in members {
        if ty.bits() == 64 {
            wide = true;
            align(&mut text);
        }
        let any = if ty.bits() == 64 { "_ _" } else { "_" };
        text = format!("{text} {}", value.map_or(any.to_owned(), |it| ty.words(it)));
    }
    if wide {
        align(&mut text);
    }
    text
}

fn declare(
    f: &mut Formatter,
    name: &str,
    members: impl Iterator<Item = (String, Type)>,
) -> fmt::Result {
    writeln!(f, "struct {name} {{")?;
    for (name, ty) in members {
        writeln!(
            f,
            "    {}{name}: {},",
            if ty.bits() == 16 { "@size(4) " } else { "" },
            ty.name()
        )?;
    }
    writeln!(f, "}}")
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.header(f)?;
        let types =
            || self.operands.iter().map(|it| it.1).chain(self.columns.iter().map(|it| it.ty));
        if types().any(|ty| ty == Type::F16) {
            writeln!(f, "enable f16;")?;
        }
        if types().any(|ty| ty == Type::F64) {
            writeln!(f, "enable wgpu_f64;")?;
        }
        if types().any(|ty| matches!(ty, Type::I16 | Type::U16)) {
            writeln!(f, "enable wgpu_int16;")?;
        }
        declare(f, "Operands", self.operands.iter().map(|it| (it.0.to_owned(), it.1)))?;
        declare(f, "Results", self.results().map(|(name, column, _)| (name, column.ty)))?;
        writeln!(f, "@group(0) @binding(0) var<storage, read> src: array<Operands>;")?;
        writeln!(f, "@group(0) @binding(1) var<storage, read_write> out: array<Results>;\n")?;
        writeln!(f, "@compute @workgroup_size(1)")?;
        writeln!(f, "fn main(@builtin(workgroup_id) group: vec3<u32>) {{\n    let row = group.x;")?;
        self.body(f, false)?;
        if self.vectors {
            let rows = self.rows.len();
            writeln!(f, "    let before = select(row - 1u, {}u, row == 0u);", rows - 1)?;
            writeln!(f, "    let after = select(row + 1u, 0u, row == {}u);", rows - 1)?;
            self.body(f, true)?;
        }
        writeln!(f, "}}")
    }
}
