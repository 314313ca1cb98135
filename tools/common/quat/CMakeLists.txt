quatmap_library(quat USES geom)

# A game library written in C links this alone: it takes only headers from geom, and nothing from
# the C++ runtime.
set_target_properties(quatmap_quat PROPERTIES
  LINK_LIBRARIES ""
  INTERFACE_LINK_LIBRARIES "$<$<BOOL:${UNIX}>:m>"
  POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  target_compile_options(quatmap_quat PRIVATE -fno-exceptions -U_GLIBCXX_ASSERTIONS)
endif()
