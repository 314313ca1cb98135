#include "qrad/edges.h"

#include <atomic>

#include "base/parallel.h"

namespace quatmap::qrad {
namespace {

// A thin shadow slips between most samples. Each round follows it a luxel further.
constexpr int kRounds = 6;
constexpr float kFaintestStep = 3;
constexpr float kFaintestContrast = 0.04F;

bool is_edge(const std::vector<Shade>& shades, int a, int b) {
  const Shade& first = shades[a / kLanes];
  const Shade& second = shades[b / kLanes];
  const float arrived = first.arrived[a % kLanes];
  const float gained = second.arrived[b % kLanes] - arrived;
  const float lost = first.hidden[a % kLanes] - second.hidden[b % kLanes];
  const float step = std::min(std::abs(gained), std::abs(lost));
  return gained * lost > 0 &&
         step > kFaintestStep + kFaintestContrast * std::min(arrived, arrived + gained);
}

/// The lanes of each packet that lie beside an edge.
std::vector<std::atomic<Mask>> find_edges(const Charts& charts, const Samples& samples,
                                          const std::vector<Shade>& shades) {
  std::vector<std::atomic<Mask>> marks(samples.packets.size());
  const auto compare = [&](int luxel, int other) {
    const std::array pair{samples.sample_of_luxel[luxel], samples.sample_of_luxel[other]};
    if (pair[0] == pair[1] || !is_edge(shades, pair[0], pair[1])) return;
    for (const int sample : pair) {
      marks[sample / kLanes].fetch_or(lane_bit(sample % kLanes), std::memory_order_relaxed);
    }
  };
  parallel_for(charts.of_face.size(), [&](std::size_t face) {
    for (const Chart& chart : charts.of_face[face]) {
      const int width = chart.width();
      for (int t = 0, luxel = chart.first; t < chart.height(); ++t) {
        for (int s = 0; s < width; ++s, ++luxel) {
          if (s > 0) compare(luxel, luxel - 1);
          if (t > 0) compare(luxel, luxel - width);
          if (s > 0 && t > 0) {
            compare(luxel, luxel - width - 1);
            compare(luxel - 1, luxel - width);
          }
        }
      }
    }
  });
  return marks;
}

/// Lights the points spread round a group's marked samples, a packetful at a time.
class Averager {
 public:
  Averager(const Charts& charts, const Placer& placer, const Direct& direct, const Effort& effort,
           std::vector<int> lamps, std::vector<Shade>& shades)
      : charts_(charts),
        placer_(placer),
        direct_(direct),
        effort_(effort),
        lamps_(std::move(lamps)),
        shades_(shades) {}

  void add(int number, const Sample& sample) {
    Shade& shade = shades_[number / kLanes];
    for (Shade::Layer& layer : shade.layers) layer.light.set(number % kLanes, {});
    shade.arrived[number % kLanes] = shade.hidden[number % kLanes] = 0;
    const int side = effort_.edge_samples;
    const auto& steps = finest(charts_.of_face[sample.face]).steps;
    const Vec3 centre = placer_.foot_of(sample);
    for (int i = 0; i < side * side; ++i) {
      // A sheared grid, in which no two points share a row or a column: most edges follow an axis.
      const auto offset = [&](int major, int minor) {
        return ((major + (minor + 0.5) / side) / side - 0.5) * effort_.edge_width;
      };
      const int row = i / side, column = i % side;
      const Placer::Spot spot =
          placer_.place(sample.face, centre + steps[0] * offset(column, row) +
                                         steps[1] * offset(row, side - 1 - column));
      owners_[packet_.count] = number;
      light_.occlusion[packet_.count] = shade.occlusion[number % kLanes];
      packet_.add(placer_.sample_at(spot.face, spot.point).value_or(sample));
      if (packet_.count == kLanes) flush();
    }
  }

  void flush() {
    if (packet_.count == 0) return;
    const auto side = static_cast<float>(effort_.edge_samples);
    direct_.add_sharp(packet_, lamps_, side, light_);
    for (const Shade::Layer& layer : light_.layers) {
      for (int lane = 0; lane < packet_.count; ++lane) {
        Lanes3& mean = shades_[owners_[lane] / kLanes].of(layer.style);
        const int slot = owners_[lane] % kLanes;
        mean.set(slot, mean.at(slot) + layer.light.at(lane) / (side * side));
      }
    }
    for (int lane = 0; lane < packet_.count; ++lane) {
      Shade& mean = shades_[owners_[lane] / kLanes];
      mean.arrived[owners_[lane] % kLanes] += light_.arrived[lane] / (side * side);
      mean.hidden[owners_[lane] % kLanes] += light_.hidden[lane] / (side * side);
    }
    light_.layers.clear();
    light_.arrived = light_.hidden = {};
    packet_.count = 0;
  }

 private:
  Packet packet_;
  Shade light_;
  std::array<int, kLanes> owners_{};
  const Charts& charts_;
  const Placer& placer_;
  const Direct& direct_;
  const Effort& effort_;
  std::vector<int> lamps_;
  std::vector<Shade>& shades_;
};

/// As far as the points round a group's samples can reach.
Box widened(const Group& group, const Charts& charts, const Samples& samples) {
  double margin = 0;
  for (const Patch& patch : group.patches.in(samples.patches)) {
    const auto& steps = finest(charts.of_face[patch.face]).steps;
    margin = std::max(margin, length(steps[0]) + length(steps[1]));
  }
  return group.bounds.grown(margin);
}

}  // namespace

void smooth_edges(const Charts& charts, const Placer& placer, const Samples& samples,
                  const Direct& direct, const Effort& effort, std::vector<Shade>& shades,
                  Log& log) {
  std::vector<Mask> done(samples.packets.size());
  Progress progress(log, "shadow edges", samples.packets.size() << kRounds);
  for (int round = 1; round <= kRounds; ++round) {
    const std::vector<std::atomic<Mask>> marks = find_edges(charts, samples, shades);
    parallel_for(samples.groups.size(), [&](std::size_t index) {
      const Group& group = samples.groups[index];
      std::optional<Averager> averager;
      for (int i = group.packets.first; i < group.packets.first + group.packets.count; ++i) {
        const Mask fresh = marks[i] & ~done[i];
        if (fresh != 0 && !averager) {
          averager.emplace(charts, placer, direct, effort,
                           direct.lamps_near(widened(group, charts, samples)), shades);
        }
        for_lanes(fresh,
                  [&](int lane) { averager->add(i * kLanes + lane, samples.packets[i].at(lane)); });
        done[i] |= fresh;
      }
      if (averager) averager->flush();
      progress.advance(static_cast<std::size_t>(group.packets.count) << (kRounds - round));
    });
  }
}

}  // namespace quatmap::qrad
