#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "geom/box.h"

namespace quatmap::qbsp {

/// Finds numbers by the points that they were filed under, through a hashed grid.
class PointGrid {
 public:
  explicit PointGrid(std::size_t expected) : heads_(std::bit_ceil(expected + 1), -1) {
    entries_.reserve(expected);
  }

  void add(Vec3 point, int number) {
    int& head = heads_[bucket(cell(point.x), cell(point.y), cell(point.z))];
    entries_.push_back({number, head});
    head = static_cast<int>(entries_.size()) - 1;
  }

  /// A number that passes `test`, or -1. All that were filed within `reach` are tried, with a few
  /// others.
  template <class Test>
  [[nodiscard]] int find(const Box& reach, const Test& test) const {
    for (std::int64_t x = cell(reach.low.x); x <= cell(reach.high.x); ++x) {
      for (std::int64_t y = cell(reach.low.y); y <= cell(reach.high.y); ++y) {
        for (std::int64_t z = cell(reach.low.z); z <= cell(reach.high.z); ++z) {
          for (int i = heads_[bucket(x, y, z)]; i >= 0; i = entries_[i].next) {
            if (test(entries_[i].number)) return entries_[i].number;
          }
        }
      }
    }
    return -1;
  }

 private:
  struct Entry {
    int number, next;
  };

  /// The cells' walls are off the mappers' grid, so that most searches stay in one cell.
  static std::int64_t cell(double coordinate) {
    return static_cast<std::int64_t>(coordinate + 0x1p24 + 0.37) / 2;
  }

  [[nodiscard]] std::size_t bucket(std::uint64_t x, std::uint64_t y, std::uint64_t z) const {
    const std::uint64_t hash = ((x * 0x9e3779b1 + y) * 0x85ebca6b + z) * 0x9e3779b97f4a7c15;
    return hash >> 32 & (heads_.size() - 1);
  }

  std::vector<int> heads_;
  std::vector<Entry> entries_;
};

}  // namespace quatmap::qbsp
