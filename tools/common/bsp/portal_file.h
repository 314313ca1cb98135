// The openings between clusters: what qbsp hands to qvis, in memory or as a .prt file.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "geom/polygon.h"

namespace quatmap::bsp {

struct Portal {
  std::array<int, 2> clusters{};  // In front of the polygon, then behind it.
  Polygon polygon;
};

struct PortalFile {
  int cluster_count = 0;
  std::vector<Portal> portals;
};

/// Coordinates are written as floats, so portals whose points are floats come back unchanged.
[[nodiscard]] std::string write_portals(const PortalFile& portals);

/// `file` names the text in errors.
[[nodiscard]] PortalFile parse_portals(std::string_view text, const std::string& file);

}  // namespace quatmap::bsp
