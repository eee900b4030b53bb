#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) uniform texture2D depths;
layout(set = 0, binding = 2) uniform samplerShadow less;
void look(texture2D image) {}
layout(set = 0, binding = 1) buffer Out { float result; };

void main() {
    look(depths);
    result = textureLod(sampler2DShadow(depths, less), vec3(0.5), 0.0);
}
