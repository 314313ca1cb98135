// What the fuzzers run. A target may throw InputError; any other way of failing is a fault.
#pragma once

#include <stdexcept>
#include <string_view>

#include "base/error.h"

namespace quatmap::fuzz {

using Target = void(std::string_view bytes);

Target fuzz_map, fuzz_entities, fuzz_definitions, fuzz_bsp, fuzz_portals, fuzz_wal, fuzz_pcx,
    fuzz_pak;

/// Map text through all three stages.
Target fuzz_build;

/// The same for a sealed room whose brushes and entities the bytes choose, which gets much further
/// than mutated text.
Target fuzz_shapes;

/// A BSP through qrad.
Target fuzz_relight;

inline bool accepts(Target* target, std::string_view bytes) {
  try {
    target(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Runs a step whose input our own code made, so that a refusal is a fault too.
template <class Step>
auto must_succeed(const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

}  // namespace quatmap::fuzz
