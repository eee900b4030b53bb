// verdict: accepted
enable f16;
const apart: f16 = distance(1.0, 2.0);
