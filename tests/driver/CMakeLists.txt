quatmap_test(driver quatmap::cli nlohmann_json::nlohmann_json)
add_dependencies(test_driver qbsp qvis qrad entparse quatmap)
set_source_files_properties(install_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "QUATMAP_BINARY_DIR=\"${PROJECT_BINARY_DIR}\";QUATMAP_C_COMPILER=\"${CMAKE_C_COMPILER}\";\
QUATMAP_C_FLAGS=\"$<$<BOOL:${QUATMAP_SANITIZE}>:-fsanitize=address$<COMMA>undefined>\"")
