// Replays inputs/TARGET/*: the fuzzers' seeds, and inputs that once found a fault.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "../targets.h"
#include "support/sandbox.h"

namespace quatmap::fuzz {
namespace {

TEST(Fuzz, SeedsAreReadAndOldFaultsStayMended) {
  using std::filesystem::directory_iterator;
  const std::map<std::string, Target*> targets{
      {"map", fuzz_map},         {"entities", fuzz_entities}, {"definitions", fuzz_definitions},
      {"relight", fuzz_relight}, {"bsp", fuzz_bsp},           {"portals", fuzz_portals},
      {"wal", fuzz_wal},         {"pcx", fuzz_pcx},           {"pak", fuzz_pak},
      {"build", fuzz_build},     {"shapes", fuzz_shapes}};
  std::set<Path> seeded;
  for (const Path& folder : directory_iterator(test::source_path("tests/fuzz/inputs"))) {
    for (const Path& file : directory_iterator(folder)) {
      SCOPED_TRACE(to_utf8(file));
      bool accepted = false;
      EXPECT_NO_THROW(accepted = accepts(targets.at(to_utf8(folder.filename())), read_file(file)));
      if (!to_utf8(file.filename()).starts_with("seed")) continue;
      EXPECT_TRUE(accepted) << "a seed that is refused leads the fuzzer nowhere";
      seeded.insert(folder);
    }
  }
  EXPECT_EQ(seeded.size(), targets.size());
}

}  // namespace
}  // namespace quatmap::fuzz
