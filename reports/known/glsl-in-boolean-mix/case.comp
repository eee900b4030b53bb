#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) readonly buffer Src { uvec2 src; };
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = uint(mix(bvec2(false), bvec2(true), bvec2(src)).x);
}
