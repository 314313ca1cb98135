quatmap_test(entparse quatmap::entparse)
add_dependencies(test_entparse entparse)
