#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    bool[1](result == 0u)[0] ? (result = 2u) : (result = 1u);
}
