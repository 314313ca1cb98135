# Debian's CMake package for libzip needs its command-line tools; the library alone is enough.
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

quatmap_library(assets USES base geom bsp PRIVATE nlohmann_json::nlohmann_json ${LIBZIP_LIBRARY})
target_include_directories(quatmap_assets SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR} ${STB_INCLUDE_DIR})
