#include "qrad/blend.h"

#include "base/parallel.h"
#include "qrad/kernels.h"

namespace quatmap::qrad {
namespace {

constexpr float kRadiusInPatches = 1.7F;
constexpr float kReachInPatches =
    1.9F;  // Beyond it a patch adds next to nothing to another's edge.
constexpr float kLeastAgreement = 0.7F;  // The cosine between two patches' normals.
constexpr float kOwnWeight = 1e-4F;      // Keeps a sample that is far from every centre lit.
constexpr std::size_t kMostLinks = 2 * kLanes;

struct Link {
  int patch;
  float weight;
  float rank;
};

class Blender {
 public:
  Blender(const Scene& scene, const Shadows& shadows, const Samples& samples, const Effort& effort,
          std::span<const StyledLight> lights, std::vector<Shade>& shades)
      : scene_(scene),
        shadows_(shadows),
        samples_(samples),
        effort_(effort),
        lights_(lights),
        shades_(shades) {}

  void blend(const Group& group, const std::vector<int>& near_groups) {
    const Box reach = group.bounds.grown(kReachInPatches * effort_.patch_size);
    add_candidates(group, reach);
    for (const int other : near_groups) add_candidates(samples_.groups[other], reach);
    for (int i = 0; i < group.patches.count; ++i) {
      const Patch& patch = samples_.patches[group.patches.first + i];
      if (!scene_.surfaces[patch.face].look->takes_light) continue;
      find_links(patch);
      drop_hidden_links(patch);
      const int end = patch.samples.first + patch.samples.count;
      for (int packet = patch.samples.first / kLanes; packet * kLanes < end; ++packet) {
        const Mask mask = first_lanes(std::min(end - packet * kLanes, kLanes)) &
                          ~first_lanes(std::max(patch.samples.first - packet * kLanes, 0));
        add_links(group.patches.first + i, packet, mask);
      }
    }
  }

 private:
  void add_candidates(const Group& group, const Box& reach) {
    for (int i = group.patches.first; i < group.patches.first + group.patches.count; ++i) {
      if (reach.contains(Vec3(samples_.patches[i].centre))) {
        candidates_.emplace_back(samples_.patches[i].centre, i);
      }
    }
  }

  void find_links(const Patch& patch) {
    const float reach = kReachInPatches * effort_.patch_size;
    const float whole_area = effort_.patch_size * effort_.patch_size;
    links_.clear();
    for (const auto& [centre, index] : candidates_) {
      const Vec3f offset = centre - patch.centre;
      const float nearness = 1 - dot(offset, offset) / (reach * reach);
      if (nearness <= 0) continue;
      const Patch& other = samples_.patches[index];
      // A surface well above or below this one sees other things.
      const float level = 1 - std::abs(dot(offset, patch.normal)) / (0.4F * effort_.patch_size);
      if (level <= 0 || dot(other.normal, patch.normal) < kLeastAgreement) continue;
      // A patch counts by its rays.
      const float weight =
          level * std::clamp(other.area / whole_area, 1.0F * kLanes / effort_.patch_rays, 2.0F);
      links_.push_back({index, weight, weight * nearness * nearness});
    }
    if (links_.size() > kMostLinks) {
      std::ranges::nth_element(links_, links_.begin() + kMostLinks, std::greater(), &Link::rank);
      links_.resize(kMostLinks);
    }
  }

  void drop_hidden_links(const Patch& patch) {
    Rays rays{};
    rays.origin.fill(patch.lookout);
    rays.end.fill(1);
    std::array<Link*, kLanes> tested{};
    int count = 0;
    const auto flush = [&] {
      for_lanes(shadows_.opaque().blocked(rays, first_lanes(std::exchange(count, 0))),
                [&](int lane) { tested[lane]->weight = 0; });
    };
    for (Link& link : links_) {
      const Patch& other = samples_.patches[link.patch];
      if (other.face == patch.face) continue;
      rays.direction.set(count, other.lookout - patch.lookout);
      tested[count++] = &link;
      if (count == kLanes) flush();
    }
    if (count > 0) flush();
    std::erase_if(links_, [](const Link& link) { return link.weight == 0; });
  }

  void add_links(int patch, int packet, Mask mask) {
    Lanes total;
    total.fill(kOwnWeight);
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const Patch& other = samples_.patches[links_[i].patch];
      kernels_.weigh_patch(samples_.packets[packet], other.centre, other.normal,
                           kRadiusInPatches * effort_.patch_size, weights_[i]);
      kernels_.add_weight(weights_[i], mask, links_[i].weight, total);
    }
    Shade& shade = shades_[packet];
    for (const StyledLight& styled : lights_) {
      const auto is_bright = [&](const Link& link) {
        return peak(styled.of_patch[link.patch]) > effort_.gate;
      };
      if (std::ranges::none_of(links_, is_bright)) continue;
      Lanes3 sum;
      sum.fill(styled.of_patch[patch] * kOwnWeight);
      for (std::size_t i = 0; i < links_.size(); ++i) {
        kernels_.add_light(weights_[i], mask, styled.of_patch[links_[i].patch] * links_[i].weight,
                           sum);
      }
      Lanes3& light = shade.of(styled.style);
      for_lanes(mask, [&](int lane) {
        const float clean = cleanness(scene_.rig.bounce.dirt, shade.occlusion[lane]);
        light.set(lane, light.at(lane) + sum.at(lane) * (clean / total[lane]));
      });
    }
  }

  std::array<Lanes, kMostLinks> weights_;
  const Kernels& kernels_ = kernels();
  const Scene& scene_;
  const Shadows& shadows_;
  const Samples& samples_;
  const Effort& effort_;
  std::span<const StyledLight> lights_;
  std::vector<Shade>& shades_;
  std::vector<std::pair<Vec3f, int>> candidates_;
  std::vector<Link> links_;
};

}  // namespace

void blend_patches(const Scene& scene, const Shadows& shadows, const Samples& samples,
                   const Effort& effort, std::span<const StyledLight> lights,
                   std::vector<Shade>& shades) {
  // Groups are in order of their facing.
  parallel_for(6, [&](std::size_t facing) {
    const auto below = [&](std::size_t limit) {
      return std::ranges::lower_bound(samples.groups, static_cast<int>(limit), {}, &Group::facing);
    };
    const std::span<const Group> groups(below(facing), below(facing + 1));
    const auto first = static_cast<int>(below(facing) - samples.groups.begin());
    std::vector<Box> boxes;
    for (const Group& group : groups) {
      boxes.push_back(group.bounds.grown(kReachInPatches * effort.patch_size / 2));
    }
    std::vector<std::vector<int>> near = touching_boxes(boxes);
    parallel_for(groups.size(), [&](std::size_t i) {
      for (int& other : near[i]) other += first;
      Blender(scene, shadows, samples, effort, lights, shades).blend(groups[i], near[i]);
    });
  });
}

}  // namespace quatmap::qrad
