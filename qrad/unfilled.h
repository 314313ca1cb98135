#pragma once

#include <memory>
#include <type_traits>
#include <vector>

namespace quatmap::qrad {

template <class T>
struct UnfilledAllocator : std::allocator<T> {
  static_assert(std::is_trivially_copyable_v<T>);

  void construct(T* /*place*/) {}
  void construct(T* place, const T& value) { std::construct_at(place, value); }
};

/// A vector whose `resize` writes nothing. The threads that fill it are then the first to touch its
/// pages, which would otherwise be the largest serial cost.
template <class T>
using Unfilled = std::vector<T, UnfilledAllocator<T>>;

}  // namespace quatmap::qrad
