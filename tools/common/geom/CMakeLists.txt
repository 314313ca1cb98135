quatmap_library(geom)
