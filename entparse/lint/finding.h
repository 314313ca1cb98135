#pragma once

#include <functional>
#include <utility>

#include "base/diagnostic.h"
#include "entparse/entity.h"

namespace quatmap::entparse {

struct Finding : Diagnostic {
  /// Mends the entity. Set only where there is one right answer.
  std::function<void(Entity&)> fix;

  Finding& at(const Pair& pair) {
    where.line = pair.line;
    return *this;
  }
  Finding& fixed_by(std::function<void(Entity&)> mending) {
    fix = std::move(mending);
    return *this;
  }
};

}  // namespace quatmap::entparse
