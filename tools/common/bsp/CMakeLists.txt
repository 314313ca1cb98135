quatmap_library(bsp USES base geom)
