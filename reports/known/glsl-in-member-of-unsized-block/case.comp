#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) readonly buffer Src { uint count; uint items[]; } src;
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = src.count;
}
