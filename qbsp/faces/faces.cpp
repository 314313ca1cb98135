#include "qbsp/faces/faces.h"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "base/parallel.h"
#include "bsp/flags.h"
#include "qbsp/faces/merge.h"
#include "qbsp/faces/mesh.h"

namespace quatmap::qbsp {
namespace {

/// The software renderer and the water and sky code of the others hold no more.
constexpr std::size_t kMostVertices = 60;

constexpr int kMostFaces = 1 << 22;

/// Each round halves the faces that stitching made too large; one is nearly always enough.
constexpr int kMostRounds = 8;

struct Draft {
  Face face;
  Polygon polygon;
};

struct Drafter {
  const Tree& tree;
  const Cells& cells;
  std::span<const Look> looks;
  int most_luxels;

  [[nodiscard]] std::optional<LightmapGrid> grid_of(int look) const {
    const Surface& drawn = looks[look].surface;
    if ((drawn.flags & surface::kUnlit) != 0) return std::nullopt;
    return LightmapGrid{stored_axes(drawn), most_luxels};
  }

  void add(std::vector<Draft>& drafts, Face face, Polygon polygon) const {
    tree.push_ahead(tree.nodes[face.node], face.plane, polygon,
                    [&](int leaf, std::span<const Vec3>) {
                      if (!cells.of_leaf[leaf].fill.opaque()) face.leaves.push_back(leaf);
                    });
    if (!face.leaves.empty()) drafts.push_back({std::move(face), std::move(polygon)});
  }

  void add_node(int n, std::vector<Draft>& drafts) const {
    const Node& node = tree.nodes[n];
    std::map<std::pair<int, int>, std::vector<Polygon>> alike;
    for (const Boundary& piece : node.boundaries) {
      if (piece.look >= 0) alike[{piece.plane, piece.look}].push_back(piece.polygon);
    }
    for (auto& [kind, polygons] : alike) {
      const auto [plane, look] = kind;
      merge_polygons(polygons, plane % 2 == 0 ? node.plane.normal : -node.plane.normal,
                     tolerance::kPlaneWeld);
      if (const auto grid = grid_of(look)) {
        for (Polygon& polygon : std::exchange(polygons, {})) {
          grid->subdivide(std::move(polygon), polygons);
        }
      }
      for (Polygon& polygon : polygons) {
        if (looks[look].two_sided) {
          add(drafts, {n, plane ^ 1, look}, {polygon.rbegin(), polygon.rend()});
        }
        add(drafts, {n, plane, look}, std::move(polygon));
      }
    }
  }

  /// A very fine texture on a very large face could ask for more faces than memory holds.
  void check_count() const {
    std::vector<double> of_look(looks.size());
    for (const Node& node : tree.nodes) {
      for (const Boundary& piece : node.boundaries) {
        if (piece.look < 0) continue;
        if (const auto grid = grid_of(piece.look)) {
          of_look[piece.look] += grid->estimate_pieces(piece.polygon);
        }
      }
    }
    if (std::reduce(of_look.begin(), of_look.end()) <= kMostFaces) return;
    const Source& worst = *looks[std::ranges::max_element(of_look) - of_look.begin()].source;
    throw InputError({worst.document->file, worst.line},
                     fmt::format("the map would have over {} faces, most of them with this brush's "
                                 "texture; give it a larger scale",
                                 kMostFaces));
  }

  /// The plane to halve a face by, if its final `corners` are too many or too far apart.
  [[nodiscard]] std::optional<Plane> knife_for(int look, const Polygon& corners) const {
    Vec3 across;
    if (corners.size() > kMostVertices) {
      across = unit_vector(major_axis(Box::around(corners).size()));
    } else if (const auto grid = grid_of(look); grid && !grid->fits(corners)) {
      const auto [width, height] = bsp::lightmap_extent(corners, grid->axes).size;
      across = normalized(Vec3(grid->axes[width >= height ? 0 : 1].direction));
    } else {
      return std::nullopt;
    }
    return Plane{across, std::round(dot(across, centre(corners)) * 4) / 4};
  }
};

}  // namespace

Faces make_faces(const Tree& tree, const Cells& cells, std::span<const Look> looks,
                 int most_luxels) {
  const Drafter drafter{tree, cells, looks, most_luxels};
  drafter.check_count();
  std::vector<Draft> drafts = parallel_concat<Draft>(
      tree.nodes.size(),
      [&](std::size_t n, std::vector<Draft>& out) { drafter.add_node(static_cast<int>(n), out); });
  Mesh mesh;
  for (int round = 1;; ++round) {
    std::vector<Polygon> polygons(drafts.size());
    for (std::size_t i = 0; i < drafts.size(); ++i) polygons[i].swap(drafts[i].polygon);
    mesh = make_mesh(polygons);
    const auto knives = parallel_map(drafts.size(), [&](std::size_t i) {
      return drafter.knife_for(drafts[i].face.look, points_of(mesh.loops[i], mesh.vertices));
    });
    if (round == kMostRounds ||
        std::ranges::none_of(knives, [](const auto& knife) { return knife.has_value(); })) {
      break;
    }

    std::vector<Draft> next;
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      const Face& face = drafts[i].face;
      if (!knives[i]) {
        next.push_back({std::move(drafts[i].face), std::move(polygons[i])});
        continue;
      }
      const Halves halves = split(polygons[i], *knives[i]);
      for (const Polygon& half : {halves.front, halves.back}) {
        if (!half.empty()) drafter.add(next, {face.node, face.plane, face.look}, half);
      }
    }
    drafts = std::move(next);
  }

  Faces faces{std::move(mesh.vertices)};
  faces.all.reserve(drafts.size());
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    drafts[i].face.loop = std::move(mesh.loops[i]);
    if (!drafts[i].face.loop.empty()) faces.all.push_back(std::move(drafts[i].face));
  }
  return faces;
}

}  // namespace quatmap::qbsp
