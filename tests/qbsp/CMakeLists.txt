quatmap_test(qbsp quatmap::qbsp quatmap::qvis)
add_dependencies(test_qbsp qbsp)
target_compile_options(test_qbsp PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
