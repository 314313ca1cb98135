#include "qrad/bounce.h"

#include <bitset>

#include "base/parallel.h"
#include "qrad/blend.h"
#include "qrad/directions.h"

namespace quatmap::qrad {
namespace {

constexpr int kShareBits = 6;  // What `limits::kLuxels` patches leave of a transfer.
constexpr int kWholeShare = (1 << kShareBits) - 1;
constexpr float kMostReflected = 1e3F;  // Keeps a hundred absurd bounces finite.
constexpr float kBrightest = 1e9F;
constexpr int kRaysInAir = 32;

/// Two steps of the R2 sequence, which differ evenly from one patch to the next.
std::array<float, 2> scramble(int patch) {
  const auto bits = static_cast<std::uint32_t>(patch);
  return {static_cast<float>(bits * 3242174889U >> 8) * 0x1p-24F,
          static_cast<float>(bits * 2447445414U >> 8) * 0x1p-24F};
}

Rgb reflectivity_of(const Rig& rig, const Surface& surface) {
  if (!surface.look->reflects) return {};
  const Rgb colour =
      rig.classic ? surface.material->classic_reflectivity() : surface.material->colour;
  const Rgb grey = kWhite * 0.5F;
  return (grey + (colour - grey) * rig.bounce.tint) * std::min(rig.bounce.scale, kMostReflected);
}

/// qrad3 shares light evenly between a liquid's surface and what lies beyond it.
void stop_at_veils(const Tracer& veils, const Rays& rays, Mask met, Hits& hits) {
  constexpr Mask kHalf = 0x9669;
  Rays shortened = rays;
  shortened.end = hits.distance;
  Hits veiled;
  for_lanes(veils.intersect(shortened, met & kHalf, veiled), [&](int lane) {
    hits.distance[lane] = veiled.distance[lane];
    hits.owner[lane] = veiled.owner[lane];
  });
}

}  // namespace

Radiosity::Radiosity(const Scene& scene, const Charts& charts, const Shadows& shadows,
                     const Samples& samples, const Effort& effort, Log& log)
    : scene_(scene), charts_(charts), shadows_(shadows), samples_(samples), effort_(effort) {
  const float packets_per_area =
      static_cast<float>(effort.patch_rays) / kLanes / (effort.patch_size * effort.patch_size);
  const float most_packets = 2.0F * static_cast<float>(effort.patch_rays) / kLanes;
  int count = 0;
  rays_of_patch_.reserve(samples.patches.size());
  for (const Patch& patch : samples.patches) {
    const float packets =
        std::fmin(std::fmax(patch.area * packets_per_area + 0.5F, 1.0F), most_packets);
    rays_of_patch_.push_back({count, static_cast<int>(packets) * kLanes});
    count += rays_of_patch_.back().count;
  }
  transfers_.resize(count);
  reflectivities_.resize(samples.patches.size());
  Progress progress(log, "bounce", samples.patches.size());
  parallel_for(samples.groups.size(), [&](std::size_t group) {
    cast_rays(samples.groups[group]);
    progress.advance(samples.groups[group].patches.count);
  });
}

void Radiosity::cast_rays(const Group& group) {
  // The turns of a golden-ratio lattice, as unit vectors in the plane.
  static const std::vector<Vec3f> kTurns = spiral(4096, [](double) { return 0; });
  Rays rays{};
  rays.end.fill(kUnbounded);
  for (int index = group.patches.first; index < group.patches.first + group.patches.count;
       ++index) {
    const Patch& patch = samples_.patches[index];
    const bsp::Run run = rays_of_patch_[index];
    const Surface& surface = scene_.surfaces[patch.face];
    reflectivities_[index] = reflectivity_of(scene_.rig, surface);
    const Frame frame{Vec3f(surface.plane.normal)};
    const auto [lift, first_turn] = scramble(index);
    const int turn = static_cast<int>(first_turn * 2048);
    const float step = 1 / static_cast<float>(run.count);
    int sample = patch.samples.first;
    float covered = samples_.weight_of_sample[sample];
    for (int i = 0; i < run.count; ++i) {
      const float share = (static_cast<float>(i) + 0.5F) * step;
      while (covered < share && sample + 1 < patch.samples.first + patch.samples.count) {
        covered += samples_.weight_of_sample[++sample];
      }
      // By the cosine law. A prime stride keeps a sample's rays from having like directions.
      const int k = i * 37 % run.count;
      const float ring = (static_cast<float>(k) + lift) * step;
      Vec3f local = kTurns[turn + k] * std::sqrt(ring);
      local.z = std::sqrt(std::max(1 - ring, 0.0F));
      rays.origin.set(i % kLanes, samples_.packets[sample / kLanes].position.at(sample % kLanes));
      rays.direction.set(i % kLanes, frame(local));
      if (i % kLanes == kLanes - 1) {
        std::ranges::copy(trace(rays, first_lanes(kLanes)),
                          &transfers_[run.first + i + 1 - kLanes]);
      }
    }
  }
}

std::array<Radiosity::Transfer, kLanes> Radiosity::trace(const Rays& rays, Mask mask) const {
  std::array<Transfer, kLanes> transfers{};
  Hits hits;
  const float nearest = scene_.rig.bounce.nearest;
  const Mask met = shadows_.opaque().intersect(rays, mask, hits);
  if (!shadows_.veils().empty()) stop_at_veils(shadows_.veils(), rays, met, hits);
  for_lanes(met, [&](int lane) {
    const int face = hits.owner[lane];
    if (face < 0) return;
    const Vec3f direction = rays.direction.at(lane);
    const float distance = hits.distance[lane];
    const int luxel =
        charts_.finders[face].luxel_at(rays.origin.at(lane) + direction * distance, direction);
    if (luxel < 0) return;
    const float share = distance < nearest ? distance * distance / (nearest * nearest) : 1;
    transfers[lane] = samples_.patch_of_sample[samples_.sample_of_luxel[luxel]] << kShareBits |
                      static_cast<int>(std::lrint(share * kWholeShare));
  });
  return transfers;
}

std::vector<int> Radiosity::styles_to_bounce(const std::vector<Shade>& shades) const {
  if (!scene_.rig.bounce.styled) return {0};
  std::bitset<Shade::kBounceOnly> present;
  for (const Shade& shade : shades) {
    for (const Shade::Layer& layer : shade.layers) present.set(layer.style % Shade::kBounceOnly);
  }
  std::vector<int> styles;
  for (int style = 0; style < Shade::kBounceOnly; ++style) {
    if (present[style]) styles.push_back(style);
  }
  return styles;
}

Radiosity::PatchLight Radiosity::mean_light(const std::vector<Shade>& shades, int style) const {
  PatchLight light(samples_.patches.size());
  parallel_for(samples_.groups.size(), [&](std::size_t group) {
    const bsp::Run packets = samples_.groups[group].packets;
    for (int i = packets.first; i < packets.first + packets.count; ++i) {
      for (const Shade::Layer& layer : shades[i].layers) {
        if (layer.style % Shade::kBounceOnly != style) continue;
        for (int lane = 0, sample = i * kLanes; lane < samples_.packets[i].count;
             ++lane, ++sample) {
          light[samples_.patch_of_sample[sample]] +=
              layer.light.at(lane) * samples_.weight_of_sample[sample];
        }
      }
    }
  });
  return light;
}

Radiosity::PatchLight Radiosity::solve(PatchLight direct, PatchLight& all_leaving) const {
  const std::size_t count = direct.size();
  PatchLight total(count), leaving = std::move(direct), next(count);
  all_leaving.resize(count);
  const auto reflect = [&](std::size_t patch, Rgb light) {
    return min(max(light, {}), kWhite * kBrightest) * reflectivities_[patch];
  };
  for (std::size_t i = 0; i < count; ++i) {
    const bool liquid = scene_.surfaces[samples_.patches[i].face].is(surface::kWarp);
    leaving[i] = liquid ? Rgb{} : reflect(i, leaving[i]);
  }
  for (int bounce = 0; bounce < scene_.rig.bounce.count; ++bounce) {
    parallel_for(samples_.groups.size(), [&](std::size_t group) {
      const bsp::Run patches = samples_.groups[group].patches;
      for (int i = patches.first; i < patches.first + patches.count; ++i) {
        Rgb sum;
        const bsp::Run rays = rays_of_patch_[i];
        for (const Transfer transfer : std::span(transfers_).subspan(rays.first, rays.count)) {
          sum += leaving[transfer >> kShareBits] * static_cast<float>(transfer & kWholeShare);
        }
        sum *= 1 / static_cast<float>(rays.count * kWholeShare);
        total[i] += sum;
        all_leaving[i] += leaving[i];
        next[i] = reflect(i, sum);
      }
    });
    std::swap(leaving, next);
  }
  return total;
}

void Radiosity::add_bounces(std::vector<Shade>& shades) {
  std::vector<StyledLight> arriving;
  for (const int style : styles_to_bounce(shades)) {
    leaving_.emplace_back(style, PatchLight());
    arriving.push_back({style, solve(mean_light(shades, style), leaving_.back().second)});
  }
  blend_patches(scene_, shadows_, samples_, effort_, arriving, shades);
}

void Radiosity::add_in_air(const Packet& packet, Shade& shade) const {
  static const std::vector<Vec3f> kDirections = cone_directions({0, 0, 1}, 180, kRaysInAir);
  Rays rays{.origin = packet.position};
  rays.end.fill(kUnbounded);
  std::vector<Lanes3> sums(leaving_.size());
  for (const Vec3f& direction : kDirections) {
    rays.direction.fill(direction);
    const std::array<Transfer, kLanes> transfers = trace(rays, packet.mask());
    for (std::size_t i = 0; i < sums.size(); ++i) {
      for (int lane = 0; lane < packet.count; ++lane) {
        const float share =
            static_cast<float>(transfers[lane] & kWholeShare) / (kWholeShare * kRaysInAir);
        sums[i].set(lane,
                    sums[i].at(lane) + leaving_[i].second[transfers[lane] >> kShareBits] * share);
      }
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (int lane = 0; lane < packet.count; ++lane) {
      if (peak(sums[i].at(lane)) < effort_.gate) continue;
      Lanes3& light = shade.of(leaving_[i].first);
      light.set(lane, light.at(lane) + sums[i].at(lane));
    }
  }
}

}  // namespace quatmap::qrad
