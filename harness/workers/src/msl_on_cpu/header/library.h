// The parts of the header that shaders and the runner share.
#pragma once
#include "atomics.h"
#include "kernels.h"
#include "matrices.h"
#include "simdgroups.h"
#include "stages.h"
#include "textures.h"
