quatmap_library(base PRIVATE TBB::tbb)
target_link_libraries(quatmap_base PUBLIC fmt::fmt)
