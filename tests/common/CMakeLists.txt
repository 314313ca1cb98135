quatmap_test(common quatmap::cli ${LIBZIP_LIBRARY})
target_include_directories(test_common SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR})
