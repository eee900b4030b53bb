// verdict: accepted
const TWO_AS_BITS = bitcast<u32>(2.0f);
