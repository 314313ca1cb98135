// No accident may damage an input or leave half an output.
#include <csignal>

#include "base/limits.h"
#include "fixture.h"

namespace quatmap::test {
namespace {

/// Each rewrites a file that is already there.
constexpr std::array kWriters{"qbsp a",
                              "qbsp -onlyents a",
                              "qvis a",
                              "qrad a",
                              "quatmap build a",
                              "quatmap render a",
                              "quatmap setup trenchbroom a.cfg",
                              "entparse convert --to quat --in-place a.map",
                              "entparse convert --to legacy --in-place a.bsp"};

class Safety : public Programs {
 protected:
  Safety() {
    files.write("a.map",
                sealed_map() + entity("item_quad", {{"origin", "64 0 32"}, {"angle", "45"}}));
    files.write("a.cfg", R"({"version": 1, "profiles": []})");
    must("qbsp a && quatmap render a --size 64x64 && cp a.cfg a.cfg.bak");
  }

  std::string checksums() { return must("cksum a.map a.bsp a.prt a.png a.cfg"); }
};

// Under `ulimit -f 1`, the write that passes 512 bytes kills the program, or fails if it ignores
// the signal: a crash and a full disk, each at the worst moment.

TEST_F(Safety, BeingKilledInMidWriteDamagesNothing) {
  const std::string before = checksums();
  for (const char* writer : kWriters) {
    const Outcome outcome = files.run(
        fmt::format("exec >/dev/null 2>&1; (ulimit -c 0; ulimit -f 1; {}); exit $?", writer));
    EXPECT_EQ(outcome.exit_code, 128 + SIGXFSZ) << writer;
    EXPECT_EQ(checksums(), before) << writer;
  }
}

TEST_F(Safety, AFullDiskIsReportedAndLeavesNothingBehind) {
  const std::string before = checksums() + must("ls -A");
  for (const char* writer : kWriters) {
    const std::string said =
        must(fmt::format("(trap '' XFSZ; ulimit -f 1; {}; echo exit $?) 2>&1 | cat", writer));
    EXPECT_THAT(said, AllOf(HasSubstr("cannot write the file"), testing::EndsWith("exit 1\n")));
    EXPECT_EQ(checksums() + must("ls -A"), before) << writer;
  }
}

TEST_F(Safety, AReadOnlyFolderIsReported) {
  // Without its capabilities, root too has to obey permissions.
  const std::string as_user = must("id -u") == "0\n" ? "setpriv --bounding-set=-dac_override " : "";
  const std::string before = checksums();
  must("chmod a-w .");
  if (files.run(as_user + "test ! -w .").exit_code == 0) {
    for (const char* writer : kWriters) {
      const Outcome outcome = files.run(as_user + writer);
      EXPECT_EQ(outcome.exit_code, 1) << writer;
      EXPECT_THAT(outcome.err, HasSubstr("Permission denied")) << writer;
    }
  } else {
    ADD_FAILURE() << "the folder cannot be made read-only";
  }
  must("chmod u+w .");
  EXPECT_EQ(checksums(), before);
}

TEST_F(Safety, EditsKeepPermissionsAndFollowLinks) {
  must("mkdir real && mv a.* real && chmod 640 real/* && ln -s real/* .");
  const std::string modes = "stat -c '%n %A' a.* real/*";
  const std::string before = must(modes);
  for (const char* writer : kWriters) must(writer);
  EXPECT_EQ(must(modes), before);
  expect_finished("real/a.bsp");
}

TEST_F(Safety, InputPastALimitIsRefusedInLittleMemory) {
  // AddressSanitizer reserves terabytes of addresses.
  const bool can_limit = files.run("ulimit -v 400000; qbsp --version").exit_code == 0;
  const std::string limited = can_limit ? "ulimit -v 400000; timeout 20 " : "timeout 20 ";
  const auto refused = [&](const std::string& command, const char* cause) {
    const Outcome outcome = files.run(limited + command + " --threads 1");
    EXPECT_EQ(outcome.exit_code, 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
  };

  must("truncate -s 600M huge.map huge.bsp");
  for (const char* program : {"qbsp", "qvis", "qrad", "quatmap build", "quatmap info"}) {
    refused(std::string(program) + " huge", "limit of 512 MiB");
  }
  must(fmt::format("yes '{{ }}' | head -n {} > entities.map", limits::kEntities + 1));
  refused("qbsp entities", "the limit is");
  must(fmt::format("(echo '{{'; yes '{{ }}' | head -n {}; echo '}}') > brushes.map",
                   limits::kBrushes + 1));
  refused("qbsp brushes", "the limit is");
  files.write("sides.map", world(brush(std::vector(limits::kBrushSides + 1, Plane{{0, 0, 1}, 0}))));
  refused("qbsp sides", "512");
  files.write("self.map",
              sealed_map() + entity("misc_external_map", {{"_external_map", "self.map"}}));
  refused("qbsp self", "external");
  files.write("textures/t/wall.tga", std::string("\0\0\2\0\0\0\0\0\0\0\0\0\0\x7f\0\x7f\x18\0", 18));
  refused("quatmap build a", "1 to 8192");
  files.write("pak0.pak", std::string("PACK\0\0\0\0\xc0\xff\xff\x7f", 12));
  refused("quatmap build a", "entries");
}

}  // namespace
}  // namespace quatmap::test
