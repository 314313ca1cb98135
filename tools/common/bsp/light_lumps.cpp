#include "bsp/light_lumps.h"

#include <algorithm>
#include <map>

#include "base/bytes.h"
#include "base/limits.h"
#include "bsp/queries.h"

namespace quatmap::bsp {
namespace {

constexpr std::string_view kDecoupledName = "DECOUPLED_LM";
constexpr std::string_view kGridName = "LIGHTGRID_OCTREE";
constexpr std::string_view kNormalsName = "FACENORMALS";

void replace_extension(Bsp& bsp, std::string_view name, std::string bytes) {
  std::erase_if(bsp.extensions, [&](const Extension& lump) { return lump.name == name; });
  bsp.extensions.push_back({std::string(name), std::move(bytes)});
}

using Index = std::array<int, 3>;

/// The grid points from `low` up to but not including `high`.
struct Block {
  Index low, high;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int z = low[2]; z < high[2]; ++z) {
      for (int y = low[1]; y < high[1]; ++y) {
        for (int x = low[0]; x < high[0]; ++x) visit(x, y, z);
      }
    }
  }
};

struct OctreeNode {
  Index split;
  std::array<std::uint32_t, 8> children;
};

class OctreeWriter {
 public:
  explicit OctreeWriter(const LightGrid& grid) : grid_(grid) {}

  std::string write() {
    const Block whole{{}, grid_.size};
    std::uint32_t root = add(whole);
    if (root == kBuriedBit) root = add_leaf(whole);  // Engines want at least one leaf.
    std::string bytes;
    append_bytes(bytes, grid_.step);
    append_bytes(bytes, grid_.size);
    append_bytes(bytes, grid_.origin);
    append_bytes(bytes, most_styles_);
    append_bytes(bytes, root);
    append_bytes(bytes, static_cast<std::uint32_t>(nodes_.size()));
    for (const OctreeNode& node : nodes_) append_bytes(bytes, node);
    append_bytes(bytes, leaf_count_);
    return bytes + leaves_;
  }

 private:
  static constexpr std::uint32_t kLeafBit = 1U << 31;
  static constexpr std::uint32_t kBuriedBit = 1U << 30;
  static constexpr int kLeafSide = 8;

  std::uint32_t add(const Block& block) {
    bool open = false;
    block.for_each([&](int x, int y, int z) {
      open = open || grid_.points[grid_.index(x, y, z)].count != LightGrid::Point::kBuried;
    });
    if (!open) return kBuriedBit;
    OctreeNode node{};
    int longest = 0;
    for (int k = 0; k < 3; ++k) {
      node.split[k] = (block.low[k] + block.high[k]) / 2;
      longest = std::max(longest, block.high[k] - block.low[k]);
    }
    if (longest <= kLeafSide) return add_leaf(block);
    const std::size_t slot = nodes_.size();
    nodes_.emplace_back();
    for (int child = 0; child < 8; ++child) {
      Block part = block;
      for (int k = 0; k < 3; ++k) ((child & 4 >> k) != 0 ? part.low : part.high)[k] = node.split[k];
      node.children[child] = add(part);
    }
    nodes_[slot] = node;
    return static_cast<std::uint32_t>(slot);
  }

  std::uint32_t add_leaf(const Block& block) {
    append_bytes(leaves_, block.low);
    for (int k = 0; k < 3; ++k) append_bytes(leaves_, block.high[k] - block.low[k]);
    block.for_each([&](int x, int y, int z) {
      const LightGrid::Point& point = grid_.points[grid_.index(x, y, z)];
      append_bytes(leaves_, point.count);
      if (point.count == LightGrid::Point::kBuried) return;
      most_styles_ = std::max(most_styles_, point.count);
      for (int i = 0; i < point.count; ++i) append_bytes(leaves_, point.lights[i]);
    });
    return kLeafBit | leaf_count_++;
  }

  const LightGrid& grid_;
  std::vector<OctreeNode> nodes_;
  std::string leaves_;
  std::uint32_t leaf_count_ = 0;
  std::uint8_t most_styles_ = 1;
};

void read_grid_leaf(ByteReader& in, LightGrid& grid) {
  Block block{in.read<Index>(), in.read<Index>()};
  for (int k = 0; k < 3; ++k) {
    const int size = block.high[k];
    if (block.low[k] < 0 || size < 0 || size > grid.size[k] - block.low[k]) {
      in.fail("a leaf of the light grid lies outside it");
    }
    block.high[k] += block.low[k];
  }
  if (block.low[0] == block.high[0] || block.low[1] == block.high[1]) return;
  block.for_each([&](int x, int y, int z) {
    LightGrid::Point& point = grid.points[grid.index(x, y, z)];
    point.count = in.read<std::uint8_t>();
    if (point.count == LightGrid::Point::kBuried) return;
    if (point.count > point.lights.size()) in.fail("a point of the light grid has too many styles");
    for (int i = 0; i < point.count; ++i) point.lights[i] = in.read<LightGrid::Light>();
  });
}

}  // namespace

Lightmap lightmap_along(std::span<const Vec3> corners, const std::array<TexAxis, 2>& axes,
                        int offset) {
  const LightmapExtent extent = lightmap_extent(corners, axes);
  Lightmap lightmap{extent.size, offset};
  for (int k = 0; k < 2; ++k) {
    lightmap.axes[k] = {axes[k].direction / kTexelsPerLuxel,
                        axes[k].offset / kTexelsPerLuxel - static_cast<float>(extent.first[k])};
  }
  return lightmap;
}

void add_decoupled_lightmaps(Bsp& bsp, const std::vector<Lightmap>& lightmaps) {
  std::string bytes;
  for (const Lightmap& lightmap : lightmaps) {
    for (const int side : lightmap.size) append_bytes(bytes, static_cast<std::uint16_t>(side));
    append_bytes(bytes, lightmap.offset);
    append_bytes(bytes, lightmap.axes);
  }
  replace_extension(bsp, kDecoupledName, std::move(bytes));
}

std::vector<Lightmap> read_decoupled_lightmaps(const Bsp& bsp, const std::string& file) {
  const std::string* bytes = find_extension(bsp, kDecoupledName);
  if (bytes == nullptr) return {};
  ByteReader in(*bytes, file);
  std::vector<Lightmap> lightmaps;
  for (const Face& face : bsp.faces) {
    Lightmap& lightmap = lightmaps.emplace_back();
    for (int& side : lightmap.size) side = in.read<std::uint16_t>();
    lightmap.offset = in.read<int>();
    lightmap.axes = in.read<std::array<TexAxis, 2>>();
    if (lightmap.offset == -1) continue;
    const std::int64_t styles = std::ranges::find(face.styles, kNoStyle) - face.styles.begin();
    const std::int64_t end = lightmap.offset + 3 * styles * lightmap.size[0] * lightmap.size[1];
    const auto finite = [](const TexAxis& axis) {
      return is_finite(axis.direction) && std::isfinite(axis.offset);
    };
    if (lightmap.offset < 0 || end > std::ssize(bsp.lighting) ||
        !std::ranges::all_of(lightmap.axes, finite)) {
      in.fail("a lightmap in DECOUPLED_LM is damaged");
    }
  }
  return lightmaps;
}

void add_light_grid(Bsp& bsp, const LightGrid& grid) {
  replace_extension(bsp, kGridName, OctreeWriter(grid).write());
}

std::optional<LightGrid> read_light_grid(const Bsp& bsp, const std::string& file) {
  const std::string* bytes = find_extension(bsp, kGridName);
  if (bytes == nullptr) return std::nullopt;
  ByteReader in(*bytes, file);
  LightGrid grid;
  grid.step = in.read<Vec3f>();
  grid.size = in.read<Index>();
  grid.origin = in.read<Vec3f>();
  const double count = 1.0 * grid.size[0] * grid.size[1] * grid.size[2];
  if (std::ranges::min(grid.size) < 1 || count > limits::kGridPoints) {
    in.fail("the light grid's size is out of range");
  }
  grid.points.resize(static_cast<std::size_t>(count));
  // The leaves say where they lie, so the tree above them is not needed.
  in.take(sizeof(std::uint8_t) + sizeof(std::uint32_t));
  in.take(in.read<std::uint32_t>() * sizeof(OctreeNode));
  for (auto left = in.read<std::uint32_t>(); left > 0; --left) read_grid_leaf(in, grid);
  return grid;
}

void add_face_normals(Bsp& bsp, const std::vector<CornerBasis>& corners) {
  std::map<std::array<float, 3>, std::uint32_t> numbers;
  std::string vectors, indices;
  for (const CornerBasis& corner : corners) {
    for (const Vec3f& vector : corner) {
      const auto [entry, added] = numbers.try_emplace(vector.array(), numbers.size());
      if (added) append_bytes(vectors, vector);
      append_bytes(indices, entry->second);
    }
  }
  std::string bytes;
  append_bytes(bytes, static_cast<std::uint32_t>(numbers.size()));
  replace_extension(bsp, kNormalsName, bytes + vectors + indices);
}

std::vector<CornerBasis> read_face_normals(const Bsp& bsp, const std::string& file) {
  const std::string* bytes = find_extension(bsp, kNormalsName);
  if (bytes == nullptr) return {};
  ByteReader in(*bytes, file);
  std::vector<Vec3f> vectors;
  for (auto left = in.read<std::uint32_t>(); left > 0; --left) vectors.push_back(in.read<Vec3f>());
  std::vector<CornerBasis> corners;
  for (const Face& face : bsp.faces) {
    for (int i = 0; i < face.surfedges.count; ++i) {
      for (Vec3f& vector : corners.emplace_back()) {
        const auto index = in.read<std::uint32_t>();
        if (index >= vectors.size()) in.fail("an index in FACENORMALS is out of range");
        vector = vectors[index];
      }
    }
  }
  return corners;
}

void remove_light_lumps(Bsp& bsp) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {kDecoupledName, kGridName, kNormalsName, "LIGHTGRIDS", "LIGHTINGDIR", "LIGHTING_E5BGR9",
       "RGBLIGHTING", "LMSHIFT", "LMOFFSET", "LMSTYLE", "LMSTYLE16"});
  std::erase_if(bsp.extensions, [&](const Extension& lump) {
    return std::ranges::find(kNames, lump.name) != kNames.end();
  });
}

}  // namespace quatmap::bsp
