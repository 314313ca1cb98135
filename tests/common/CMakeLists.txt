quatmap_test(common quatmap::cli)
