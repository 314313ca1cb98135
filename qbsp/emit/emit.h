#pragma once

#include <span>

#include "assets/textures.h"
#include "bsp/bsp.h"
#include "qbsp/model.h"

namespace quatmap::qbsp {

/// Everything but entities, visibility and light.
[[nodiscard]] bsp::Bsp emit(const World& world, std::span<const Model> models,
                            std::span<const entparse::Entity> groups,
                            const assets::Textures& textures, const Options& options);

}  // namespace quatmap::qbsp
