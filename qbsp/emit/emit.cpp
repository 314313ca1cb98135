#include "qbsp/emit/emit.h"

#include <bit>
#include <unordered_map>

#include "base/parallel.h"
#include "bsp/face_groups.h"
#include "bsp/flags.h"
#include "qbsp/emit/alignment.h"
#include "qbsp/emit/bevels.h"
#include "qbsp/emit/leaves.h"
#include "qbsp/emit/texinfos.h"

namespace quatmap::qbsp {
namespace {

/// Vanilla and Yamagi load no more.
constexpr std::size_t kClassicTexInfos = 8192;

template <class T>
int size_of(const std::vector<T>& lump) {
  return static_cast<int>(lump.size());
}

bsp::Bounds to_bounds(const Box& box) {
  return box.empty() ? bsp::Bounds{} : bsp::Bounds{Vec3f(box.low), Vec3f(box.high)};
}

/// A model with all that can be worked out before its place in the lumps is known.
struct Prepared {
  const Model* model = nullptr;
  std::vector<LeafRecord> leaves;
  std::vector<int> stand_in;
  std::vector<std::vector<CollisionSide>> sides;
  std::vector<std::array<bsp::TexAxis, 2>> axes;
};

Prepared prepare(const Model& model, std::span<const int> clusters, std::span<const int> areas,
                 const Options& options, bool wrap) {
  Prepared prepared{&model};
  const std::vector<Brush>& brushes = model.geometry.brushes;
  parallel_invoke(
      [&] {
        prepared.leaves = leaf_records(model, clusters, areas);
        prepared.stand_in = prune(model, prepared.leaves);
      },
      [&] {
        prepared.sides = parallel_map(brushes.size(),
                                      [&](std::size_t b) { return collision_sides(brushes[b]); });
        prepared.axes = safe_axes(model, options.face_texels / bsp::kTexelsPerLuxel + 1, wrap);
      });
  return prepared;
}

/// Adds the vertices and edges, and one surfedge for each corner of each face in turn.
void add_edges(bsp::Bsp& bsp, const Model& model) {
  std::vector<int> vertex_ids(model.faces.vertices.size(), -1);
  const auto vertex = [&](int v) {
    if (vertex_ids[v] < 0) {
      vertex_ids[v] = size_of(bsp.vertices);
      bsp.vertices.push_back(Vec3f(model.faces.vertices[v]));
    }
    return vertex_ids[v];
  };
  // For each vertex, the edges from it that await a face on their other side.
  std::vector<std::vector<int>> unpaired(model.faces.vertices.size());
  for (const Face& face : model.faces.all) {
    const bool solid = model.looks.all[face.look].solid;
    for (std::size_t i = 0; i < face.loop.size(); ++i) {
      const int from = face.loop[i];
      const int to = face.loop[(i + 1) % face.loop.size()];
      // The software renderer can share an edge between two opaque faces, and no more.
      const auto twin = std::ranges::find(unpaired[to], vertex(from),
                                          [&](int edge) { return bsp.edges[edge][1]; });
      if (solid && twin != unpaired[to].end()) {
        bsp.surfedges.push_back(-*twin);
        unpaired[to].erase(twin);
        continue;
      }
      if (solid) unpaired[from].push_back(size_of(bsp.edges));
      bsp.surfedges.push_back(size_of(bsp.edges));
      bsp.edges.push_back({vertex(from), vertex(to)});
    }
  }
}

/// Leaves alone the lumps that `add_edges` fills, so the two can run at once.
class Emitter {
 public:
  Emitter(bsp::Bsp& bsp, const assets::Textures& textures)
      : bsp_(bsp), texinfos_(bsp.texinfos, textures) {
    bsp_.leaves.push_back({.contents = contents::kSolid});
  }

  void add_model(const Prepared& prepared) {
    const Model& model = *(current_ = &prepared)->model;
    first_face_ = size_of(bsp_.faces);
    add_faces();
    add_brushes();
    next_face_ = 0;
    const int head = is_leaf(model.tree.root) ? add_lone_leaf() : add_child(model.tree.root).index;
    bsp_.models.push_back({.bounds = to_bounds(model.geometry.bounds),
                           .head = head,
                           .faces = {first_face_, size_of(model.faces.all)}});
  }

  [[nodiscard]] const std::vector<int>& face_groups() const { return face_groups_; }

 private:
  struct Child {
    int index = 0;
    Box seen;  // Round all that can be seen in it.
  };

  struct PlaneHash {
    std::size_t operator()(const std::array<float, 4>& key) const {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), sizeof key});
    }
  };

  int add_plane(const Plane& plane) {
    // Adding zero turns -0 into 0.
    const Vec3f normal = Vec3f(plane.normal) + Vec3f{};
    const float dist = static_cast<float>(plane.dist) + 0.0F;
    const auto [entry, is_new] =
        planes_.try_emplace({normal.x, normal.y, normal.z, dist}, size_of(bsp_.planes));
    if (is_new) {
      bsp_.planes.push_back({normal, dist, major_axis(normal) + (plane.is_axial() ? 0 : 3)});
    }
    return entry->second;
  }

  void add_faces() {
    const Model& model = *current_->model;
    for (std::size_t f = 0; f < model.faces.all.size(); ++f) {
      const Face& face = model.faces.all[f];
      const Look& look = model.looks.all[face.look];
      bsp_.faces.push_back({.plane = add_plane(model.tree.nodes[face.node].plane),
                            .side = face.plane % 2,
                            .surfedges = {next_surfedge_, size_of(face.loop)},
                            .texinfo = texinfos_.add(look.surface, current_->axes[f])});
      next_surfedge_ += size_of(face.loop);
      face_groups_.push_back(look.group);
    }
  }

  void add_brushes() {
    const std::vector<Brush>& brushes = current_->model->geometry.brushes;
    brush_ids_.assign(brushes.size(), -1);
    for (const LeafRecord& leaf : current_->leaves) {
      for (const int b : leaf.brushes) brush_ids_[b] = 0;
    }
    for (std::size_t b = 0; b < brushes.size(); ++b) {
      if (brush_ids_[b] < 0) continue;
      brush_ids_[b] = size_of(bsp_.brushes);
      bsp_.brushes.push_back(
          {{size_of(bsp_.brush_sides), size_of(current_->sides[b])}, brushes[b].fill.contents});
      for (const auto& [plane, drawn] : current_->sides[b]) {
        bsp_.brush_sides.push_back({add_plane(plane), texinfos_.add_unaligned(*drawn)});
      }
    }
  }

  Child add_leaf(const LeafRecord& leaf) {
    bsp_.leaves.push_back({leaf.contents,
                           leaf.cluster,
                           leaf.area,
                           to_bounds(leaf.bounds),
                           {size_of(bsp_.leaf_faces), size_of(leaf.faces)},
                           {size_of(bsp_.leaf_brushes), size_of(leaf.brushes)}});
    for (const int f : leaf.faces) bsp_.leaf_faces.push_back(first_face_ + f);
    for (const int b : leaf.brushes) bsp_.leaf_brushes.push_back(brush_ids_[b]);
    return {leaf_of(size_of(bsp_.leaves) - 1), leaf.cluster >= 0 ? leaf.bounds : Box{}};
  }

  /// A model with nothing in it still needs a node.
  int add_lone_leaf() {
    const LeafRecord& leaf = current_->leaves[leaf_of(current_->model->tree.root)];
    bsp_.nodes.push_back({add_plane({{0, 0, 1}, 0}),
                          {add_leaf(leaf).index, add_leaf(leaf).index},
                          to_bounds(leaf.bounds)});
    return size_of(bsp_.nodes) - 1;
  }

  Child add_child(int child) {
    if (!is_leaf(child)) child = current_->stand_in[child];
    if (is_leaf(child)) return add_leaf(current_->leaves[leaf_of(child)]);
    const Model& model = *current_->model;
    const Node& node = model.tree.nodes[child];
    Child added{size_of(bsp_.nodes)};
    bsp::Node record{.plane = add_plane(node.plane), .faces = {first_face_ + next_face_, 0}};
    bsp_.nodes.emplace_back();
    for (; next_face_ < size_of(model.faces.all) && model.faces.all[next_face_].node == child;
         ++next_face_) {
      ++record.faces.count;
      for (const int v : model.faces.all[next_face_].loop) added.seen.add(model.faces.vertices[v]);
    }
    for (const int side : {0, 1}) {
      const Child below = add_child(node.children[side]);
      record.children[side] = below.index;
      added.seen.add(below.seen);
    }
    record.bounds = to_bounds(added.seen);
    bsp_.nodes[added.index] = record;
    return added;
  }

  bsp::Bsp& bsp_;
  TexInfoTable texinfos_;
  std::unordered_map<std::array<float, 4>, int, PlaneHash> planes_;
  std::vector<int> face_groups_;
  const Prepared* current_ = nullptr;
  int first_face_ = 0;
  int next_face_ = 0;
  int next_surfedge_ = 0;
  std::vector<int> brush_ids_;
};

void add_areas(bsp::Bsp& bsp, const World& world) {
  bsp.areas.emplace_back();
  bsp.area_portals.emplace_back();
  for (int area = 1; area <= std::max(world.areas.count, 1); ++area) {
    const int first = size_of(bsp.area_portals);
    for (const auto& [areaportal, areas] : world.areas.links) {
      if (areas[0] == area || areas[1] == area) {
        bsp.area_portals.push_back({areaportal, areas[0] + areas[1] - area});
      }
    }
    bsp.areas.push_back({{first, size_of(bsp.area_portals) - first}});
  }
  // Engines refuse to open an areaportal whose number is not below the count of records.
  for (const Brush& brush : world.model.geometry.brushes) {
    if (brush.fill.areaportal >= size_of(bsp.area_portals)) {
      bsp.area_portals.resize(brush.fill.areaportal + 1);
    }
  }
}

bsp::Bsp emit_once(const World& world, std::span<const Model> models,
                   std::span<const entparse::Entity> groups, const assets::Textures& textures,
                   const Options& options, bool wrap) {
  const std::vector<Prepared> prepared = parallel_map(models.size() + 1, [&](std::size_t m) {
    if (m > 0) return prepare(models[m - 1], {}, {}, options, wrap);
    return prepare(world.model, world.clusters ? world.clusters->of_leaf : std::span<const int>(),
                   world.areas.of_leaf, options, wrap);
  });
  bsp::Bsp bsp{.wide = options.wide};
  Emitter emitter(bsp, textures);
  parallel_invoke(
      [&] {
        bsp.edges.emplace_back();  // Edge 0 cannot be negated.
        for (const Prepared& model : prepared) add_edges(bsp, *model.model);
      },
      [&] {
        for (const Prepared& model : prepared) emitter.add_model(model);
      });
  add_areas(bsp, world);
  // Vanilla and Yamagi want one leaf with no contents at all, which a flooded map would lack.
  if (std::ranges::count(bsp.leaves, 0U, &bsp::Leaf::contents) == 0) bsp.leaves.emplace_back();
  if (!groups.empty()) {
    bsp::add_face_groups(bsp, {entparse::write_entities(groups), emitter.face_groups()});
  }
  return bsp;
}

}  // namespace

bsp::Bsp emit(const World& world, std::span<const Model> models,
              std::span<const entparse::Entity> groups, const assets::Textures& textures,
              const Options& options) {
  bsp::Bsp bsp = emit_once(world, models, groups, textures, options, false);
  // Wrapping relies on the sizes of the textures at hand, so it waits until it is needed.
  return bsp.texinfos.size() <= kClassicTexInfos
             ? std::move(bsp)
             : emit_once(world, models, groups, textures, options, true);
}

}  // namespace quatmap::qbsp
