#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "bsp/io.h"
#include "support/map_text.h"
#include "support/sandbox.h"

namespace quatmap::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A room with a pillar, so that there is something to hide and to shade.
inline std::string hall(const Keys& world_keys = {}) {
  return world(room({-128, -128, 0}, {128, 128, 128}) + box({-16, 32, 0}, {16, 64, 128}),
               world_keys);
}

inline std::string lamp(const std::string& origin = "0 -64 96") {
  return entity("light", {{"origin", origin}, {"light", "200"}});
}

inline std::string sealed_map() { return hall() + player_start({-64, 0, 32}) + lamp(); }
inline std::string leaky_map() { return sealed_map() + player_start({400, 0, 32}); }

class Programs : public testing::Test {
 protected:
  /// Runs a command that must succeed, and returns its standard output.
  std::string must(const std::string& command) {
    const Outcome outcome = files.run(command);
    EXPECT_EQ(outcome.exit_code, 0) << command << "\n" << outcome.out << outcome.err;
    return outcome.out;
  }

  [[nodiscard]] bsp::Bsp load(std::string_view name) const { return bsp::load(files.path(name)); }

  void expect_finished(std::string_view name) const {
    const bsp::Bsp bsp = load(name);
    EXPECT_FALSE(bsp.visibility.empty()) << name;
    EXPECT_FALSE(bsp.lighting.empty()) << name;
  }

  Sandbox files;
};

}  // namespace quatmap::test
