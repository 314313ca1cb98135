#include "qrad/shadows.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "bsp/queries.h"

namespace quatmap::qrad {
namespace {

constexpr int kMostFilters = 32;  // Along one ray.

enum class Role : char { kClear, kOpaque, kFilter };

/// qrad3 is stopped only by solid leaves: not by mist, glass or liquid, whatever they look like.
bool covers_solid(const Scene& scene, const Surface& surface) {
  const auto contents_at = [&](double height) {
    const Vec3 point = centre(surface.polygon) + surface.plane.normal * height;
    return scene.bsp.leaves[bsp::leaf_at(scene.bsp, point)].contents;
  };
  const std::uint32_t behind = contents_at(-tolerance::kRayMargin);
  if ((behind & contents::kSolid) != 0) return true;
  // With nothing on either side, the solid is thinner than the probe is deep.
  return ((behind | contents_at(tolerance::kRayMargin)) & contents::kVisible) == 0;
}

Role role_of(const Scene& scene, const Surface& surface) {
  const Look& look = *surface.look;
  if (surface.polygon.size() < 3 || look.shadow == Shadow::kNone) return Role::kClear;
  if (surface.is(surface::kSky) && surface.model == 0) return Role::kOpaque;
  if (look.shadow != Shadow::kAll || look.opacity) return Role::kFilter;
  if (scene.rig.classic && surface.look == scene.rig.looks.data()) {
    return covers_solid(scene, surface) ? Role::kOpaque : Role::kClear;
  }
  if (surface.is(surface::kTranslucent | surface::kAlphaTest)) {
    return scene.rig.classic && surface.model == 0 ? Role::kClear : Role::kFilter;
  }
  const bool may_be_liquid = surface.is(surface::kWarp) || scene.rig.classic;
  return may_be_liquid && surface.model == 0 && !covers_solid(scene, surface) ? Role::kClear
                                                                              : Role::kOpaque;
}

bool is_undrawn(const bsp::TexInfo& texinfo) {
  return (texinfo.flags & (surface::kNoDraw | surface::kSkip)) != 0 ||
         to_lower(texinfo.texture).ends_with("caulk");
}

std::vector<int> solid_brushes_of(const bsp::Bsp& bsp, int model) {
  std::vector<int> brushes;
  std::vector<int> pending{bsp.models[model].head};
  while (!pending.empty()) {
    const int child = pending.back();
    pending.pop_back();
    if (child >= 0) {
      for (const int below : bsp.nodes[child].children) pending.push_back(below);
      continue;
    }
    for (const int brush : bsp.leaves[-1 - child].brushes.in(bsp.leaf_brushes)) {
      if ((bsp.brushes[brush].contents & contents::kSolid) != 0) brushes.push_back(brush);
    }
  }
  std::ranges::sort(brushes);
  brushes.erase(std::unique(brushes.begin(), brushes.end()), brushes.end());
  return brushes;
}

struct UndrawnSide {
  Polygon polygon;
  Vec3 normal;
  bool is_sky = false;
};

/// Sunk a little into the brush, so that a face in the same plane is met first.
std::vector<UndrawnSide> undrawn_sides(const Scene& scene, const bsp::Brush& brush, int model,
                                       const std::vector<bool>& undrawn) {
  const auto sides = brush.sides.in(scene.bsp.brush_sides);
  const auto lacks_face = [&](const bsp::BrushSide& side) {
    return side.texinfo >= 0 && undrawn[side.texinfo];
  };
  if (sides.size() > 4 * limits::kBrushSides || std::ranges::none_of(sides, lacks_face)) return {};
  const std::vector<Plane> planes = bsp::planes_of(scene.bsp, brush);
  std::vector<Polygon> polygons =
      faces_of_solid(planes, Box{Vec3{}, Vec3{}}.grown(limits::kCoordinate));
  std::vector<UndrawnSide> found;
  const Pose& pose = scene.poses[model];
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (polygons[i].empty() || !lacks_face(sides[i])) continue;
    const Vec3 sink = planes[i].normal * -tolerance::kStraightCorner;
    for (Vec3& corner : polygons[i]) corner = pose.to_world(corner + sink);
    const Vec3 normal = pose.direction_to_world(planes[i].normal);
    // Most lie wholly against other solids or the void.
    if (!scene.touches_open_space(Box::around(polygons[i]).moved(normal * tolerance::kRayMargin))) {
      continue;
    }
    found.push_back({std::move(polygons[i]), normal,
                     (scene.bsp.texinfos[sides[i].texinfo].flags & surface::kSky) != 0});
  }
  return found;
}

}  // namespace

Shadows::Shadows(const Scene& scene, const Tracer::Device& device)
    : scene_(scene), is_sky_(scene.surfaces.size() - kUndrawnSky) {
  const std::vector<Role> roles = parallel_map(
      scene.surfaces.size(), [&](std::size_t i) { return role_of(scene, scene.surfaces[i]); });
  if (scene.pvs.size() > 0) outdoors_.resize(scene.pvs.row(0).size());
  is_sky_[0] = 1;
  Mesh opaque, sky, filters, veils;
  for (int face = 0; face < std::ssize(roles); ++face) {
    const Surface& surface = scene.surfaces[face];
    if (roles[face] == Role::kClear) {
      if (scene.rig.classic && surface.is(surface::kWarp)) {
        // The two faces of a liquid's surface coincide: each must be met from its own side.
        Polygon lifted = surface.polygon;
        for (Vec3& corner : lifted) corner += surface.plane.normal * tolerance::kRayMargin;
        veils.add(lifted, face);
      }
      continue;
    }
    (roles[face] == Role::kOpaque ? opaque : filters).add(surface.polygon, face);
    if (!surface.is(surface::kSky)) continue;
    is_sky_[face - kUndrawnSky] = 1;
    sky.add(surface.polygon, face);
    scene.add_onlookers(surface.polygon, surface.plane.normal, outdoors_);
  }
  add_undrawn_sides(opaque, sky);
  if (!scene.rig.suns.empty()) sky_ = Tracer(device, sky);
  opaque_ = Tracer(device, opaque);
  filters_ = Tracer(device, filters);
  veils_ = Tracer(device, veils);
}

void Shadows::add_undrawn_sides(Mesh& opaque, Mesh& sky) {
  const bsp::Bsp& bsp = scene_.bsp;
  std::vector<bool> undrawn(bsp.texinfos.size());
  std::transform(bsp.texinfos.begin(), bsp.texinfos.end(), undrawn.begin(), is_undrawn);
  for (const bsp::Face& face : bsp.faces) undrawn[face.texinfo] = false;
  for (int model = 0; model < std::ssize(bsp.models); ++model) {
    if (scene_.rig.looks[model].shadow != Shadow::kAll) continue;
    const std::vector<int> brushes = solid_brushes_of(bsp, model);
    const auto of_brush = parallel_map(brushes.size(), [&](std::size_t i) {
      return undrawn_sides(scene_, bsp.brushes[brushes[i]], model, undrawn);
    });
    for (const std::vector<UndrawnSide>& sides : of_brush) {
      for (const UndrawnSide& side : sides) {
        opaque.add(side.polygon, side.is_sky ? kUndrawnSky : kUndrawn);
        if (!side.is_sky) continue;
        sky.add(side.polygon, kUndrawnSky);
        scene_.add_onlookers(side.polygon, side.normal, outdoors_);
      }
    }
  }
}

bool Shadows::is_under_trim(Vec3f point, Vec3f up) const {
  Rays rays{};
  rays.origin.set(0, point);
  rays.direction.set(0, up);
  rays.end[0] = kUnbounded;
  Hits hits;
  if (opaque_.intersect(rays, lane_bit(0), hits) == 0 || hits.owner[0] < 0) return false;
  const Surface& above = scene_.surfaces[hits.owner[0]];
  return above.model == 0 && !covers_solid(scene_, above);
}

Mask Shadows::reach_sky(Rays& rays, Mask mask) const {
  // Any blocker is quicker to find than the nearest, and the sky alone has few faces.
  Hits hits;
  mask = sky_.intersect(rays, mask, hits);
  if (mask == 0) return 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    rays.end[lane] =
        std::max(hits.distance[lane] - static_cast<float>(tolerance::kRayMargin), 0.0F);
  }
  return mask & ~opaque_.blocked(rays, mask);
}

Rgb Shadows::transmission(int face, Vec3 point, Vec3 direction, int receiver) const {
  const Surface& surface = scene_.surfaces[face];
  const Look& look = *surface.look;
  const Surface* lit = receiver >= 0 ? &scene_.surfaces[receiver] : nullptr;
  if (look.shadow == Shadow::kOnItself && (lit == nullptr || lit->look != &look)) return kWhite;
  if (look.shadow == Shadow::kOnWorld && lit != nullptr && lit->model != 0) return kWhite;

  const auto& axes = scene_.bsp.texinfos[scene_.bsp.faces[face].texinfo].axes;
  const Vec3 place = scene_.poses[surface.model].to_model(point);
  const assets::Rgba texel = surface.material->texel(axes[0].at(place), axes[1].at(place));
  // The rerelease takes both translucent flags together for the alpha test.
  const bool fence = surface.is(surface::kAlphaTest) ||
                     (surface.flags & surface::kTranslucent) == surface::kTranslucent;
  if (fence && texel[3] < 128) return kWhite;
  const float by_flags = (surface.flags & surface::kTranslucent) == surface::kTrans33   ? 0.33F
                         : (surface.flags & surface::kTranslucent) == surface::kTrans66 ? 0.66F
                                                                                        : 1;
  const float opacity = std::clamp(look.opacity.value_or(by_flags), 0.0F, 1.0F);
  if (opacity == 1) return {};
  // A pane has two faces, and tints once.
  if (dot(direction, surface.plane.normal) > 0) return kWhite;
  const Rgb colour = surface.material->image.pixels.empty()
                         ? surface.material->colour
                         : Rgb(Vector3<int>{texel[0], texel[1], texel[2]}) / 255;
  return kWhite + (colour - kWhite) * (opacity * static_cast<float>(texel[3]) / 255);
}

Mask Shadows::filter(const Rays& beam, Mask mask, const Packet& receivers, Lanes3& tint) const {
  Hits hits;
  const Mask filtered = filters_.intersect(beam, mask, hits);
  if (filtered == 0) return 0;
  tint.fill(kWhite);
  Rays rays = beam;
  mask = filtered;
  for (int step = 0; step < kMostFilters && mask != 0; ++step) {
    for_lanes(mask, [&](int lane) {
      const Vec3f direction = rays.direction.at(lane);
      const Vec3f point = rays.origin.at(lane) + direction * hits.distance[lane];
      tint.set(lane, tint.at(lane) * transmission(hits.owner[lane], Vec3(point), Vec3(direction),
                                                  receivers.face[lane]));
      rays.start[lane] = hits.distance[lane] + static_cast<float>(tolerance::kRayMargin);
      if (peak(tint.at(lane)) == 0 || rays.start[lane] >= rays.end[lane]) mask &= ~lane_bit(lane);
    });
    if (mask != 0) mask = filters_.intersect(rays, mask, hits);
  }
  return filtered;
}

}  // namespace quatmap::qrad
