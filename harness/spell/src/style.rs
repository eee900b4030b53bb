//! The habits that a spelling may have.

use std::marker::PhantomData;

use naga_parity_support::named_enum;

use crate::dice::Dice;

named_enum! {
    /// A way to write something that means the same as the plain way.
    pub enum Habit {
        /// Comments, and blank space of every kind or of none.
        Blanks = "blanks",
        /// Names beyond ASCII, and names that hide what is predeclared.
        OddNames = "odd-names",
        /// Declarations and the clauses of a `switch` in any order.
        AnyOrder = "any-order",
        /// Commas, colons, semicolons, brackets and directives that may be left out.
        Optional = "optional-syntax",
        /// Short names such as `vec3f`, and aliases of structs.
        ShortNames = "short-names",
        /// Constant expressions as attributes, array lengths and selectors; `@align` and `@size`.
        Attributes = "attributes",
        /// A name that hides another for one statement.
        Shadowing = "shadowing",
        /// Hexadecimal numbers, exponents, and numbers that are computed.
        LiteralForms = "literal-forms",
        /// `const`, `override` and `const_assert` for what is known before the shader runs.
        Constants = "constants",
        /// Literals without a suffix.
        Abstract = "abstract-literals",
        /// Constructors and declarations without a type, and `let` with one.
        Inference = "inference",
        /// `v.r` and `v[0]` for `v.x`, and swizzles of swizzles.
        Components = "components",
        /// Pointers in `let`, `p.x` for `(*p).x`, and `*&x`.
        Pointers = "pointers",
        /// A scalar for a splat, `&&` for `&`, and `a - -b` for `a + b`.
        Operators = "operators",
        /// `+=` and its kin.
        Compound = "compound-assignment",
        /// `++` and `--`.
        Increments = "increments",
        /// `var` where it is first needed, also in a loop.
        LateVariables = "late-variables",
        /// `for`, `while`, `else if`, and branches the other way round.
        Control = "control-flow",
        /// Calls that spoil a value if operands are evaluated out of order, twice, or past `&&`.
        Turns = "order-of-evaluation",
        /// Calls as operands.
        NestedCalls = "nested-calls",
        /// Expressions as operands, with the fewest brackets.
        Nesting = "nesting",
        /// An `alias` for any type.
        Aliases = "aliases",
        /// `@align` that raises the alignment of a struct.
        RaisedAlignment = "raised-alignment",
    }
}

impl Habits for Habit {
    const EACH: &[Self] = Self::ALL;
    const TRIPPING: &[Self] = &[Self::Aliases, Self::RaisedAlignment];
    const NESTING: Self = Self::Nesting;
}

/// The habits of one language.
pub trait Habits: Copy + PartialEq + 'static {
    /// All of them. There are at most 64.
    const EACH: &[Self];
    /// Those that meet a known bug of naga 31. A spelling has at most one, so that it hides nothing.
    const TRIPPING: &[Self];
    /// The one that makes expressions operands. Most others need it to show.
    const NESTING: Self;
}

fn bit<H: Habits>(habit: H) -> u64 {
    H::EACH.iter().position(|&it| it == habit).map_or(0, |index| 1 << index)
}

/// All that decides how a case is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style<H = Habit> {
    pub(crate) seed: u32,
    habits: u64,
    pub(crate) folding: Folding,
    language: PhantomData<H>,
}

/// What becomes of an operation that has no operand from run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folding {
    /// An operand goes through `let`, since WGSL forbids in a constant much that it defines at run time.
    Avoided,
    Concrete,
    Abstract,
}

impl<H: Habits> Style<H> {
    /// A style with few habits or many, but none that is [tripping](Habits::TRIPPING).
    pub fn new(seed: u32) -> Self {
        let mut dice = Dice::new(seed, b"style");
        let share = dice.pick(&[15, 40, 65, 90]);
        let safe = H::EACH.iter().filter(|habit| !H::TRIPPING.contains(habit));
        let chosen = safe.filter(|&&it| dice.percent(if it == H::NESTING { 90 } else { share }));
        let habits = chosen.copied().map(bit).sum();
        Self { seed, habits, folding: Folding::Avoided, language: PhantomData }
    }

    /// The tripping habit whose turn it is under this seed, which one seed in two has.
    pub fn tripping(self) -> Option<H> {
        let mut dice = Dice::new(self.seed, b"tripping");
        dice.percent(50).then(|| dice.pick(H::TRIPPING))
    }

    /// Whether it has `habit`.
    pub fn has(self, habit: H) -> bool {
        self.habits & bit(habit) != 0
    }

    /// The same with `habit`.
    pub fn with(self, habit: H) -> Self {
        Self { habits: self.habits | bit(habit), ..self }
    }

    /// The same without `habit`.
    pub fn without(self, habit: H) -> Self {
        Self { habits: self.habits & !bit(habit), ..self }
    }

    /// Its habits.
    pub fn habits(self) -> impl Iterator<Item = H> {
        H::EACH.iter().copied().filter(move |&habit| self.has(habit))
    }

    /// Styles with ever fewer habits, for a front end that refuses this one. The last has two at most.
    pub fn thinned(self) -> impl Iterator<Item = Self> {
        let mut habits: Vec<_> = self.habits().filter(|&it| it != H::NESTING).collect();
        Dice::new(self.seed, b"thinning").shuffle(&mut habits);
        let counts = std::iter::successors(Some(habits.len()), |&it| (it > 1).then_some(it / 2));
        counts.skip(1).map(move |kept| habits[kept..].iter().copied().fold(self, Self::without))
    }

    /// Drops each habit without which `still_fails` holds.
    pub fn simplified(self, mut still_fails: impl FnMut(Self) -> bool) -> Self {
        self.habits().fold(self, |style, habit| {
            Some(style.without(habit)).filter(|&plainer| still_fails(plainer)).unwrap_or(style)
        })
    }
}
