// verdict: refused, a float must be finite (fma of constants; f16)
enable f16;
const SUM = fma(65504h, 65504h, 1h);
