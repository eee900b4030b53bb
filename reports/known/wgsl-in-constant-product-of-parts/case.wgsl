// verdict: accepted
const ROW = vec3f(1) * mat2x3f(vec3f(1, vec2f(2, 3)), vec3f(vec2f(4, 5), 6));
const COPY = vec2f(ROW.x, ROW.y);
