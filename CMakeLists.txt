cmake_minimum_required(VERSION 3.24)
project(quatmap VERSION 0.1.0 DESCRIPTION "Quake II map toolchain" LANGUAGES C CXX)

option(QUATMAP_TESTS "Build the tests and benchmarks" OFF)
option(QUATMAP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(QUATMAP_FUZZ "Build the libFuzzer targets; needs clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(MSVC)
  add_compile_options(/W3 /utf-8 /fp:precise)
else()
  # Fused multiply-add would make the output depend on the processor.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 raises it inside std::string (GCC bug 105329).
endif()
if(QUATMAP_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(QUATMAP_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(tools/targets.cmake)

add_subdirectory(tools/common)
add_subdirectory(entparse)
add_subdirectory(qbsp)
add_subdirectory(qvis)
add_subdirectory(qrad)
add_subdirectory(tools/quatmap)

include(tools/install.cmake)

if(QUATMAP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
