// Parallel loops. For output that ignores the thread count, write to slots chosen by index.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace quatmap {

/// Runs `work` with `threads` threads for the loops inside it; 0 takes one for each core.
void with_threads(int threads, const std::function<void()>& work);

[[nodiscard]] std::size_t thread_count();

/// Below `thread_count()`. Picks scratch memory for a task that starts no loop of its own.
[[nodiscard]] std::size_t thread_index();

/// Calls `body(i)` for each i below `count`. An exception from `body` reaches the caller.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

void parallel_invoke(const std::function<void()>& first, const std::function<void()>& second);

template <class Body>
[[nodiscard]] auto parallel_map(std::size_t count, const Body& body) {
  using Result = std::invoke_result_t<Body, std::size_t>;
  static_assert(!std::is_same_v<Result, bool>, "threads cannot share a vector<bool>");
  std::vector<Result> results(count);
  parallel_for(count, [&](std::size_t i) { results[i] = body(i); });
  return results;
}

/// Calls `body(i, out)` for each i below `count`, with one `out` for each fixed run of indices.
template <class T, class Body>
[[nodiscard]] std::vector<T> parallel_batches(std::size_t count, const Body& body) {
  constexpr std::size_t kBatch = 32;
  return parallel_map((count + kBatch - 1) / kBatch, [&](std::size_t batch) {
    T out;
    for (std::size_t i = batch * kBatch; i < std::min(count, (batch + 1) * kBatch); ++i) {
      body(i, out);
    }
    return out;
  });
}

/// What `body(i, out)` appends to `out` for each i below `count`, in the order of i.
template <class T, class Body>
[[nodiscard]] std::vector<T> parallel_concat(std::size_t count, const Body& body) {
  auto parts = parallel_batches<std::vector<T>>(count, body);
  std::size_t total = 0;
  for (const std::vector<T>& part : parts) total += part.size();
  std::vector<T> all;
  all.reserve(total);
  for (std::vector<T>& part : parts) {
    all.insert(all.end(), std::make_move_iterator(part.begin()),
               std::make_move_iterator(part.end()));
    part = std::vector<T>();
  }
  return all;
}

}  // namespace quatmap
