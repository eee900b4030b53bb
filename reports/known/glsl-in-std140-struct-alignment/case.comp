// input: 1 2 3 4 5 6 7 8
// expect: 5
#version 450
layout(local_size_x = 1) in;
struct Inner { uint word; };
layout(std140, set = 0, binding = 0) readonly buffer Src { uint first; Inner second; };
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = second.word;
}
