find_package(CLI11 REQUIRED)

quatmap_library(cli USES base PRIVATE CLI11::CLI11)
target_compile_definitions(quatmap_cli PRIVATE QUATMAP_VERSION="${PROJECT_VERSION}")
