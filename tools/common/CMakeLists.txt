find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)

add_subdirectory(base)
add_subdirectory(geom)
add_subdirectory(bsp)
add_subdirectory(assets)
add_subdirectory(cli)
