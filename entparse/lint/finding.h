#pragma once

#include <functional>
#include <utility>

#include "base/diagnostic.h"
#include "entparse/entity.h"

namespace quatmap::entparse {

using Fix = std::function<void(Entity&)>;

/// Pairs are found by their place in the text, as other fixes may have moved them.
[[nodiscard]] inline Fix changing(const Pair& pair, std::function<void(Pair&)> change) {
  return [place = pair.key_range.begin, change = std::move(change)](Entity& entity) {
    for (Pair& each : entity.pairs) {
      if (each.key_range.begin == place) change(each);
    }
  };
}

[[nodiscard]] inline Fix erasing(const Pair& pair) {
  return [place = pair.key_range.begin](Entity& entity) {
    std::erase_if(entity.pairs, [&](const Pair& each) { return each.key_range.begin == place; });
  };
}

struct Finding : Diagnostic {
  /// Mends the entity. Set only where there is one right answer.
  Fix fix;

  Finding& at(const Pair& pair) {
    where.line = pair.line;
    return *this;
  }
  Finding& fixed_by(Fix mending) {
    fix = std::move(mending);
    return *this;
  }
};

}  // namespace quatmap::entparse
