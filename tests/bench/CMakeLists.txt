add_executable(bench_judge judge.cpp)
target_link_libraries(bench_judge PRIVATE quatmap::support quatmap::qvis)
set_target_properties(bench_judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
