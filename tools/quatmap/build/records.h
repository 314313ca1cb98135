// What a build tells other programs.
#pragma once

#include <span>
#include <string>

#include "quatmap/build/job.h"

namespace quatmap::build {

[[nodiscard]] std::string json_report(std::span<const Job> jobs);

/// Rules for Make or Ninja: each BSP depends on every file that was read for it.
[[nodiscard]] std::string depfile(std::span<const Job> jobs);

}  // namespace quatmap::build
