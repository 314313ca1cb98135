#include <gmock/gmock.h>

#include <fstream>

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "support/random.h"
#include "support/sandbox.h"

namespace quatmap {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Text, NumbersAreReadAsTheGamesReadThem) {
  EXPECT_EQ(parse_number("+.5e1"), 5);
  EXPECT_EQ(parse_number("-1.40334e-014"), -1.40334e-14);
  for (const char* word : {"", "1x", "1,5", "+-1", "-"}) EXPECT_FALSE(parse_number(word)) << word;
  EXPECT_EQ(leading_number(" 175\\"), 175);
  EXPECT_EQ(leading_number("multi"), 0);
  EXPECT_THAT(leading_numbers(" 1\t-2 3x 4"), ElementsAre(1, -2, 3));
}

TEST(Text, WrittenNumbersRestoreTheFloat) {
  EXPECT_EQ(format_numbers(std::array{-0.0, 0.1, 1e-7, 4096.0}), "0 0.1 0.0000001 4096");
  test::Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const auto value = static_cast<float>(random.bell() * std::pow(10, random.between(-30, 30)));
    EXPECT_EQ(static_cast<float>(leading_number(format_number(value))), value);
  }
}

TEST(Text, OnlyCleanUtf8IsPrinted) {
  EXPECT_EQ(printable("caf\xC3\xA9 caf\xE9 \x1b[2J\n\xC2\x9B"),
            "caf\xC3\xA9 caf\\xe9 \\x1b[2J\\x0a\\xc2\\x9b");
}

TEST(Text, SuggestsOnlyNearSpellings) {
  const std::array<std::string_view, 2> names{"threads", "fast"};
  EXPECT_EQ(near_spelling("THRAEDS", names), "threads");
  EXPECT_EQ(near_spelling("slow", names), std::nullopt);
}

TEST(Diagnostics, GiveEveryEditorAWayToThePlace) {
  EXPECT_EQ(to_line({Severity::kError,
                     "a-rule",
                     {"a.map", 7},
                     "wrong",
                     "mend it",
                     2,
                     "func_door",
                     3,
                     std::array{1.004, -0.001, 3.0}}),
            "a.map:7: error: wrong (entity 2 func_door, brush 3, at 1 0 3); mend it [a-rule]");
}

TEST(Parallel, LoopsCoverEachIndexAndPassOnErrors) {
  with_threads(3, [] {
    EXPECT_EQ(thread_count(), 3);
    EXPECT_THAT(parallel_map(4, [](std::size_t i) { return i * i; }), ElementsAre(0, 1, 4, 9));
    EXPECT_THROW(parallel_for(9, [](std::size_t) { throw InputError({}, "x"); }), InputError);
  });
}

TEST(Parallel, AnAbsurdThreadCountIsCapped) {
  with_threads(99999999, [] { EXPECT_LT(thread_count(), 10000); });
}

TEST(Files, WritingKeepsPermissionsAndLeavesNothingElse) {
  const test::Sandbox box;
  box.write("a", "old");
  const fs::perms perms = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(box.path("a"), perms);
  write_file(box.path("a"), "new");
  EXPECT_EQ(box.read("a"), "new");
  EXPECT_EQ(fs::status(box.path("a")).permissions(), perms);
  EXPECT_EQ(box.run("ls -A").out, "a\n");
}

TEST(Files, WritingFollowsLinksEvenToAFileNotYetMade) {
  const test::Sandbox box;
  box.write("game/old.bsp", "old");
  for (const std::string name : {"old.bsp", "new.bsp"}) {
    fs::create_symlink("game/" + name, box.path(name));
    write_file(box.path(name), "new");
    EXPECT_TRUE(fs::is_symlink(box.path(name))) << name;
    EXPECT_EQ(box.read("game/" + name), "new");
  }
  fs::create_symlink("loop", box.path("loop"));
  EXPECT_THROW(write_file(box.path("loop"), ""), InputError);
}

TEST(Files, AWriteProtectedFileIsNotReplaced) {
  const test::Sandbox box;
  box.write("a", "old");
  fs::permissions(box.path("a"), fs::perms::owner_read);
  if (std::ofstream(box.path("a"), std::ios::app)) GTEST_SKIP() << "this user may write anything";
  EXPECT_THROW(write_file(box.path("a"), "new"), InputError);
  EXPECT_EQ(box.read("a"), "old");
}

TEST(Files, ErrorsNameTheCause) {
  const test::Sandbox box;
  box.write("folder/a", "");
  EXPECT_THAT([&] { (void)read_file(box.path("absent")); },
              ThrowsMessage<InputError>(HasSubstr("No such file")));
  EXPECT_THAT([&] { write_file(box.path("absent/a"), ""); },
              ThrowsMessage<InputError>(HasSubstr("No such file")));
  EXPECT_THROW(write_file(box.path("folder"), ""), InputError);
  fs::resize_file(box.path("folder/a"), limits::kFileBytes + 1);
  EXPECT_THAT([&] { (void)read_file(box.path("folder/a")); },
              ThrowsMessage<InputError>(HasSubstr("limit of 512 MiB")));
}

}  // namespace
}  // namespace quatmap
