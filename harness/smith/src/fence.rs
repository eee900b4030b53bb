//! The known bugs that the generator keeps off.

macro_rules! fences {
    ($($(#[doc = $doc:literal])* $fence:ident = $name:literal;)*) => {
        /// Keeps the generator off one known bug, which would otherwise hide others.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Fence { $($(#[doc = $doc])* $fence,)* }

        impl Fence {
            /// Every fence.
            pub const ALL: &[Self] = &[$(Self::$fence),*];

            /// The name by which a known finding refers to this fence.
            pub fn name(self) -> &'static str {
                match self { $(Self::$fence => $name,)* }
            }
        }
    };
}

fences! {
    /// No argument points at a member, an element or a column.
    PointerToPart = "pointer-to-part";
    /// A loop's `continuing` uses no value that its body read from writable memory.
    ContinuingUsesBody = "continuing-uses-body";
    /// Nothing is named like one of HLSL's image query helpers.
    ImageQueryNames = "image-query-names";
    /// The dot product of signed integers does not overflow in an executed function.
    SignedDotOverflow = "signed-dot-overflow";
    /// No float is converted to a 16-bit integer.
    FloatToInt16 = "float-to-int16";
    /// `countLeadingZeros` and `firstLeadingBit` take only 32-bit integers.
    LeadingBitWidth = "leading-bit-width";
    /// No parameter has the type `ValuePointer`.
    ValuePointerArgument = "value-pointer-argument";
}
