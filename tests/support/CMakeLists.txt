quatmap_library(support USES base geom bsp assets entparse)
target_compile_definitions(quatmap_support PRIVATE
  QUATMAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  QUATMAP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
