// A compiled map in memory. Field widths on disk are the business of bsp/io.h.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "geom/box.h"
#include "geom/plane.h"

namespace quatmap::bsp {

/// A run of records in another lump.
struct Run {
  int first = 0;
  int count = 0;

  template <class T>
  [[nodiscard]] std::span<const T> in(const std::vector<T>& lump) const {
    return std::span(lump).subspan(first, count);
  }
};

struct Bounds {
  Vec3f low, high;

  [[nodiscard]] Box box() const { return {Vec3(low), Vec3(high)}; }
};

struct StoredPlane {
  Vec3f normal;
  float dist = 0;
  int type = 0;  // 0 to 2: along that axis. 3 to 5: nearest to axis type - 3.

  [[nodiscard]] Plane plane() const { return {Vec3(normal), dist}; }
};

struct Node {
  int plane = 0;
  std::array<int, 2> children{};  // Front, then back. A negative c is leaf -1 - c.
  Bounds bounds;
  Run faces;
};

/// Texel coordinate = dot(direction, point) + offset.
struct TexAxis {
  Vec3f direction;
  float offset = 0;

  [[nodiscard]] double at(Vec3 point) const { return dot(Vec3(direction), point) + offset; }
};

struct TexInfo {
  std::array<TexAxis, 2> axes;
  std::uint32_t flags = 0;
  int value = 0;
  std::string texture;
  int next = -1;  // The next animation frame, if above 0.
};

inline constexpr std::uint8_t kFirstSwitchedStyle = 32;
inline constexpr std::uint8_t kNoStyle = 255;

struct Face {
  int plane = 0;
  int side = 0;  // 1 if the face looks against its plane's normal.
  Run surfedges;
  int texinfo = 0;
  std::array<std::uint8_t, 4> styles{kNoStyle, kNoStyle, kNoStyle, kNoStyle};
  int light_offset = -1;
};

struct Leaf {
  std::uint32_t contents = 0;
  int cluster = -1;
  int area = 0;
  Bounds bounds;
  Run faces;    // In `leaf_faces`.
  Run brushes;  // In `leaf_brushes`.
};

struct Model {
  Bounds bounds;
  Vec3f origin;
  int head = 0;  // A node, or a leaf as in Node::children.
  Run faces;
};

struct Brush {
  Run sides;
  std::uint32_t contents = 0;
};

struct BrushSide {
  int plane = 0;
  int texinfo = -1;
};

struct Area {
  Run portals;
};

struct AreaPortal {
  int portal = 0;
  int other_area = 0;
};

/// A named BSPX lump.
struct Extension {
  std::string name;
  std::string bytes;
};

struct Bsp {
  std::string entities;  // Without the final NUL.
  std::vector<StoredPlane> planes;
  std::vector<Vec3f> vertices;
  std::string visibility;  // See bsp/visibility.h.
  std::vector<Node> nodes;
  std::vector<TexInfo> texinfos;
  std::vector<Face> faces;
  std::string lighting;
  std::vector<Leaf> leaves;
  std::vector<int> leaf_faces;
  std::vector<int> leaf_brushes;
  std::vector<std::array<int, 2>> edges;
  std::vector<int> surfedges;  // Edges; a negative one runs backwards.
  std::vector<Model> models;
  std::vector<Brush> brushes;
  std::vector<BrushSide> brush_sides;
  std::vector<Area> areas;
  std::vector<AreaPortal> area_portals;
  std::vector<Extension> extensions;
  bool wide = false;  // Write QBSP even if IBSP would hold it.
};

}  // namespace quatmap::bsp
