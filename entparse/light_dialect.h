#pragma once

#include <span>

#include "entparse/entity.h"

namespace quatmap::entparse {

enum class LightDialect {
  kClassic,  // qrad3, with the keys that ArghRad and q2tools-220 add.
  kEricw,
};

/// Lets the keys that only one dialect has vote, with `ericw_lead` votes from elsewhere for
/// ericw-tools, or against if negative. A tie is classic.
[[nodiscard]] LightDialect detect_light_dialect(std::span<const Entity> entities,
                                                int ericw_lead = 0);

}  // namespace quatmap::entparse
