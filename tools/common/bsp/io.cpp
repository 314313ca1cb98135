#include "bsp/io.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <utility>

#include "base/bytes.h"
#include "bsp/validate.h"

namespace quatmap::bsp {
namespace {

constexpr std::size_t kTextureNameBytes = 32;

// Reader and Writer offer the same calls, so that `describe` states each layout once:
// `plain` is the same in both formats, and the others are 16 bits in IBSP and 32 in QBSP.

class Reader {
 public:
  Reader(const Container& container, const std::string& file)
      : container_(container), file_(file), in_({}, file) {}

  template <class Record, class Fields>
  void lump(Lump lump, std::vector<Record>& records, Fields fields) {
    in_ = ByteReader(container_.lumps[lump], file_);
    const std::size_t bytes = in_.remaining();
    if (bytes == 0) return;
    fields(records.emplace_back());
    records.reserve(bytes / (bytes - in_.remaining()));
    while (in_.remaining() > 0) fields(records.emplace_back());
  }
  template <class... T>
  void plain(T&... values) {
    ((values = in_.read<T>()), ...);
  }
  void index(int& value) { value = container_.wide ? in_.read<int>() : in_.read<std::uint16_t>(); }
  void index_or_none(int& value) {
    index(value);
    if (!container_.wide && value == 0xffff) value = -1;
  }
  void bounds(Bounds& value) {
    if (container_.wide) return plain(value);
    value.low = Vec3f(in_.read<Vector3<std::int16_t>>());
    value.high = Vec3f(in_.read<Vector3<std::int16_t>>());
  }
  void name(std::string& value) { value = in_.name(kTextureNameBytes); }

 private:
  const Container& container_;
  const std::string& file_;
  ByteReader in_;
};

class Writer {
 public:
  explicit Writer(Container& container) : container_(container) {}

  [[nodiscard]] bool overflowed() const { return overflowed_; }

  template <class Record, class Fields>
  void lump(Lump lump, const std::vector<Record>& records, Fields fields) {
    // No record is larger on disk than in memory, but for a texture's name.
    std::string& bytes = container_.lumps[lump];
    bytes.resize(records.size() * (sizeof(Record) + (lump == kTexInfos ? kTextureNameBytes : 0)));
    out_ = bytes.data();
    for (const Record& record : records) fields(record);
    bytes.resize(out_ - bytes.data());
  }
  template <class... T>
  void plain(const T&... values) {
    ((std::memcpy(out_, &values, sizeof values), out_ += sizeof values), ...);
  }
  void index(int value) {
    if (container_.wide) return plain(value);
    overflowed_ |= value > 0xffff;
    plain(static_cast<std::uint16_t>(value));
  }
  void index_or_none(int value) {
    overflowed_ |= !container_.wide && value > 0x7fff;
    index(value);
  }
  void bounds(const Bounds& value) {
    if (container_.wide) return plain(value);
    for (const float low : value.low.array()) coordinate(std::floor(low));
    for (const float high : value.high.array()) coordinate(std::ceil(high));
  }
  void name(const std::string& value) {
    std::array<char, kTextureNameBytes> field{};
    value.copy(field.data(), field.size() - 1);
    plain(field);
  }

 private:
  void coordinate(float value) {
    const bool fits = std::abs(value) <= std::numeric_limits<std::int16_t>::max();
    overflowed_ |= !fits;
    plain(static_cast<std::int16_t>(fits ? value : 0));
  }

  Container& container_;
  char* out_ = nullptr;
  bool overflowed_ = false;
};

template <class Io, class Map>
void describe(Io& io, Map& bsp) {
  const auto plain = [&](auto& record) { io.plain(record); };
  const auto index = [&](auto& value) { io.index(value); };
  const auto run = [&](auto& value) { io.index(value.first), io.index(value.count); };

  io.lump(kPlanes, bsp.planes, plain);
  io.lump(kVertices, bsp.vertices, plain);
  io.lump(kNodes, bsp.nodes, [&](auto& node) {
    io.plain(node.plane, node.children);
    io.bounds(node.bounds);
    run(node.faces);
  });
  io.lump(kTexInfos, bsp.texinfos, [&](auto& info) {
    io.plain(info.axes, info.flags, info.value);
    io.name(info.texture);
    io.plain(info.next);
  });
  io.lump(kFaces, bsp.faces, [&](auto& face) {
    io.index(face.plane);
    io.index(face.side);
    io.plain(face.surfedges.first);
    io.index(face.surfedges.count);
    io.index_or_none(face.texinfo);
    io.plain(face.styles, face.light_offset);
  });
  io.lump(kLeaves, bsp.leaves, [&](auto& leaf) {
    io.plain(leaf.contents);
    io.index_or_none(leaf.cluster);
    io.index(leaf.area);
    io.bounds(leaf.bounds);
    run(leaf.faces);
    run(leaf.brushes);
  });
  io.lump(kLeafFaces, bsp.leaf_faces, index);
  io.lump(kLeafBrushes, bsp.leaf_brushes, index);
  io.lump(kEdges, bsp.edges, [&](auto& edge) { io.index(edge[0]), io.index(edge[1]); });
  io.lump(kSurfedges, bsp.surfedges, plain);
  io.lump(kModels, bsp.models, plain);
  io.lump(kBrushes, bsp.brushes, plain);
  io.lump(kBrushSides, bsp.brush_sides, [&](auto& side) {
    io.index(side.plane);
    io.index_or_none(side.texinfo);
  });
  io.lump(kAreas, bsp.areas, [&](auto& area) { io.plain(area.portals.count, area.portals.first); });
  io.lump(kAreaPortals, bsp.area_portals, plain);
}

static_assert(sizeof(StoredPlane) == 20 && sizeof(Model) == 48 && sizeof(Brush) == 12);

}  // namespace

Bsp decode(const Container& container, const std::string& file) {
  Bsp bsp{.extensions = container.extensions, .wide = container.wide};
  bsp.entities = container.lumps[kEntities].substr(0, container.lumps[kEntities].find('\0'));
  bsp.visibility = container.lumps[kVisibility];
  bsp.lighting = container.lumps[kLighting];
  Reader reader(container, file);
  describe(reader, bsp);
  if (const auto fault = find_fault(bsp)) {
    throw InputError({file}, fmt::format("the BSP is damaged: {}", *fault));
  }
  return bsp;
}

Container encode(const Bsp& bsp) {
  Container container{.wide = bsp.wide, .extensions = bsp.extensions};
  container.lumps[kEntities] = bsp.entities + '\0';
  container.lumps[kVisibility] = bsp.visibility;
  container.lumps[kLighting] = bsp.lighting;
  Writer writer(container);
  describe(writer, bsp);
  if (writer.overflowed()) {
    container.wide = true;
    describe(writer, bsp);
  }
  return container;
}

Bsp load(const Path& path) {
  const std::string file = to_utf8(path);
  const Container container = read_container(read_file(path), file);
  return decode(container, file);
}

void save(const Bsp& bsp, const Path& path) { write_file(path, write_container(encode(bsp))); }

}  // namespace quatmap::bsp
