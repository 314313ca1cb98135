#include <gmock/gmock.h>

#include "cli/command.h"
#include "cli/paths.h"
#include "support/sandbox.h"

namespace quatmap::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    command.flag("fast", fast, "");
    command.option("threads", "N", threads, "");
    command.option("path", "DIR", paths, "");
    command.options.push_back({"soft", "[N]", "", [this](Words words) {
                                 soft = 1;
                                 if (!words.empty()) read_word(words[0], soft);
                               }});
    command.options.push_back(
        {"at", "X Y", "", [this](Words words) { read_word(words[1], threads); }});
    command.argument("FILE", file, "");
    command.action = [] { return 0; };
  }

  int parse(const std::vector<std::string>& words) {
    testing::internal::CaptureStderr();
    const int exit_code = run(command, words);
    complaint = testing::internal::GetCapturedStderr();
    return exit_code;
  }

  Command command{"tool"};
  bool fast = false;
  int threads = 0, soft = 0;
  std::vector<Path> paths;
  Path file;
  std::string complaint;
};

TEST_F(CommandLine, OptionsGoAnywhereWithOneDashOrTwoInAnyCase) {
  EXPECT_EQ(parse({"-path", "a", "--threads=3", "my map", "-FAST", "--path", "b\\c"}), 0);
  EXPECT_EQ(std::tuple(fast, threads, file), std::tuple(true, 3, "my map"));
  EXPECT_THAT(paths, ElementsAre("a", "b/c"));
}

TEST_F(CommandLine, ValuesAreTakenAsTyped) {
  EXPECT_EQ(parse({"-at", "-1", "-2", "-path", "-fast", "-path", "[a,b]", "--", "-odd"}), 0);
  EXPECT_EQ(std::tuple(fast, threads, file), std::tuple(false, -2, "-odd"));
  EXPECT_THAT(paths, ElementsAre("-fast", "[a,b]"));
  EXPECT_EQ(parse({"[a,b]"}), 0);
  EXPECT_EQ(file, "./[a,b]");
}

TEST_F(CommandLine, AnOptionalNumberNeverSwallowsTheFile) {
  EXPECT_EQ(parse({"-soft", "dm1"}), 0);
  EXPECT_EQ(std::tuple(soft, file), std::tuple(1, "dm1"));
  EXPECT_EQ(parse({"-soft", "2", "dm2"}), 0);
  EXPECT_EQ(std::tuple(soft, file), std::tuple(2, "dm2"));
  EXPECT_EQ(parse({"-soft", "1984"}), 0);
  EXPECT_EQ(std::tuple(soft, file), std::tuple(1, "1984"));
  EXPECT_EQ(parse({"dm3", "-soft", "3"}), 0);
  EXPECT_EQ(std::tuple(soft, file), std::tuple(3, "dm3"));
}

TEST_F(CommandLine, MistakesExitWithTwoAndSayWhy) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"-thread", "2", "a"}, "did you mean --threads?"},
      {{"-zzz", "a"}, "unknown option -zzz"},
      {{"-threads", "many", "a"}, "--threads: \"many\" is not a number"},
      {{"-threads", "1e30", "a"}, "not a number"},
      {{"-threads", "1.5", "a"}, "not a whole number"},
      {{"a", "-at", "1"}, "--at needs X Y"},
      {{"-fast=no", "a"}, "--fast takes no value"},
      {{"a", "b"}, "b"},
      {{}, "FILE"}};
  for (const auto& [words, cause] : mistakes) {
    EXPECT_EQ(parse(words), 2) << cause;
    EXPECT_THAT(complaint, HasSubstr(cause));
  }
}

TEST(Paths, AnyOfAMapsNamesLeadsToItsFiles) {
  for (const char* typed : {"m/dm1.v2", "m/dm1.v2.map", "m/dm1.v2.bsp", "m/dm1.v2.prt"}) {
    EXPECT_EQ(map_file(typed), "m/dm1.v2.map");
    EXPECT_EQ(bsp_file(typed), "m/dm1.v2.bsp");
  }
  EXPECT_EQ(map_file("dm1.reg"), "dm1.reg");
  EXPECT_EQ(bsp_file("dm1.reg"), "dm1.bsp");
  const test::Sandbox box;
  box.write("OLD.MAP", "");
  box.write("a.map.bak", "");
  EXPECT_EQ(map_file(box.path("OLD")), box.path("OLD.MAP"));
  EXPECT_EQ(map_file(box.path("a.map.bak")), box.path("a.map.bak"));
}

TEST(Paths, AnOutputIsAlwaysABsp) {
  const test::Sandbox box;
  EXPECT_EQ(output_file("m/dm1.v2.map"), "m/dm1.v2.bsp");
  EXPECT_EQ(output_file("dm1.map", "out/x.y"), "out/x.y.bsp");
  EXPECT_EQ(output_file("dm1.map", "dm2.map"), "dm2.bsp");
  EXPECT_EQ(output_file("m/dm1.map", "out/"), "out/dm1.bsp");
  EXPECT_EQ(output_file("m/dm1.map", box.path(".")), box.path("./dm1.bsp"));
}

}  // namespace
}  // namespace quatmap::cli
