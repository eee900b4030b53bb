// Finds, decodes and encodes texels.
#include "runner.h"

namespace __msl {
uint texture_extent(const Resource* image, int axis, uint level) {
    uint size = image->texture.size[axis];
    if (axis == 2 && !image->texture.is_volume) return size;
    return level < 32 ? metal::max(size >> level, 1u) : 1;
}

uint texture_levels(const Resource* image) { return image->texture.levels; }
uint texture_samples(const Resource* image) { return image->texture.samples; }

static uint3 extents(const Resource* image, uint level) {
    return {texture_extent(image, 0, level), texture_extent(image, 1, level),
            texture_extent(image, 2, level)};
}

static uint3 coordinates(const Place& place) {
    uint3 at = place.coordinates;
    return {at.x, at.y, place.shape == Shape::volume ? at.z : place.layer};
}

bool texture_holds(const Resource* image, const Place& place) {
    return place.level < image->texture.levels &&
           metal::all(coordinates(place) < extents(image, place.level));
}

static uint texel_size(const TextureState& texture) {
    return (texture.bits[0] + texture.bits[1] + texture.bits[2] + texture.bits[3]) / 8;
}

char* texel_bytes(const Resource* image, const Place& place) {
    // One texel fills a multisampled texture.
    if (image->texture.samples > 1) return image->bytes;
    ulong index = 0;
    for (uint level = 0; level < place.level; level++) {
        uint3 size = extents(image, level);
        index += size.x * size.y * size.z;
    }
    uint3 size = extents(image, place.level), at = coordinates(place);
    index += (at.z * size.y + at.y) * size.x + at.x;
    return image->bytes + index * texel_size(image->texture);
}

// Floats of 10 and 11 bits are halves without the sign and the last bits.
static float from_small_float(uint field, uint bits) {
    return as_type<half>(ushort(bits == 16 ? field : field << (15 - bits)));
}

static uint to_small_float(float value, uint bits) {
    if (bits == 16) return as_type<ushort>(half(value));
    return value <= 0 ? 0 : (as_type<ushort>(half(value)) & 0x7fff) >> (15 - bits);
}

static ulong decoded(ulong field, uint bits, Encoding encoding) {
    switch (encoding) {
    case Encoding::unorm:
    case Encoding::snorm:
        return as_type<uint>(from_normalized(field, bits, encoding == Encoding::snorm));
    case Encoding::unsigned_integer: return field;
    case Encoding::signed_integer: return metal::extract_bits(long(field), 0, bits);
    case Encoding::floating: return bits == 32 ? field : as_type<uint>(from_small_float(field, bits));
    }
}

// Integers that do not fit saturate.
static ulong encoded(ulong channel, uint bits, Encoding encoding) {
    ulong largest = field_mask(0, bits, 64);
    float real = as_type<float>(uint(channel));
    switch (encoding) {
    case Encoding::unorm:
    case Encoding::snorm: return to_normalized(real, bits, encoding == Encoding::snorm);
    case Encoding::unsigned_integer: return metal::min(channel, largest);
    case Encoding::signed_integer:
        return metal::clamp(long(channel), -long(largest / 2) - 1, long(largest / 2)) & largest;
    case Encoding::floating: return bits == 32 ? channel : to_small_float(real, bits);
    }
}

static int channel_of(const TextureState& texture, int field) {
    return texture.is_bgra && field < 3 ? 2 - field : field;
}

Texel texture_read(const Resource* image, const Place& place, uint sample) {
    const TextureState& texture = image->texture;
    if (!texture_holds(image, place) || sample >= texture.samples) fault("read outside a texture");
    unsigned __int128 fields = 0;
    memcpy(&fields, texel_bytes(image, place), texel_size(texture));
    bool is_integer = texture.encoding == Encoding::unsigned_integer ||
                      texture.encoding == Encoding::signed_integer;
    Texel texel(0, 0, 0, is_integer ? 1 : as_type<uint>(1.0f));
    for (int i = 0; i < 4 && texture.bits[i]; fields >>= texture.bits[i++]) {
        ulong field = fields & field_mask(0, texture.bits[i], 64);
        texel[channel_of(texture, i)] = decoded(field, texture.bits[i], texture.encoding);
    }
    return texel;
}

// Metal drops a write outside the texture.
void texture_write(Resource* image, const Place& place, const Texel& texel) {
    if (!texture_holds(image, place)) return;
    const TextureState& texture = image->texture;
    unsigned __int128 fields = 0;
    for (int i = 3; i >= 0; i--) {
        if (!texture.bits[i]) continue;
        ulong field = encoded(texel[channel_of(texture, i)], texture.bits[i], texture.encoding);
        fields = fields << texture.bits[i] | field;
    }
    memcpy(texel_bytes(image, place), &fields, texel_size(texture));
}
}
