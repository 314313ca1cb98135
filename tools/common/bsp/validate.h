#pragma once

#include <optional>
#include <string>

#include "bsp/bsp.h"

namespace quatmap::bsp {

/// The first index out of range, number that is not finite, or node that is not part of a tree.
[[nodiscard]] std::optional<std::string> find_fault(const Bsp& bsp);

}  // namespace quatmap::bsp
