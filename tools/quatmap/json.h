#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "bsp/engines.h"

namespace quatmap::driver {

/// Keeps members in the order written.
using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, which maps may hold, become U+FFFD.
[[nodiscard]] inline std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

[[nodiscard]] inline Json to_json(const std::vector<bsp::Verdict>& verdicts) {
  Json engines = Json::array();
  for (const bsp::Verdict& verdict : verdicts) {
    engines.push_back({{"engine", verdict.engine},
                       {"loads", verdict.loads()},
                       {"obstacles", verdict.obstacles},
                       {"cautions", verdict.cautions}});
  }
  return engines;
}

}  // namespace quatmap::driver
