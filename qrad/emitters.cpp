#include "qrad/emitters.h"

#include <map>

#include "base/parallel.h"
#include "qrad/keys.h"
#include "qrad/samples.h"

namespace quatmap::qrad {
namespace {

constexpr float kDimmestClassic = 3;  // qrad3 makes no light of a face with less.
constexpr float kEricwNearest = 16;
constexpr float kBrightestValue = 1e9F;
constexpr double kSmallestPiece = 16;

/// Large faces are the sky or a lake, whose shadows are soft.
double piece_size(const Surface& surface) {
  const double side = max_component(surface.bounds.size());
  return std::max({kSmallestPiece, std::min(side / 4, 96.0), side / 64});
}

Vec3 centroid(const Polygon& polygon) {
  Vec3 sum;
  double total = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const double weight = length(cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]));
    sum += (polygon[0] + polygon[i - 1] + polygon[i]) * weight;
    total += 3 * weight;
  }
  return total > 0 ? sum / total : centre(polygon);
}

void set_bounds(Glow& glow, Vec3f low, Vec3f high) {
  glow.middle = (low + high) / 2;
  glow.extent = (high - low) / 2;
  glow.radius = length(glow.extent);
}

Glow merged(const Glow& a, const Glow& b) {
  const float share = peak(b.power) / (peak(a.power) + peak(b.power));
  Glow both{.centre = a.centre + (b.centre - a.centre) * share,
            .target = share > 0.5F ? b.target : a.target,
            .normal = a.normal + (b.normal - a.normal) * share,
            .area = a.area + b.area,
            .power = a.power + b.power};
  set_bounds(both, min(a.middle - a.extent, b.middle - b.extent),
             max(a.middle + a.extent, b.middle + b.extent));
  for (const Glow* part : {&a, &b}) {
    both.depth = std::max(both.depth, part->depth + dot(both.centre - part->centre, part->normal));
    both.spread = std::max(both.spread, part->spread + length(part->normal - both.normal));
  }
  return both;
}

struct Member {
  int face;
  Rgb colour;
};

class TreeBuilder {
 public:
  TreeBuilder(const Scene& scene, Emitters::Tree& tree) : scene_(scene), tree_(tree) {}

  /// The new node; -1 where nothing shines into open space.
  int add_faces(std::span<Member> members) {
    if (members.size() == 1) return add_face(members[0]);
    const auto place = [&](const Member& m) { return scene_.surfaces[m.face].bounds.centre(); };
    Box bounds;
    for (const Member& member : members) bounds.add(place(member));
    // The middle of the space rather than of the list, so that clumps stay together.
    const int axis = major_axis(bounds.size());
    const auto split = std::stable_partition(members.begin(), members.end(), [&](const Member& m) {
      return place(m)[axis] < bounds.centre()[axis];
    });
    const std::size_t least = (members.size() + 15) / 16;
    const std::size_t half =
        std::clamp<std::size_t>(split - members.begin(), least, members.size() - least);
    const int first = add_faces(members.first(half));
    const int second = add_faces(members.subspan(half));
    const int node = join(first, second);
    if (first >= 0 && second >= 0) {
      ClusterSet both = tree_.onlookers[tree_.nodes[first].onlookers];
      std::ranges::transform(both, tree_.onlookers[tree_.nodes[second].onlookers], both.begin(),
                             std::bit_or());
      set_onlookers(node, std::move(both));
    }
    return node;
  }

 private:
  int add_face(const Member& member) {
    const Surface& surface = scene_.surfaces[member.face];
    Polygon polygon = surface.polygon;
    if (tree_.emission.wrap > 0) {
      for (Vec3& corner : polygon) corner += surface.plane.normal * tolerance::kSampleLift;
    }
    const int node = add_piece(surface, member.colour, polygon);
    if (node < 0) return node;
    ClusterSet onlookers;
    scene_.add_onlookers(surface.polygon, surface.plane.normal, onlookers);
    set_onlookers(node, std::move(onlookers));
    return node;
  }

  int add_piece(const Surface& surface, Rgb colour, const Polygon& polygon) {
    const Box bounds = Box::around(polygon);
    const Vec3 normal = surface.plane.normal;
    const Vec3 middle = centroid(polygon);
    const Vec3 target = middle + normal * tolerance::kRayMargin;
    if (max_component(bounds.size()) > piece_size(surface) + tolerance::kSampleLift) {
      const int axis = major_axis(bounds.size());
      const Halves halves = split(polygon, {unit_vector(axis), bounds.centre()[axis]});
      if (!halves.front.empty() && !halves.back.empty()) {
        const int first = add_piece(surface, colour, halves.front);
        const int second = add_piece(surface, colour, halves.back);
        const int node = join(first, second);
        if (first >= 0 && second >= 0) tree_.nodes[node].glow.target = Vec3f(target);
        return node;
      }
    }
    const auto size = static_cast<float>(area(polygon));
    if (!(peak(colour * size) > 0) ||
        scene_.open_leaf(target, surface.model, scene_.bsp.models[0].head) == nullptr) {
      return -1;
    }
    Emitters::Node leaf{
        .glow = {.centre = Vec3f(middle),
                 .target = Vec3f(target),
                 .normal = Vec3f(normal),
                 .area = size,
                 .power = colour * size},
        .corners = {static_cast<int>(tree_.corners.size()), static_cast<int>(polygon.size())}};
    set_bounds(leaf.glow, Vec3f(bounds.low), Vec3f(bounds.high));
    for (const Vec3& corner : polygon) tree_.corners.push_back(Vec3f(corner));
    return push(leaf);
  }

  int join(int first, int second) {
    if (first < 0 || second < 0) return std::max(first, second);
    return push({merged(tree_.nodes[first].glow, tree_.nodes[second].glow), {first, second}});
  }

  int push(const Emitters::Node& node) {
    tree_.nodes.push_back(node);
    return static_cast<int>(tree_.nodes.size()) - 1;
  }

  void set_onlookers(int node, ClusterSet clusters) {
    tree_.nodes[node].onlookers = static_cast<int>(tree_.onlookers.size());
    tree_.onlookers.push_back(std::move(clusters));
  }

  const Scene& scene_;
  Emitters::Tree& tree_;
};

}  // namespace

std::optional<Emission> emission_of(const Scene& scene, int face) {
  const Rig& rig = scene.rig;
  const Surface& surface = scene.surfaces[face];
  const Look& look = *surface.look;
  const bool sky = surface.is(surface::kSky);
  const auto stored = static_cast<float>(scene.bsp.texinfos[scene.bsp.faces[face].texinfo].value);
  float value =
      look.emits && surface.is(surface::kLight) ? look.emission_value.value_or(stored) : 0;
  std::optional<Rgb> colour = look.emission_colour ? look.emission_colour
                              : sky                ? rig.sky_colour
                                                   : std::nullopt;
  Emission emission{{.style = look.emission_style, .dirt = rig.dirt}};
  const auto light =
      std::ranges::find(rig.texture_lights, surface.material->name, &TextureLight::texture);
  if (light != rig.texture_lights.end()) {
    value = light->value;
    colour = light->colour ? light->colour : colour;
    emission.style = light->style;
  }
  if (value <= 0 || surface.polygon.size() < 3) return std::nullopt;

  if (rig.classic) {
    const Rgb reflectivity = surface.material->classic_reflectivity();
    colour = colour.value_or(reflectivity * full_strength(reflectivity));
  } else {
    emission.nearest = kEricwNearest;
    emission.wrap = look.emission_wraps.value_or(!sky) ? 0.5F : 0;
    emission.leaving_wrap = sky ? 1 : emission.wrap;
  }
  const Rgb radiance =
      max(colour.value_or(surface.material->colour), {}) * std::min(value, kBrightestValue);
  if (rig.classic && peak(radiance) < kDimmestClassic) return std::nullopt;
  emission.glow = radiance * look.glow_scale;
  // ericw-tools' sky shines every way alike, at half the strength.
  const float scale = !sky ? rig.surface_scale : rig.classic ? rig.sky_scale : rig.sky_scale / 2;
  emission.colour = radiance * std::clamp(scale * look.emission_scale, 0.0F, 1e6F);
  return emission;
}

Emitters find_emitters(const Scene& scene) {
  Emitters emitters;
  std::map<std::tuple<int, int, bool, float>, std::size_t> numbers;
  std::vector<std::vector<Member>> members;
  for (int face = 0; face < std::ssize(scene.surfaces); ++face) {
    const std::optional<Emission> emission = emission_of(scene, face);
    if (!emission) continue;
    const Surface& surface = scene.surfaces[face];
    const bool sky = surface.is(surface::kSky);
    const auto [entry, added] = numbers.try_emplace(
        {emission->style, facing_of(Vec3f(surface.plane.normal)), sky, emission->wrap},
        members.size());
    if (added) {
      emitters.trees.push_back({*emission, sky});
      members.emplace_back();
    }
    ++emitters.face_count;
    members[entry->second].push_back({face, emission->colour});
  }
  parallel_for(members.size(),
               [&](std::size_t i) { TreeBuilder(scene, emitters.trees[i]).add_faces(members[i]); });
  std::erase_if(emitters.trees, [](const Emitters::Tree& tree) { return tree.nodes.empty(); });
  return emitters;
}

}  // namespace quatmap::qrad
