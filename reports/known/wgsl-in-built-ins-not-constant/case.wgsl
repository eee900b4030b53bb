// verdict: accepted
const HALF = mix(0.0, 1.0, 0.5);
