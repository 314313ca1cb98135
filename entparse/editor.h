// What editors keep in a map for themselves.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "entparse/entity.h"

namespace quatmap::entparse {

/// Whether a key means nothing once the map is compiled, so that qbsp leaves it out.
[[nodiscard]] bool is_source_only_key(std::string_view key);

/// For each entity, whether it is in a layer that TrenchBroom leaves out of an export.
[[nodiscard]] std::vector<bool> find_omitted(std::span<const Entity> entities);

}  // namespace quatmap::entparse
