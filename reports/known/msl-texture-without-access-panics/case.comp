#version 450

// An image that can be neither read nor written can still be queried.
layout(local_size_x = 1) in;

layout(set = 0, binding = 0, rgba8) readonly writeonly uniform image2D canvas;
layout(set = 0, binding = 1) buffer Output {
    ivec2 size;
};

void main() {
    size = imageSize(canvas);
}
