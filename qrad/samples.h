// The points at which a map is lit. Luxels that fall on one point share it.
#pragma once

#include <vector>

#include "qrad/placer.h"
#include "qrad/unfilled.h"

namespace quatmap::qrad {

/// The samples on one cell of a face. Bounced light is gathered patch by patch.
struct Patch {
  bsp::Run samples;
  int face = 0;
  Vec3f centre, normal;
  Vec3f lookout;  // The sample nearest to the centre, which unlike that cannot be buried.
  float area = 0;
};

/// Patches that lie near one another and face much the same way, with their samples.
struct Group {
  bsp::Run patches, packets;
  Box bounds;
  int facing = 0;
};

/// Sample i is lane i % kLanes of packet i / kLanes.
struct Samples {
  static constexpr int kNone = -1;

  Unfilled<Packet> packets;
  std::vector<Patch> patches;
  std::vector<Group> groups;
  Unfilled<int> patch_of_sample;
  Unfilled<float> weight_of_sample;  // Its share of the patch's area.
  /// A buried luxel has the nearest open sample; kNone only if the whole map has none.
  Unfilled<int> sample_of_luxel;

  [[nodiscard]] Sample at(int sample) const { return packets[sample / kLanes].at(sample % kLanes); }
};

[[nodiscard]] Samples place_samples(const Scene& scene, const Charts& charts, const Placer& placer,
                                    float patch_size);

/// 0 to 5, by the nearest axis and its sign.
[[nodiscard]] inline int facing_of(Vec3f normal) {
  const int axis = major_axis(normal);
  return 2 * axis + (normal[axis] < 0 ? 1 : 0);
}

}  // namespace quatmap::qrad
