#include <gtest/gtest.h>

#include "samples.h"
#include "support/sandbox.h"

namespace quatmap::entparse {
namespace {

using namespace test;

const std::string kSound = world("") + thing("info_player_start angle=180");

testing::AssertionResult holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << part << " is not in " << text;
}

class Entparse : public testing::Test, protected Sandbox {
 protected:
  int exit_code(const std::string& arguments) { return run("entparse " + arguments).exit_code; }
  std::string out(const std::string& arguments) { return run("entparse " + arguments).out; }
};

TEST_F(Entparse, ConvertWritesOnlyWhenToldTo) {
  write("a.map", kSound);
  EXPECT_TRUE(holds(out("convert --to quat a.map"), "+\"_quat\" \"0 0 1 0\""));
  EXPECT_EQ(exit_code("convert --to quat --check a.map"), 1);
  EXPECT_EQ(exit_code("convert --to quat a.map --output b.map"), 0);
  EXPECT_EQ(exit_code("convert --to quat --check b.map"), 0);
  EXPECT_EQ(read("a.map"), kSound);
  for (const char* wrong : {"a.map", "--to quat", "--to euler a.map", "--to quat --game doom a.map",
                            "--to quat --check --in-place a.map", "--from-game quat a.map"}) {
    EXPECT_EQ(exit_code(std::string("convert ") + wrong), 2) << wrong;
  }
}

TEST_F(Entparse, ConvertCarriesOnPastABadFileAndKeepsOtherLumps) {
  const std::string bsp = bsp::write_container(tiny_bsp(kSound));
  write("in/bad.map", kSound + "{");
  write("in/deep/b.BSP", bsp);
  write("in/c.ent", kSound);
  write("in/notes.txt", "{");
  const Outcome outcome = run("entparse convert --to quat --in-place in in/c.ent");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_TRUE(holds(outcome.err, "bad.map:8: error"));
  EXPECT_TRUE(holds(outcome.out, "changed 2 entities in 2 of 3 files; 1 failed"));
  EXPECT_EQ(read("in/bad.map"), kSound + "{");
  EXPECT_TRUE(holds(read("in/deep/b.BSP"), "_quat"));
  exit_code("convert --to legacy in --output out");
  EXPECT_EQ(read("out/deep/b.BSP"), bsp);
  EXPECT_EQ(read("out/c.ent"), kSound);
}

TEST_F(Entparse, ExtractAndReplaceRoundTripButRefuseABrokenLump) {
  const std::string bsp = bsp::write_container(tiny_bsp(kSound));
  write("a.bsp", bsp);
  EXPECT_EQ(out("extract a.bsp"), kSound);
  EXPECT_EQ(exit_code("extract a.bsp a.bsp"), 2);
  EXPECT_EQ(exit_code("extract a.bsp a.ent"), 0);
  EXPECT_EQ(exit_code("replace a.bsp"), 0);
  for (const std::string& broken :
       {kSound + "{", kSound + thing("func_wall model=*2"), std::string()}) {
    write("b.ent", broken);
    EXPECT_EQ(exit_code("replace a.bsp b.ent"), 1);
  }
  EXPECT_EQ(read("a.bsp"), bsp);
  write("b.ent", "\xEF\xBB\xBF" + kSound + thing("light"));
  EXPECT_EQ(exit_code("replace a.bsp b.ent --output b.bsp"), 0);
  EXPECT_EQ(read("b.bsp"), bsp::write_container(tiny_bsp(kSound + thing("light"))));
}

TEST_F(Entparse, UsersTextStaysText) {
  write("a.ent", thing("worldspawn message=x|message=caf\xe9 \x80 \x1b[2J\\"));
  write("b.ent", thing("worldspawn message=café € \x1b[2J\\"));
  EXPECT_TRUE(holds(out("dump a.ent"), R"("message": "café € \u001b[2J\\")"));
  EXPECT_EQ(out("dump a.ent"), out("dump b.ent"));
  EXPECT_TRUE(holds(out("lint a.ent"), "\\x1b[2J"));
  EXPECT_TRUE(holds(out("lint --format sarif a.ent"), "café"));
}

TEST_F(Entparse, LintFailsOnErrorsOrIfStrictOnWarnings) {
  write("maps/my a.map", kSound + thing("func_rotating", box({0, 0, 0}, {8, 8, 8})));
  const Outcome outcome = run("entparse lint maps");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_TRUE(holds(outcome.out, "a.map:8: error: func_rotating has no origin brush"));
  EXPECT_TRUE(holds(outcome.out, "[origin-missing]\n     9 | \"classname\" \"func_rotating\"\n"));
  EXPECT_TRUE(holds(out("lint --format json maps"), R"("rule": "rotator-never-moves")"));
  EXPECT_TRUE(holds(out("lint --format sarif maps"), R"("uri": "maps/my%20a.map")"));
  EXPECT_EQ(exit_code("lint maps --allow origin-missing --allow leak"), 0);
  write("quatmap.json", R"({"allow": ["origin-missing"]})");
  EXPECT_EQ(exit_code("lint maps"), 0);
  EXPECT_EQ(exit_code("lint maps --strict"), 1);
}

TEST_F(Entparse, LintFoldsAWarningThatRepeats) {
  std::string text = kSound;
  for (int i = 0; i < 9; ++i) text += thing("item_quad angle=-1");
  write("a.ent", text);
  EXPECT_TRUE(holds(out("lint a.ent"), "lists 4 more like this"));
  EXPECT_TRUE(holds(out("lint a.ent --verbose"), "entity 10 "));
}

TEST_F(Entparse, LintExplainsFixesAndReportsSyntax) {
  EXPECT_TRUE(holds(out("lint --explain origin-only"), "no brush but its origin brush"));
  EXPECT_TRUE(holds(run("entparse lint --explain origin-onyl").err, "did you mean origin-only?"));
  write("a.ent", world("") + thing("Info_Player_Start angle =180"));
  EXPECT_EQ(exit_code("lint --strict --fix a.ent"), 0);
  EXPECT_EQ(read("a.ent"), kSound);
  write("a.ent", "{");
  EXPECT_TRUE(holds(out("lint --format json a.ent"), R"("rule": "syntax")"));
}

TEST_F(Entparse, SpinListsFrames) {
  write("a.ent", world("") + thing("func_rotating origin=1 2 3|accel=100|decel=50"));
  const std::string text = out("spin a.ent --game quat --toggle 0,2");
  EXPECT_TRUE(holds(text, "time to stop        2 s"));
  EXPECT_TRUE(holds(text, "1.000  full speed      100.00  0 0 0.38268343 0.9238795"));
  EXPECT_TRUE(holds(out("spin a.ent --game quat --format json"), R"("time_to_full_speed": 1.0)"));
  EXPECT_EQ(exit_code("spin a.ent --toggle 1e30"), 2);
}

}  // namespace
}  // namespace quatmap::entparse
