quatmap_test(fuzz fuzz_targets)
