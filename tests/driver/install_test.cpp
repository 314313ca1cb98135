#include "fixture.h"

namespace quatmap::test {
namespace {

using Install = Programs;

TEST_F(Install, AModFindsTheLibraryAndBuildsTheDemo) {
  files.write("mod/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.20)
    project(mod C)
    find_package(quatmap 0.1 REQUIRED)
    add_executable(mod mod.c)
    target_link_libraries(mod quatmap::quat)
    add_custom_target(maps ALL quatmap::quatmap -bsp --output demo.bsp
                      ${CMAKE_PREFIX_PATH}/share/quatmap/maps/demo.map))");
  files.write("mod/mod.c", R"(
    #include <quatmap_quat.h>
    int main(void) {
      qm_quat q;
      return !(qm_read_quat("0 0 2 0", &q) && qm_square(q).w == -1);
    })");
  must("cmake --install '" QUATMAP_BINARY_DIR "' --prefix \"$PWD/usr\"");
  must(
      "cmake -S mod -B out -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/usr\" "
      "-DCMAKE_C_COMPILER='" QUATMAP_C_COMPILER "' -DCMAKE_C_FLAGS=" QUATMAP_C_FLAGS);
  EXPECT_THAT(must("cmake --build out && out/mod"),
              AllOf(HasSubstr("Loads in"), Not(HasSubstr("warning"))));
  EXPECT_TRUE(files.has("usr/share/quatmap/editors/quatmap.fgd"));
}

}  // namespace
}  // namespace quatmap::test
