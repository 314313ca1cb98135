// libFuzzer's way in to the target that QUATMAP_FUZZ_TARGET names.
#include <cstddef>

#include "base/parallel.h"
#include "targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace quatmap::fuzz;
  // One thread keeps the coverage of an input the same from run to run.
  quatmap::with_threads(1, [&] { accepts(QUATMAP_FUZZ_TARGET, {data, size}); });
  return 0;
}
