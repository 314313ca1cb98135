find_package(hwy REQUIRED)

quatmap_library(qvis USES base geom bsp cli entparse PRIVATE hwy::hwy)

# The flow works on eight floats, so it needs vectors of a fixed size, and few kinds of them.
target_compile_definitions(quatmap_qvis PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
