// verdict: accepted
const UP = vec4f(vec3f(f32()), 1);
