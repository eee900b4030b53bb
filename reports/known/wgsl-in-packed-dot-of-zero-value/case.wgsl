// verdict: accepted
const NOTHING = dot4U8Packed(1u, u32());
