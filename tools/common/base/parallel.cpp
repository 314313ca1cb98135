#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace quatmap {

void with_threads(int threads, const std::function<void()>& work) {
  constexpr int kMostThreads = 256;  // Beyond the cores, more would only cost memory.
  const int cores = tbb::info::default_concurrency();
  threads = threads <= 0 ? cores : std::min(threads, std::max(cores, kMostThreads));
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

std::size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

std::size_t thread_index() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count == 1) return body(0);
  tbb::parallel_for(std::size_t{0}, count, body);
}

void parallel_invoke(const std::function<void()>& first, const std::function<void()>& second) {
  tbb::parallel_invoke(first, second);
}

}  // namespace quatmap
