# quatmap_library(NAME [USES library...] [PRIVATE third-party target...])
#
# Makes the current folder the library quatmap::NAME. Its headers are included as "NAME/file.h".
# A main.cpp in the folder becomes the program NAME.
function(quatmap_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  quatmap_check_layers(${name} "${arg_USES}" ${sources})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND quatmap::)

  add_library(quatmap_${name} STATIC ${sources})
  add_library(quatmap::${name} ALIAS quatmap_${name})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(quatmap_${name} PUBLIC $<BUILD_INTERFACE:${parent}>)
  target_link_libraries(quatmap_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})

  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE quatmap::${name})
  endif()
endfunction()

# Sibling folders share an include path, so the compiler alone would not stop a stray include.
function(quatmap_check_layers name uses)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" layer "${include}")
      if(NOT layer STREQUAL name AND NOT layer IN_LIST uses)
        message(SEND_ERROR "${source} includes ${layer}, which ${name} does not use")
      endif()
    endforeach()
  endforeach()
endfunction()
