#include <gtest/gtest.h>

#include "base/text.h"
#include "entparse/definitions.h"
#include "entparse/editor.h"
#include "entparse/origin.h"
#include "entparse/project.h"
#include "samples.h"
#include "support/random.h"
#include "support/sandbox.h"

namespace quatmap::entparse {
namespace {

using namespace test;
using namespace std::string_literals;

std::string keys_in(const std::string& pairs, Syntax syntax = Syntax::kMap) {
  return keys_of(parse_document("{\n" + pairs + "\n}\n", "a", syntax).entities.at(0));
}

/// "line: cause" of what `action` throws.
std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return std::to_string(error.where().line) + ": " + error.what();
  }
  return "accepted";
}

std::string refusal_of_map(const std::string& text) {
  return refusal([&] { std::ignore = build_solids(parse_map(text), assets::Textures()); });
}

/// The document stays, as faces point into it.
struct OneFace {
  explicit OneFace(const std::string& tail)
      : document(parse_map("{\n{\n( 0 0 32 ) ( 0 1 32 ) (1e0 -0 .32e+002) " + tail + "\n}\n}\n")),
        face(parse_faces(document, document.entities.at(0).brushes.at(0)).at(0)) {}
  Document document;
  Face face;
};

TEST(Keys, ComeThroughHoweverTheyAreWritten) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("a" "1" // note)", "a=1"},
      {"; note\n# note\n/* } */ \"a\"\t\"1\"", "a=1"},
      {R"("a" "{x} // y")", "a={x} // y"},
      {R"("a" "}")", "a=}"},
      {"\"a\" \"175\\\"\n\"b\" \"2\"", "a=175\\|b=2"},
      {R"("a" "say \"hi\" twice")", "a=say \"hi\" twice"},
      {R"("a" "\"hi\"")", "a=\"hi\""},
      {R"("a" "c:\q2\" "b" "2")", "a=c:\\q2\\|b=2"},
      {R"("" "")", "="},
      {"\"a\" \"two\nlines\"", "a=two\nlines"},
      {"\"a\" \"caf\xe9\"", "a=caf\xe9"},
      {R"("target " "t1 ")", "target=t1"},
      {R"("angles" "0" "42" "22" "b" "2")", "angles=0 42 22|b=2"},
      {"\"angle\" \"0\"\n\"42\" \"22\"", "angle=0|42=22"}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(keys_in(text), expected) << text;
}

TEST(Keys, OfALumpAreReadAsTheGameReadsThem) {
  EXPECT_EQ(keys_in(R"("angles" "0" "42" "22")", Syntax::kLump), "angles=0|42=22");
  EXPECT_EQ(keys_in("\"a \"\n\"x\\\" b #2", Syntax::kLump), "a =x\\|b=#2");
  const Entity entity = parse_map(thing("light Wait=1|wait=2.5junk|v=1 x 3")).entities[0];
  EXPECT_EQ(entity.number("WAIT"), 2.5);
  EXPECT_EQ(entity.vector("v"), (Vec3{1, 0, 0}));
}

TEST(Keys, AreWrittenSoThatAGameCanReadThem) {
  const Entity entity{.pairs = {{"a", "}\"x\""}}};
  EXPECT_EQ(write_entities({&entity, 1}), "{\n\"a\" \" }'x'\"\n}\n");
}

TEST(Text, GivesTheSameWithAnyLineEndsMarkOrEnding) {
  const std::string plain =
      "// Game: Quake 2\n" + world(box({0, 0, 0}, {8, 8, 8})) + thing("light a=1");
  const auto with = [&](std::string_view line_end) {
    std::string text;
    for (const char c : plain) text += c == '\n' ? line_end : std::string_view(&c, 1);
    return text;
  };
  const Document expected = parse_map(plain);
  for (const std::string& text : {with("\r\n"), with("\r"), with(" \t\n"), "\xEF\xBB\xBF" + plain,
                                  plain + '\0', plain + '\x1a', std::string(trim(plain))}) {
    const Document document = parse_map(text);
    EXPECT_EQ(write_entities(document.entities), write_entities(expected.entities));
    EXPECT_EQ(document.entities.at(1).line, expected.entities[1].line);
    EXPECT_EQ(build_solids(document, assets::Textures()).of_entity[0].at(0).bounds.high,
              (Vec3{8, 8, 8}));
  }
}

TEST(Text, IsRefusedWithItsLineAndCause) {
  const std::string face = "{\n{\n( 0 0 0 ) ( 0 1 0 ) ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n\"a\" \"1\n\"b\" \"2\"\n}", "2: a closing quote is missing"},
      {"{\n\"a\"\n\"b\" \"2\"\n}", "2: the key \"a\" has no value"},
      {"{\n\"a\" \"1\"\n{\n\"b\" \"2\"\n}", "1: this entity is never closed"},
      {"{\n}\n}", "3: expected { to start an entity"},
      {"{\n/* a", "2: this comment is never closed"},
      {"\xFF\xFE{\0"s, "1: the file is UTF-16"},
      {"{\0\n\0}\0"s, "1: the file is UTF-16"},
      {"{\n}\n\0\n{\n}"s, "3: a NUL byte"},
      {"{\n{\npatchDef2\n{\n}\n}\n}", "3: Quake II has no curved patches"},
      {face + "( 1 0 0 ) t 0 0 0 1 1\n", "2: this brush is never closed"},
      {face + "( 0,5 0 0 ) t 0 0 0 1 1\n}\n}", "3: expected a number with a decimal point"},
      {face + "( nan 0 0 ) t 0 0 0 1 1\n}\n}", "3: a point of this face is not finite"},
      {face + "( 1 0 0 ) t 0 0 0 1 1 1e30 0 0\n}\n}", "3: a face flag does not fit"},
      {world(box({0, 0, 0}, {8, 8, 2e5})), "3: this brush reaches past the limit"}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(refusal_of_map(text).substr(0, expected.size()), expected) << text;
  }
}

TEST(Text, CutOrScrambledIsReadOrRefused) {
  const std::string text = world(box({0, 0, 0}, {8, 8, 8})) + thing("light angles=0 1 2");
  Random random(1);
  int refused = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string changed = text;
    changed[at] = "{}()[]\"\\/*;#\n"[random.below(13)];
    for (const std::string& each : {changed, text.substr(0, at)}) {
      refused += refusal_of_map(each) != "accepted" ? 1 : 0;
    }
  }
  EXPECT_GT(refused, text.size());
}

TEST(Faces, TellTheirOwnFormat) {
  const OneFace standard("e1u1/Floor 8 -4 30 1 -1.4e-014");
  EXPECT_EQ(standard.face.points[2], (Vec3{1, 0, 32}));
  EXPECT_EQ(std::get<StandardMapping>(standard.face.mapping).rotation, 30);
  EXPECT_FALSE(standard.face.flags);

  const OneFace valve("t [ 1 0 0 8 ] [0 -1 0 -4] -0 2 3 134217728 1 900");
  EXPECT_EQ(std::get<ValveMapping>(valve.face.mapping).axes[1], (Vec3{0, -1, 0}));
  EXPECT_EQ(std::get<ValveMapping>(valve.face.mapping).scale[1], 3);
  EXPECT_EQ(valve.face.flags.value().value, 900);

  for (const char* tag : {";TX2", "//TX2"}) {
    EXPECT_TRUE(std::get<PointMapping>(OneFace("t 0 0 0 1 1 0 0 0 "s + tag).face.mapping)
                    .s_to_second_point);
  }
  EXPECT_FALSE(std::get<PointMapping>(OneFace("t 0 0 0 1 1;TX1").face.mapping).s_to_second_point);

  const Document primitives = parse_map(
      "{\n{\nbrushDef\n{\n( 0 0 32 ) ( 0 64 32 ) ( 64 0 32 ) ( ( 0.5 0 0 ) ( 0 0.25 1 ) ) t 0 0 "
      "0\n}\n}\n}");
  const Face face = parse_faces(primitives, primitives.entities[0].brushes.at(0)).at(0);
  EXPECT_EQ(std::get<PrimitiveMapping>(face.mapping).rows[1], (Vec3{0, 0.25, 1}));
}

TEST(Faces, KeepOddNamesAndEitherSpellingOfBit31) {
  for (const std::string name :
       {"#water", "a/#b", "{fence", "a}b", "*lava", "+0btn", "__TB_empty", "a(1)", "1"}) {
    EXPECT_EQ(OneFace(name + " 0 0 0 1 1").face.texture, name);
  }
  EXPECT_EQ(OneFace(R"("my wall" 0 0 0 1 1)").face.texture, "my wall");
  for (const char* bits : {"2147483648", "-2147483648"}) {
    EXPECT_EQ(OneFace("t 0 0 0 1 1 0 "s + bits + " 0").face.flags.value().flags, 1U << 31);
  }
}

TEST(Pivot, IsTheExactCentreOfAnOriginBrushOrElseTheKey) {
  const std::string blade = box({0, 0, 0}, {64, 8, 8});
  const auto pivot = [](const std::string& text) {
    const Document document = parse_map(text);
    const assets::Textures textures;
    return pivot_of(document.entities[0], build_solids(document, textures).of_entity[0]);
  };
  for (const std::string& tail :
       {"e1u1/ORIGIN 0 0 0 1 1"s, flagged("origin", 0), flagged("wall", contents::kOrigin)}) {
    EXPECT_EQ(
        pivot(thing("func_rotating origin=1 2 3", blade + box({0, -15, 0}, {15, 0, 8}, tail))),
        (Vec3{7.5, -7.5, 4}));
  }
  EXPECT_EQ(pivot(thing("func_rotating origin=1 2 3", blade)), (Vec3{1, 2, 3}));
  EXPECT_EQ(pivot(thing("func_detail origin=1 2 3", blade)), std::nullopt);
}

TEST(Layers, AreOmittedWithAllThatTheyHold) {
  const Document document = parse_map(
      world("") + thing("func_group _tb_type=_tb_layer|_tb_id=1|_tb_layer_omit_from_export=1") +
      thing("func_group _tb_type=_tb_group|_tb_id=2|_tb_layer=1") + thing("light _tb_group=2") +
      thing("func_group _tb_type=_tb_group|_tb_id=3|_tb_group=3"));
  EXPECT_EQ(find_omitted(document.entities), (std::vector{false, true, true, true, false}));
}

TEST(Definitions, ComeFromFgdAndDefFiles) {
  const Sandbox sandbox;
  sandbox.write("base.fgd",
                "@include \"mod.FGD\"\n@baseclass = Named [ LuaName(string) : \"a = b(c)\" ]");
  sandbox.write("mod.FGD", R"(@include "base.fgd" // = comment
      @PointClass base(Named) model({{ spawnflags == 1 -> { "path": "a" }, [1] }}) = misc_lamp : "A" + "\"lamp\""
      [ hum(choices) : "Hum" : 0 = [ 0 : "None (or) quiet" ] ])");
  sandbox.write(
      "mod.def",
      "/*QUAKED misc_beacon (1 .5 0) ? START_OFF\n\"pulse\" is its rate\nhue : 0 to 1\n*/");
  Definitions definitions;
  add_definitions(definitions, sandbox.path("mod.FGD"));
  EXPECT_EQ(definitions.keys, (decltype(definitions.keys){"hum", "luaname"}));
  add_definitions(definitions, sandbox.path("mod.def"));
  EXPECT_EQ(definitions.classes, (decltype(definitions.classes){"misc_beacon", "misc_lamp"}));
  EXPECT_TRUE(definitions.keys.contains("pulse") && definitions.keys.contains("hue"));
  EXPECT_EQ(refusal([&] { add_fgd(definitions, "@PointClass = a [\n@PointClass = b []", "f"); }),
            "2: a bracket before this is never closed");
}

TEST(Project, FillsInWhatTheOptionsLeaveOpen) {
  const Sandbox sandbox;
  sandbox.write("quatmap.json",
                "\xEF\xBB\xBF{\r\n\t\"Game\": \"ROGUE\", // caf\xe9\r\n"
                "\"moddir\": \"caf\xe9\\\\mod\", \"allow\": [\"Leak\"], \"defs\": \"a.fgd\"}");
  const Path map = sandbox.path("maps/deep/a.map");
  const SharedOptions options = with_project({.console = {.allowed_rules = {"a,b"}}}, map);
  EXPECT_EQ(game_of(options).name, "rogue");
  EXPECT_EQ(options.folders.mod, sandbox.path("café/mod"));
  EXPECT_EQ(options.console.allowed_rules, (std::vector<std::string>{"a", "b", "leak"}));
  EXPECT_EQ(options.definitions, std::vector{sandbox.path("a.fgd")});
  EXPECT_EQ(game_of(with_project({.game = "ctf"}, map)).name, "ctf");
}

TEST(Project, IsRefusedWithItsCause) {
  const Sandbox sandbox;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n\"game\" 1}", "2: syntax error"},
      {"", "1: syntax error"},
      {"[]", "0: expected settings"},
      {R"({"gmae": "ctf"})", "0: \"gmae\": there is no such"},
      {R"({"game": 1})", "0: \"game\": type must be string"},
      {R"({"game": 1e999})", "0: number overflow"},
      {R"({"game": "doom"})", "0: \"game\": there is no game"},
      {"\xFF\xFE{\0"s, "1: the file is UTF-16"}};
  for (const auto& [text, expected] : cases) {
    sandbox.write("quatmap.json", text);
    EXPECT_EQ(refusal([&] {
                std::ignore = with_project({}, sandbox.path("a.map"));
              }).substr(0, expected.size()),
              expected);
  }
}

}  // namespace
}  // namespace quatmap::entparse
