// verdict: refused, the operand that is not evaluated must have its type (false && 1)
const a = false && 1;
