// A BSP file as undecoded lumps, for edits that must leave the other lumps alone.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "bsp/bsp.h"

namespace quatmap::bsp {

enum Lump : std::size_t {
  kEntities,
  kPlanes,
  kVertices,
  kVisibility,
  kNodes,
  kTexInfos,
  kFaces,
  kLighting,
  kLeaves,
  kLeafFaces,
  kLeafBrushes,
  kEdges,
  kSurfedges,
  kModels,
  kBrushes,
  kBrushSides,
  kPop,
  kAreas,
  kAreaPortals,
  kLumpCount
};

inline constexpr std::array<std::string_view, kLumpCount> kLumpNames{
    "entities", "planes",      "vertices",   "visibility",   "nodes",      "texinfo",   "faces",
    "lighting", "leaves",      "leaf faces", "leaf brushes", "edges",      "surfedges", "models",
    "brushes",  "brush sides", "pop",        "areas",        "areaportals"};

struct Container {
  bool wide = false;  // QBSP rather than IBSP.
  std::array<std::string, kLumpCount> lumps;
  std::vector<Extension> extensions;
};

/// `file` names the bytes in errors.
[[nodiscard]] Container read_container(std::string_view bytes, const std::string& file);
[[nodiscard]] std::string write_container(const Container& container);

}  // namespace quatmap::bsp
