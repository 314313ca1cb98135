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

/// The vectors that `body` returns, joined in index order.
template <class Body>
[[nodiscard]] auto parallel_concat(std::size_t count, const Body& body) {
  auto parts = parallel_map(count, body);
  std::vector<std::size_t> starts(count + 1);
  for (std::size_t i = 0; i < count; ++i) starts[i + 1] = starts[i] + parts[i].size();
  std::invoke_result_t<Body, std::size_t> all(starts.back());
  parallel_for(count, [&](std::size_t i) {
    auto part = std::move(parts[i]);
    std::move(part.begin(), part.end(), all.data() + starts[i]);
  });
  return all;
}

}  // namespace quatmap
