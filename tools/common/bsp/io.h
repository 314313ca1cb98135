#pragma once

#include <string>

#include "base/files.h"
#include "bsp/bsp.h"
#include "bsp/container.h"

namespace quatmap::bsp {

/// Decodes and validates, so that every index in the result can be followed.
[[nodiscard]] Bsp decode(const Container& container, const std::string& file);

/// IBSP, or QBSP if `bsp.wide` is set or a field outgrows 16 bits.
[[nodiscard]] Container encode(const Bsp& bsp);

[[nodiscard]] Bsp load(const Path& path);
void save(const Bsp& bsp, const Path& path);

}  // namespace quatmap::bsp
