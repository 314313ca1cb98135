#include <nlohmann/json.hpp>

#include "assets/image.h"
#include "base/text.h"
#include "fixture.h"

namespace quatmap::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using Build = Programs;

std::string plain_png(assets::Rgba colour) { return assets::encode_png({1, 1, {colour}}); }

TEST_F(Build, EqualsTheThreeProgramsOnAnyNumberOfThreads) {
  files.write("a.map", sealed_map());
  must("qbsp a bare && qvis bare vised && qrad vised lit");
  for (const int threads : {1, 2, 7}) {
    must(fmt::format("quatmap build --threads {} a.map out/all.bsp", threads));
    must("cmp lit.bsp out/all.bsp && cmp bare.prt out/all.prt");
  }
}

TEST_F(Build, TakesAMapDroppedOnTheProgramOrNamedInBrackets) {
  files.write("[a,b].map", sealed_map());
  must("quatmap '[a,b].map' && rm *.bsp && quatmap build '[a,b]'");
  expect_finished("[a,b].bsp");
}

TEST_F(Build, ALeakIsTheLastWordAndStylesSurvive) {
  files.write("a.map", leaky_map() + entity("light", {{"origin", "64 0 64"}, {"style", "1"}}));
  const Outcome outcome = files.run("quatmap build a > log 2>&1");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(files.read("log"), testing::EndsWith("[leak]\n"));
  EXPECT_TRUE(std::ranges::any_of(load("a.bsp").faces,
                                  [](const bsp::Face& face) { return face.styles[1] == 1; }));
  EXPECT_TRUE(files.has("a.lin") && files.has("a.pts") && !files.has("a.prt"));
  must("quatmap build --allow leak a && rm a.bsp");
  EXPECT_EQ(files.run("quatmap build -leaktest a").exit_code, 1);
  EXPECT_FALSE(files.has("a.bsp"));
}

TEST_F(Build, ObeysTheProjectFileAndDependsOnIt) {
  files.write("quatmap.json", R"({"allow": "leak"})");
  files.write("maps/a.map", leaky_map());
  must("quatmap build --depfile a.d maps/a");
  EXPECT_THAT(files.read("a.d"), HasSubstr("quatmap.json"));
}

TEST_F(Build, GoesOnPastABadMapAndReportsEach) {
  files.write("bad.map", "{\n\"caf\xE9\n");
  files.write("good.map", sealed_map());
  files.write("leaky.map", leaky_map());
  const Outcome outcome = files.run("quatmap build --report r.json --output out bad good leaky");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("failed: bad.map leaky.map"));
  expect_finished("out/good.bsp");

  const Json maps = Json::parse(files.read("r.json"))["maps"];
  EXPECT_EQ(maps[0]["bsp"], nullptr);
  EXPECT_EQ(maps[0]["findings"][0]["line"], 2);
  EXPECT_EQ(maps[1]["ok"], true);
  EXPECT_EQ(maps[1]["counts"]["faces"], load("out/good.bsp").faces.size());
  EXPECT_EQ(maps[1]["engines"][1]["loads"], true);
  EXPECT_EQ(maps[2]["leaked"], true);
  EXPECT_EQ(maps[2]["findings"].back()["rule"], "leak");
}

TEST_F(Build, RefusesCommandLinesThatWouldLoseAFile) {
  files.write("a.map", sealed_map());
  files.write("b.map", sealed_map());
  for (const char* words : {"--report a.map b.map", "--output out a old/a", "--output x.bsp a b"}) {
    EXPECT_EQ(files.run(std::string("quatmap build ") + words).exit_code, 2) << words;
  }
  EXPECT_EQ(must("ls"), "a.map\nb.map\n");
}

TEST_F(Build, ADepfileLetsNinjaRebuildForATexture) {
  files.write("my $mod #1/maps/a.map", sealed_map());
  files.write("my $mod #1/textures/t/wall.png", plain_png({200, 0, 0, 255}));
  files.write("build.ninja",
              "rule map\n  command = quatmap build --depfile a.d --output $out $in\n"
              "  depfile = a.d\nbuild a.bsp: map my$ $$mod$ #1/maps/a.map\n");
  must("ninja");
  EXPECT_THAT(must("ninja"), HasSubstr("no work to do"));
  must("touch -d tomorrow my*/textures/t/wall.png");
  EXPECT_THAT(must("ninja"), HasSubstr("wrote a.bsp"));
}

class Watch : public Programs {
 protected:
  /// Runs each of `edits` under a watch, and returns the steps of each rebuild, after checking
  /// that its result is a full build's.
  std::vector<std::string> steps_after(const std::vector<std::string>& edits) {
    std::string script = R"(
      wait_for_build() { while [ ! -f r.json ]; do kill -0 $pid || exit 9; sleep 0.01; done; }
      timeout 60 quatmap build --watch --report r.json maps/a & pid=$!
      trap 'kill $pid' EXIT
      wait_for_build; rm r.json)";
    for (std::size_t i = 0; i < edits.size(); ++i) {
      script += fmt::format(R"(
        {0}; wait_for_build; mv r.json r{1}.json
        quatmap build maps/a --output full; cmp maps/a.bsp full.bsp || exit 8)",
                            edits[i], i);
    }
    must(script);
    std::vector<std::string> steps;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      const Json seconds =
          Json::parse(files.read(fmt::format("r{}.json", i)))["maps"][0]["seconds"];
      std::string names;
      for (const char* name : {"bsp", "vis", "rad"}) {
        names += seconds.contains(name) ? name[0] : '-';
      }
      steps.push_back(names);
    }
    return steps;
  }

  /// The command that saves `text` as the map.
  std::string save(const std::string& text) {
    files.write(fmt::format("save{}", ++saves_), text);
    return fmt::format("mv save{} maps/a.map", saves_);
  }

 private:
  int saves_ = 0;
};

TEST_F(Watch, RedoesOnlyWhatASaveAffects) {
  const auto item = [](const std::string& origin) {
    return entity("item_quad", {{"origin", origin}, {"angle", "90"}});
  };
  const auto spot = [](const std::string& aim) {
    return entity("light", {{"origin", "64 0 96"}, {"target", "aim"}}) +
           entity("info_notnull", {{"origin", aim}, {"targetname", "AIM"}});
  };
  files.write("maps/a.map", sealed_map());
  EXPECT_THAT(steps_after({save(sealed_map() + item("64 0 32")),
                           save(sealed_map() + spot("64 0 8")), save(sealed_map() + spot("32 0 8")),
                           save("{ broken"), save(sealed_map() + spot("32 0 8") + item("0 0 32")),
                           save(sealed_map() + item("400 0 32")), save(sealed_map()),
                           save(hall({{"_minlight", "0.5"}}) + lamp())}),
              ElementsAre("---", "--r", "--r", "---", "---", "b-r", "bvr", "bvr"));
}

TEST_F(Watch, NoticesTexturesThatComeOrChange) {
  files.write("maps/a.map", sealed_map());
  files.write("red/t/wall.png", plain_png({200, 0, 0, 255}));
  files.write("blue.png", plain_png({0, 0, 200, 255}));
  EXPECT_THAT(steps_after({"mv red textures; " + save(sealed_map() + "\n"),
                           "touch -d tomorrow blue.png; mv blue.png textures/t/wall.png"}),
              ElementsAre("bvr", "bvr"));
}

TEST_F(Build, TheDemoLintsCleanAndBuildsWithNoOptions) {
  must(fmt::format("cp -r '{}' .", to_utf8(source_path("maps"))));
  must("entparse lint --strict maps/demo.map");
  must("quatmap setup fgd q.fgd && entparse lint --strict --defs q.fgd maps/demo.map");
  const Outcome outcome = files.run("quatmap build --quality draft maps/demo");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("Loads in vanilla, Yamagi and q2pro"));
  const bsp::Bsp bsp = load("maps/demo.bsp");
  EXPECT_EQ(bsp.areas.size(), 3);
  EXPECT_THAT(bsp.entities, AllOf(HasSubstr("\"_quat\""), HasSubstr("\"_skyquat\"")));
}

}  // namespace
}  // namespace quatmap::test
