quatmap_library(quatmap USES base geom quat bsp assets cli entparse qbsp qvis qrad
  PRIVATE nlohmann_json::nlohmann_json)

# `quatmap setup` carries the files of tools/editors, so that it works wherever it is copied.
set(editors ${PROJECT_SOURCE_DIR}/tools/editors)
file(READ ${editors}/CompilationProfiles.cfg trenchbroom_profiles)
file(READ ${editors}/build_menu.xml radiant_menu)
file(READ ${editors}/quatmap.fgd definitions)
file(GLOB editor_files ${editors}/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${editor_files})
configure_file(editor_files.h.in editor_files.h @ONLY)
target_include_directories(quatmap_quatmap PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
