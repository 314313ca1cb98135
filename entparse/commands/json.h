// Everything that entparse writes as JSON. Only json.cpp knows the library, which is slow to
// compile.
#pragma once

#include <span>
#include <string>

#include "base/diagnostic.h"
#include "entparse/entity.h"
#include "entparse/spin.h"

namespace quatmap::entparse {

/// Of a repeated key, the value that a game obeys.
[[nodiscard]] std::string entities_as_json(std::span<const Entity> entities);

[[nodiscard]] std::string findings_as_json(std::span<const Diagnostic> findings);
[[nodiscard]] std::string findings_as_sarif(std::span<const Diagnostic> findings);
[[nodiscard]] std::string spins_as_json(std::span<const SpinReport> spins, const Game& game);

}  // namespace quatmap::entparse
