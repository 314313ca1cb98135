find_package(benchmark REQUIRED)

add_executable(bench_entparse bench.cpp)
target_link_libraries(bench_entparse PRIVATE quatmap::entparse quatmap::support benchmark::benchmark)
set_target_properties(bench_entparse PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
