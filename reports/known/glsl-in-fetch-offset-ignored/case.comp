// texture 0.0: R32Uint 2x1
// input 0.0: 10 11
// expect: 11
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) uniform utexture2D image;
layout(set = 0, binding = 2) uniform sampler nearest;
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = texelFetchOffset(usampler2D(image, nearest), ivec2(0), 0, ivec2(1, 0)).x;
}
