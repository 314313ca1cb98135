quatmap_test(quat quatmap::quat)

# Linked by the C compiler, as a game library is: this fails if the C++ runtime is ever needed.
add_executable(test_quat_from_c from_c.c)
target_link_libraries(test_quat_from_c PRIVATE $<TARGET_FILE:quatmap_quat> $<$<BOOL:${UNIX}>:m>)
add_dependencies(test_quat_from_c quatmap_quat)
target_include_directories(test_quat_from_c PRIVATE ${PROJECT_SOURCE_DIR}/tools/common/quat)
set_target_properties(test_quat_from_c PROPERTIES
  C_STANDARD 99
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME Quat.WorksFromC COMMAND test_quat_from_c)
if(QUATMAP_SANITIZE)
  # The sanitizers' own checks do need it.
  set_target_properties(test_quat_from_c PROPERTIES LINKER_LANGUAGE CXX)
endif()
