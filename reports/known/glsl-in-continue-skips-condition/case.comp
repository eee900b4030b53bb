// expect: 1
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    do {
        if (++result < 3u) continue;
    } while (false);
}
