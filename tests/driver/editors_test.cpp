// Replays what editors and published scripts run, and checks the files that they would load.
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "bsp/flags.h"
#include "bsp/portal_file.h"
#include "bsp/queries.h"
#include "cli/aliases.h"
#include "cli/command.h"
#include "fixture.h"

namespace quatmap::test {
namespace {

using Json = nlohmann::json;
using Editors = Programs;
using Peers = Programs;

std::string expand(std::string text, const Keys& variables) {
  for (const auto& [name, value] : variables) {
    for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += value.size()) {
      text.replace(at, name.size(), value);
    }
  }
  return text;
}

TEST_F(Editors, TrenchBroomsProfilesPutAFinishedMapInTheMod) {
  const Keys variables{{"${WORK_DIR_PATH}", to_utf8(files.path("my work"))},
                       {"${GAME_DIR_PATH}", to_utf8(files.path("Quake II"))},
                       {"${MAP_BASE_NAME}", "caf\xC3\xA9 v1.2"},
                       {"${MODS[0]}", "baseq2"},
                       {"${MODS[-1]}", "mod"}};
  const Json settings = Json::parse(must("quatmap setup trenchbroom"));
  ASSERT_EQ(settings["version"], 1);
  ASSERT_EQ(settings["profiles"].size(), 3);
  for (const Json& profile : settings["profiles"]) {
    must("rm -rf 'Quake II' 'my work'; mkdir -p 'Quake II/mod/maps' 'my work'");
    for (const Json& task : profile["tasks"]) {
      const auto field = [&](const char* name) { return expand(task.at(name), variables); };
      if (task["type"] == "export") write_file(path_from_utf8(field("target")), sealed_map());
      if (task["type"] == "copy") {
        must(fmt::format("cp '{}' '{}'", field("source"), field("target")));
      }
      if (task["type"] != "tool") continue;
      EXPECT_TRUE(Path(field("tool")).is_absolute());
      must(fmt::format("'{}' {}", field("tool"), field("parameters")));
    }
    expect_finished("Quake II/mod/maps/caf\xC3\xA9 v1.2.bsp");
    EXPECT_FALSE(
        bsp::parse_portals(files.read("my work/caf\xC3\xA9 v1.2.prt"), "").portals.empty());
  }
}

TEST_F(Editors, RadiantsBuildsTakeARegion) {
  files.write("q2/baseq2/maps/a.reg", sealed_map());
  const Keys variables{{"[EnginePath]", to_utf8(files.path("q2/"))},
                       {"[GameName]", "baseq2"},
                       {"[MapFile]", to_utf8(files.path("q2/baseq2/maps/a.reg"))}};
  const std::string menu = must("quatmap setup radiant");
  int builds = 0;
  for (std::size_t at = 0; (at = menu.find("<command>", at)) != std::string::npos; ++builds) {
    at += std::size("<command>") - 1;
    must("rm -f q2/baseq2/maps/a.bsp; " +
         expand(menu.substr(at, menu.find('<', at) - at), variables));
    expect_finished("q2/baseq2/maps/a.bsp");
  }
  EXPECT_EQ(builds, 3);
}

TEST_F(Editors, RadiantsPackRunsTheStagesThatItNames) {
  files.write("a.map", sealed_map());
  must("quatmap -fs_basepath . -bsp -nowater -nodetail a.map");
  EXPECT_EQ(load("a.bsp").visibility + load("a.bsp").lighting, "");
  must("quatmap -fs_basepath . -vis -fast a.map");
  EXPECT_EQ(load("a.bsp").lighting, "");
  must("quatmap -fs_basepath . -rad -extra -maxlight 1 a.map");
  expect_finished("a.bsp");
  const std::string light = load("a.bsp").lighting;
  EXPECT_EQ(std::ranges::max(std::vector<std::uint8_t>(light.begin(), light.end())), 128);

  files.write("a.map", sealed_map() + entity("item_quad", {{"origin", "64 0 32"}}));
  must("quatmap -fs_basepath . -bsp -onlyents a.map");
  EXPECT_THAT(load("a.bsp").entities, HasSubstr("item_quad"));
  EXPECT_EQ(load("a.bsp").lighting, light);
}

TEST_F(Editors, JackPassesAStemAfterABackslash) {
  files.write("my maps/dm1.v2.map", sealed_map());
  const std::string out =
      must(R"(for tool in qbsp qvis qrad; do $tool 'my maps\dm1.v2' 2>&1; done)");
  expect_finished("my maps/dm1.v2.bsp");
  EXPECT_EQ(out.find_first_of("\x1b\r\b"), std::string::npos);
}

TEST_F(Editors, QuarkJudgesByTheLeakFile) {
  files.write("tmpQuArK/maps/a.map", leaky_map());
  EXPECT_EQ(files.run("cd tmpQuArK && qbsp ./maps/a.map").exit_code, 1);
  EXPECT_GE(leading_numbers(files.read("tmpQuArK/maps/a.lin")).size(), 6);

  files.write("tmpQuArK/maps/a.map", sealed_map());
  must(
      "cd tmpQuArK && qbsp ./maps/a.map && qvis ./maps/a.map && "
      "qrad -gamedir ../baseq2 -moddir . ./maps/a.map");
  expect_finished("tmpQuArK/maps/a.bsp");
  EXPECT_FALSE(files.has("tmpQuArK/maps/a.lin") || files.has("tmpQuArK/maps/a.pts"));
}

TEST_F(Editors, SetupKeepsTheMappersOwnProfiles) {
  const Json own = {{"name", "mine \"1\""}, {"workdir", "C:\\q2"}, {"tasks", Json::array()}};
  const std::string old =
      "\xEF\xBB\xBF// Mine\r\n" + Json{{"version", 1}, {"profiles", {own}}}.dump();
  files.write("tb/CompilationProfiles.cfg", old);
  must("quatmap setup trenchbroom tb && echo '// Edited' >> tb/quatmap.fgd");
  must("quatmap setup trenchbroom tb/CompilationProfiles.cfg");
  const Json profiles = Json::parse(files.read("tb/CompilationProfiles.cfg"))["profiles"];
  EXPECT_EQ(profiles.size(), 4);
  EXPECT_EQ(profiles[0], own);
  EXPECT_EQ(files.read("tb/CompilationProfiles.cfg.bak"), old);
  EXPECT_THAT(files.read("tb/quatmap.fgd"),
              AllOf(HasSubstr("_quat("), HasSubstr("accel("), HasSubstr("// Edited")));

  const std::string build = "<project version=\"2.0\"><!-- Mine --><build name=\"x\"/>";
  files.write("menu.xml", build + "</project>");
  must("quatmap setup radiant menu.xml && cp menu.xml once && quatmap setup radiant menu.xml");
  EXPECT_THAT(files.read("menu.xml"),
              AllOf(testing::StartsWith(build), HasSubstr("quatmap final")));
  EXPECT_EQ(files.read("menu.xml"), files.read("once"));
}

TEST_F(Editors, SetupLeavesAFileThatItCannotRead) {
  for (const char* text : {"{ broken", "{\"profiles\": 3}", "[1]"}) {
    files.write("other.cfg", text);
    EXPECT_EQ(files.run("quatmap setup trenchbroom other.cfg").exit_code, 1) << text;
    EXPECT_EQ(files.run("quatmap setup radiant other.cfg").exit_code, 1) << text;
    EXPECT_EQ(files.read("other.cfg"), text);
  }
}

TEST_F(Peers, TheRereleasesProfilesWork) {
  files.write("in.map", sealed_map());
  const std::string out = must("qbsp -q2bsp -nostat -nopercent -gamedir . -basedir . in out.bsp");
  EXPECT_THAT(out, HasSubstr("note: these mean nothing here: -q2bsp -nostat -nopercent\n"));
  must("qvis -threads 8 -level 4 out");
  const std::string light = "qrad -nostat -dirt -wrnormals -novanilla -lightgrid ";
  for (const char* quality : {"-world_units_per_luxel 24 -lightgrid_dist 64 64 64",
                              "-world_units_per_luxel 8 -lightgrid_dist 32 32 32 -extra4 "
                              "-emissivequality high -path ."}) {
    must(light + quality + " out.bsp");
    for (const char* lump : {"DECOUPLED_LM", "LIGHTGRID_OCTREE", "FACENORMALS"}) {
      EXPECT_NE(bsp::find_extension(load("out.bsp"), lump), nullptr) << lump;
    }
  }
}

TEST_F(Peers, PublishedScriptsWork) {
  files.write("a.map", sealed_map());
  for (const char* script :
       {"qbsp -qbism -verbose -filepriority loose a && qvis a && qrad -extra -bounce -soft a",
        "quatmap -bsp -vis -rad -basedir . -leaktest -threads 4 a.map",
        "qbsp -moddir . a && qvis -moddir . a && qrad -moddir . a"}) {
    must(std::string("rm -f a.bsp; ") + script);
    expect_finished("a.bsp");
  }
}

TEST_F(Peers, EveryAliasIsTakenByItsPrograms) {
  for (const auto& [name, stage] : cli::kStageNames) {
    std::string line;
    for (const cli::Alias& alias : cli::aliases()) {
      if ((alias.stages & stage) == 0) continue;
      for (const std::string_view spelling : split_words(alias.names)) {
        line += fmt::format(" -{}", spelling);
        for (std::size_t n = split_words(alias.value).size(); n > 0; --n) line += " 64";
      }
    }
    for (const std::string& program :
         {fmt::format("q{}", name), fmt::format("quatmap -{}", name)}) {
      EXPECT_THAT(files.run(program + line + " absent").err, HasSubstr("cannot read")) << program;
    }
  }
}

TEST_F(Peers, ASharedSwitchMeansWhatItsDialectAndStageSay) {
  const std::string crate = box({0, 0, 0}, {32, 32, 32}, flagged("t/a", contents::kDetail));
  files.write("a.map", world(room({-128, -128, 0}, {128, 128, 128}) + crate) + lamp());
  const auto built = [&](const std::string& command) {
    must(command + " a");
    return files.read("a.bsp");
  };
  EXPECT_TRUE(built("qbsp -nodetail") == built("qbsp --detail omit"));
  EXPECT_TRUE(built("qbsp -nodetail -q2bsp") == built("qbsp --detail structural"));
  EXPECT_TRUE(built("quatmap -bsp -chop 64 -rad") == built("quatmap -bsp -rad --subdivide 64"));
  EXPECT_TRUE(built("quatmap -bsp -rad -chop 64") == built("quatmap -bsp -rad --subdivide 64"));
  EXPECT_TRUE(built("quatmap -bsp -v -rad -chop 200") ==
              built("quatmap -bsp -rad --patch-size 200"));
}

TEST_F(Peers, AnUnknownSwitchExitsWithTwo) {
  for (const char* program : {"qbsp", "qvis", "qrad", "entparse lint", "quatmap build"}) {
    const Outcome outcome = files.run(fmt::format("{} -thraeds 2 a.map", program));
    EXPECT_EQ(outcome.exit_code, 2) << program;
    EXPECT_THAT(outcome.err, HasSubstr("did you mean --threads?"));
  }
  EXPECT_THAT(files.run("quatmap biuld a").err, HasSubstr("did you mean build?"));
}

}  // namespace
}  // namespace quatmap::test
