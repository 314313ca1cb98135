find_package(hwy REQUIRED)

quatmap_test(qvis quatmap::qvis quatmap::qbsp hwy::hwy)
add_dependencies(test_qvis qvis)
target_compile_options(test_qvis PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
