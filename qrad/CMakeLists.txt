find_package(embree REQUIRED GLOBAL)
find_package(hwy REQUIRED GLOBAL)

quatmap_library(qrad USES base geom quat bsp assets cli entparse PRIVATE embree hwy::hwy)

# A packet is sixteen floats, so the kernels need vectors of a fixed size, and few kinds of them.
target_compile_definitions(quatmap_qrad PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
