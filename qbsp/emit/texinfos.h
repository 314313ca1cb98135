#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "assets/textures.h"
#include "bsp/bsp.h"
#include "qbsp/level/brush.h"

namespace quatmap::qbsp {

/// Fills a BSP's texinfo lump without repeats.
class TexInfoTable {
 public:
  TexInfoTable(std::vector<bsp::TexInfo>& lump, const assets::Textures& textures)
      : lump_(lump), textures_(textures) {}

  /// For a face. Adds the other frames of an animated texture too.
  int add(const Surface& surface, const std::array<bsp::TexAxis, 2>& axes);

  /// For a brush side, of which traces read only the name, flags and value.
  int add_unaligned(const Surface& surface);

 private:
  std::vector<bsp::TexInfo>& lump_;
  const assets::Textures& textures_;
  std::unordered_map<std::string, int> known_;
  std::string key_;
};

}  // namespace quatmap::qbsp
