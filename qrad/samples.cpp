#include "qrad/samples.h"

#include "base/parallel.h"
#include "qrad/directions.h"

namespace quatmap::qrad {
namespace {

constexpr float kEdgeWeight = 0.35F;  // A sample on a face's edge stands for less of it.
constexpr float kStepsPerUnit = 8;    // Points that round to one step are one sample.
constexpr int kMostCells = 255;       // Along a face.
constexpr int kOrderCell = 32;        // Patches are put in order by cells of this size,
constexpr int kGroupBits = 9;         // and a group is 8 x 8 x 8 of those.

/// The low 20 bits, with two zeros after each, for points to be sorted along a Morton curve.
std::uint64_t spread_bits(std::uint64_t bits) {
  bits &= 0xfffff;
  bits = (bits | bits << 32) & 0x1f00000000ffff;
  bits = (bits | bits << 16) & 0x1f0000ff0000ff;
  bits = (bits | bits << 8) & 0x100f00f00f00f00f;
  bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
  return (bits | bits << 2) & 0x1249249249249249;
}

std::uint64_t whole(float value) {
  constexpr float kBias = 1 << 19;
  return static_cast<std::uint64_t>(std::fmin(std::fmax(value + kBias, 0.0F), 2 * kBias - 1));
}

struct LuxelSpot {
  Vec3f point;
  int host = 0;
  bool moved = false;
};

/// What one face holds, before patches are put in their order.
struct Hosted {
  std::vector<Sample> samples;
  std::vector<float> weights;
  std::vector<Patch> patches;
  std::vector<int> numbers;  // Each sample's in the end.
};

/// Cuts a face's bounds into equal cells, and orders points by cell and then along a curve.
class Cells {
 public:
  Cells(const Surface& surface, float size) : frame_(Vec3f(surface.plane.normal)) {
    Box bounds;
    for (const Vec3& corner : surface.polygon) bounds.add(Vec3(flatten(Vec3f(corner))));
    low_ = Vec3f(bounds.low);
    for (int k = 0; k < 2; ++k) {
      const auto side = static_cast<float>(bounds.size()[k]) + 1;
      per_unit_[k] = std::clamp(std::round(side / size), 1.0F, 1.0F * kMostCells) / side;
    }
  }

  [[nodiscard]] std::uint64_t key(Vec3f point) const {
    const Vec3f offset = flatten(point) - low_;
    std::uint64_t cell = 0, place = 0;
    for (int k = 0; k < 2; ++k) {
      const float steps = std::clamp(offset[k] * kStepsPerUnit + 0.5F, 0.0F, 1e9F);
      const auto step = static_cast<std::uint32_t>(steps);
      cell = cell << 8 | (static_cast<std::uint32_t>(step * per_unit_[k] / kStepsPerUnit) & 0xff);
      place |= spread_bits(step & 0xffff) << k;
    }
    return cell << kCellShift | place;
  }

  static constexpr int kCellShift = 48;

 private:
  [[nodiscard]] Vec3f flatten(Vec3f point) const {
    return {dot(point, frame_.x), dot(point, frame_.y), 0};
  }

  Frame frame_;
  Vec3f low_, per_unit_;
};

class Builder {
 public:
  Builder(const Scene& scene, const Charts& charts, const Placer& placer, float patch_size)
      : scene_(scene),
        charts_(charts),
        placer_(placer),
        patch_size_(patch_size),
        spots_(charts.luxel_count),
        hosted_(scene.surfaces.size()) {
    out_.sample_of_luxel.resize(charts.luxel_count);
  }

  Samples build() {
    parallel_for(hosted_.size(), [&](std::size_t face) { place_luxels(face); });
    parallel_for(hosted_.size(), [&](std::size_t face) { host_luxels(face); });
    form_groups();
    parallel_for(out_.groups.size(), [&](std::size_t group) { fill(out_.groups[group]); });
    parallel_for(hosted_.size(), [&](std::size_t face) {
      for (const Chart& chart : charts_.of_face[face]) number_luxels(face, chart);
    });
    parallel_for(hosted_.size(), [&](std::size_t face) { hosted_[face] = {}; });
    return std::move(out_);
  }

 private:
  void place_luxels(int face) {
    for (const Chart& chart : charts_.of_face[face]) {
      for (int t = 0, luxel = chart.first; t < chart.height(); ++t) {
        for (int s = 0; s < chart.width(); ++s) {
          const Placer::Spot spot =
              placer_.place(face, chart.origin + chart.steps[0] * s + chart.steps[1] * t);
          spots_[luxel++] = {Vec3f(spot.point), spot.face, spot.moved};
        }
      }
    }
  }

  /// The luxels that were placed on `face`, each after its key.
  [[nodiscard]] std::vector<std::pair<std::uint64_t, int>> guests_of(int face) const {
    const Cells cells(scene_.surfaces[face], patch_size_);
    std::vector<std::pair<std::uint64_t, int>> guests;
    guests.reserve(2 * finest(charts_.of_face[face]).count());
    const auto invite = [&](int owner) {
      const FaceCharts& charts = charts_.of_face[owner];
      for (int luxel = charts[0].first; luxel < charts[1].first + charts[1].count(); ++luxel) {
        if (spots_[luxel].host == face) guests.emplace_back(cells.key(spots_[luxel].point), luxel);
      }
    };
    invite(face);
    std::ranges::for_each(placer_.neighbours(face), invite);
    std::ranges::sort(guests, {}, &std::pair<std::uint64_t, int>::first);
    return guests;
  }

  void host_luxels(int face) {
    if (finest(charts_.of_face[face]).count() == 0) return;
    const auto guests = guests_of(face);
    Hosted& hosted = hosted_[face];
    hosted.samples.reserve(guests.size());
    hosted.weights.reserve(guests.size());
    std::uint64_t cell = ~std::uint64_t{0};
    int number = Samples::kNone;
    for (std::size_t i = 0; i < guests.size(); ++i) {
      const auto [key, luxel] = guests[i];
      if (i == 0 || key != guests[i - 1].first) {
        const std::optional<Sample> sample = placer_.sample_at(face, Vec3(spots_[luxel].point));
        number = sample ? static_cast<int>(hosted.samples.size()) : Samples::kNone;
        if (sample) {
          if (std::exchange(cell, key >> Cells::kCellShift) != key >> Cells::kCellShift) {
            hosted.patches.push_back({.samples = {number, 0}, .face = face});
          }
          ++hosted.patches.back().samples.count;
          hosted.samples.push_back(*sample);
          hosted.weights.push_back(spots_[luxel].moved ? kEdgeWeight : 1);
        }
      }
      out_.sample_of_luxel[luxel] = number;
    }
    hosted.numbers.resize(hosted.samples.size());
    measure_patches(hosted, static_cast<float>(area(scene_.surfaces[face].polygon)));
  }

  static void measure_patches(Hosted& hosted, float face_area) {
    float face_weight = 0;
    for (const float weight : hosted.weights) face_weight += weight;
    for (Patch& patch : hosted.patches) {
      const int end = patch.samples.first + patch.samples.count;
      float patch_weight = 0;
      for (int i = patch.samples.first; i < end; ++i) patch_weight += hosted.weights[i];
      for (int i = patch.samples.first; i < end; ++i) {
        hosted.weights[i] /= patch_weight;
        patch.centre += hosted.samples[i].position * hosted.weights[i];
        patch.normal += hosted.samples[i].normal;
      }
      const auto off_centre = [&](const Sample& sample) {
        return dot(sample.position - patch.centre, sample.position - patch.centre);
      };
      patch.lookout = std::ranges::min(patch.samples.in(hosted.samples), {}, off_centre).position;
      patch.normal = normalized(patch.normal);
      patch.area = face_area * patch_weight / face_weight;
    }
  }

  void form_groups() {
    std::vector<std::pair<std::uint64_t, const Patch*>> order;
    for (const Hosted& hosted : hosted_) {
      for (const Patch& patch : hosted.patches) {
        std::uint64_t key = static_cast<std::uint64_t>(facing_of(patch.normal)) << 60;
        for (int k = 0; k < 3; ++k) key |= spread_bits(whole(patch.centre[k] / kOrderCell)) << k;
        order.emplace_back(key, &patch);
      }
    }
    std::ranges::stable_sort(order, {}, &std::pair<std::uint64_t, const Patch*>::first);
    int sample_count = 0;
    const auto packets_so_far = [&] { return (sample_count + kLanes - 1) / kLanes; };
    out_.patches.reserve(order.size());
    for (int i = 0; i < std::ssize(order); ++i) {
      const Patch& patch = out_.patches.emplace_back(*order[i].second);
      if (i == 0 || order[i].first >> kGroupBits != order[i - 1].first >> kGroupBits) {
        sample_count = packets_so_far() * kLanes;
        out_.groups.push_back({{i, 0}, {packets_so_far(), 0}, {}, facing_of(patch.normal)});
      }
      sample_count += patch.samples.count;
      Group& group = out_.groups.back();
      ++group.patches.count;
      group.packets.count = packets_so_far() - group.packets.first;
    }
    out_.packets.resize(packets_so_far());
    out_.patch_of_sample.resize(out_.packets.size() * kLanes);
    out_.weight_of_sample.resize(out_.packets.size() * kLanes);
  }

  void fill(Group& group) {
    std::fill_n(out_.packets.begin() + group.packets.first, group.packets.count, Packet());
    int number = group.packets.first * kLanes;
    for (int index = group.patches.first; index < group.patches.first + group.patches.count;
         ++index) {
      Patch& patch = out_.patches[index];
      Hosted& hosted = hosted_[patch.face];
      const int first = std::exchange(patch.samples.first, number);
      for (int i = first; i < first + patch.samples.count; ++i, ++number) {
        out_.packets[number / kLanes].add(hosted.samples[i]);
        out_.patch_of_sample[number] = index;
        out_.weight_of_sample[number] = hosted.weights[i];
        hosted.numbers[i] = number;
        group.bounds.add(Vec3(hosted.samples[i].position));
      }
    }
  }

  void number_luxels(int face, const Chart& chart) {
    const auto luxels = std::span(out_.sample_of_luxel).subspan(chart.first, chart.count());
    int buried = 0;
    for (int i = 0; i < chart.count(); ++i) {
      if (luxels[i] == Samples::kNone) {
        ++buried;
      } else {
        luxels[i] = hosted_[spots_[chart.first + i].host].numbers[luxels[i]];
      }
    }
    if (buried == 0) return;
    if (buried < chart.count()) return spread_into_buried(luxels, chart.width());
    std::ranges::fill(luxels, nearest_sample(scene_.surfaces[face]));
  }

  static void spread_into_buried(std::span<int> luxels, int width) {
    const int count = static_cast<int>(luxels.size());
    std::vector<int> queue;
    for (int i = 0; i < count; ++i) {
      if (luxels[i] != Samples::kNone) queue.push_back(i);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int i = queue[next];
      const int s = i % width;
      for (const int beside :
           {s > 0 ? i - 1 : i, s + 1 < width ? i + 1 : i, i - width, i + width}) {
        if (beside < 0 || beside >= count || luxels[beside] != Samples::kNone) continue;
        luxels[beside] = luxels[i];
        queue.push_back(beside);
      }
    }
  }

  /// For a face that is wholly buried, such as a fan's blade: on its own model if it can be.
  [[nodiscard]] int nearest_sample(const Surface& surface) const {
    const Vec3 middle = surface.bounds.centre();
    int best = Samples::kNone;
    double least = Box::kFar;
    const auto consider = [&](const Patch& patch, int sample) {
      const double distance = length(Vec3(patch.centre) - middle);
      if (distance < least) std::tie(least, best) = std::pair(distance, sample);
    };
    if (surface.model != 0) {
      for (const Hosted& hosted : scene_.bsp.models[surface.model].faces.in(hosted_)) {
        for (const Patch& patch : hosted.patches) {
          consider(patch, hosted.numbers[patch.samples.first + patch.samples.count / 2]);
        }
      }
      if (best != Samples::kNone) return best;
    }
    for (const Group& group : out_.groups) {
      if (!group.bounds.grown(least).contains(middle)) continue;
      for (const Patch& patch : group.patches.in(out_.patches)) {
        consider(patch, patch.samples.first + patch.samples.count / 2);
      }
    }
    return best;
  }

  const Scene& scene_;
  const Charts& charts_;
  const Placer& placer_;
  float patch_size_;
  Unfilled<LuxelSpot> spots_;
  std::vector<Hosted> hosted_;
  Samples out_;
};

}  // namespace

Samples place_samples(const Scene& scene, const Charts& charts, const Placer& placer,
                      float patch_size) {
  return Builder(scene, charts, placer, patch_size).build();
}

}  // namespace quatmap::qrad
