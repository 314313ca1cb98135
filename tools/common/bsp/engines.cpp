#include "bsp/engines.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "bsp/flags.h"
#include "bsp/io.h"
#include "bsp/queries.h"

namespace quatmap::bsp {
namespace {

constexpr std::size_t kQ2pro = 2;

struct FaceSizes {
  std::size_t luxels = 0, largest_lightmap = 0, longest_side = 0, warp_corners = 0, corners = 0;
};

FaceSizes measure_faces(const Bsp& bsp) {
  FaceSizes sizes;
  for (const Face& face : bsp.faces) {
    const std::uint32_t flags = bsp.texinfos[face.texinfo].flags;
    const std::size_t corners = face.surfedges.count;
    sizes.corners = std::max(sizes.corners, corners);
    if ((flags & surface::kWarp) != 0) sizes.warp_corners = std::max(sizes.warp_corners, corners);
    if ((flags & surface::kUnlit) != 0) continue;
    const auto [width, height] = lightmap_extent(bsp, face).size;
    sizes.longest_side = std::max<std::size_t>(sizes.longest_side, std::max(width, height));
    if ((flags & surface::kTranslucent) != 0) continue;
    const std::size_t luxels = static_cast<std::size_t>(width) * height;
    sizes.largest_lightmap = std::max(sizes.largest_lightmap, luxels);
    sizes.luxels += luxels;
  }
  return sizes;
}

struct EntitySizes {
  std::size_t longest_value = 0;
  std::size_t edicts = 1 + 8;  // Starting with the player and the corpses.
};

/// Counts only the edicts that every skill needs, so a map with too many surely fails.
EntitySizes measure_entities(std::string_view text) {
  constexpr std::array<std::string_view, 3> kFreedAtOnce{"light", "info_null", "func_group"};
  constexpr int kSkillFlags = 0x700;
  EntitySizes sizes;
  std::string_view previous;
  bool stays = true;
  for (bool quoted = false; !text.empty(); quoted = !quoted) {
    const std::string_view piece = text.substr(0, text.find('"'));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    if (!quoted) {
      if (piece.find('}') != std::string_view::npos && std::exchange(stays, true)) ++sizes.edicts;
      continue;
    }
    sizes.longest_value = std::max(sizes.longest_value, piece.size());
    if (previous == "classname") stays &= std::ranges::count(kFreedAtOnce, piece) == 0;
    if (previous == "spawnflags") {
      int flags = 0;
      std::from_chars(piece.data(), piece.data() + piece.size(), flags);
      stays &= (flags & kSkillFlags) == 0;
    }
    previous = piece;
  }
  return sizes;
}

std::size_t farthest_coordinate(const Bsp& bsp) {
  float farthest = 0;
  for (const Vec3f vertex : bsp.vertices) farthest = std::max(farthest, max_component(abs(vertex)));
  return static_cast<std::size_t>(farthest);
}

/// What id's loader refuses, and Yamagi's after it.
std::vector<std::string> classic_faults(const Bsp& bsp) {
  std::vector<std::string> faults;
  if (encode(bsp).wide) faults.emplace_back("the format is QBSP");
  if (bsp.texinfos.empty() || bsp.nodes.empty() || bsp.leaf_brushes.empty()) {
    faults.emplace_back("no texinfos, nodes or leaf brushes");
  }
  if (bsp.leaves.empty() || bsp.leaves[0].contents != contents::kSolid) {
    faults.emplace_back("leaf 0 is not plain solid");
  }
  if (std::ranges::find(bsp.leaves, 0U, &Leaf::contents) == bsp.leaves.end()) {
    faults.emplace_back("no leaf is empty");
  }
  return faults;
}

bool shares_a_leaf(const Bsp& bsp) {
  std::vector<int> parents(bsp.leaves.size());
  for (const Node& node : bsp.nodes) {
    for (const int child : node.children) {
      if (child < 0 && -1 - child < std::ssize(parents) && ++parents[-1 - child] > 1) return true;
    }
  }
  return false;
}

template <class Owner>
bool shares_a_face(const Bsp& bsp, const std::vector<Owner>& owners) {
  std::vector<int> uses(bsp.faces.size());
  for (const Owner& owner : owners) {
    for (int i = 0; i < owner.faces.count; ++i) {
      if (++uses[owner.faces.first + i] > 1) return true;
    }
  }
  return false;
}

/// A chain that neither ends nor returns to its start: two frames lead to one that is in a loop.
bool has_endless_animation(const Bsp& bsp) {
  for (int start = 0; start < std::ssize(bsp.texinfos); ++start) {
    std::size_t steps = 0;
    for (int at = bsp.texinfos[start].next; at > 0 && at != start; at = bsp.texinfos[at].next) {
      if (++steps > bsp.texinfos.size()) return true;
    }
  }
  return false;
}

std::vector<std::string> q2pro_faults(const Bsp& bsp) {
  std::vector<std::string> faults;
  const auto refuse = [&](bool broken, const char* fault) {
    if (broken) faults.emplace_back(fault);
  };
  const auto any = [](const auto& lump, const auto& test) {
    return std::ranges::any_of(lump, test);
  };
  refuse(bsp.leaves.empty() || bsp.leaves[0].contents != contents::kSolid,
         "leaf 0 is not plain solid");
  refuse(bsp.models.empty() || bsp.models[0].head != 0, "the world does not start at node 0");
  refuse(shares_a_leaf(bsp), "a leaf has two parents");
  refuse(shares_a_face(bsp, bsp.nodes), "a face is in two nodes");
  refuse(shares_a_face(bsp, bsp.models), "a face is in two models");
  refuse(any(bsp.faces, [](const Face& face) { return face.surfedges.count < 3; }),
         "a face has under 3 edges");
  refuse(any(bsp.leaves, [&](const Leaf& leaf) { return leaf.area >= std::ssize(bsp.areas); }),
         "a leaf is in an area that does not exist");
  refuse(any(bsp.area_portals,
             [&](const AreaPortal& side) { return side.portal >= std::ssize(bsp.area_portals); }),
         "an areaportal's number is too high");
  refuse(has_endless_animation(bsp), "a texture animation never returns to its start");
  return faults;
}

std::string listed(const std::vector<std::string_view>& names, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 < names.size() ? ", " : conjunction;
    text += names[i];
  }
  return text;
}

}  // namespace

std::vector<Limit> engine_limits(const Bsp& bsp) {
  const auto classic = [](std::size_t most) { return std::array{most, most, kNoLimit}; };
  const FaceSizes faces = measure_faces(bsp);
  const EntitySizes entities = measure_entities(bsp.entities);
  // The limits of 32,768 come from loaders that read unsigned 16-bit fields as signed.
  return {
      {"entity bytes", bsp.entities.size() + 1, {262144, 262143, kNoLimit}},
      {"edicts", entities.edicts, {1024, 1024, 8192}},
      {"models", bsp.models.size(), {254, 254, 8190}},
      {"texinfos", bsp.texinfos.size(), classic(8192)},
      {"brushes", bsp.brushes.size(), classic(8191)},
      {"brush sides", bsp.brush_sides.size(), classic(65530)},
      {"planes", bsp.planes.size(), classic(32768)},
      {"faces", bsp.faces.size(), classic(32768)},
      {"nodes", bsp.nodes.size(), classic(65530)},
      {"leaves", bsp.leaves.size(), classic(65536)},
      {"vertices", bsp.vertices.size(), classic(65536)},
      {"leaf faces", bsp.leaf_faces.size(), {32767, 65535, kNoLimit}},
      {"leaf brushes", bsp.leaf_brushes.size(), classic(65535)},
      {"surfedges", bsp.surfedges.size(), {255999, kNoLimit, kNoLimit}},
      {"clusters", static_cast<std::size_t>(cluster_count(bsp)), {32768, 32768, 65536}},
      {"visibility bytes", bsp.visibility.size(), classic(1 << 20)},
      {"areas", bsp.areas.size(), {256, 256, 256}},
      {"areaportal records", bsp.area_portals.size(), classic(256)},
      {"edges of a face", faces.corners, {kNoLimit, kNoLimit, 4096}},
      {"edges of a warped face", faces.warp_corners, classic(60)},
      {"luxels of a face", faces.largest_lightmap, classic(867)},
      {"luxels", faces.luxels, classic(128 * 128 * 128)},
      {"lightmap side", faces.longest_side, classic(17), "software renderers refuse the map"},
      {"longest entity value", entities.longest_value, {127, 1023, 1023}, "it is cut or lost"},
      {"farthest coordinate", farthest_coordinate(bsp), {4096, 4096, 524288}, "play breaks there"},
  };
}

std::vector<Verdict> engine_verdicts(const Bsp& bsp) {
  const std::vector<Limit> limits = engine_limits(bsp);
  const std::vector<std::string> classic = classic_faults(bsp);
  std::vector<Verdict> verdicts;
  for (std::size_t engine = 0; engine < kEngines.size(); ++engine) {
    Verdict verdict{kEngines[engine]};
    for (const auto& [what, used, most, effect] : limits) {
      if (used <= most[engine]) continue;
      const std::string excess = fmt::format("{}: {}, limit {}", what, used, most[engine]);
      if (effect.empty()) {
        verdict.obstacles.push_back(excess);
      } else {
        verdict.cautions.push_back(fmt::format("{}, so {}", excess, effect));
      }
    }
    for (const std::string& fault : engine == kQ2pro ? q2pro_faults(bsp) : classic) {
      verdict.obstacles.push_back(fault);
    }
    verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

std::string engine_summary(const Bsp& bsp) {
  const std::vector<Verdict> verdicts = engine_verdicts(bsp);
  std::vector<std::string_view> takers;
  std::vector<std::string_view> refusers;  // A run of them with the same first obstacle.
  std::string refusals;
  for (auto verdict = verdicts.begin(); verdict != verdicts.end(); ++verdict) {
    (verdict->loads() ? takers : refusers).push_back(verdict->engine);
    if (verdict->loads()) continue;
    const auto next = verdict + 1;
    const std::string& obstacle = verdict->obstacles[0];
    if (next != verdicts.end() && !next->loads() && next->obstacles[0] == obstacle) continue;
    refusals += fmt::format("; not in {} ({})", listed(refusers, " or "), obstacle);
    refusers.clear();
  }
  return "Loads in " + (takers.empty() ? "no engine" : listed(takers, " and ")) + refusals;
}

}  // namespace quatmap::bsp
