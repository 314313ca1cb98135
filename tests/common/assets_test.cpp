#include <gmock/gmock.h>
#include <zip.h>

#include "assets/textures.h"
#include "base/bytes.h"
#include "bsp/flags.h"
#include "support/recorder.h"
#include "support/sandbox.h"

namespace quatmap::assets {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

using Files = std::vector<std::pair<std::string, std::string>>;

std::string pak(const Files& files) {
  std::string data;
  std::string directory;
  for (const auto& [name, bytes] : files) {
    append_name(directory, name, 56);
    append_bytes(directory, std::array<int, 2>{12 + static_cast<int>(data.size()),
                                               static_cast<int>(bytes.size())});
    data += bytes;
  }
  std::string header = "PACK";
  append_bytes(header, std::array<int, 2>{12 + static_cast<int>(data.size()),
                                          static_cast<int>(directory.size())});
  return header + data + directory;
}

void write_pk3(const Path& path, const Files& files) {
  zip_t* archive = zip_open(to_utf8(path).c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                 0);
  }
  ASSERT_EQ(zip_close(archive), 0);
}

/// Every pixel is colour 1.
std::string wal(int width, int height, int flags = 0, int contents = 0, int value = 0) {
  std::string bytes(32, '\0');
  append_bytes(bytes, std::array{width, height, 100, 0, 0, 0});
  append_name(bytes, "t/next", 32);
  append_bytes(bytes, std::array{flags, contents, value});
  return bytes + std::string(64, '\1');
}

/// Every colour is the grey `level`.
std::string palette(char level) { return "\12" + std::string(128, '\0') + std::string(768, level); }

class Assets : public testing::Test {
 protected:
  [[nodiscard]] SearchPath search(std::string_view map = "mod/maps/a.map",
                                  const Folders& given = {}) const {
    return SearchPath(game_folders(box.path(map), given));
  }
  [[nodiscard]] std::string read(std::string_view name) const {
    return search().read(name).value_or(Asset{"absent"}).bytes;
  }

  test::Sandbox box;
};

TEST_F(Assets, EachPlaceBeatsThoseThatTheEngineLoadsBeforeIt) {
  box.write("mod/maps/f", "beside the map");
  EXPECT_EQ(read("f"), "beside the map");
  for (const std::string place :
       {"baseq2/f", "baseq2/pak0.pak", "baseq2/pak2.pak", "baseq2/pak10.pak", "baseq2/extra.pk3",
        "mod/f", "mod/PAK0.PAK"}) {
    if (place.ends_with(".pk3")) {
      write_pk3(box.path(place), {{"f", place}});
    } else {
      box.write(place, place.ends_with("/f") ? place : pak({{"other", "x"}, {"f", place}}));
    }
    EXPECT_EQ(read("f"), place);
  }
}

TEST_F(Assets, NamesMatchInAnyCaseAndWithEitherSlash) {
  box.write("BaseQ2/Textures/E1U1/Loose.WAL", "loose");
  box.write("BaseQ2/textures/e1u1/twin.wal", "twin");
  box.write("BaseQ2/pak1.pak", pak({{"Textures\\Packed.wal", "packed"}}));
  write_pk3(box.path("BaseQ2/a.pk3"), {{"TEXTURES/zipped.wal", "zipped"}});
  EXPECT_EQ(read("textures\\e1u1\\LOOSE.wal"), "loose");
  EXPECT_EQ(read("textures/e1u1/twin.wal"), "twin");
  EXPECT_EQ(read("textures/packed.wal"), "packed");
  EXPECT_EQ(read("textures/Zipped.wal"), "zipped");
  EXPECT_EQ(search().read("textures/zipped.wal", 3)->bytes, "zip");
}

TEST_F(Assets, AMapOutsideTheGameFindsItThroughAnyFormOfBasedir) {
  box.write("quake2/baseq2/f", "base");
  box.write("quake2/rogue/g", "rogue");
  for (const char* base : {"quake2", "quake2/", "quake2/baseq2", "quake2/baseq2/"}) {
    const SearchPath files = search("work/a.map", {.mod = "rogue", .base = box.path(base)});
    EXPECT_TRUE(files.read("f") && files.read("g")) << base;
  }
  EXPECT_TRUE(search("work/a.map", {.mod = box.path("quake2/rogue")}).read("f"));
  EXPECT_TRUE(search("quake2/rogue/maps/source/old/a.map").read("g"));
}

TEST_F(Assets, AModsLoosePaletteBeatsTheBaseGamesPackedOne) {
  box.write("baseq2/pak0.pak",
            pak({{"pics/colormap.pcx", palette(10)}, {"textures/t/a.wal", wal(8, 8)}}));
  box.write("mod/pics/colormap.pcx", palette(99));
  EXPECT_EQ(Textures(search()).image("t/a")->pixels[0], (Rgba{99, 99, 99, 255}));
}

TEST_F(Assets, NoNameLeadsOutOfTheGameFolders) {
  box.write("outside.wal", wal(8, 8));
  box.write("mod/textures/inside.wal", wal(8, 8));
  const Textures textures(search());
  EXPECT_TRUE(textures.info("inside").found);
  for (const std::string& name : {std::string("../../outside"), std::string("..\\..\\outside"),
                                  to_utf8(box.path("outside"))}) {
    EXPECT_FALSE(textures.info(name).found) << name;
    EXPECT_FALSE(textures.files().read(name + ".wal")) << name;
  }
  EXPECT_EQ(read("../outside.wal"), "absent");
}

TEST_F(Assets, AMissListsEveryPlaceOnce) {
  box.write("baseq2/pak1.pak", pak({}));
  box.write("mod/maps/a.map", "");
  const Textures textures(search());
  for (const char* name : {"t/gone", "T/GONE", "t/lost"}) EXPECT_FALSE(textures.info(name).found);
  test::Recorder log;
  textures.report_missing("a.map", log);
  textures.report_missing("a.map", log);
  ASSERT_EQ(log.diagnostics.size(), 1);
  EXPECT_THAT(log.text, AllOf(HasSubstr(": t/gone t/lost;"), HasSubstr("mod\""),
                              HasSubstr("pak1.pak\""), HasSubstr("baseq2\"")));
}

TEST_F(Assets, UsedFilesAreThoseOnDisk) {
  box.write("baseq2/pak0.pak", pak({{"packed", "1"}}));
  box.write("baseq2/loose", "2");
  box.write("baseq2/unused", "3");
  const SearchPath files = search();
  ASSERT_TRUE(files.read("packed") && files.read("loose"));
  EXPECT_THAT(files.files_used(),
              ElementsAre(box.path("baseq2/loose"), box.path("baseq2/pak0.pak")));
}

TEST_F(Assets, DamagedArchivesAreNamed) {
  for (const std::string& bytes : {std::string("junk"), pak({{"f", "x"}}).substr(0, 30),
                                   std::string("PACK\0\0\0\0\xff\xff\xff\x7f", 12)}) {
    box.write("mod/pak0.pak", bytes);
    EXPECT_THROW((void)search(), InputError);
  }
  box.write("mod/pak0.pak", pak({}));
  box.write("mod/a.pk3", "junk");
  EXPECT_THAT([&] { (void)search(); }, ThrowsMessage<InputError>(HasSubstr("zip")));
}

TEST_F(Assets, AWalGivesFlagsAndAWalJsonOverridesThem) {
  box.write("mod/textures/a.wal", wal(16, 4, surface::kLight, contents::kWater, 250));
  TextureInfo info = Textures(search()).info("a");
  EXPECT_EQ(std::tuple(info.width, info.height, info.flags, info.contents, info.value),
            std::tuple(16, 4, surface::kLight, contents::kWater, 250));
  EXPECT_EQ(info.next_frame, "t/next");

  box.write("mod/textures/a.wal_json",
            "\xEF\xBB\xBF{\"contents\": \"ladder\", \"flags\": [\"WARP\", 16, \"alphatest\"],\r\n"
            "\"width\": 32, \"color\": [255, 0, 0]} // Comment");
  info = Textures(search()).info("a");
  EXPECT_EQ(std::tuple(info.width, info.height, info.flags, info.contents, info.value),
            std::tuple(32, 4, surface::kWarp | surface::kTrans33 | surface::kAlphaTest,
                       contents::kLadder, 250));
  EXPECT_EQ(info.colour, (Vec3f{1, 0, 0}));
}

TEST_F(Assets, BadDescriptionsAreRefused) {
  for (const char* json : {"{", "[]", R"({"flags": "SHINY"})", R"({"width": 0})", R"({"color": 1})",
                           R"({"value": 1e30})", R"({"flags": 1e30})", R"({"width": 4294967360})",
                           R"({"color": [1e300, 0, 0]})"}) {
    box.write("mod/textures/a.wal_json", json);
    EXPECT_THROW((void)Textures(search()).info("a"), InputError) << json;
  }
  box.write("mod/pics/colormap.pcx", palette(1));
  for (const std::string& bytes : {wal(100000, 8), wal(-1, 8), wal(64, 64), std::string("short")}) {
    box.write("mod/textures/b.wal", bytes);
    EXPECT_THROW((void)Textures(search()).image("b"), InputError);
  }
}

TEST_F(Assets, WellKnownNamesKeepTheirRoleWhenMissing) {
  const Textures textures;
  EXPECT_EQ(textures.info("e1u1/ORIGIN").contents, contents::kOrigin);
  EXPECT_EQ(textures.info("e2u3/sky12").flags, surface::kSky);
  EXPECT_EQ(textures.info("e1u1/skylight").flags, 0);
}

TEST_F(Assets, ImagesGiveTheirSizeAndPixels) {
  const Image image{2, 1, {{1, 2, 3, 255}, {4, 5, 6, 0}}};
  box.write("mod/textures/a.png", encode_png(image));
  box.write("mod/textures/b.tga", std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\3\2\1", 21));
  box.write("mod/textures/c.jpg", "not a picture");
  const Textures textures(search());
  EXPECT_EQ(textures.info("a").width, 2);
  EXPECT_EQ(textures.image("a")->pixels, image.pixels);
  EXPECT_THAT(textures.image("b")->pixels, ElementsAre(Rgba{1, 2, 3, 255}));
  EXPECT_THROW((void)textures.info("c"), InputError);
}

TEST_F(Assets, AnImageStandsInForAWalWithNoPalette) {
  box.write("mod/textures/a.wal", wal(8, 8));
  box.write("mod/textures/a.png", encode_png({1, 1, {{1, 2, 3, 255}}}));
  box.write("mod/textures/b.wal", wal(8, 8));
  const Textures textures(search());
  test::Recorder log;
  EXPECT_EQ(textures.image("a")->width, 1);
  textures.report_missing("a.map", log);
  EXPECT_EQ(log.text, "");
  EXPECT_FALSE(textures.image("b"));
  textures.report_missing("a.map", log);
  EXPECT_THAT(log.text, HasSubstr("colormap.pcx"));
}

}  // namespace
}  // namespace quatmap::assets
