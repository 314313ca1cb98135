#include "qbsp/space/flood.h"

#include <queue>

namespace quatmap::qbsp {
namespace {

constexpr Step kStart = -1;
constexpr Step kUnreached = -2;

/// Enough to fill any hole; an entity far out in the void would take without end.
constexpr int kMostAugmentations = 200;

/// Whether something wider than a hairline can cross from one portal straight to the other.
bool faces_across(const Portal& entry, const Portal& exit) {
  const Vec3 normal = area_vector(entry.polygon);
  Polygon shared(exit.polygon.begin(), exit.polygon.end());
  for (std::size_t i = 0; i < entry.polygon.size(); ++i) {
    const Vec3 corner = entry.polygon[i];
    const Vec3 outward =
        normalized(cross(normal, entry.polygon[(i + 1) % entry.polygon.size()] - corner));
    keep_back(shared, {outward, dot(outward, corner)});
  }
  return is_wide(shared);
}

/// A thin leaf may run from a room through a crack into the void, so it can be crossed but not
/// followed.
template <class Visit>
void for_each_onward(const Cells& cells, int leaf, Step entry, const LeafTest& passable,
                     const Visit& visit) {
  const bool only_across = entry != kStart && cells.of_leaf[leaf].thin;
  for (const Step step : cells.exits(leaf)) {
    if (!cells.portal(step).wide || !passable(cells.to(step))) continue;
    if (only_across &&
        (step == (entry ^ 1) || !faces_across(cells.portal(entry), cells.portal(step)))) {
      continue;
    }
    visit(step);
  }
}

/// For each leaf, the step by which a search along steps with room left first reaches it.
std::vector<Step> search(const Cells& cells, std::span<const int> starts, int goal,
                         const LeafTest& passable, std::span<const double> room) {
  std::vector<Step> entry(cells.of_leaf.size(), kUnreached);
  std::vector<int> queue(starts.begin(), starts.end());
  for (const int leaf : starts) entry[leaf] = kStart;
  for (std::size_t i = 0; i < queue.size() && entry[goal] == kUnreached; ++i) {
    for_each_onward(cells, queue[i], kStart, passable, [&](Step step) {
      if (room[step] <= 0 || entry[cells.to(step)] != kUnreached) return;
      entry[cells.to(step)] = step;
      queue.push_back(cells.to(step));
    });
  }
  return entry;
}

/// `first`, and the steps of a cut that adjoin it or each other.
std::vector<Step> opening_round(const Cells& cells, Step first,
                                const std::function<bool(Step)>& is_cut) {
  std::vector<Step> rest;
  for (Step step = 0; step < std::ssize(cells.all_exits); ++step) {
    if (step != first && cells.portal(step).wide && is_cut(step)) rest.push_back(step);
  }
  std::vector<Step> opening{first};
  for (std::size_t i = 0; i < opening.size(); ++i) {
    const Box reach = Box::around(cells.portal(opening[i]).polygon).grown(tolerance::kHairline);
    const auto is_apart = [&](Step step) {
      return !reach.touches(Box::around(cells.portal(step).polygon));
    };
    const auto adjoining = std::partition(rest.begin(), rest.end(), is_apart);
    opening.insert(opening.end(), adjoining, rest.end());
    rest.erase(adjoining, rest.end());
  }
  return opening;
}

}  // namespace

Flood::Flood(const Cells& cells, LeafTest passable)
    : cells_(cells),
      passable_(std::move(passable)),
      labels_(cells.of_leaf.size()),
      taken_(cells.all_exits.size()) {}

void Flood::fill(int start, int label) {
  if (labels_[start] != 0) return;
  labels_[start] = label;
  std::vector<std::pair<int, Step>> pending{{start, kStart}};
  while (!pending.empty()) {
    const auto [leaf, entry] = pending.back();
    pending.pop_back();
    for_each_onward(cells_, leaf, entry, passable_, [&](Step step) {
      const int next = cells_.to(step);
      if (cells_.of_leaf[next].thin ? taken_[step] : labels_[next] != 0) return;
      taken_[step] = true;
      if (labels_[next] == 0) labels_[next] = label;
      pending.emplace_back(next, step);
    });
  }
}

void Flood::creep(const LeafTest& takes) {
  std::vector<int> queue;
  for (int leaf = 0; leaf < std::ssize(labels_); ++leaf) {
    if (labels_[leaf] != 0) queue.push_back(leaf);
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Step step : cells_.exits(queue[i])) {
      const int next = cells_.to(step);
      if (labels_[next] != 0 || !takes(next)) continue;
      labels_[next] = labels_[queue[i]];
      queue.push_back(next);
    }
  }
}

std::vector<Step> shortest_way(const Cells& cells, std::span<const int> starts,
                               const LeafTest& passable, const LeafTest& is_goal) {
  using Entry = std::tuple<double, Step, Step>;  // Distance, step, the step before.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<Step> before(cells.all_exits.size(), kUnreached);
  std::vector<bool> left(cells.of_leaf.size());
  const auto leave = [&](int leaf, Step entry, Vec3 from, double distance) {
    if (left[leaf]) return;
    left[leaf] = !cells.of_leaf[leaf].thin;
    for_each_onward(cells, leaf, entry, passable, [&](Step step) {
      queue.emplace(distance + length(cells.portal(step).centre - from), step, entry);
    });
  };
  for (const int leaf : starts) leave(leaf, kStart, cells.of_leaf[leaf].centre, 0);
  while (!queue.empty()) {
    const auto [distance, step, previous] = queue.top();
    queue.pop();
    if (before[step] != kUnreached) continue;
    before[step] = previous;
    if (is_goal(cells.to(step))) {
      std::vector<Step> way;
      for (Step s = step; s != kStart; s = before[s]) way.push_back(s);
      return {way.rbegin(), way.rend()};
    }
    leave(cells.to(step), step, cells.portal(step).centre, distance);
  }
  return {};
}

// A minimum cut, by Edmonds and Karp's maximum flow with the portals' areas as capacities.
std::vector<Step> bottleneck(const Cells& cells, std::span<const int> starts,
                             const LeafTest& passable, std::span<const Step> way) {
  const int goal = cells.to(way.back());
  std::vector<double> room(cells.all_exits.size());
  for (Step step = 0; step < std::ssize(room); ++step) room[step] = cells.portal(step).area;
  for (int round = 0; round < kMostAugmentations; ++round) {
    const std::vector<Step> entry = search(cells, starts, goal, passable, room);
    if (entry[goal] == kUnreached) {
      const auto is_cut = [&](Step step) {
        return entry[cells.from(step)] != kUnreached && entry[cells.to(step)] == kUnreached &&
               passable(cells.to(step));
      };
      return opening_round(cells, *std::ranges::find_if(way, is_cut), is_cut);
    }
    double flow = Box::kFar;
    for (Step s = entry[goal]; s != kStart; s = entry[cells.from(s)]) {
      flow = std::min(flow, room[s]);
    }
    for (Step s = entry[goal]; s != kStart; s = entry[cells.from(s)]) {
      room[s] -= flow;
      room[s ^ 1] += flow;
    }
  }
  return {*std::ranges::min_element(way, {}, [&](Step step) { return room[step]; })};
}

}  // namespace quatmap::qbsp
